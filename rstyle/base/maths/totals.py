"""Sums, products, extremes and truth over all the cells of any number of values."""

import math
from typing import Any

import numpy as np

from rstyle.base.arguments import as_r_view, doubles, non_missing, numbers, with_time_class
from rstyle.base.vectors.combining import join_cells, unlist
from rstyle.base.vectors.sort import sort_key
from rstyle.errors import RError, warn
from rstyle.format.kinds import Duration
from rstyle.format.nan import NaN, is_undefined
from rstyle.numerics.summation import column_sums, widened
from rstyle.objects import NA, Factor, Frame, RList, Vector, as_r, as_vector, to_matrix
from rstyle.objects.convert import as_cells
from rstyle.objects.infinity import Infinite
from rstyle.objects.plain_scalars import are_ordinary
from rstyle.objects.storage import NUMERIC_KINDS, is_missing, summable
from rstyle.typing import LikeInput, MatrixLike, VectorLike


def sum_(*values: MatrixLike, na_rm: bool = False) -> float | LikeInput:
    """The sum, with less rounding error than adding doubles gives.

    >>> sum_(c(1, NA, 3), na_rm=True), sum_(c(True, False, True))
    (4.0, 2)
    """
    cells = _all_numbers(values, na_rm)
    if cells.dtype == bool:
        return int(np.count_nonzero(cells))
    if cells.dtype.kind == "i" and summable(cells, len(cells)).dtype.kind == "i":
        return int(cells.sum())
    total = as_number(column_sums(cells.astype(np.float64, copy=False)), cells)
    is_whole = na_rm and all(numbers(x).kind != "double" for x in values)
    if any(isinstance(getattr(as_r_view(x), "kind", None), Duration) for x in values):
        spans = join_cells([as_vector(x) for x in values])
        return with_time_class(sum_(spans.values, na_rm=na_rm), spans)
    return int(total) if is_whole else total


def prod(*values: MatrixLike, na_rm: bool = False) -> float:
    """The product.

    >>> prod(seq(1, 5))
    120.0
    """
    cells = _all_numbers(values, na_rm)
    with np.errstate(all="ignore"):
        return as_number(np.float64(widened(cells).prod()), cells)


def max_(*values: MatrixLike, na_rm: bool = False) -> float | LikeInput:
    """The largest cell. Unlike Python's `max`, it can return NA.

    >>> max_(c(1, NA, 3)), max_(c(1, NA, 3), na_rm=True)
    (NA, 3.0)
    """
    if values and are_ordinary(values):
        return float(max(values))
    return _extreme(_comparable(values, na_rm), largest=True)


def min_(*values: MatrixLike, na_rm: bool = False) -> float | LikeInput:
    """The smallest cell. Unlike Python's `min`, it can return NA.

    >>> min_(c(4, 2), 3), min_(c("b", "A"))
    (2.0, 'A')
    """
    if values and are_ordinary(values):
        return float(min(values))
    return _extreme(_comparable(values, na_rm), largest=False)


def range_(*values: MatrixLike, na_rm: bool = False, finite: bool = False) -> Vector | LikeInput:
    """The smallest and the largest cell.

    >>> range_(c(3, 1, Inf), finite=True)
    [1] 1 3
    """
    flat = tuple(unlist(x) if isinstance(x, RList) else x for x in values)
    cells = _comparable(flat, na_rm or finite)
    if finite and cells.dtype.kind == "f":
        cells = cells.at(np.flatnonzero(np.isfinite(cells.values)))
    ends = [_extreme(cells, largest) for largest in (False, True)]
    return join_cells([as_cells([end] if type(end) is int else end) for end in ends])


def extendrange(
    x: MatrixLike | None = None, r: VectorLike | None = None, f: VectorLike = 0.05
) -> Vector:
    """The range of `x`, or `r`, widened at each end by the share `f`, or by two shares.

    >>> extendrange(c(0, 10))
    [1] -0.5 10.5
    """
    ends, shares = doubles(range_(as_r(x), na_rm=True) if r is None else r, "r"), doubles(f, "f")
    if len(ends) != 2 or len(shares) not in (1, 2):
        raise RError("'r' must be two numbers, and 'f' one or two")
    return Vector(ends + shares * [-1, 1] * (ends[1] - ends[0]))


def any_(*values: MatrixLike, na_rm: bool = False) -> bool:
    """Whether any cell is True; NA if that depends on a missing one.

    >>> any_(c(True, NA)), any_(c(False, NA))
    (True, NA)
    """
    cells = _all_numbers(values, na_rm)
    return True if non_missing(cells).any() else NA if is_missing(cells).any() else False


def all_(*values: MatrixLike, na_rm: bool = False) -> bool:
    """Whether every cell is True; NA if that depends on a missing one.

    >>> all_(c(False, NA)), all_(c(True, NA))
    (False, NA)
    """
    cells = _all_numbers(values, na_rm)
    return False if not non_missing(cells).all() else NA if is_missing(cells).any() else True


def as_number(result: float, cells: np.ndarray) -> float:
    """A statistic of `cells` as a float; if it is no number, NA when a cell is NA, else NaN."""
    if not math.isnan(result):
        return Infinite(result) if math.isinf(result) else float(result)
    return NaN if is_undefined(cells[is_missing(cells)]).all() else NA


def _all_numbers(values: tuple[Any, ...], na_rm: bool) -> np.ndarray:
    if len(values) == 1:
        cells = numbers(values[0]).values
    else:
        cells = np.concatenate([numbers(x).values for x in values] or [np.empty(0, dtype=bool)])
    return non_missing(cells) if na_rm else cells


def _comparable(values: tuple[Any, ...], na_rm: bool) -> Any:
    if len(values) == 1 and not na_rm and type(only := as_r_view(values[0])) is Vector:
        return only
    parts = [
        as_cells(to_matrix(value) if isinstance(value, Frame) else value)
        for value in map(as_r_view, values)
    ]
    cells = parts[0] if len(parts) == 1 else join_cells(parts or [as_vector(None)])
    if any(isinstance(part, Factor) for part in parts) and not getattr(cells, "ordered", False):
        raise RError("only an ordered factor has extremes; make one with ordered(f)")
    if not na_rm:
        return cells
    if isinstance(cells, Factor):
        return cells[~cells.isna()]
    return Vector(non_missing(cells.values), cells.kind)


def _extreme(cells: Vector | Factor, largest: bool) -> Any:
    if not len(cells):
        name, limit = ("max_", -math.inf) if largest else ("min_", math.inf)
        warn(f"no non-missing arguments to {name}; returning {'-' * largest}Inf")
        return Infinite(limit)
    if isinstance(cells, Vector) and cells.kind in NUMERIC_KINDS:
        best = cells.values.max() if largest else cells.values.min()
        if cells.kind == "double" or best != best:
            return with_time_class(as_number(best, cells.values), cells)
        return int(best)
    key = sort_key(cells)
    chosen = cells.at(np.array([key.argmax() if largest else key.argmin()])).with_names(None)
    return chosen.item() if getattr(chosen, "kind", None) == "character" else chosen
