"""A holder and a target in one sentence, which an attitude may link."""

from typing import NamedTuple, Self

from whosays.core.span import Span

_NOBODY = Span(0, 0)


class TargetPair(NamedTuple):
    sentence: Span
    holder: Span | None  # with none, it is whoever utters the sentence
    target: Span

    @property
    def code(self) -> str:
        """Its six offsets, by which it is stored."""
        return "-".join(map(str, (*self.sentence, *(self.holder or _NOBODY), *self.target)))

    @classmethod
    def from_code(cls, code: str) -> Self:
        offsets = [int(offset) for offset in code.split("-")]
        sentence, holder, target = map(Span, offsets[::2], offsets[1::2])
        return cls(sentence, None if holder == _NOBODY else holder, target)
