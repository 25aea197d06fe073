"""Models of how two raters disagree, fitted to their square table.

Quasi-symmetry and quasi-independence both give each node of a graph one parameter, and fit each
edge from the difference between its ends. So one routine fits both, and their degrees of
freedom are the graph's independent cycles.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from whosays.agreement.significance import Floats, chi_square_p, g_squared

Edges = NDArray[np.bool_]
MODELS = ("symmetry", "marginal_homogeneity", "quasi_symmetry", "quasi_independence")
_MOST_STEPS, _SETTLED, _DIGITS = 500, 1e-9, 9


@dataclass(frozen=True)
class Fit:
    """`strict_df` also leaves out the cells that the other empty cells force a model to fit."""

    g2: float | None
    df: int
    p: float | None
    strict_df: int
    strict_p: float | None


def patterns(table: Floats) -> dict[str, Fit]:
    if np.count_nonzero(table.sum(0) + table.sum(1)) < 2:
        return dict.fromkeys(MODELS, Fit(None, 0, None, 0, None))
    confused = table - np.diag(table.diagonal())
    pairs = int(np.count_nonzero(confused + confused.T)) // 2
    symmetry = g_squared(confused, (confused + confused.T) / 2)
    g2, df, strict_df = _quasi_symmetry(confused)
    fits = (
        _fit(symmetry, pairs, pairs),
        _fit(symmetry - g2, pairs - df, pairs - df),
        _fit(g2, df, strict_df),
        _fit(*_quasi_independence(table, confused)),
    )
    return dict(zip(MODELS, fits, strict=True))


def _fit(g2: float, df: int, strict_df: int) -> Fit:
    g2 = max(0.0, round(g2, _DIGITS)) if strict_df else 0.0
    return Fit(g2, df, chi_square_p(g2, df), strict_df, chi_square_p(g2, strict_df))


def _quasi_symmetry(confused: Floats) -> tuple[float, int, int]:
    """The Bradley-Terry model of which way each pair of categories is confused."""
    both_ways = confused + confused.T
    free = (both_ways > 0) & _on_a_cycle(confused > 0)

    def model(difference: Floats) -> tuple[Floats, Floats]:
        share = 1 / (1 + np.exp(-difference))
        return both_ways * share, both_ways * share * share.T

    return _deviance(confused, free, model), _cycles(both_ways > 0), _cycles(free)


def _quasi_independence(table: Floats, confused: Floats) -> tuple[float, int, int]:
    """Independence off the diagonal. The nodes are the rows, and then the columns."""
    size = len(table)
    in_doubt = confused.sum(0) + confused.sum(1) > 0
    cells = np.outer(in_doubt & (table.sum(1) > 0), in_doubt & (table.sum(0) > 0))
    padding = ((0, size), (size, 0))
    possible = np.pad(cells & ~np.eye(size, dtype=bool), padding)
    observed = np.pad(confused, padding)
    # An empty cell is fitted above zero only if counts can move there and keep the margins.
    free = possible & _on_a_cycle(possible | (observed.T > 0))

    def model(difference: Floats) -> tuple[Floats, Floats]:
        expected = confused.mean() * np.exp(difference)
        return expected, expected

    return _deviance(observed, free, model), _cycles(possible), _cycles(free)


def _deviance(
    observed: Floats, free: Edges, model: Callable[[Floats], tuple[Floats, Floats]]
) -> float:
    """G² over the free edges, by damped Newton steps. A model gives means and variances."""
    observed, difference = observed * free, np.zeros(observed.shape)
    for _ in range(_MOST_STEPS):
        expected, variance = (part * free for part in model(difference))
        gap = observed - expected
        step = np.linalg.lstsq(_laplacian(variance + variance.T), gap.sum(1) - gap.sum(0))[0]
        change = np.subtract.outer(step, step) * (free | free.T)
        if (largest := np.abs(change).max()) < _SETTLED:
            break
        difference += change * np.log1p(largest) / largest
    return g_squared(observed, expected) - 2 * float(gap.sum())


def _laplacian(weights: Floats) -> Floats:
    return np.asarray(np.diag(weights.sum(1)) - weights)


def _cycles(edges: Edges) -> int:
    joined = (edges | edges.T).astype(float)
    return int(joined.sum()) // 2 - int(np.linalg.matrix_rank(_laplacian(joined)))


def _on_a_cycle(arrows: Edges) -> Edges:
    """Which nodes can each be reached from the other."""
    reach = arrows.copy()
    for node in range(len(reach)):
        reach |= np.outer(reach[:, node], reach[node])
    return reach & reach.T
