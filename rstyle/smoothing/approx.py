"""Linear and constant interpolation."""

from dataclasses import dataclass

import numpy as np

from rstyle.base.arguments import count, doubles, flag, like_inputs, number
from rstyle.errors import RError, match_arg
from rstyle.objects import RList, Vector
from rstyle.smoothing.points import rising_points
from rstyle.smoothing.xy_coords import positions
from rstyle.typing import FunctionLike, MatrixLike, NumberLike, VectorLike


@dataclass(frozen=True, eq=False, repr=False)
class Approximation:
    """What `approxfun` returns. `share` is its `f`, or None for straight lines."""

    x: np.ndarray
    y: np.ndarray
    left: float
    right: float
    share: float | None

    def __call__(self, v: VectorLike) -> Vector | float:
        return like_inputs(Vector(self.at(positions(v, "v"))), v)

    def at(self, points: np.ndarray) -> np.ndarray:
        if self.share is None:
            return np.interp(points, self.x, self.y, self.left, self.right)
        before = np.maximum(np.searchsorted(self.x, points, "right") - 1, 0)
        after = np.minimum(before + 1, len(self.x) - 1)
        parts = [(1 - self.share, before), (self.share, after)]
        between = sum(weight * self.y[side] for weight, side in parts if weight)
        return np.select(
            [np.isnan(points), points < self.x[0], points > self.x[-1], points == self.x[before]],
            [points, self.left, self.right, self.y[before]],
            between,
        )


def approx(
    x: MatrixLike,
    y: VectorLike | None = None,
    xout: VectorLike | None = None,
    method: str = "linear",
    n: NumberLike = 50,
    yleft: NumberLike | None = None,
    yright: NumberLike | None = None,
    rule: VectorLike = 1,
    f: NumberLike = 0,
    ties: FunctionLike | None = None,
    na_rm: bool = True,
) -> RList:
    """Interpolate points by straight lines or by steps.

    Parameters
    ----------
    x, y : vector
        The points, in any form that `plot` takes.
    xout : vector, optional
        Where to interpolate; by default, at `n` even steps across `x`.
    method : {"linear", "constant"}
    n : int
    yleft, yright : float, optional
        The values beyond each end, in place of `rule`.
    rule : {1, 2}
        Beyond the ends, 1 gives NA and 2 the nearest y. Two numbers set each end apart.
    f : float
        For steps, how much of the y on the right to mix into the y on the left.
    ties : function or "ordered", optional
        What combines the y of equal x. By default it is the mean, with a warning.
    na_rm : bool
        Whether to drop points with an NA.

    Returns
    -------
    RList
        `x` and `y`.

    Examples
    --------
    >>> approx(seq(1, 3), c(2, 4, 10), xout=2.5).y
    [1] 7
    """
    function = approxfun(x, y, method, yleft, yright, rule, f, ties, na_rm)
    if xout is None:
        at = np.linspace(function.x[0], function.x[-1], count(n, "n", least=1))
    else:
        at = positions(xout, "xout")
    return RList({"x": Vector(at), "y": Vector(function.at(at))})


def approxfun(
    x: MatrixLike,
    y: VectorLike | None = None,
    method: str = "linear",
    yleft: NumberLike | None = None,
    yright: NumberLike | None = None,
    rule: VectorLike = 1,
    f: NumberLike = 0,
    ties: FunctionLike | None = None,
    na_rm: bool = True,
) -> Approximation:
    """The function that `approx` evaluates, which takes the same arguments.

    >>> approxfun(seq(1, 3), c(2, 4, 10), rule=2)(c(1.5, 9))
    [1]  3 10
    """
    is_linear = match_arg(method, ["linear", "constant"], "method") == "linear"
    across, up = rising_points(x, y, ties, flag(na_rm, "na_rm"))
    if is_linear and len(across) < 2:
        raise RError("need at least two non-NA values to interpolate")
    rules, share = doubles(rule, "rule"), number(f, "f")
    if len(rules) not in (1, 2) or not np.isin(rules, (1, 2)).all():
        raise RError("'rule' must be 1 or 2, or one of those for each end")
    if not 0 <= share <= 1:
        raise RError(f"'f' must be from 0 to 1, not {share:g}")
    left, right = np.where(rules == 2, up[[0, -1]], np.nan)
    left = left if yleft is None else doubles(yleft, "yleft")[0]
    right = right if yright is None else doubles(yright, "yright")[0]
    return Approximation(across, up, left, right, None if is_linear else share)
