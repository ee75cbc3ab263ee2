"""The Nadaraya-Watson kernel smoother."""

import numpy as np

from rstyle.base.arguments import count, doubles, number
from rstyle.errors import RError, match_arg
from rstyle.numerics.smoothers.kernel_regression import box_means, normal_means
from rstyle.objects import RList, Vector
from rstyle.smoothing.xy_coords import finite_pairs, positions
from rstyle.typing import NumberLike, VectorLike

# The standard deviation that puts a normal kernel's quartiles at a quarter of the bandwidth.
_NORMAL_SCALE = 0.3706506


def ksmooth(
    x: VectorLike,
    y: VectorLike,
    kernel: str = "box",
    bandwidth: NumberLike = 0.5,
    range_x: VectorLike | None = None,
    n_points: NumberLike | None = None,
    x_points: VectorLike | None = None,
) -> RList:
    """The weighted mean of y near each point; NA where no x is near.

    Parameters
    ----------
    x, y : vector
    kernel : {"box", "normal"}
    bandwidth : float
        The kernel's quartiles are a quarter of this from its centre.
    range_x : vector, optional
        The ends of the points at which to smooth; by default, those of `x`.
    n_points : int, optional
        How many such points; by default, as many as `x` has, and at least 100.
    x_points : vector, optional
        The points themselves.

    Returns
    -------
    RList
        `x`, in order, and `y`.

    Examples
    --------
    >>> ksmooth(seq(1, 5), c(1, 3, 2, 8, 4), bandwidth=2, x_points=c(2, 4)).y
    [1] 2.000000 4.666667
    """
    is_box = match_arg(kernel, ["box", "normal"], "kernel") == "box"
    (across, up), width = finite_pairs(x, y, "ksmooth"), number(bandwidth, "bandwidth")
    if width <= 0:
        raise RError(f"'bandwidth' must be positive, not {width:g}")
    order = np.argsort(across)
    across, up = across[order], up[order]
    if x_points is None:
        ends = across[[0, -1]] if range_x is None else doubles(range_x, "range_x")
        if len(ends) != 2:
            raise RError(f"'range_x' must be two numbers, not {len(ends)}")
        size = max(100, len(up)) if n_points is None else count(n_points, "n_points")
        x_points = np.linspace(ends[0], ends[1], size)
    at = np.sort(positions(x_points, "x_points"))
    if not np.isfinite(at).all():
        raise RError("the points at which to smooth must be finite")
    if is_box:
        means = box_means(across, up, at, width / 2)
    else:
        means = normal_means(across, up, at, _NORMAL_SCALE * width)
    return RList({"x": Vector(at), "y": Vector(means)})
