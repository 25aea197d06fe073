"""Logits as probabilities."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

Scores = NDArray[np.float32]


def softmax(logits: Scores) -> Scores:
    raised = np.exp(logits - logits.max(-1, keepdims=True))
    return np.asarray(raised / raised.sum(-1, keepdims=True))


def sigmoids(logits: float | NDArray[np.float64]) -> NDArray[np.float64]:
    return np.asarray(0.5 + 0.5 * np.tanh(logits / 2))


def sigmoid(logit: float) -> float:
    return float(sigmoids(logit))


@dataclass(frozen=True)
class Regression:
    """A fitted logistic regression, with the logit at which its verdict turns."""

    weights: list[float]
    bias: float
    threshold: float

    @classmethod
    def stored(cls, settings: Mapping[str, Any], features: Sequence[str]) -> Self:
        weights = [settings["weights"][name] for name in features]
        return cls(weights, settings["bias"], settings.get("threshold", 0))

    def logits(self, rows: ArrayLike) -> NDArray[np.float64]:
        table = np.asarray(rows, np.float64).reshape(-1, len(self.weights))
        return np.asarray(table @ self.weights + self.bias)
