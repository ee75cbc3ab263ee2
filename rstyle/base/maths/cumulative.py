"""Running totals and differences."""

from collections.abc import Callable
from typing import Any

import numpy as np

from rstyle.base.arguments import by_column, count, numbers, require_numeric_columns
from rstyle.base.time_series.series import Timed, timed
from rstyle.dispatch import generic_function
from rstyle.format.nan import mark_undefined
from rstyle.numerics.summation import running_sums, widened
from rstyle.objects import Frame, Matrix, Vector, as_r, as_vector
from rstyle.objects.storage import summable
from rstyle.typing import MatrixLike, NumberLike


def cumsum(x: MatrixLike) -> Vector | Frame:
    """The running sum, which is NA from the first NA on.

    >>> cumsum(c(1, 2, NA, 4))
    [1]  1  3 NA NA
    """
    return _running(
        x, lambda v: running_sums(v) if v.dtype.kind == "f" else summable(v, len(v)).cumsum()
    )


def cumprod(x: MatrixLike) -> Vector | Frame:
    """The running product.

    >>> cumprod(seq(1, 4))
    [1]  1  2  6 24
    """
    return _running(x, lambda v: np.cumprod(widened(v)).astype(np.float64), keeps_integers=False)


def cummax(x: MatrixLike) -> Vector | Frame:
    """The largest so far.

    >>> cummax(c(1, 3, 2))
    [1] 1 3 3
    """
    return _running(x, np.maximum.accumulate)


def cummin(x: MatrixLike) -> Vector | Frame:
    """The smallest so far.

    >>> cummin(c(3, 1, 2))
    [1] 3 1 1
    """
    return _running(x, np.minimum.accumulate)


@generic_function
def diff(x: MatrixLike, lag: NumberLike = 1, differences: NumberLike = 1) -> Vector | Matrix:
    """Each cell, or row of a matrix, less the one `lag` before it; `differences` times over.

    >>> diff(c(1, 4, 9))
    [1] 3 5
    """
    lag, value = count(lag, "lag", least=1), as_r(x)
    if not (isinstance(value, Matrix) and value.ndim == 2):
        value = as_vector(value)
    for _ in range(min(count(differences, "differences", least=1), len(value))):
        later = np.arange(lag, len(value))
        value = _rows(value, later) - _rows(value, later - lag)
    if isinstance(x, Timed) and len(value):
        return timed(value, x.last.later(1 - len(value)))
    return value


def _rows(x: Vector | Matrix, positions: np.ndarray) -> Any:
    return x.at(positions) if isinstance(x, Vector) else x.r(drop=False)[positions + 1, :]


def _running(
    x: object, accumulate: Callable[[np.ndarray], np.ndarray], keeps_integers: bool = True
) -> Any:
    value = as_r(x)
    if isinstance(value, Frame):
        require_numeric_columns(value)
        return by_column(value, lambda cells: _running(cells, accumulate, keeps_integers))
    cells = numbers(value)
    with np.errstate(all="ignore"):
        totals = accumulate(cells.values)
    if len(totals) and totals[-1] != totals[-1] and not np.isnan(cells.values).any():
        totals = mark_undefined(totals)
    is_whole = keeps_integers and cells.kind != "double"
    return Vector(totals, "integer" if is_whole else "double", cells.names)
