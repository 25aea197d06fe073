"""Finds the date at which a series of tones shifts by more than chance would."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

FEWEST_ON_A_SIDE = 4
_SHUFFLES = 4999
_LONGEST = 100  # observations


class Shift(NamedTuple):
    at: int  # the first value after the shift
    p: float


def likeliest_shift(dates: Sequence[str], values: Sequence[float]) -> Shift | None:
    """A permutation test of the largest standardized difference in means over all splits.

    Each shuffle is also given its own best split, so searching for the date costs no extra
    false alarms. `dates` are in order, and values of one date are never split.
    """
    if len(values) > _LONGEST:
        return _shift_in_runs(dates, values)
    splits = np.array(
        [
            at
            for at in range(FEWEST_ON_A_SIDE, len(values) - FEWEST_ON_A_SIDE + 1)
            if dates[at - 1] != dates[at]
        ]
    )
    if not len(splits):
        return None
    centred = np.array(values) - np.mean(values)

    def contrasts(series: NDArray[np.float64]) -> NDArray[np.float64]:
        return np.asarray(
            np.abs(series.cumsum(-1)[..., splits - 1]) / np.sqrt(splits * (len(values) - splits))
        )

    observed = contrasts(centred)
    shuffled = np.random.default_rng(0).permuted(np.tile(centred, (_SHUFFLES, 1)), axis=1)
    as_large = (contrasts(shuffled).max(1) >= observed.max() - 1e-12).sum()
    return Shift(int(splits[observed.argmax()]), float((1 + as_large) / (1 + _SHUFFLES)))


def _shift_in_runs(dates: Sequence[str], values: Sequence[float]) -> Shift | None:
    """Tests the means of runs of equal length, so that a long series costs no more than a short."""
    length = -(-len(values) // _LONGEST)
    whole = len(values) // length * length
    means = np.reshape(values[:whole], (-1, length)).mean(1)
    shift = likeliest_shift(dates[:whole:length], means.tolist())
    return shift and Shift(dates.index(dates[shift.at * length]), shift.p)


def holm(p_values: Sequence[float]) -> list[float]:
    """Holm's correction for making several tests."""
    adjusted, highest = [0.0] * len(p_values), 0.0
    for rank, index in enumerate(sorted(range(len(p_values)), key=p_values.__getitem__)):
        highest = max(highest, min(1.0, (len(p_values) - rank) * p_values[index]))
        adjusted[index] = highest
    return adjusted
