"""Rounding, cell by cell."""

import math
from collections.abc import Callable
from typing import overload

import numpy as np

from rstyle.base.arguments import doubles, like_inputs, number, shaped_like, wrong_type
from rstyle.base.dates.as_date import is_date
from rstyle.base.dates.calendar_steps import rounded, truncated
from rstyle.base.maths.elementwise import cell_by_cell
from rstyle.format.kinds import Time
from rstyle.format.rounding import round_decimals, round_significant
from rstyle.format.settings import settings
from rstyle.objects import Frame, Matrix, Vector, as_r, as_vector, to_matrix
from rstyle.typing import Cellwise, MatrixLike, NumberLike, VectorLike


@overload
def round_(x: Vector, digits: VectorLike = ...) -> Vector: ...
@overload
def round_(x: float, digits: VectorLike = ...) -> float: ...
@overload
def round_(x: Matrix, digits: VectorLike = ...) -> Matrix: ...
@overload
def round_(x: MatrixLike, digits: VectorLike = ...) -> Cellwise: ...
def round_(x: MatrixLike, digits: VectorLike = 0) -> Cellwise:
    """Round to decimal places, with halves going to the even digit; or times to a unit.

    >>> round_(c(0.5, 1.5, 2.5)), round_(1234.5, -2)
    ([1] 0 2 2, 1200.0)
    """
    if type(x) is float and math.isfinite(x) and type(digits) is int:
        return float(round_decimals(x, digits))
    if isinstance(x, Frame | float) and hasattr(type(x), "r_class"):
        return round(x, int(number(digits, "digits")))  # It keeps a printout of its own.
    if is_date(x):
        return rounded(as_vector(x), digits if isinstance(digits, str) else _finest(x))
    return cell_by_cell(round, x, digits)


def signif(x: MatrixLike, digits: VectorLike = 6) -> Cellwise:
    """Round to significant digits.

    >>> signif(c(123456, 0.00123), 2)
    [1] 1.2e+05 1.2e-03
    """
    return cell_by_cell(round_significant, x, digits)


def zapsmall(
    x: MatrixLike,
    digits: NumberLike | None = None,
    mFUN: Callable[..., object] | None = None,
    min_d: VectorLike = 0,
) -> Cellwise:
    """Round so that numbers far smaller than the largest become zero.

    `mFUN(x, is_na(x))` gives another size to compare with. At least `min_d` decimals are kept.

    >>> zapsmall(c(1, 1e-20))
    [1] 1 0
    """
    kept = settings.digits if digits is None else number(digits, "digits")
    value = as_r(x)
    model = to_matrix(value) if isinstance(value, Frame) else value
    cells = doubles(value)
    sizes = np.abs(cells) if mFUN is None else doubles(mFUN(x, Vector(np.isnan(cells))), "mFUN")
    if largest := np.nanmax(sizes, initial=0):
        kept = max(doubles(min_d, "min_d").max(), kept - np.log10(largest))
    return like_inputs(shaped_like(model, round_decimals(cells, kept)), x)


def floor(x: MatrixLike) -> Cellwise:
    """Round down.

    >>> floor(c(-1.5, 1.5))
    [1] -2  1
    """
    return cell_by_cell(np.floor, x)


def ceiling(x: MatrixLike) -> Cellwise:
    """Round up.

    >>> ceiling(c(-1.5, 1.5))
    [1] -1  2
    """
    return cell_by_cell(np.ceil, x)


def trunc(x: MatrixLike, units: str | None = None) -> Cellwise:
    """Round towards zero, or take dates and times back to the start of a unit such as "months".

    >>> trunc(c(-1.5, 1.5))
    [1] -1  1
    """
    if is_date(x):
        return truncated(as_vector(x), units or _finest(x))
    if units is not None:
        raise wrong_type(x, "x", "dates or times, to take 'units'")
    return cell_by_cell(np.trunc, x)


def _finest(dates: object) -> str:
    return "secs" if isinstance(as_vector(dates).kind, Time) else "days"
