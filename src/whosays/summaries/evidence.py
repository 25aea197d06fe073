"""The passages that bear out an opinion, as results show them."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from whosays.core.span import Span
from whosays.store.database import Database
from whosays.store.documents import get_documents
from whosays.store.remarks import HeldRemark, details_of


@dataclass(frozen=True)
class CitedRemark:
    document: str
    span: Span
    text: str
    sentence: str
    date: str | None
    polarity: str
    intensity: str | None
    target_span: Span | None
    target_inferred: bool = False

    def to_dict(self) -> dict[str, Any]:
        fields = {name: value for name, value in vars(self).items() if name != "span"}
        aimed_at = {"target_span": self.target_span and list(self.target_span)}
        return {"document": self.document, **self.span._asdict(), **fields, **aimed_at}


def cited(database: Database, remarks: Sequence[HeldRemark]) -> dict[HeldRemark, CitedRemark]:
    """In the order given. Each document is read once, and not kept."""
    found = {}
    for name, own in groupby(sorted(remarks, key=lambda r: r.key), lambda r: r.document):
        [document] = get_documents(database, [name])
        for remark in own:
            span, sentence, intensity, target = details_of(database, remark)
            found[remark] = CitedRemark(
                name,
                Span(*span),
                Span(*span).of(document.text),
                Span(*sentence).of(document.text),
                document.date,
                "positive" if remark.sign > 0 else "negative",
                intensity,
                target and Span(*target),
            )
    return {remark: found[remark] for remark in remarks}
