"""The speaker model: a regression that ranks who may be speaking, and may name nobody."""

from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from whosays.core.span import Span
from whosays.models.scores import softmax
from whosays.pipeline.agents import Cluster

ANAPHOR, QUOTATION = "anaphor", "quotation"
Features = dict[str, float]
# A less likely speaker is not named. Chosen by cross-validation on the training labels.
_SURE_ENOUGH = 0.4


class Contender(NamedTuple):
    cluster: Cluster | None  # None for someone whom the text has not named
    features: Features
    mention: Span | None = None


class SpeakerModel:
    def __init__(self, weights: Mapping[str, Mapping[str, float]]) -> None:
        self._weights = weights

    def choose(self, task: str, span: Span, candidates: list[Contender]) -> Contender | None:
        """The likeliest candidate of the likeliest agent, for an anaphor or a quotation."""
        weights = self._weights[task]
        logits = [
            sum(weights.get(name, 0) * value for name, value in candidate.features.items())
            for candidate in candidates
        ]
        probabilities = softmax(np.array(logits, np.float32)).tolist()
        totals: dict[Cluster | None, float] = defaultdict(float)
        for candidate, probability in zip(candidates, probabilities, strict=True):
            totals[candidate.cluster] += probability
        best = max(totals, key=totals.__getitem__)
        if best is None or totals[best] < _SURE_ENOUGH:
            return None
        own = [index for index, one in enumerate(candidates) if one.cluster is best]
        return candidates[max(own, key=logits.__getitem__)]
