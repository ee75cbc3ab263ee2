"""`supsmu`: Friedman's super smoother."""

import numpy as np

from rstyle.base.arguments import doubles, number
from rstyle.errors import RError, warn
from rstyle.numerics.smoothers.super_smoother import running_lines, super_smooth
from rstyle.objects import RList, Vector
from rstyle.typing import NumberLike, VectorLike


def supsmu(
    x: VectorLike,
    y: VectorLike,
    wt: VectorLike | None = None,
    span: NumberLike | str = "cv",
    *,
    bass: NumberLike = 0,
) -> RList:
    """Smooth by running lines, whose span varies with `x` as the data ask.

    Parameters
    ----------
    x, y, wt : vectors
        The points and their positive weights. Incomplete ones are left out.
    span : "cv" or float
        Or else a fixed share of the points.
    bass : float
        From 0 to 10; more gives a smoother curve.

    Returns
    -------
    list
        The distinct `x` in order, and the smooth `y`.

    Examples
    --------
    >>> supsmu(c(1, 2, 3, 4), c(2, 4, 6, 8)).y
    [1] 2 4 6 8
    """
    across, up = doubles(x, "x"), doubles(y, "y")
    weights = np.ones(len(up)) if wt is None else doubles(wt, "wt")
    if not len(across) == len(up) == len(weights) or (weights <= 0).any():
        raise RError("'x', 'y' and 'wt' must be equally long, and the weights positive")
    share, bass = 0 if span == "cv" else number(span, "span"), number(bass, "bass")
    if not (0 <= share <= 1 and 0 <= bass <= 10):
        raise RError("'span' must be from 0 to 1, and 'bass' from 0 to 10")
    if not (known := np.isfinite(across + up + weights)).any():
        raise RError("no finite observations")
    if lost := int(np.count_nonzero(~known)):
        warn(f"{lost} observation{'s' * (lost > 1)} with NAs, NaNs and/or Infs deleted")
    order = np.lexsort([up[known], across[known]])
    points = across[known][order], up[known][order], weights[known][order]
    smooth = running_lines(*points, share)[0] if share else super_smooth(*points, bass)
    distinct, first = np.unique(points[0], return_index=True)
    return RList({"x": Vector(distinct), "y": Vector(smooth[first])})
