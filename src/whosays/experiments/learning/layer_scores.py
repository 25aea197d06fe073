"""Scores any layer against any other, type by type."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass
from typing import Any

from whosays.agreement.panel import marked_pages, notes_on_suggestions
from whosays.annotation.marks import Mark, overlapping_marks
from whosays.core.errors import InputError
from whosays.core.scope import Scope
from whosays.corpus.corpus import Corpus
from whosays.experiments.learning.measures import Measures, measures, share
from whosays.experiments.learning.span_types import ByType, by_type

Kinds = tuple[str, str]  # the scored layer's, and the reference's
Chosen = tuple[Sequence[str], Sequence[str]]


@dataclass(frozen=True)
class TypeScore:
    type: str
    against_type: str
    found: int
    wanted: int
    overlap: Measures
    exact: Measures
    features: dict[str, dict[str, float | None]]  # "compared" and "accuracy", on what both mark


@dataclass(frozen=True)
class LayerScores:
    layer: str
    against: str
    documents_matched: int
    documents_read: int
    types: list[TypeScore]
    notes: list[str]

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)


def compare_layers(
    corpus: Corpus, layers: Kinds, scope: Scope, types: Chosen, depth: int | None
) -> LayerScores:
    pages, extent = marked_pages(corpus, layers, scope, len(layers), depth)
    if not extent.documents_matched:
        raise InputError(f"no document has both {' and '.join(layers)}; widen the scope")
    tally, suggested = LayerScorer(types), []
    for page in pages:
        tally.add(*(by_type(page.markings[n], n, page.document.text) for n in layers))
        suggested += page.suggested
    scores, notes = tally.scores(layers)
    notes += extent.notes + notes_on_suggestions(suggested)
    return LayerScores(*layers, extent.documents_matched, extent.documents_read, scores, notes)


class LayerScorer:
    """Counts every pair of types as the documents go by, since only at the end is it known
    which types the layers share."""

    def __init__(self, chosen: Chosen) -> None:
        self._chosen = chosen
        self._kinds: tuple[dict[str, None], ...] = ({}, {})
        self._sizes: list[tuple[list[Counter[str]], frozenset[str]]] = []
        self._hits: dict[Kinds, Counter[str]] = defaultdict(Counter)
        self._features: dict[Kinds, dict[str, list[bool]]] = defaultdict(lambda: defaultdict(list))

    def add(self, scored: ByType, reference: ByType) -> None:
        sides = []
        for marks, chosen, kinds in zip(
            (scored, reference), self._chosen, self._kinds, strict=True
        ):
            kinds.update(dict.fromkeys(marks.marks))
            sides.append(_pooled(marks, chosen))
        unjudged = scored.unjudged | reference.unjudged
        self._sizes.append(([Counter(kind for kind, _ in side) for side in sides], unjudged))
        ours, theirs = sides
        pairs = defaultdict(list)
        for i, j in overlapping_marks([m for _, m in ours], [m for _, m in theirs]):
            pairs[ours[i][0], theirs[j][0]].append((i, j))
        for both, overlaps in pairs.items():
            if unjudged.isdisjoint(both):
                self._count(both, [(i, ours[i][1], j, theirs[j][1]) for i, j in overlaps])

    def _count(self, kinds: Kinds, overlaps: list[tuple[int, Mark, int, Mark]]) -> None:
        same = [pair for pair in overlaps if pair[1].span == pair[3].span]
        for matching, pairs in (("overlap", overlaps), ("exact", same)):
            self._hits[kinds][f"{matching} right"] += len({i for i, _, _, _ in pairs})
            self._hits[kinds][f"{matching} recalled"] += len({j for _, _, j, _ in pairs})
        # The closest comes last, and so is the one that stays.
        partners = {j: (own, other) for _, own, j, other in sorted(overlaps, key=_closeness)}
        for own, other in partners.values():
            for name, value in other.features.items():
                if name in own.features and value is not None:
                    self._features[kinds][name].append(own.features[name] == value)

    def scores(self, layers: Kinds) -> tuple[list[TypeScore], list[str]]:
        """The types that both have, or else each of one with each of the other; and notes."""
        sides = []
        for layer, chosen, kinds in zip(layers, self._chosen, self._kinds, strict=True):
            if missing := [kind for kind in chosen if kind not in kinds]:
                raise InputError(
                    f"{layer} has no type {missing[0]!r} in these documents; "
                    f"it has: {', '.join(kinds) or 'none'}"
                )
            sides.append([_joined(chosen)] if chosen else list(kinds))
        shared = [(kind, kind) for kind in sides[1] if kind in sides[0]]
        if not any(sides):
            raise InputError("neither layer marks anything in these documents; widen the scope")
        ours, theirs = (sides[0] or sides[1], sides[1] or sides[0])
        if not all(sides):
            shared = [(kind, kind) for kind in ours]
        rows = shared or [(own, other) for own in ours for other in theirs]
        notes = [
            f"Only in {layer}, and not scored: {', '.join(left)}."
            for layer, kinds, side in zip(layers, sides, zip(*rows, strict=True), strict=True)
            if (left := [kind for kind in kinds if kind not in side]) and not any(self._chosen)
        ]
        return [self._score(kinds) for kinds in rows], notes

    def _score(self, kinds: Kinds) -> TypeScore:
        judged = [sizes for sizes, unjudged in self._sizes if unjudged.isdisjoint(kinds)]
        found, wanted = (sum(sizes[side][kinds[side]] for sizes in judged) for side in (0, 1))
        hits = self._hits[kinds]
        overlap, exact = (
            measures(hits[f"{matching} right"], found, hits[f"{matching} recalled"], wanted)
            for matching in ("overlap", "exact")
        )
        features = {
            name: {"compared": len(same), "accuracy": share(sum(same), len(same))}
            for name, same in self._features[kinds].items()
        }
        return TypeScore(*kinds, found, wanted, overlap, exact, features)


def _joined(kinds: Iterable[str]) -> str:
    return "+".join(sorted(set(kinds)))


def _pooled(marks: ByType, chosen: Sequence[str]) -> list[tuple[str, Mark]]:
    """Chosen types count as one, and a span that several of them mark counts once."""
    if len(set(chosen)) > 1:
        by_span = {m.span: m for kind in chosen for m in marks.marks.get(kind, [])}
        return [(_joined(chosen), mark) for mark in by_span.values()]
    return [(kind, m) for kind in chosen[:1] or marks.marks for m in marks.marks.get(kind, [])]


def _closeness(pair: tuple[int, Mark, int, Mark]) -> tuple[int, bool]:
    _, own, _, other = pair
    apart = abs(own.span.start - other.span.start) + abs(own.span.end - other.span.end)
    return -apart, own.features == other.features
