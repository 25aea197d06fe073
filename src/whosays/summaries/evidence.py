"""The sentences that bear out a profile, as it shows them."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from whosays.core.pair import TargetPair
from whosays.core.span import Span
from whosays.sources.stored_sources import StoredSources
from whosays.store.documents import get_documents
from whosays.store.remarks import HeldRemark
from whosays.summaries.corrections import POLARITY_OF, remark_key
from whosays.summaries.counting import Rulings


@dataclass(frozen=True)
class CitedRemark:
    key: str  # by which it is corrected
    document: str
    span: Span
    text: str
    sentence: str
    date: str | None
    outlet: str | None
    source: str
    according_to: str | None
    polarity: str
    intensity: str | None
    target_span: Span
    correction: int | None  # its number

    def to_dict(self) -> dict[str, Any]:
        fields = {name: value for name, value in vars(self).items() if name != "span"}
        return {**fields, **self.span._asdict(), "target_span": list(self.target_span)}


def cited(
    stored: StoredSources, remarks: Sequence[HeldRemark], rulings: Rulings
) -> dict[HeldRemark, CitedRemark]:
    """Each document is read once, and not kept."""
    found = {}
    sources = stored.numbered(n for one in remarks for n in (one.source, one.reporter) if n)
    for name, own in groupby(sorted(remarks, key=lambda r: r.key), lambda r: r.document):
        [document] = get_documents(stored.database, [name])
        for remark in own:
            (ends, intensity), pair = remark.expression, TargetPair.from_code(remark.pair)
            correction = rulings.get(remark.identity)
            found[remark] = CitedRemark(
                remark_key(name, remark.pair),
                name,
                Span(*ends),
                Span(*ends).of(document.text),
                pair.sentence.of(document.text),
                document.date,
                document.outlet,
                sources[remark.source].name,
                sources[remark.reporter].name if remark.reporter else None,
                POLARITY_OF[remark.sign],
                intensity,
                pair.target,
                correction.number if correction else None,
            )
    return found
