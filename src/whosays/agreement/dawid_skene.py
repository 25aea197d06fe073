"""Corrected tags, and each rater's biases, by Dawid and Skene's EM (1979)."""

from dataclasses import dataclass

import numpy as np

from whosays.agreement.ratings import Ratings
from whosays.agreement.significance import Floats

_MOST_STEPS, _SETTLED = 1000, 1e-6
_NEVER = 1e-300  # stands for a rate of zero, which has no logarithm
_TOO_FEW = 1e-6  # items of a category, from which no rate can be told


@dataclass(frozen=True)
class RaterProfile:
    """`rates[true][given]` is how often the rater gives one label when another is true.

    `bias` is the rater's share of each label, less its true share among the same items.
    """

    ratings: int
    accuracy: float | None
    bias: dict[str, float | None]
    rates: dict[str, dict[str, float] | None]


@dataclass(frozen=True)
class Consensus:
    """`tags` holds each item's likeliest label and its probability, or None if no one rated it."""

    priors: dict[str, float]
    raters: dict[str, RaterProfile]
    tags: list[tuple[str, float] | None]
    notes: list[str]


def dawid_skene(ratings: Ratings) -> Consensus:
    """Starts from the shares of the votes, as they do. Repeated ratings all count."""
    votes, names = ratings.votes(), ratings.categories
    rated = votes.sum(1) > 0
    weights = ratings.weights * rated
    if not weights.any():
        return Consensus({}, {}, [None] * len(votes), ["Nothing was rated."])
    belief, notes = votes / np.maximum(1, votes.sum(1, keepdims=True)), []
    for _ in range(_MOST_STEPS):
        priors, counts = np.average(belief, 0, weights), _counts(ratings, belief)
        earlier, belief = belief, _belief(ratings, priors, counts)
        if np.average(np.abs(belief - earlier).sum(1), weights=weights) < _SETTLED:
            break
    else:
        notes.append(f"EM stopped after {_MOST_STEPS:,} steps, with some rates still moving.")
    if votes.sum(1).max() < 3:
        notes.append(
            "With fewer than three ratings an item, EM cannot tell which rater errs: "
            "other biases fit as well as these."
        )
    tags = zip(belief.argmax(1).tolist(), belief.max(1).tolist(), rated.tolist(), strict=True)
    return Consensus(
        dict(zip(names, priors.tolist(), strict=True)),
        {rater: _profile(own, names) for rater, own in zip(ratings.raters, counts, strict=True)},
        [(names[best], probability) if is_rated else None for best, probability, is_rated in tags],
        notes,
    )


def _counts(ratings: Ratings, belief: Floats) -> Floats:
    """Expected counts: raters by true category by given label."""
    raters, size = len(ratings.raters), len(ratings.categories)
    cells = ratings.rater * size + ratings.label
    masses = belief.T * ratings.weights
    by_truth = [np.bincount(cells, mass[ratings.item], raters * size) for mass in masses]
    return np.array(by_truth, float).reshape(size, raters, size).swapaxes(0, 1)


def _belief(ratings: Ratings, priors: Floats, counts: Floats) -> Floats:
    rates = np.log(counts / (counts.sum(2, keepdims=True) + _NEVER) + _NEVER)
    evidence = [
        np.bincount(ratings.item, rates[ratings.rater, truth, ratings.label], len(ratings.weights))
        for truth in range(len(priors))
    ]
    scores = np.array(evidence).T + np.log(priors + _NEVER)
    odds = np.exp(scores - scores.max(1, keepdims=True))
    return np.asarray(odds / odds.sum(1, keepdims=True))


def _profile(counts: Floats, names: tuple[str, ...]) -> RaterProfile:
    def by_name(values: Floats) -> dict[str, float]:
        return dict(zip(names, values.tolist(), strict=True))

    total = round(counts.sum())
    if not total:
        return RaterProfile(0, None, dict.fromkeys(names), dict.fromkeys(names))
    rates = {
        name: by_name(row / row.sum()) if row.sum() > _TOO_FEW else None
        for name, row in zip(names, counts, strict=True)
    }
    bias = by_name((counts.sum(0) - counts.sum(1)) / total)
    return RaterProfile(total, float(counts.trace() / total), {**bias}, rates)
