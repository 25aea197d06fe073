"""Agreement on which spans to mark. Two that overlap match."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Any

from whosays.agreement.coefficients import Estimate, mean, proportion
from whosays.agreement.marks import Mark
from whosays.agreement.panel import Panel
from whosays.core.span import Span, places


@dataclass(frozen=True)
class SpanPair:
    """Counts over the documents that both layers cover."""

    a: str
    b: str
    documents: int
    a_spans: int
    a_matched: int
    b_spans: int
    b_matched: int

    @property
    def agr_a_b(self) -> Estimate:
        """agr(a||b): the share of a's spans that b also marked."""
        return proportion(self.a_matched, self.a_spans)

    @property
    def agr_b_a(self) -> Estimate:
        return proportion(self.b_matched, self.b_spans)

    def to_dict(self) -> dict[str, Any]:
        return vars(self) | self.agr_a_b.named("agr_a_b") | self.agr_b_a.named("agr_b_a")


@dataclass(frozen=True)
class SpanAgreement:
    pairs: list[SpanPair]

    @property
    def mean_agr(self) -> float | None:
        """The arithmetic mean over pairs and directions, as in the report."""
        return mean(agr for pair in self.pairs for agr in (pair.agr_a_b, pair.agr_b_a))

    def to_dict(self) -> dict[str, Any]:
        return {"mean_agr": self.mean_agr, "pairs": [pair.to_dict() for pair in self.pairs]}


def span_agreement(panel: Panel, kind: str) -> SpanAgreement:
    pages = [{layer: own.of(kind) for layer, own in page.markings.items()} for page in panel.pages]

    def pair(a: str, b: str) -> SpanPair:
        both = [page for page in pages if a in page and b in page]
        of_a = [hit for page in both for hit in _matched(page[a], page[b])]
        of_b = [hit for page in both for hit in _matched(page[b], page[a])]
        return SpanPair(a, b, len(both), len(of_a), sum(of_a), len(of_b), sum(of_b))

    return SpanAgreement([pair(a, b) for a, b in combinations(panel.layers, 2)])


def _matched(marks: Iterable[Mark], others: Iterable[Mark]) -> list[bool]:
    cover = covered(others)
    return [touches(mark, cover) for mark in marks]


def touches(mark: Mark, cover: Sequence[Span]) -> bool:
    return any(places(cover, piece) for piece in mark.pieces)


def covered(marks: Iterable[Mark]) -> list[Span]:
    """The stretches that marks cover, in order and apart."""
    stretches: list[Span] = []
    for start, end in sorted(piece for mark in marks for piece in mark.pieces):
        if stretches and start < stretches[-1].end:
            stretches[-1] = Span(stretches[-1].start, max(end, stretches[-1].end))
        else:
            stretches.append(Span(start, end))
    return stretches


def aligned(marks: Mapping[str, Sequence[Mark]]) -> list[dict[str, Mark]]:
    """Groups of marks that all overlap, one from a layer at most. The closest join first."""
    flat = [(layer, mark) for layer, own in marks.items() for mark in own]
    flat.sort(key=lambda item: item[1].span)
    links, open_ = [], list[int]()
    for index, (_, mark) in enumerate(flat):
        open_ = [other for other in open_ if flat[other][1].span.overlaps(mark.span)]
        links += [(-_likeness(flat[other][1].span, mark.span), other, index) for other in open_]
        open_.append(index)
    groups = [[index] for index in range(len(flat))]
    for _, first, second in sorted(links):
        joined = groups[first] + groups[second]
        spans = [flat[index][1].span for index in joined]
        one_each = len({flat[index][0] for index in joined}) == len(joined)
        if one_each and max(span.start for span in spans) < min(span.end for span in spans):
            for index in joined:
                groups[index] = joined
    leaders = (group for index, group in enumerate(groups) if index == min(group))
    return [dict(flat[index] for index in group) for group in leaders]


def common_span(marks: Iterable[Mark]) -> Span:
    """The words that every mark of a group holds."""
    starts, ends = zip(*(mark.span for mark in marks), strict=True)
    return Span(max(starts), min(ends))


def _likeness(one: Span, other: Span) -> float:
    shared = min(one.end, other.end) - max(one.start, other.start)
    return shared / (max(one.end, other.end) - min(one.start, other.start))
