"""What a source said, in the few statements that open its profile."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import islice, zip_longest
from typing import Any

from whosays.core.analysis import WRITER, Analysis
from whosays.core.scope import Extent
from whosays.core.span import Span
from whosays.corpus.statement_table import AttributedStatement, Statements
from whosays.corpus.stored_layers import read_layer
from whosays.pipeline.appraisals import SIGNS
from whosays.pipeline.outline import Outline
from whosays.pipeline.printing import count_marks, printable
from whosays.pipeline.speakers import ACCOUNT, OWN_WORDS, PARAPHRASE, QUOTATION
from whosays.store.database import Database
from whosays.store.index_state import get_indexed
from whosays.store.statements import SpeakerQuery
from whosays.summaries.corrections import RemarkCorrection, quotation_pair, remark_key

_SHOWN = 10
_FITTING = range(50, 401)  # characters
_LIKELY = 0.5
_WORD = re.compile(r"\w+")


@dataclass(frozen=True)
class Quotation:
    statement: AttributedStatement

    @property
    def key(self) -> str:
        return remark_key(self.statement.document.id, quotation_pair(self.statement.span).code)

    @property
    def according_to(self) -> str | None:
        chain = self.statement.chain
        return chain[-2].name if len(chain) > 2 else None

    @property
    def quotation(self) -> str:
        text = self.statement.document.text
        return printable(text, self.statement.span, Outline.of_prose(text).quotations)

    def to_dict(self) -> dict[str, Any]:
        own = {"key": self.key, "according_to": self.according_to, "quotation": self.quotation}
        return self.statement.to_dict() | own


def quotations(
    database: Database,
    query: SpeakerQuery,
    latest: Sequence[str],
    made: Sequence[RemarkCorrection],
) -> tuple[list[Quotation], list[RemarkCorrection]]:
    """From the `latest` documents, newest first; and the drops that bear on them.

    Direct quotations go before other statements, and each document gives its best before any
    gives a second.
    """
    indexed = get_indexed(database, latest)
    read = Statements(
        database, replace(query, documents=[one.key for one in indexed.values()]), Extent(0, 0, [])
    )
    found, drops = _joined(read)[::-1], [one for one in made if one.is_of_a_quotation]
    dropped = [
        (drop, _wording(one))
        for one in found
        for drop in drops
        if drop.rules(one.document.id, quotation_pair(one.span))
    ]
    analyses = {
        name: analysis
        for name in {one.document.id for one in found}
        for _, analysis in read_layer(database, [name], indexed[name].layer)
    }
    seen = {wording for _, wording in dropped}
    grades = [(_grade(one, analyses[one.document.id]), one) for one in found]
    tiers: dict[object, dict[str, list[AttributedStatement]]] = defaultdict(
        lambda: defaultdict(list)
    )
    for (tier, _), one in sorted(grades, key=lambda graded: graded[0]):
        if _wording(one) not in seen:
            seen.add(_wording(one))
            tiers[tier][one.document.id].append(one)
    in_turn = (
        one for own in tiers.values() for row in zip_longest(*own.values()) for one in row if one
    )
    chosen = sorted(islice(in_turn, _SHOWN), key=lambda one: (one.document.id, one.span))
    chosen.sort(key=lambda one: one.document.date or "", reverse=True)
    return [Quotation(one) for one in chosen], [drop for drop, _ in dropped]


def _joined(statements: Iterable[AttributedStatement]) -> list[AttributedStatement]:
    """A quotation of several sentences is one, since half of it may say the opposite."""
    found: list[AttributedStatement] = []
    for one in statements:
        last = found[-1] if found else None
        if last and (last.document.id, last.chain) == (one.document.id, one.chain):
            between = one.document.text[last.span.end : one.span.start]
            if count_marks(last.text) % 2 and not between.strip(" "):
                basis = QUOTATION if QUOTATION in (last.basis, one.basis) else one.basis
                found[-1] = replace(last, span=Span(last.span.start, one.span.end), basis=basis)
                continue
        found.append(one)
    return found


def _wording(statement: AttributedStatement) -> str:
    return " ".join(_WORD.findall(statement.text.lower()))


def _grade(statement: AttributedStatement, analysis: Analysis) -> tuple[tuple[int, ...], int]:
    """Its tier, and its place there. The best is one voice, quoted whole, in strong words."""
    text, basis = statement.text, statement.basis
    frames = [frame for frame in analysis.frames if statement.span.covers(frame.span)]
    has_other_voices = len({frame.source[-1] for frame in frames} - {WRITER}) > (basis != OWN_WORDS)
    marks = count_marks(text)
    is_cut = basis == QUOTATION and (marks % 2 == 1 or marks == 0)
    is_reporting = basis == OWN_WORDS and (analysis.opinion_piece or 0) < _LIKELY
    is_flawed = is_cut or is_reporting or len(text) not in _FITTING or not statement.document.date
    strength = sum(f.strength for f in frames if f.polarity in SIGNS and not f.implicit)
    return (basis == ACCOUNT, has_other_voices, basis == PARAPHRASE, is_flawed), -strength
