"""The nearest neighbour over nominal features."""

from typing import Self

import numpy as np
from numpy.typing import NDArray

Codes = NDArray[np.int64]
# So many by so many comparisons fit in a processor's cache.
_EXAMPLES_AT_ONCE, _ROWS_AT_ONCE = 4096, 96


class NearestNeighbour:
    """The nearest example shares the most features. All that are equally near have a vote, and
    a tied vote goes to the commoner class.

    The commonest class is searched last, and a row leaves the search once that class leads,
    since nothing can then overtake it. Most words leave at once, and the result is exact.
    """

    def fit(self, codes: Codes, labels: Codes) -> Self:
        sizes = np.bincount(labels)
        self._classes = np.argsort(-sizes, kind="stable")
        # The code after the last stands for every value that no example has.
        self._unknown = codes.max(axis=0) + 1
        self._examples = [self._columns(codes[labels == label]) for label in self._classes]
        return self

    def predict(self, codes: Codes) -> Codes:
        columns = self._columns(np.minimum(codes, self._unknown))
        best = np.zeros(len(codes), np.int64)
        votes = np.zeros((len(codes), len(self._classes)), np.int64)
        undecided = np.arange(len(codes))
        for rank, examples in reversed(list(enumerate(self._examples))):
            for first in range(0, len(examples[0]), _EXAMPLES_AT_ONCE):
                block = [column[first : first + _EXAMPLES_AT_ONCE] for column in examples]
                for start in range(0, len(undecided), _ROWS_AT_ONCE):
                    rows = undecided[start : start + _ROWS_AT_ONCE]
                    shared = _shared([column[rows] for column in columns], block)
                    most = shared.max(axis=1)
                    votes[rows[most > best[rows]]] = 0
                    near = most >= best[rows]
                    best[rows[near]] = most[near]
                    votes[rows[near], rank] += (shared[near] == most[near, None]).sum(axis=1)
                if rank == 0:
                    undecided = undecided[votes[undecided].argmax(axis=1) != 0]
        winners: Codes = self._classes[votes.argmax(axis=1)]
        return winners

    def _columns(self, codes: Codes) -> list[Codes]:
        """The columns of codes, each in the narrowest type that holds it, for quick comparing."""
        types = map(np.min_scalar_type, self._unknown)
        return [column.astype(kind) for column, kind in zip(codes.T, types, strict=True)]


def _shared(rows: list[Codes], examples: list[Codes]) -> Codes:
    """How many features each row has in common with each example."""
    counts = np.zeros((len(rows[0]), len(examples[0])), np.min_scalar_type(len(rows)))
    for own, theirs in zip(rows, examples, strict=True):
        counts += (own[:, None] == theirs).view(np.uint8)
    return counts
