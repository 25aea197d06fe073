"""Applies the linear parts of the document model."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from whosays.models.scores import Scores
from whosays.pipeline.wording import Bags, Keys

Weights = Mapping[str, NDArray[Any]]


def affine(values: Scores | Sequence[float], weights: Scores) -> float:
    """The last of the weights is the bias."""
    return float(np.dot(values, weights[:-1]) + weights[-1])


def tf_idf(bags: Bags, known: Keys, idf: Scores) -> tuple[NDArray[np.intp], Scores]:
    """The places in `known` that occur, and their values. Each bag's part has unit length."""
    places, values = [], []
    for bag in bags:
        found, counts = np.unique(bag, return_counts=True)
        nearest = np.searchsorted(known[:-1], found)
        is_known = known[nearest] == found
        places.append(nearest[is_known])
        weighted = (1 + np.log(counts[is_known], dtype=np.float32)) * idf[places[-1]]
        values.append(weighted / (np.linalg.norm(weighted) or 1))
    return np.concatenate(places), np.concatenate(values)


def by_wording(bags: Bags, weights: Weights, task: str) -> float:
    places, values = tf_idf(bags, weights[f"{task}.keys"], weights[f"{task}.rarity"])
    return float(values @ weights[f"{task}.wording"][places])
