"""What a second reader did for one reply."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

from whosays.answers.second_reader import prompt
from whosays.answers.second_reader.exam import ExamScores
from whosays.answers.second_reader.reader import SecondReader
from whosays.answers.second_reader.rulings import (
    DEMOTED,
    OUTCOMES,
    PROMOTED,
    REVERSED,
    UPHELD,
    Ruling,
)


@dataclass(frozen=True)
class SecondOpinion:
    reader: SecondReader
    exam: ExamScores
    rulings: list[Ruling]
    unjudged: Counter[str]  # by reason
    usage: Counter[str]  # tokens, in this run

    @property
    def outcomes(self) -> Counter[str]:
        return Counter(ruling.outcome for ruling in self.rulings)

    @property
    def finds_the_subject(self) -> bool:
        """One slip in a hundred passages must not overrule our finding that it is absent."""
        outcomes = self.outcomes
        accepted = outcomes[UPHELD] + outcomes[PROMOTED] + outcomes[REVERSED]
        return 3 * accepted > len(self.rulings) or outcomes[UPHELD] > outcomes[DEMOTED]

    @property
    def version(self) -> str:
        return f"{self.reader.model} (prompt {prompt.VERSION})"

    @property
    def notes(self) -> list[str]:
        read, outcomes = len(self.rulings), self.outcomes
        done = ", ".join(f"{name} {outcomes[name]:,}" for name in OUTCOMES if outcomes[name])
        return [
            f"Sentences checked by {self.reader.model}: {read:,} of "
            f"{read + self.unjudged.total():,}{f' ({done})' if done else ''}. "
            f"Tokens used: {self.usage.total():,}.",
            *(
                f"Left with whosays's own verdict, as {reason}: {number:,}."
                for reason, number in self.unjudged.most_common()
            ),
        ]

    def to_dict(self) -> dict[str, Any]:
        return {
            "model": self.reader.model,
            "host": self.reader.host,
            "prompt_version": prompt.VERSION,
            "limit": self.reader.limit,
            "test": self.exam._asdict(),
            "judged": len(self.rulings),
            "unjudged": dict(self.unjudged),
            "tokens": {name: self.usage[f"{name}_tokens"] for name in ("prompt", "completion")},
            "verdicts": [ruling.to_dict() for ruling in self.rulings],
        }
