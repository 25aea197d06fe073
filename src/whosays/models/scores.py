"""Logits as probabilities."""

import numpy as np
from numpy.typing import NDArray

Scores = NDArray[np.float32]


def softmax(logits: Scores) -> Scores:
    raised = np.exp(logits - logits.max(-1, keepdims=True))
    return np.asarray(raised / raised.sum(-1, keepdims=True))


def sigmoids(logits: float | NDArray[np.float64]) -> NDArray[np.float64]:
    return np.asarray(0.5 + 0.5 * np.tanh(logits / 2))


def sigmoid(logit: float) -> float:
    return float(sigmoids(logit))
