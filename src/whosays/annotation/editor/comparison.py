"""Two annotators' marks in one document, side by side."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from whosays.annotation.editor.marks import Draft, DraftMark
from whosays.core.errors import InputError
from whosays.core.scheme import AGENT, DOCUMENT_LABELS, FRAME_KINDS
from whosays.core.span import Span

FIRST, SECOND, NEITHER = "first", "second", "neither"


@dataclass(frozen=True)
class MarkPair:
    first: DraftMark | None
    second: DraftMark | None

    @property
    def span(self) -> Span:
        spans = [mark.span for mark in (self.first, self.second) if mark]
        return Span(min(span.start for span in spans), max(span.end for span in spans))

    @property
    def differences(self) -> list[str]:
        if not (self.first and self.second):
            return ["marked by one only"]
        one, other = (_comparable(mark) for mark in (self.first, self.second))
        return [name for name in one if one[name] != other[name]]


@dataclass(frozen=True)
class DraftComparison:
    first: Draft
    second: Draft
    pairs: list[MarkPair]

    @property
    def disputed_labels(self) -> list[str]:
        one, other = self.first.labels, self.second.labels
        return [name for name in DOCUMENT_LABELS if one.get(name) != other.get(name)]

    def settled(self, choices: Mapping[str, str]) -> tuple[tuple[DraftMark, ...], dict[str, bool]]:
        """`choices` has first, second or neither for each disputed label and pair's number."""
        disputes = [str(number) for number, pair in enumerate(self.pairs) if pair.differences]
        disputes += self.disputed_labels
        if left := sum(choices.get(name) not in (FIRST, SECOND, NEITHER) for name in disputes):
            raise InputError(f"choose a side, or neither, in every disagreement; {left} to go")
        marks = (
            {FIRST: pair.first, SECOND: pair.second}.get(choices.get(str(number), FIRST))
            for number, pair in enumerate(self.pairs)
        )
        sides = {FIRST: self.first.labels, SECOND: self.second.labels}
        chosen = {name: sides.get(choices.get(name, FIRST), {}) for name in DOCUMENT_LABELS}
        labels = {name: side[name] for name, side in chosen.items() if name in side}
        return tuple(filter(None, marks)), labels


def compare(first: Draft, second: Draft) -> DraftComparison:
    """Two annotators name one agent differently, so the second's takes the first's name."""
    names: dict[str, str] = {}
    for pair in _paired(first.marks, second.marks):
        one, other = pair.first, pair.second
        if one and other and one.kind == AGENT and one.source and other.source:
            names.setdefault(other.source[-1], one.source[-1])
    renamed = [
        replace(mark, source=tuple(names.get(link, link) for link in mark.source))
        for mark in second.marks
    ]
    return DraftComparison(first, second, _paired(first.marks, renamed))


def _paired(first: Sequence[DraftMark], second: Sequence[DraftMark]) -> list[MarkPair]:
    """The closest overlaps pair off first."""
    overlaps = sorted(
        (abs(a.start - b.start) + abs(a.end - b.end), len(MarkPair(a, b).differences), i, j)
        for i, a in enumerate(first)
        for j, b in enumerate(second)
        if a.start <= b.end and b.start <= a.end and _are_rivals(a, b)
    )
    left, right, pairs = dict(enumerate(first)), dict(enumerate(second)), []
    for *_, i, j in overlaps:
        if i in left and j in right:
            pairs.append(MarkPair(left.pop(i), right.pop(j)))
    pairs += [MarkPair(mark, None) for mark in left.values()]
    pairs += [MarkPair(None, mark) for mark in right.values()]
    return sorted(pairs, key=lambda pair: pair.span)


def _are_rivals(one: DraftMark, other: DraftMark) -> bool:
    """A private state and a speech event on the same words are one "on", judged two ways."""
    same_family = one.kind == other.kind or {one.kind, other.kind} == set(FRAME_KINDS[:2])
    return same_family and (one.span.overlaps(other.span) or one.span == other.span)


def _comparable(mark: DraftMark) -> dict[str, object]:
    fields = {k: v for k, v in vars(mark).items() if k not in ("start", "end", "suggested")}
    sets = {"attitudes": set(mark.attitudes), "targets": set(mark.targets)}
    return {"boundaries": mark.span, **fields, **sets}
