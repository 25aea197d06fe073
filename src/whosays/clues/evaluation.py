"""The frequency and precision of lists of clues, and their gain over the baseline."""

from collections import defaultdict
from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from whosays.clues.corpus import Marked
from whosays.clues.finding import ClueList
from whosays.clues.tally import ClueTally
from whosays.core.scope import Extent


@dataclass
class ListScore:
    """Words that several clues match are one instance."""

    clues: ClueList
    by: str | None
    whole: ClueTally = field(default_factory=ClueTally)
    parts: dict[str, ClueTally] = field(default_factory=lambda: defaultdict(ClueTally))

    def add(self, sentence: Marked, unique: Container[str]) -> None:
        matches = self.clues.matcher.matches(sentence.tokens, unique)
        for indexes in {match.indexes for match in matches}:
            self.whole.add(sentence.is_subjective(indexes))
        if self.by:
            named = {
                (m.clue.type if self.by == "type" else str(m.clue), m.indexes) for m in matches
            }
            for name, indexes in named:
                self.parts[name].add(sentence.is_subjective(indexes))

    def to_dict(self, baseline: float) -> dict[str, Any]:
        names = sorted(self.parts, key=lambda name: (-self.parts[name].frequency, name))
        parts = [{"name": name, **self.parts[name].against(baseline)} for name in names]
        return {
            "list": self.clues.name,
            "clues": len(self.clues.clues),
            **self.whole.against(baseline),
            **({"parts": parts} if self.by else {}),
        }


@dataclass(frozen=True)
class Evaluation:
    scores: Sequence[ListScore]
    baseline: float
    extent: Extent
    details: Mapping[str, Any]

    def to_dict(self) -> dict[str, Any]:
        lists = [score.to_dict(self.baseline) for score in self.scores]
        return {**vars(self.extent), **self.details, "lists": lists}
