"""`apply` of the commonest statistics on a whole matrix, with no call for each row."""

from collections.abc import Callable
from typing import Any

import numpy as np

from rstyle.base.maths.totals import max_, min_, sum_
from rstyle.base.statistics.correlation import var
from rstyle.base.statistics.location import mean, median, sd
from rstyle.base.vectors.match import which_max, which_min
from rstyle.numerics.summation import column_sums, column_variances, refined_means
from rstyle.objects import Matrix, Positions, Vector

_SHORTCUTS: tuple[tuple[Callable[..., Any], Callable[[np.ndarray], np.ndarray]], ...] = (
    (sum_, column_sums),
    (mean, refined_means),
    (var, column_variances),
    (sd, lambda values: np.sqrt(column_variances(values))),
    (median, lambda values: np.median(values, axis=0)),
    (max_, lambda values: values.max(axis=0)),
    (min_, lambda values: values.min(axis=0)),
    (which_max, lambda values: values.argmax(axis=0) + 1),
    (which_min, lambda values: values.argmin(axis=0) + 1),
)


def of_each_column(function: Callable[..., Any], x: Matrix) -> Vector | None:
    """`function` of each column, or None unless it is known and the cells are ordinary numbers."""
    shortcut = next((fast for known, fast in _SHORTCUTS if known is function), None)
    if shortcut is None or x.kind in ("character", "date") or min(x.shape) < 2:
        return None
    if not np.abs(values := x.values.astype(np.float64, copy=False)).max() < 1e150:
        return None
    if function in (which_max, which_min):
        return Positions(shortcut(values), x.dimnames[1])
    is_whole = x.kind != "double" and function in (sum_, max_, min_)
    return Vector(shortcut(values), "integer" if is_whole else "double", x.dimnames[1])
