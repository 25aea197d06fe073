"""Training data: spans of text, each with its features and, where known, its label."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from whosays.core.extras import needing
from whosays.core.span import Span
from whosays.formats.annotated.arff import Value


class Instance(NamedTuple):
    document: str
    span: Span
    features: dict[str, Value]
    label: str | None

    def to_dict(self) -> dict[str, Any]:
        return {
            "document": self.document,
            **self.span._asdict(),
            "features": self.features,
            "label": self.label,
        }


class Matrix(NamedTuple):
    """Instances in scikit-learn's terms. The groups are the documents, for `GroupKFold`."""

    X: Any
    y: Any
    groups: Any
    feature_names: list[str]


@dataclass(frozen=True)
class Instances:
    rows: Sequence[Instance]

    def __len__(self) -> int:
        return len(self.rows)

    def __iter__(self) -> Iterator[Instance]:
        return iter(self.rows)

    def to_sklearn(self) -> Matrix:
        """Sparse, with a column for each number and for each value of another feature."""
        import numpy as np

        with needing("research"):
            from sklearn.feature_extraction import DictVectorizer
        columns = DictVectorizer()
        matrix = columns.fit_transform(row.features for row in self.rows)
        labels = np.array([row.label for row in self.rows], object)
        documents = np.array([row.document for row in self.rows], object)
        return Matrix(matrix, labels, documents, columns.feature_names_)
