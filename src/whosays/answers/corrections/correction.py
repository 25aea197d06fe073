"""A user's last word on a passage. It refers to offsets and names, so it outlives any model."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any, Self

from whosays.core.span import Span

CONFIRMED, FLIPPED, REATTRIBUTED = "confirmed", "flipped", "re-attributed"
ADDED, DROPPED = "added", "dropped"


@dataclass(frozen=True)
class Correction:
    action: str
    document: str
    start: int
    end: int
    answer: str | None
    source: str
    was: tuple[str, ...]  # every name of the source that the models gave; none if they missed it
    text: str = ""  # by which its reprints are found
    made: str = ""
    number: int = 0
    step: int = 0  # the number of the first correction that the same action made
    replaces: tuple[int, ...] = ()  # the corrections that come back if it is undone
    in_doubt: bool = False  # made to another reading of the question, so its side may be reversed
    position: str | None = None  # a side or DROPPED, if it is the user's word on the whole source
    source_id: str | None = None  # of that source

    @property
    def span(self) -> Span:
        return Span(self.start, self.end)

    @property
    def whose(self) -> tuple[str, ...] | str:
        """Tells it from other corrections of the same words."""
        return self.was or self.source

    @property
    def place(self) -> tuple[object, ...]:
        """Corrections of one passage have the same."""
        return self.document, self.span, self.whose

    @property
    def ruling(self) -> tuple[object, ...]:
        return self.action, self.answer, self.source, self.in_doubt, self.position

    @property
    def needs_reading(self) -> bool:
        """Whether its document is always read. A drop that hides other work must stay in sight."""
        return self.action != DROPPED or bool(self.replaces)

    @property
    def names_the_source(self) -> bool:
        """Whether the user chose the source, and not the models."""
        return self.source not in self.was

    def to_dict(self) -> dict[str, Any]:
        return asdict(self) | {"was": list(self.was), "replaces": list(self.replaces)}

    @classmethod
    def restored(cls, number: int, stored: Mapping[str, Any]) -> Self:
        lists = {name: tuple(stored.get(name, ())) for name in ("was", "replaces")}
        fields = {**stored, **lists, "number": number, "step": stored.get("step") or number}
        return cls(**fields)


def question_key(asked: str) -> str:
    """Letter case and the final mark make no other question."""
    return f"{asked.casefold().rstrip('.!? ')}?"
