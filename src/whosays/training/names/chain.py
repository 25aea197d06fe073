"""Fits the tagger's chain: an averaged perceptron that must win by a margin."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from whosays.pipeline.name_features import NameFeatures
from whosays.pipeline.name_tagger import FIELDS, HAS_FIELD, STATES, Array, viterbi
from whosays.training.names.labels import LabelledName

_MARGIN = 6.0  # for each field of a token that is wrong
_DROPOUT = 0.15  # of the features, so that a known word does not stand in for its context
_TRANSITION_RATE = 1.0


def fit_chain(
    examples: Sequence[LabelledName], features: NameFeatures, epochs: int
) -> tuple[list[str], dict[str, Array]]:
    """The features' names, and the weights. Row 0 is that of any unknown feature."""
    written = [features.of(one.tokens, one.anchor) for one in examples]
    counts = Counter(name for own in written for token in own for name in token)
    names = sorted(name for name, count in counts.items() if count > 1)
    known = {name: row for row, name in enumerate(names, 1)}
    inputs = [
        np.array([[known.get(name, 0) for name in token] for token in own]) for own in written
    ]
    targets = [np.array(one.states()) for one in examples]
    costs = _MARGIN * np.abs(HAS_FIELD[:, :, None] - HAS_FIELD[:, None, :]).sum(0)
    weights, transitions = np.zeros((len(names) + 1, len(FIELDS))), np.zeros((len(STATES),) * 2)
    late_weights, late_transitions = np.zeros_like(weights), np.zeros_like(transitions)
    random = np.random.default_rng(0)
    order = np.concatenate([random.permutation(len(examples)) for _ in range(epochs)])
    for step, number in enumerate(order):
        rows, right = inputs[number], targets[number]
        rows = rows * (random.random(rows.shape) > _DROPOUT)
        found = np.array(viterbi(weights[rows].sum(1) @ HAS_FIELD + costs[right], transitions))
        if not (wrong := found != right).any():
            continue
        change = (HAS_FIELD.T[right] - HAS_FIELD.T[found])[wrong][:, None]
        moved = np.zeros_like(transitions)
        np.add.at(moved, (right[:-1], right[1:]), _TRANSITION_RATE)
        np.add.at(moved, (found[:-1], found[1:]), -_TRANSITION_RATE)
        lateness = step / len(order)
        np.add.at(weights, rows[wrong], change)
        np.add.at(late_weights, rows[wrong], lateness * change)
        weights[0] = late_weights[0] = 0
        transitions += moved
        late_transitions += lateness * moved
    averaged = (weights - late_weights).astype(np.float32)
    is_used = np.abs(averaged[1:]).max(1) > 0.05
    return [name for name, used in zip(names, is_used, strict=True) if used], {
        "fields": averaged[np.append(True, is_used)],
        "transitions": (transitions - late_transitions).astype(np.float32),
    }
