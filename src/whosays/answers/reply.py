"""Everything that `ask` found."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any

from whosays.answers import tallies
from whosays.answers.answer import Answer
from whosays.answers.arguments import Group
from whosays.answers.facets import document_values
from whosays.answers.question import YES_NO, Question
from whosays.answers.stance_input import SIDES
from whosays.answers.tallies import Dissent, Tally, TwoSided
from whosays.core.document import Document


@dataclass(frozen=True)
class Reply:
    question: Question
    documents_matched: int
    documents: Sequence[Document]  # those that were read
    answers: list[Answer]
    leads: list[Answer]
    groups: list[Group]
    by: Sequence[str]
    notes: list[str]

    @property
    def documents_read(self) -> int:
        return len(self.documents)

    @property
    def sides(self) -> Sequence[str]:
        return SIDES if self.question.kind == YES_NO else (tallies.ANSWERS,)

    @property
    def tally(self) -> dict[str, Tally]:
        return tallies.tally(self.answers, self.sides)

    def breakdown(self, facet: str) -> dict[str, dict[str, Tally]]:
        return tallies.breakdown(self.answers, facet, self.sides)

    @property
    def dissents(self) -> list[Dissent]:
        return tallies.dissents(self.answers)

    @property
    def two_sided(self) -> list[TwoSided]:
        return tallies.two_sided(self.answers)

    def coverage(self, facet: str) -> dict[str, int]:
        """How many of the documents read have each outlet, outlet-country or other field."""
        return dict(
            Counter(v for d in self.documents for v in document_values(d, facet)).most_common()
        )

    def to_dict(self) -> dict[str, Any]:
        def plain(counts: dict[str, Tally]) -> dict[str, Any]:
            return {side: asdict(count) for side, count in counts.items()}

        return {
            "question": self.question.text,
            "kind": self.question.kind,
            "asked": self.question.asked,
            "views_of": self.question.source,
            "documents_matched": self.documents_matched,
            "documents_read": self.documents_read,
            "tally": plain(self.tally),
            "answers": [answer.to_dict() for answer in self.answers],
            "leads": [lead.to_dict() for lead in self.leads],
            "groups": [asdict(group) for group in self.groups],
            "breakdowns": {
                facet: {value: plain(counts) for value, counts in self.breakdown(facet).items()}
                for facet in self.by
            },
            "exceptions": {
                "breaks_with_group": [asdict(dissent) for dissent in self.dissents],
                "both_sides": [asdict(source) for source in self.two_sided],
            },
            "coverage": {facet: self.coverage(facet) for facet in ("outlet", "outlet-country")},
            "notes": self.notes,
        }
