"""Which spans of one list overlap which of another."""

from collections.abc import Iterator, Sequence

from whosays.core.span import Span


def overlapping_pairs(left: Sequence[Span], right: Sequence[Span]) -> Iterator[tuple[int, int]]:
    """Yields the indexes of each pair that overlaps. An empty span counts as the next character."""
    events = sorted(
        (span.start, side, index, max(span.end, span.start + 1))
        for side, spans in enumerate((left, right))
        for index, span in enumerate(spans)
    )
    begun: list[list[tuple[int, int]]] = [[], []]
    for start, side, index, end in events:
        begun[1 - side] = [(other, until) for other, until in begun[1 - side] if until > start]
        for other, _ in begun[1 - side]:
            yield (other, index) if side else (index, other)
        begun[side].append((index, end))


def touched(spans: Sequence[Span], others: Sequence[Span]) -> set[int]:
    """The indexes of the spans that overlap any of the others."""
    return {index for index, _ in overlapping_pairs(spans, others)}
