"""Interpolation by cubic splines."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from rstyle.base.arguments import count, like_inputs, number
from rstyle.errors import RError, match_arg, warn
from rstyle.numerics.interpolation import interpolating_spline
from rstyle.objects import RList, Vector
from rstyle.smoothing.points import rising_points
from rstyle.smoothing.xy_coords import positions
from rstyle.typing import FunctionLike, MatrixLike, NumberLike, VectorLike

if TYPE_CHECKING:
    from scipy.interpolate import PPoly


@dataclass(frozen=True, eq=False, repr=False)
class SplineFunction:
    """What `splinefun` returns. `points` are the x that it passes through."""

    points: np.ndarray
    cubics: "PPoly"

    def __call__(self, x: VectorLike, deriv: NumberLike = 0) -> Vector | float:
        if (order := count(deriv, "deriv")) > 3:
            raise RError("'deriv' must be between 0 and 3")
        return like_inputs(Vector(self.cubics(positions(x, "x"), order)), x)


def spline(
    x: MatrixLike,
    y: VectorLike | None = None,
    n: NumberLike | None = None,
    method: str = "fmm",
    xmin: NumberLike | None = None,
    xmax: NumberLike | None = None,
    xout: VectorLike | None = None,
    ties: FunctionLike | None = None,
) -> RList:
    """Interpolate points by a cubic spline.

    Parameters
    ----------
    x, y : vector
        The points, in any form that `plot` takes. Those with an NA are dropped.
    n : int, optional
        How many even steps from `xmin` to `xmax`; by default, three for each point.
    method : {"fmm", "periodic", "natural", "monoH.FC", "hyman"}
        The last two keep monotone data monotone.
    xmin, xmax : float, optional
        By default, the ends of `x`.
    xout : vector, optional
        Where to interpolate, in place of even steps.
    ties : function or "ordered", optional
        What combines the y of equal x. By default it is the mean, with a warning.

    Returns
    -------
    RList
        `x` and `y`.

    Examples
    --------
    >>> spline(seq(1, 4), c(1, 8, 27, 64), xout=2.5).y
    [1] 15.625
    """
    function = splinefun(x, y, method, ties)
    if xout is None:
        at = np.linspace(
            function.points[0] if xmin is None else number(xmin, "xmin"),
            function.points[-1] if xmax is None else number(xmax, "xmax"),
            3 * len(function.points) if n is None else count(n, "n", least=1),
        )
    else:
        at = positions(xout, "xout")
    return RList({"x": Vector(at), "y": Vector(function.cubics(at))})


def splinefun(
    x: MatrixLike,
    y: VectorLike | None = None,
    method: str = "fmm",
    ties: FunctionLike | None = None,
) -> SplineFunction:
    """The function that `spline` evaluates. It takes points, and the order `deriv` of a derivative.

    >>> splinefun(seq(1, 4), c(1, 8, 27, 64))(c(2, 3), deriv=1)
    [1] 12 27
    """
    kind = match_arg(method, ["fmm", "periodic", "natural", "monoH.FC", "hyman"], "method")
    across, up = rising_points(x, y, ties)
    if not (np.isfinite(up).all() and np.diff(across).all()):
        raise RError("a spline needs finite 'y', and distinct 'x'")
    if kind == "periodic" and up[0] != up[-1]:
        warn("spline: first and last y values differ - using y[1] for both")
        up = np.append(up[:-1], up[0])
    if kind == "hyman" and np.diff(up).min(initial=0) < 0 < np.diff(up).max():
        raise RError("'y' must be increasing or decreasing")
    return SplineFunction(across, interpolating_spline(across, up, kind))
