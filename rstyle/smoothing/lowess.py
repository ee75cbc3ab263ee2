"""The scatter-plot smoother `lowess`."""

import numpy as np

from rstyle.base.arguments import count, number
from rstyle.errors import RError
from rstyle.numerics.smoothers.lowess import robust_lines
from rstyle.objects import RList, Vector
from rstyle.smoothing.xy_coords import xy_coords
from rstyle.typing import MatrixLike, NumberLike, VectorLike


def lowess(
    x: MatrixLike,
    y: VectorLike | None = None,
    f: NumberLike = 2 / 3,
    iter: NumberLike = 3,
    delta: NumberLike | None = None,
) -> RList:
    """Smooth y on x by robust local lines.

    Parameters
    ----------
    x, y : vector
        The points, in any form that `plot` takes.
    f : float
        The share of the points that each line is fitted to.
    iter : int
        How many times to fit again, with less weight on large residuals.
    delta : float, optional
        Points this close to the last fit are interpolated; by default, 1% of the range of `x`.

    Returns
    -------
    RList
        `x`, in order, and the smooth `y`.

    Examples
    --------
    >>> cars = data("cars")
    >>> head(lowess(cars.speed, cars.dist).y, 3)
    [1]  4.965459  4.965459 13.124495
    """
    xy = xy_coords(x, y)
    if not len(xy.x) or not np.isfinite([xy.x, xy.y]).all():
        raise RError("lowess needs finite 'x' and 'y'; drop the other rows first")
    order = np.argsort(xy.x, kind="stable")
    across, up = xy.x[order], xy.y[order]
    span, step = number(f, "f"), 0.01 * np.ptp(across) if delta is None else number(delta, "delta")
    if span <= 0 or step < 0:
        raise RError("'f' must be positive, and 'delta' must not be negative")
    neighbours = min(len(up), max(2, int(span * len(up) + 1e-7)))
    smooth = robust_lines(across, up, neighbours, count(iter, "iter"), step)
    return RList({"x": Vector(across), "y": Vector(smooth)})
