"""G², and the probability of so large a one."""

import math

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]


def g_squared(observed: Floats, expected: Floats) -> float:
    """The likelihood-ratio statistic. An empty cell adds nothing."""
    seen = observed > 0
    return max(0.0, float(2 * observed[seen] @ np.log(observed[seen] / expected[seen])))


def chi_square_p(statistic: float, df: int) -> float | None:
    """The upper tail, which for whole degrees of freedom is a finite sum."""
    if df < 1:
        return None
    if statistic <= 0:
        return 1.0
    half, odd = statistic / 2, df % 2
    powers = (step + odd / 2 for step in range(df // 2))
    tail = sum(math.exp(k * math.log(half) - half - math.lgamma(k + 1)) for k in powers)
    return min(1.0, tail + odd * math.erfc(math.sqrt(half)))


def independence(table: Floats) -> tuple[float | None, float | None]:
    """G² and p for two rows and two columns. An empty row or column leaves both undefined."""
    margins = np.outer(table.sum(1), table.sum(0))
    if not margins.all():
        return None, None
    statistic = g_squared(table, margins / table.sum())
    return statistic, chi_square_p(statistic, 1)
