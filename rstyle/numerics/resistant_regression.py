"""Least trimmed squares and least quantile of squares, by exact fits to subsets of the rows.

See Rousseeuw and Leroy (1987), Robust Regression and Outlier Detection, chapter 5.
"""

from typing import NamedTuple

import numpy as np

from rstyle.numerics.parallel import row_blocks

_CELLS_PER_BATCH = 2**20
_SINGULAR = 1e-7
_ROUNDING = 1e-14


class Search(NamedTuple):
    """The best fit, the rows that gave it, and how many subsets were singular."""

    coefficients: np.ndarray
    criterion: float
    rows: np.ndarray
    singular: int


def best_subset(
    x: np.ndarray, y: np.ndarray, subsets: np.ndarray, quantile: int, trim: bool, adjust: bool
) -> Search:
    """Judge by the sum of the `quantile` least squared residuals if `trim`, or else by the last.

    With `adjust`, each fit gets its best intercept, which is the first coefficient.
    """
    beta, criteria = np.zeros(subsets.shape), np.full(len(subsets), np.inf)
    for batch in row_blocks(len(subsets), _CELLS_PER_BATCH // x.size + 1):
        places = batch.start + np.flatnonzero(_has_full_rank(x[subsets[batch]]))
        rows = subsets[places]
        beta[places] = np.linalg.solve(x[rows], y[rows, None])[..., 0]
        residuals = y - beta[places] @ x.T
        if adjust:
            shifts = _best_shifts(np.sort(residuals), quantile, trim)
            beta[places, 0] += shifts
            residuals -= shifts[:, None]
        least = np.partition(np.square(residuals), quantile - 1)[:, :quantile]
        criteria[places] = least.sum(axis=1) if trim else least[:, -1]
    best = criteria.argmin()
    # A term that is mere rounding error would put every coefficient in scientific notation.
    beta[best, np.abs(beta[best] * x).max(axis=0) < _ROUNDING * np.abs(y[subsets[best]]).max()] = 0
    return Search(beta[best], float(criteria[best]), subsets[best], int(np.isinf(criteria).sum()))


def _has_full_rank(matrices: np.ndarray) -> np.ndarray:
    pivots = np.abs(np.diagonal(np.linalg.qr(matrices, mode="r"), axis1=1, axis2=2))
    return (pivots > _SINGULAR * np.linalg.norm(matrices, axis=1)).all(axis=1)


def _best_shifts(ordered: np.ndarray, size: int, trim: bool) -> np.ndarray:
    """The centre of each row's tightest run of `size` values."""
    if trim:
        padded = np.pad(ordered, ((0, 0), (1, 0)))
        sums, squares = (t[:, size:] - t[:, :-size] for t in np.cumsum([padded, padded**2], axis=2))
        centres, spreads = sums / size, squares - sums**2 / size
    else:
        low, high = ordered[:, : ordered.shape[1] - size + 1], ordered[:, size - 1 :]
        centres, spreads = (low + high) / 2, high - low
    return centres[np.arange(len(ordered)), spreads.argmin(axis=1)]
