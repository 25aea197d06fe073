"""Who gave which label to which item."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from numpy.typing import NDArray

from whosays.agreement.significance import Floats
from whosays.core.errors import InputError

Indexes = NDArray[np.intp]
MOST_CATEGORIES = 100


@dataclass(frozen=True, eq=False)
class Ratings:
    """`item`, `rater` and `label` hold one index for each rating. A rater may skip or repeat."""

    raters: tuple[str, ...]
    categories: tuple[str, ...]
    item: Indexes
    rater: Indexes
    label: Indexes
    weights: Floats  # how many items each item stands for
    clusters: Indexes | None = None  # for each item; those of one cluster are not independent

    @classmethod
    def of(
        cls,
        raters: Sequence[str],
        items: Iterable[Iterable[tuple[str, str]]],
        *,
        categories: Sequence[str] = (),
        weights: Sequence[float] | None = None,
        clusters: Sequence[int] | None = None,
    ) -> Self:
        """Each item is its pairs of rater and label."""
        rows = [list(pairs) for pairs in items]
        used = {label for row in rows for _, label in row}
        categories = [*categories, *sorted(used.difference(categories))]
        if len(categories) > MOST_CATEGORIES:
            raise InputError(
                f"there are {len(categories):,} different labels, and {MOST_CATEGORIES} is the "
                "most; check that these are the labels, or merge some"
            )
        who, what = ({name: i for i, name in enumerate(names)} for names in (raters, categories))
        return cls(
            tuple(raters),
            tuple(categories),
            np.repeat(np.arange(len(rows)), [len(row) for row in rows]),
            np.array([who[rater] for row in rows for rater, _ in row], np.intp),
            np.array([what[label] for row in rows for _, label in row], np.intp),
            np.ones(len(rows)) if weights is None else np.array(weights, float),
            None if clusters is None else np.array(clusters, np.intp),
        )

    def only(self, kept: Indexes | NDArray[np.bool_]) -> Self:
        """Some of the ratings."""
        return replace(self, item=self.item[kept], rater=self.rater[kept], label=self.label[kept])

    def without_repeats(self) -> Self:
        """Each rater's first rating of each item."""
        return self.only(np.unique(self.item * len(self.raters) + self.rater, return_index=True)[1])

    def votes(self) -> Floats:
        """Items by categories."""
        shape = len(self.weights), len(self.categories)
        cells = np.bincount(self.item * shape[1] + self.label, minlength=shape[0] * shape[1])
        return cells.reshape(shape).astype(float)

    def by(self, rater: str) -> Indexes:
        """This rater's label for each item, or -1."""
        labels, own = np.full(len(self.weights), -1), self.rater == self.raters.index(rater)
        labels[self.item[own]] = self.label[own]
        return labels
