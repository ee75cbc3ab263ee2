"""Sums, means and scaling along rows and columns."""

import math
from collections.abc import Callable
from typing import Any, Literal, overload

import numpy as np
import pandas as pd

from rstyle.base.arguments import (
    count,
    doubles,
    numbers,
    numeric_matrix,
    without_time_class,
    wrong_type,
)
from rstyle.base.factors.levels import with_level_order
from rstyle.base.functions.match_fun import match_fun
from rstyle.base.matrices.matrix import axes_of
from rstyle.errors import RError, match_arg
from rstyle.format.nan import mark_undefined
from rstyle.numerics import max_col as random_ties
from rstyle.numerics.summation import column_means, column_sums
from rstyle.objects import (
    Frame,
    Matrix,
    Positions,
    Table,
    Vector,
    as_factor,
    as_r,
    as_vector,
)
from rstyle.typing import FunctionLike, LikeInput, MatrixLike, NumberLike, VectorLike


def colSums(x: MatrixLike, na_rm: bool = False, dims: NumberLike = 1) -> Vector | LikeInput:
    """The sum of each column.

    >>> colSums(cbind(a=c(1, 2), b=c(3, NA)), na_rm=True)
    a b
    3 3
    """
    return _margin(x, na_rm, dims, of_rows=False, average=False)


def colMeans(x: MatrixLike, na_rm: bool = False, dims: NumberLike = 1) -> Vector | LikeInput:
    """The mean of each column.

    >>> colMeans(cbind(a=c(1, 2), b=c(3, 5)))
      a   b
    1.5 4.0
    """
    return _margin(x, na_rm, dims, of_rows=False, average=True)


@overload
def rowSums(x: MatrixLike, na_rm: bool = ..., dims: Literal[1] = ...) -> Vector: ...
@overload
def rowSums(x: MatrixLike, na_rm: bool = ..., dims: NumberLike = ...) -> Vector | Matrix: ...
def rowSums(x: MatrixLike, na_rm: bool = False, dims: NumberLike = 1) -> Vector | Matrix:
    """The sum of each row.

    >>> rowSums(matrix(seq(1, 4), 2))
    [1] 4 6
    """
    return _margin(x, na_rm, dims, of_rows=True, average=False)


@overload
def rowMeans(x: MatrixLike, na_rm: bool = ..., dims: Literal[1] = ...) -> Vector: ...
@overload
def rowMeans(x: MatrixLike, na_rm: bool = ..., dims: NumberLike = ...) -> Vector | Matrix: ...
def rowMeans(x: MatrixLike, na_rm: bool = False, dims: NumberLike = 1) -> Vector | Matrix:
    """The mean of each row.

    >>> rowMeans(matrix(seq(1, 4), 2))
    [1] 2 3
    """
    return _margin(x, na_rm, dims, of_rows=True, average=True)


def rowsum(
    x: MatrixLike, group: VectorLike, reorder: bool = True, na_rm: bool = False
) -> Matrix | Frame:
    """The column sums within each group of rows, sorted or else as they first appear.

    >>> rowsum(c(1, 2, 3), c("b", "a", "b"))
      [,1]
    a    2
    b    4
    """
    data, groups = numeric_matrix(x), as_factor(group).without_unused_levels()
    if len(groups) != len(data) or groups.isna().any():
        raise RError(f"'group' must have a value, and no NA, for each of the {len(data)} rows")
    if not reorder:
        groups = with_level_order(groups, pd.unique(groups.codes))
    values = np.where(np.isnan(data.values), 0, data.values) if na_rm else data.values
    sums = [np.bincount(groups.codes, column, len(groups.levels)) for column in values.T]
    result = Matrix(np.array(sums).T, "double", [groups.levels, data.dimnames[1]])
    if isinstance(as_r(x), Frame):
        return Frame.of(zip(data.dimnames[1], map(Vector, sums)), result.dimnames[0])  # type: ignore[arg-type]
    return result


def sweep(
    x: MatrixLike, MARGIN: VectorLike, STATS: VectorLike, FUN: FunctionLike = "-", **kwargs: object
) -> Any:
    """Subtract, or otherwise remove, a statistic from each row (1) or column (2).

    >>> sweep(matrix(c(1, 2, 10, 20), 2), 2, c(1, 10), "/")
         [,1] [,2]
    [1,]    1    1
    [2,]    2    2
    """
    value, stats = as_r(x), as_vector(STATS, "STATS")
    if not isinstance(value, Matrix | Frame):
        raise wrong_type(value, "x", "a matrix or a data frame")
    axes = axes_of(value if isinstance(value, Matrix) else Matrix(np.empty((0, 0))), MARGIN)
    extents = [value.shape[axis] for axis in axes]
    if not len(stats) or math.prod(extents) % len(stats):
        raise RError(f"'STATS' has {len(stats)} values, but the margin has {math.prod(extents)}")
    block = np.resize(stats.values, math.prod(extents)).reshape(extents, order="F")
    others = [axis for axis in range(value.ndim) if axis not in axes]
    spread = np.expand_dims(block.transpose(np.argsort(axes)), others)
    return match_fun(FUN)(value, Matrix(np.broadcast_to(spread, value.shape), stats.kind), **kwargs)


def scale(x: MatrixLike, center: VectorLike = True, scale: VectorLike = True) -> Matrix:
    """Centre and scale each column, by its mean and standard deviation or by the values given.

    >>> scale(c(1, 2, 3))
         [,1]
    [1,]   -1
    [2,]    0
    [3,]    1
    attr(,"scaled:center")
    [1] 2
    attr(,"scaled:scale")
    [1] 1
    """
    data = numeric_matrix(without_time_class(x))
    values, used = data.values.astype(np.float64, copy=False), {}
    with np.errstate(all="ignore"):
        if (means := _per_column(center, "center", data, lambda: _means(values))) is not None:
            values = values - means.values
            used["scaled:center"] = means
        if (spreads := _per_column(scale, "scale", data, lambda: _spreads(values))) is not None:
            values = values / spreads.values
            used["scaled:scale"] = spreads
    family = Table if isinstance(data, Table) else Matrix
    return family(mark_undefined(values, data.values), "double", data.dimnames, data.titles, used)


def max_col(m: MatrixLike, ties_method: str = "random") -> Positions:
    """The column of each row's largest cell. By default, near ties are broken at random.

    >>> max_col(rbind(c(1, 5), c(7, 7)), "first")
    [1] 2 1
    """
    method = match_arg(ties_method, ["random", "first", "last"], "ties_method")
    values = numeric_matrix(m, "m").values.astype(np.float64, copy=False)
    if not values.shape[1]:
        raise RError("'m' has no columns")
    if method == "random":
        found = random_ties.max_col(values)
    elif method == "first":
        found = values.argmax(axis=1)
    else:
        found = values.shape[1] - 1 - values[:, ::-1].argmax(axis=1)
    return Positions(np.where(np.isnan(values).any(axis=1), np.nan, found + 1))


def _margin(x: object, na_rm: bool, dims: object, of_rows: bool, average: bool) -> Any:
    value = as_r(x)
    if not isinstance(value, Matrix | Frame) or value.ndim < 2:
        raise wrong_type(value, "x", "a matrix or a data frame")
    if isinstance(value, Frame):
        value = numeric_matrix(value)
    elif value.kind in ("character", "date"):
        numbers(value)
    split = count(dims, "dims", least=1)
    if split >= value.ndim:
        raise RError(f"'dims' must be less than the number of dimensions, {value.ndim}")
    sides = math.prod(value.shape[:split]), math.prod(value.shape[split:])
    cells = value.values.reshape(sides, order="F")
    totals = _totals(cells.T if of_rows else cells, na_rm, average)
    kept = slice(split) if of_rows else slice(split, None)
    if len(value.shape[kept]) == 1:
        return Vector(totals, "double", value.dimnames[kept][0])
    titles = value.titles and value.titles[kept]
    return Matrix(
        totals.reshape(value.shape[kept], order="F"), "double", value.dimnames[kept], titles
    )


def _totals(cells: np.ndarray, na_rm: bool, average: bool) -> np.ndarray:
    """The sum or the mean of each column."""
    sizes: Any = len(cells)
    if na_rm and (missing := np.isnan(cells)).any():
        cells, sizes = np.where(missing, 0, cells), sizes - missing.sum(axis=0)
    if cells.dtype == bool and len(cells):
        return cells.sum(axis=0) / (sizes if average else 1)
    cells = cells.astype(np.float64, copy=False)
    totals = column_means(cells, sizes) if average else column_sums(cells)
    if np.isnan(totals).any():
        return np.where(np.isnan(cells).any(axis=0), totals, mark_undefined(totals))
    return totals


def _means(values: np.ndarray) -> np.ndarray:
    return _totals(values, na_rm=True, average=True)


def _spreads(values: np.ndarray) -> np.ndarray:
    sizes = len(values) - np.isnan(values).sum(axis=0)
    return np.sqrt(_totals(np.square(values), na_rm=True, average=False) / np.maximum(sizes - 1, 1))


def _per_column(
    given: object, argument: str, data: Matrix, compute: Callable[[], np.ndarray]
) -> Vector | None:
    """The figures that `given` asks for: computed if it is True, and none if it is False."""
    cells = as_vector(given, argument)
    if cells.kind == "logical" and len(cells) == 1:
        return Vector(compute(), "double", data.dimnames[1]) if cells else None
    if len(cells) != data.shape[1]:
        raise RError(f"'{argument}' has {len(cells)} values, but 'x' has {data.shape[1]} columns")
    return Vector(doubles(cells, argument), "double", cells.names)
