"""The direct plug-in bandwidth for local linear regression (Ruppert, Sheather and Wand, 1995)."""

import math

import numpy as np

from rstyle.base.arguments import count, flag, number
from rstyle.errors import RError
from rstyle.numerics.smoothers.local_polynomial import local_fits, residual_df
from rstyle.smoothing.locpoly import binned_pairs, grid_over
from rstyle.smoothing.xy_coords import finite_pairs
from rstyle.typing import NumberLike, VectorLike

_QUARTIC_TERMS = 5
_ROOT_PI = math.sqrt(math.pi)
# The paper's constant for the normal kernel, in the bandwidth that estimates the variance.
_C3 = (4 * (1 / 2 + 2 * math.sqrt(2) - 4 / 3 * math.sqrt(3)) / math.sqrt(2 * math.pi)) ** (1 / 9)


def dpill(
    x: VectorLike,
    y: VectorLike,
    blockmax: NumberLike = 5,
    divisor: NumberLike = 20,
    trim: NumberLike = 0.01,
    proptrun: NumberLike = 0.05,
    gridsize: NumberLike = 401,
    range_x: VectorLike | None = None,
    truncate: bool = True,
) -> float:
    """A bandwidth for `locpoly`, from estimates of the curvature and of the errors' variance.

    Parameters
    ----------
    x, y : vector
    blockmax, divisor : int
        The first estimates are from quartics on at most `blockmax` blocks, of `divisor` points
        or more.
    trim : float
        The share of the points that is left out at each end of `x`.
    proptrun : float
        The share of the grid, at each end, on which the curvature does not count.
    gridsize, range_x, truncate
        As for `locpoly`.

    Returns
    -------
    float

    Examples
    --------
    >>> faithful = data("faithful")
    >>> round(dpill(faithful.eruptions, faithful.waiting), 4)
    0.197
    """
    across, up = finite_pairs(x, y, "dpill")
    kept = np.argsort(across, kind="stable")[_middle(len(across), trim, "trim")]
    across, up, n = across[kept], up[kept], len(kept)
    grid = grid_over(across, range_x, gridsize)
    bins, span = binned_pairs(across, up, grid, flag(truncate, "truncate")), np.ptp(grid)
    blocks = min(n // count(divisor, "divisor", least=1), count(blockmax, "blockmax", least=1))
    variance, theta24 = _best_quartics(across, up, max(blocks, 1))
    with np.errstate(all="ignore"):
        constant = (3 / 8 if theta24 < 0 else 15 / 16) / _ROOT_PI
        pilot = _checked((constant * variance * span / (abs(theta24) * n)) ** (1 / 7))
        curvature = local_fits(bins, pilot, degree=3, derivative=2)
        theta22 = (curvature**2 * bins.counts)[_middle(len(grid), proptrun, "proptrun")].sum() / n
        pilot = _checked(_C3 * (variance**2 * span / (theta22 * n) ** 2) ** (1 / 9))
        means = local_fits(bins, pilot, degree=1)
        squares = up @ up - 2 * means @ bins.totals + means**2 @ bins.counts
        variance = squares / (n - bins.counts.sum() + residual_df(bins, pilot))
        return _checked((variance * span / (2 * _ROOT_PI * theta22 * n)) ** (1 / 5))


def _middle(size: int, share: NumberLike, argument: str) -> slice:
    if not 0 <= (cut := number(share, argument)) < 0.5:
        raise RError(f"'{argument}' must be at least 0, and less than 0.5")
    return slice(int(cut * size), size - int(cut * size))


def _checked(width: float) -> float:
    if not 0 < width < np.inf:
        raise RError("no bandwidth can be found: 'x' has wide gaps, or 'y' has no noise")
    return float(width)


def _best_quartics(x: np.ndarray, y: np.ndarray, most: int) -> tuple[float, float]:
    """The variance and `_quartics`' mean product, for the blocks of least Mallows' Cp."""
    squares, theta24 = np.array([_quartics(x, y, blocks) for blocks in range(1, most + 1)]).T
    terms = _QUARTIC_TERMS * np.arange(1, most + 1)
    variances = squares / (len(x) - terms)
    best = np.argmin(squares + 2 * terms * variances[-1])
    return variances[best], theta24[best]


def _quartics(x: np.ndarray, y: np.ndarray, blocks: int) -> tuple[float, float]:
    """The sum of squared residuals, and the mean product of the second and fourth derivatives."""
    starts, squares, products = len(x) // blocks * np.arange(1, blocks), 0.0, 0.0
    for at, values in zip(np.split(x, starts), np.split(y, starts)):
        if len(np.unique(at)) < _QUARTIC_TERMS or len(at) == _QUARTIC_TERMS:
            raise RError(
                "too few distinct values of 'x' for a quartic in each block; lower 'blockmax'"
            )
        quartic = np.polynomial.Polynomial.fit(at, values, _QUARTIC_TERMS - 1)
        squares += np.square(values - quartic(at)).sum()
        products += quartic.deriv(2)(at) @ quartic.deriv(4)(at)
    return squares, products / len(x)
