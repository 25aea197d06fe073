"""Passages as weighted words."""

import math
from collections import Counter
from collections.abc import Sequence

import numpy as np

from whosays.core.terms import stems
from whosays.models.scores import Scores


def bm25(query: str, passages: Sequence[str], k1: float = 1.2, b: float = 0.75) -> list[float]:
    """Robertson's BM25, with the passages themselves as the collection."""
    counts = [Counter(stems(passage)) for passage in passages]
    average = max(1, sum(count.total() for count in counts)) / max(1, len(counts))
    holding = {term: sum(term in count for count in counts) for term in stems(query)}
    idf = {t: math.log(1 + (len(counts) - n + 0.5) / (n + 0.5)) for t, n in holding.items()}
    return [
        sum(
            weight
            * count[term]
            * (k1 + 1)
            / (count[term] + k1 * (1 - b + b * count.total() / average))
            for term, weight in idf.items()
        )
        for count in counts
    ]


def tf_idf(passages: Sequence[str]) -> Scores:
    """A unit row for each passage. A word in one passage alone adds to its length only."""
    counts = [Counter(stems(passage)) for passage in passages]
    holding = Counter(term for count in counts for term in count)
    columns = {term: at for at, term in enumerate(t for t, n in holding.most_common(5000) if n > 1)}
    rows = np.zeros((len(passages), len(columns)), np.float32)
    for row, count in zip(rows, counts, strict=True):
        weights = {
            term: (1 + math.log(n)) * (1 + math.log((1 + len(counts)) / (1 + holding[term])))
            for term, n in count.items()
        }
        length = math.hypot(*weights.values())
        for term in weights.keys() & columns.keys():
            row[columns[term]] = weights[term] / length
    return rows


def unit(rows: Scores) -> Scores:
    return np.asarray(rows / np.maximum(np.linalg.norm(rows, axis=-1, keepdims=True), 1e-9))
