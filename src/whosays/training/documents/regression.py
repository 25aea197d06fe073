"""Fits the linear parts of the document model."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.sparse import csr_matrix
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import precision_recall_curve, roc_auc_score

from whosays.models.scores import Scores
from whosays.pipeline.linear import Weights, tf_idf
from whosays.pipeline.wording import Bags

Labels = NDArray[np.bool_]
Trained = tuple[Weights, dict[str, dict[str, float]]]  # with held-out figures, by task


def regress(rows: Any, labels: Labels, C: float, weights: ArrayLike | None = None) -> Scores:
    """Logistic regression's weights, then its bias. A larger `C` is less regularization."""
    model = LogisticRegression(C=C, max_iter=500).fit(rows, labels, weights)
    return np.asarray(np.r_[model.coef_[0], model.intercept_], np.float32)


def regress_scaled(rows: Scores, labels: Labels, C: float) -> Scores:
    """Regularizes as if every column had the same spread."""
    middle, spread = rows.mean(0), rows.std(0) + 1e-6
    found = regress((rows - middle) / spread, labels, C)
    slopes = found[:-1] / spread
    return np.asarray(np.r_[slopes, found[-1] - slopes @ middle], np.float32)


class WordingFeatures:
    """Texts as TF-IDF rows, over the features that at least `fewest` of them have."""

    def __init__(self, texts: Sequence[Bags], fewest: int) -> None:
        present = np.concatenate([np.unique(np.concatenate(bags)) for bags in texts])
        found, counts = np.unique(present, return_counts=True)
        self._keys = found[counts >= fewest]
        self._idf = (1 + np.log(len(texts) / counts[counts >= fewest])).astype(np.float32)
        places, values = zip(*(tf_idf(b, self._keys, self._idf) for b in texts), strict=True)
        starts, shape = np.cumsum([0, *map(len, places)]), (len(texts), len(self._keys))
        self._rows = csr_matrix((np.concatenate(values), np.concatenate(places), starts), shape)

    def cross_fit(
        self, task: str, labels: Labels, folds: NDArray[np.int_], C: float
    ) -> tuple[Weights, Scores]:
        """The mean of the folds' models, for `by_wording`, and each text's held-out score."""
        models, held_out = [], np.zeros(len(labels), np.float32)
        for fold in np.unique(folds):
            rows, training = self._rows[folds != fold], labels[folds != fold]
            scales = _lopsidedness(rows, training)
            models.append(regress(rows.multiply(scales).tocsr(), training, C)[:-1] * scales)
            held_out[folds == fold] = self._rows[folds == fold] @ models[-1]
        arrays = {"keys": self._keys, "rarity": self._idf, "wording": np.mean(models, axis=0)}
        return {f"{task}.{name}": values for name, values in arrays.items()}, held_out


def _lopsidedness(rows: Any, labels: Labels) -> Scores:
    """The root of naive Bayes's log ratio: a feature that favours a class is regularized less."""
    inside, outside = (rows[side].getnnz(axis=0) + 5 * side.mean() for side in (labels, ~labels))
    ratios = np.abs(np.log(inside / inside.sum() / (outside / outside.sum())))
    return np.asarray(np.sqrt(ratios / np.average(ratios, weights=inside + outside)), np.float32)


def best_threshold(labels: Labels, logits: Scores, weights: ArrayLike | None = None) -> float:
    """The middle of the thresholds whose F1 is within a hundredth of the best."""
    precision, recall, thresholds = precision_recall_curve(labels, logits, sample_weight=weights)
    f1 = (2 * precision * recall / (precision + recall + 1e-9))[:-1]
    return float(np.median(thresholds[f1 >= f1.max() - 0.01]))


def figures(labels: Labels, logits: Scores, weights: ArrayLike | None = None) -> dict[str, float]:
    """AUC, and F1 at a probability of 0.5."""
    shares = np.ones(len(labels)) if weights is None else np.asarray(weights)
    found = logits >= 0
    f1 = 2 * shares[found & labels].sum() / (shares[found].sum() + shares[labels].sum())
    auc = roc_auc_score(labels, logits, sample_weight=shares)
    return {"auc": round(float(auc), 3), "f1": round(float(f1), 3)}
