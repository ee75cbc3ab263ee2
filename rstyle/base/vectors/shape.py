"""Lengths and dimensions."""

import math
from collections.abc import Sized
from typing import Any, overload

import numpy as np
import pandas as pd

from rstyle.base.arguments import (
    as_elements,
    as_indexable,
    as_r_view,
    copy_r_value,
    count,
    counts,
    names_of,
)
from rstyle.errors import RError
from rstyle.objects import Frame, Matrix, Vector, as_r, as_vector
from rstyle.objects.extraction import drop_dimensions
from rstyle.objects.list_matrix import ListMatrix
from rstyle.objects.protocol import Subsettable
from rstyle.typing import MatrixLike, NumberLike, VectorLike


def length(x: object) -> int:
    """The number of cells of a vector or matrix, columns of a frame or elements of a list.

    >>> length(matrix(0, 2, 3)), length("word"), length(None)
    (6, 1, 0)
    """
    if isinstance(x, pd.Series | Vector):
        return len(x)
    value = as_r(x)
    if isinstance(value, Frame):
        return value.shape[1]
    if isinstance(value, Matrix):
        return value.size
    if isinstance(value, Sized):
        return len(value)
    return len(as_indexable(value)) if isinstance(value, Subsettable) else int(value is not None)


def lengths(x: object, use_names: bool = True) -> Vector:
    """The length of each element of a list.

    >>> lengths(list_(c(1, 2), None))
    [1] 2 0
    """
    elements = as_elements(x, "x")
    sizes = np.array([length(element) for element in elements], dtype=np.int64)
    return Vector(sizes, names=elements.element_names if use_names else None)


def set_length(x: object, value: NumberLike) -> Any:
    """R's `length(x) <- value`: `x` cut short, or padded with NA.

    >>> set_length(c(1, 2), 3)
    [1]  1  2 NA
    """
    whole, positions = as_indexable(x), np.arange(count(value, "value"))
    resized = whole.at(np.where(positions < len(whole), positions, -1))
    if (names := names_of(whole)) is None:
        return resized
    return resized.with_names([*names, *[""] * len(positions)][: len(positions)])


@overload
def dim(x: Matrix | pd.DataFrame) -> Vector: ...
@overload
def dim(x: object) -> Vector | None: ...
def dim(x: object) -> Vector | None:
    """The extents of a matrix, table or frame; None for a vector.

    >>> dim(matrix(0, 2, 3))
    [1] 2 3
    """
    return Vector(np.array(shape)) if (shape := _shape(x)) else None


def set_dim(x: MatrixLike, value: VectorLike | None) -> Vector | Matrix:
    """R's `dim(x) <- value`: the same cells in another shape, or in none.

    >>> set_dim(seq(1, 4), c(1, 4))
         [,1] [,2] [,3] [,4]
    [1,]    1    2    3    4
    """
    cells = as_vector(x)
    if value is None:
        return cells.with_names(None)
    shape = counts(value, "value").tolist()
    if math.prod(shape) != len(cells):
        raise RError(f"dimensions {shape} hold {math.prod(shape)} cells, not {len(cells)}")
    return Matrix(cells.values.reshape(shape, order="F"), cells.kind)


@overload
def nrow(x: Matrix | pd.DataFrame) -> int: ...
@overload
def nrow(x: object) -> int | None: ...
def nrow(x: object) -> int | None:
    """The number of rows; None for a vector.

    >>> nrow(matrix(0, 2, 3))
    2
    """
    return shape[0] if (shape := _shape(x)) else None


@overload
def ncol(x: Matrix | pd.DataFrame) -> int: ...
@overload
def ncol(x: object) -> int | None: ...
def ncol(x: object) -> int | None:
    """The number of columns; None for a vector.

    >>> ncol(matrix(0, 2, 3))
    3
    """
    return shape[1] if len(shape := _shape(x)) > 1 else None


def NROW(x: object) -> int:
    """The number of rows, with a vector as one column.

    >>> NROW(c(5, 6, 7))
    3
    """
    return shape[0] if (shape := _shape(x)) else length(x)


def NCOL(x: object) -> int:
    """The number of columns, with a vector as one column.

    >>> NCOL(c(5, 6, 7))
    1
    """
    return shape[1] if len(shape := _shape(x)) > 1 else int(x is not None)


def drop(x: object) -> Any:
    """Remove the dimensions of extent one.

    >>> drop(matrix(c(1, 2), 1))
    [1] 1 2
    """
    value = as_r(x)
    return drop_dimensions(value) if isinstance(value, Matrix) else copy_r_value(x)


def _shape(x: object) -> tuple[int, ...]:
    value = x if isinstance(x, pd.DataFrame) else as_r_view(x)
    if isinstance(value, ListMatrix):
        return value.places.shape
    return value.shape if isinstance(value, Matrix | pd.DataFrame) else ()
