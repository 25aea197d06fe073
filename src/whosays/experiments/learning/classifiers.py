"""The learners, and cross-validation by document."""

import hashlib
from collections.abc import Mapping, Sequence
from typing import Any, Self

import numpy as np

from whosays.core.errors import InputError
from whosays.core.extras import needing
from whosays.core.progress import Progress, watched
from whosays.experiments.learning.instances import Instance
from whosays.experiments.learning.neighbours import Codes, NearestNeighbour
from whosays.formats.annotated.arff import Value

with needing("research"):
    from sklearn.base import clone
    from sklearn.dummy import DummyClassifier
    from sklearn.feature_extraction import DictVectorizer
    from sklearn.naive_bayes import CategoricalNB

MAJORITY, NAIVE_BAYES, NEIGHBOURS = "majority", "naive-bayes", "neighbours"
_BINS = 10
Features = Mapping[str, Value]


class Coding:
    """Numbers each feature's values. A feature with many numeric values is cut into deciles."""

    def fit(self, rows: Sequence[Features]) -> Self:
        self._codes: dict[str, dict[Value | None, int]] = {}
        self._bin_edges = {}
        for name in dict.fromkeys(name for row in rows for name in row):
            values = [row[name] for row in rows if name in row]
            if len(set(values)) > _BINS and not any(isinstance(value, str) for value in values):
                self._bin_edges[name] = np.quantile(
                    np.array(values, float), np.arange(1, _BINS) / _BINS
                )
            distinct = dict.fromkeys(self._column(name, rows))
            self._codes[name] = {value: code for code, value in enumerate(distinct)}
        return self

    @property
    def sizes(self) -> list[int]:
        """How many codes each feature has, with one more for values not met before."""
        return [len(codes) + 1 for codes in self._codes.values()]

    def transform(self, rows: Sequence[Features]) -> Codes:
        columns = [
            [codes.get(value, len(codes)) for value in self._column(name, rows)]
            for name, codes in self._codes.items()
        ]
        return np.array(columns, np.int64).T

    def _column(self, name: str, rows: Sequence[Features]) -> list[Value | None]:
        values = [row.get(name) for row in rows]
        if (edges := self._bin_edges.get(name)) is None:
            return values
        return [int(edges.searchsorted(v)) if isinstance(v, int | float) else v for v in values]


class Learner:
    """An algorithm, by name or as a scikit-learn classifier, with the instances to learn from.

    Instances without a label are classified with their document, and are not trained on.
    """

    def __init__(self, algorithm: Any, instances: Sequence[Instance]) -> None:
        features = [row.features for row in instances]
        if not any(features):
            raise InputError("the instances have no features; give them some")
        self._algorithm, self._instances = algorithm, instances
        self._columns = (Coding() if self._is_named else DictVectorizer()).fit(features)
        self._matrix = self._columns.transform(features)
        self._classes = sorted({row.label for row in instances if row.label is not None})
        numbers = {label: number for number, label in enumerate(self._classes)}
        self._labels = np.array([-1 if r.label is None else numbers[r.label] for r in instances])
        self._whole: Any = None

    def out_of_fold(self, folds: int, progress: Progress) -> list[str]:
        """Each instance's label by a classifier that never saw its document."""
        fold_of = folds_of([row.document for row in self._instances], folds)
        places = np.array([fold_of[row.document] for row in self._instances])
        found = np.zeros(len(places), np.int64)
        task = f"Cross-validating {method_name(self._algorithm)}"
        for fold in watched(range(folds), task, folds, progress):
            left_out = places == fold
            found[left_out] = self._trained(~left_out).predict(self._matrix[left_out])
        return [self._classes[number] for number in found]

    def labels(self, instances: Sequence[Instance]) -> list[str]:
        """Classifies instances of other documents, having learned from every instance."""
        if not instances:
            return []
        if self._whole is None:
            self._whole = self._trained(self._labels >= 0)
        found = self._whole.predict(self._columns.transform([row.features for row in instances]))
        return [self._classes[number] for number in found]

    @property
    def _is_named(self) -> bool:
        return isinstance(self._algorithm, str)

    def _trained(self, chosen: Any) -> Any:
        chosen = chosen & (self._labels >= 0)
        return self._untrained().fit(self._matrix[chosen], self._labels[chosen])

    def _untrained(self) -> Any:
        if not self._is_named:
            return clone(self._algorithm)
        if self._algorithm == NAIVE_BAYES:
            return CategoricalNB(min_categories=self._columns.sizes)
        return NearestNeighbour() if self._algorithm == NEIGHBOURS else DummyClassifier()


def method_name(algorithm: Any) -> str:
    return algorithm if isinstance(algorithm, str) else type(algorithm).__name__


def checked_algorithm(algorithm: Any) -> Any:
    if algorithm not in (NAIVE_BAYES, NEIGHBOURS) and not hasattr(algorithm, "get_params"):
        raise InputError(
            f"there is no algorithm {algorithm!r}; use {NAIVE_BAYES}, {NEIGHBOURS} or, "
            "from Python, a scikit-learn classifier"
        )
    return algorithm


def folds_of(documents: Sequence[str], folds: int) -> dict[str, int]:
    """Dealt out in the order of a hash, which mixes topics and is the same on every run."""
    mixed = sorted(set(documents), key=lambda name: hashlib.sha256(name.encode()).digest())
    return {document: place % folds for place, document in enumerate(mixed)}
