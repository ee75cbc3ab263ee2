"""KernSmooth's local polynomial estimates."""

import numpy as np

from rstyle.base.arguments import count, doubles, flag
from rstyle.errors import RError, match_arg
from rstyle.numerics.smoothers.binning import binned
from rstyle.numerics.smoothers.local_polynomial import REACH, Bins, local_fits
from rstyle.objects import RList, Vector
from rstyle.smoothing.xy_coords import finite_pairs
from rstyle.typing import NumberLike, VectorLike

_DENSITY_MARGIN = 0.05


def locpoly(
    x: VectorLike,
    y: VectorLike | None = None,
    drv: NumberLike = 0,
    degree: NumberLike | None = None,
    kernel: str = "normal",
    bandwidth: VectorLike | None = None,
    gridsize: NumberLike = 401,
    bwdisc: NumberLike = 25,
    range_x: VectorLike | None = None,
    *,
    truncate: bool = True,
) -> RList:
    """The regression of `y` on `x`, or the density of `x`, by local polynomials on a grid.

    Parameters
    ----------
    x, y : vector
    drv, degree : int
        Which derivative to estimate, and the polynomials' degree: by default one more.
    kernel : {"normal"}
    bandwidth : float or vector
        The kernel's standard deviation, as from `dpill`; or one for each grid point, which are
        rounded to `bwdisc` values.
    gridsize, range_x
        The grid's size and its ends: by default those of `x`, with a margin for a density.
    truncate : bool
        Whether points beyond the grid are left out, or moved to its ends.

    Returns
    -------
    RList
        The grid `x`, and the estimates `y`, which are NaN where too few points are near.

    Examples
    --------
    >>> cars = data("cars")
    >>> locpoly(cars.speed, cars.dist, bandwidth=5, gridsize=4).y
    [1] 10.95263 29.26607 50.26507 75.85732
    """
    match_arg(kernel, ["normal"], "kernel")
    across, up = finite_pairs(x, x if y is None else y, "locpoly")
    derivative = count(drv, "drv")
    degree = derivative + 1 if degree is None else count(degree, "degree", least=derivative)
    grid = grid_over(across, range_x, gridsize, _DENSITY_MARGIN * (y is None))
    # KernSmooth counts a point at the grid's upper end in a regression, but not in a density.
    kept = across < grid[-1] if y is None and truncate else slice(None)
    bins = binned_pairs(across[kept], up[kept], grid, flag(truncate, "truncate"))
    if y is None:  # A density is the regression of a histogram's heights.
        bins = Bins(np.ones(len(grid)), bins.counts / (len(across) * bins.step), bins.step)
    widths = _widths(bandwidth, bins, count(bwdisc, "bwdisc", least=2))
    return RList({"x": Vector(grid), "y": Vector(local_fits(bins, widths, degree, derivative))})


def grid_over(
    x: np.ndarray, range_x: VectorLike | None, gridsize: NumberLike, margin: float = 0
) -> np.ndarray:
    """Even steps over `range_x`, or else over `x` and a share of its range on each side."""
    spare = margin * np.ptp(x)
    ends = [x.min() - spare, x.max() + spare] if range_x is None else doubles(range_x, "range_x")
    if len(ends) != 2 or not -np.inf < ends[0] < ends[1] < np.inf:
        raise RError("the grid needs two finite ends in rising order; give 'range_x'")
    return np.linspace(ends[0], ends[1], count(gridsize, "gridsize", least=2))


def binned_pairs(x: np.ndarray, y: np.ndarray, grid: np.ndarray, truncate: bool) -> Bins:
    """Points beyond the grid are left out if `truncate`, and otherwise moved to its ends."""
    inside = x.clip(grid[0], grid[-1])
    masses = 1.0 * (inside == x) if truncate else np.ones(len(x))
    step = (grid[-1] - grid[0]) / (len(grid) - 1)
    return Bins(binned(inside, masses, grid), binned(inside, masses * y, grid), step)


def _widths(bandwidth: VectorLike | None, bins: Bins, levels: int) -> np.ndarray:
    if bandwidth is None:
        raise RError("'bandwidth' is missing; dpill(x, y) chooses one for a regression")
    widths = doubles(bandwidth, "bandwidth")
    if len(widths) not in (1, len(bins.counts)) or not (np.isfinite(widths) & (widths > 0)).all():
        raise RError("'bandwidth' must be a positive number, or one for each grid point")
    if REACH * widths.min() < bins.step:
        raise RError("the grid is too coarse for so small a bandwidth; raise 'gridsize'")
    gap = np.ptp(logs := np.log(widths)) / (levels - 1)
    return widths.min() * np.exp(gap * np.round((logs - logs.min()) / gap)) if gap else widths
