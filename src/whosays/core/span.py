"""A stretch of a text."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from typing import NamedTuple


class Span(NamedTuple):
    """Half-open offsets, in code points."""

    start: int
    end: int

    def of(self, text: str) -> str:
        return text[self.start : self.end]

    def words(self, text: str) -> str:
        """The covered text on one line."""
        return " ".join(self.of(text).split())

    def overlaps(self, other: "Span") -> bool:
        return self.start < other.end and other.start < self.end

    def shared(self, other: "Span") -> int:
        """How many characters are in both."""
        return max(0, min(self.end, other.end) - max(self.start, other.start))

    def covers(self, other: "Span") -> bool:
        return self.start <= other.start and other.end <= self.end

    def gap(self, other: "Span") -> int:
        return max(0, other.start - self.end, self.start - other.end)

    def trimmed(self, text: str) -> "Span":
        """Without the white space at either end."""
        covered = self.of(text)
        start = self.start + len(covered) - len(covered.lstrip())
        return Span(start, start + len(covered.strip()))


def places(spans: Sequence[Span], span: Span) -> range:
    """The indexes of those that overlap `span`, among spans that are in order and apart."""
    first = bisect_right(spans, span.start, key=lambda other: other.end)
    return range(first, bisect_left(spans, span.end, key=lambda other: other.start))


def overlapping(spans: Sequence[Span], span: Span) -> list[Span]:
    return [spans[index] for index in places(spans, span)]
