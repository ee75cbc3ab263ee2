"""Making matrices and arrays, and taking them apart."""

import math
from typing import Any, Literal, cast, overload

import numpy as np

from rstyle.base.arguments import (
    allowed_length,
    as_kind,
    by_column,
    count,
    counts,
    has_columns,
    in_common_kind,
    numbers,
    text_vector,
    wrong_type,
)
from rstyle.base.matrices.lists import list_matrix
from rstyle.base.vectors.classes import inherits
from rstyle.base.vectors.names import set_dimnames
from rstyle.base.vectors.repetition import resized
from rstyle.dispatch import generic_function
from rstyle.errors import RError, warn
from rstyle.format.cells import format_cells
from rstyle.objects import (
    NA,
    Factor,
    Frame,
    Matrix,
    RList,
    Table,
    Vector,
    as_factor,
    as_r,
    as_vector,
    to_matrix,
)
from rstyle.objects.labels import label_texts
from rstyle.objects.list_matrix import ListMatrix
from rstyle.objects.matrix_notes import matrix_column, matrix_places
from rstyle.objects.storage import is_missing
from rstyle.typing import ListLike, MatrixLike, NumberLike, VectorLike


def matrix(
    data: MatrixLike = NA,
    nrow: NumberLike | None = None,
    ncol: NumberLike | None = None,
    byrow: bool = False,
    dimnames: ListLike | None = None,
) -> Matrix:
    """A matrix filled down its columns, or `byrow`, with `data` repeated as needed.

    >>> matrix(seq(1, 4), nrow=2)
         [,1] [,2]
    [1,]    1    3
    [2,]    2    4
    """
    if isinstance(data, RList):
        elements = list(data) or [None]
        places = matrix(range(len(elements)), nrow, ncol, byrow, dimnames)
        return cast(Matrix, list_matrix(elements, places))  # It has a matrix's brackets and shape.
    cells = as_vector(data, "data")
    size = len(cells)
    rows = None if nrow is None else count(nrow, "nrow")
    columns = None if ncol is None else count(ncol, "ncol")
    if rows is None:
        columns = 1 if columns is None else columns
        rows = math.ceil(size / max(columns, 1))
    elif columns is None:
        columns = math.ceil(size / max(rows, 1))
    if size > 1 and (rows * columns % size or not rows * columns):
        warn(f"the {size} values do not fill a matrix of {rows} rows and {columns} columns evenly")
    return _filled(cells, (rows, columns), "C" if byrow else "F", dimnames)


def array(
    data: MatrixLike = NA, dim: VectorLike | None = None, dimnames: ListLike | None = None
) -> Matrix:
    """An array of any number of dimensions, with the first varying fastest.

    >>> array(seq(1, 8), c(2, 2, 2)).r[1, 2, 2]
    7
    """
    cells = as_vector(data, "data")
    shape = (len(cells),) if dim is None else tuple(counts(dim, "dim").tolist())
    if not shape:
        raise RError("'dim' must give at least one extent")
    return _filled(cells, shape, "F", dimnames)


@generic_function
def as_matrix(x: MatrixLike) -> Matrix:
    """A vector as one column, or a frame as a matrix of one kind: text, if any column is.

    >>> as_matrix(c(a=1, b=2))
      [,1]
    a    1
    b    2
    """
    value = as_r(x)
    if type(value) is RList:
        return matrix(value, len(value), 1, dimnames=RList([value.element_names, None]))
    result = to_matrix(value)
    if isinstance(value, Frame):
        return _beside_text(value) if result.kind == "character" else result
    if result.family not in (Matrix, Table):  # Such as a sparse matrix.
        return Matrix(result.values, result.kind, result.dimnames, result.titles)
    return result.copy()


def as_array(x: MatrixLike) -> Matrix:
    """An array as it is, or a vector as an array of one dimension.

    >>> dim(as_array(c(5, 6)))
    [1] 2
    """
    value = as_r(x)
    if isinstance(value, Matrix | Frame):
        return value.copy() if isinstance(value, Matrix) else as_matrix(value)
    cells = as_vector(value)
    return Matrix(cells.values, cells.kind, [cells.names])


def mat_or_vec(nr: NumberLike, nc: NumberLike) -> Matrix | Vector:
    """A matrix of zeros, or a vector if there is one column.

    >>> mat_or_vec(2, 1)
    [1] 0 0
    """
    zeros = matrix(0, nr, nc)
    return zeros.flat() if zeros.shape[1] == 1 else zeros


def data_matrix(frame: MatrixLike) -> Matrix:
    """A frame as a matrix of numbers, with text and factors as their codes.

    >>> data_matrix(data_frame(g=c("y", "x")))
         g
    [1,] 2
    [2,] 1
    """
    value = as_r(frame)
    return to_matrix(by_column(value, _as_codes) if isinstance(value, Frame) else value).copy()


@overload
def t(x: ListMatrix) -> ListMatrix: ...
@overload
def t(x: MatrixLike) -> Matrix: ...
def t(x: MatrixLike) -> Matrix | ListMatrix:
    """The transpose. A vector becomes one row, and a frame a matrix.

    >>> t(c(a=1, b=2))
         a b
    [1,] 1 2
    """
    value = as_r(x)
    if isinstance(value, ListMatrix):
        return value.rearrange(value.places.T)
    if not isinstance(value, Matrix):
        family = Table if inherits(value, "table") else Matrix  # As a summary is.
        column = as_matrix(value)
        return family(column.values, column.kind, column.dimnames).T
    if value.ndim > 2:
        raise RError("t is for two dimensions; use aperm for more")
    if value.ndim == 1:
        titles = value.titles and ("", *value.titles)
        return value.family(value.values[None], value.kind, [None, *value.dimnames], titles)
    flipped = value.T
    flipped.attributes = dict(value.attributes)
    return flipped


def aperm(a: MatrixLike, perm: VectorLike | None = None) -> Matrix:
    """An array with its dimensions in another order, by default reversed.

    >>> dim(aperm(array(0, c(2, 3, 4)), c(2, 1, 3)))
    [1] 3 2 4
    """
    value = as_r(a)
    if not isinstance(value, Matrix):
        raise wrong_type(value, "a", "an array")
    axes = list(range(value.ndim))[::-1] if perm is None else axes_of(value, perm, "perm")
    if len(axes) != value.ndim:
        raise RError(f"'perm' must list each of the {value.ndim} dimensions")
    titles = value.titles and [value.titles[axis] for axis in axes]
    dimnames = [value.dimnames[axis] for axis in axes]
    return value.family(value.values.transpose(axes), value.kind, dimnames, titles)


def diag(
    x: MatrixLike = 1,
    nrow: NumberLike | None = None,
    ncol: NumberLike | None = None,
    names: bool = True,
) -> Any:
    """The diagonal of a matrix; a matrix with the diagonal `x`; or, for a count, the identity.

    >>> diag(2), diag(matrix(seq(1, 4), 2))
    (     [,1] [,2]
    [1,]    1    0
    [2,]    0    1, [1] 1 4)
    """
    value = as_r(x)
    if has_columns(value):
        return _diagonal_of(to_matrix(value), names)
    cells = numbers(value)
    if len(cells) == 1 and nrow is None and ncol is None:
        cells, nrow = numbers(1), count(cells, "x")
    rows = len(cells) if nrow is None else count(nrow, "nrow")
    shape = rows, rows if ncol is None else count(ncol, "ncol")
    allowed_length(math.prod(shape))
    values = np.zeros(shape, dtype=cells.values.dtype)
    np.fill_diagonal(values, cells.values)
    return Matrix(values, cells.kind)


def set_diag(x: MatrixLike, value: MatrixLike) -> Matrix:
    """R's `diag(x) <- value`.

    >>> set_diag(matrix(1, 2, 2), 0)
         [,1] [,2]
    [1,]    0    1
    [2,]    1    0
    """
    rows, columns = _grid(x)
    changed = as_r(x).copy()
    changed.r[Matrix(rows == columns)] = value
    return changed


def toeplitz(x: MatrixLike, r: MatrixLike | None = None) -> Matrix:
    """The symmetric matrix with first row `x` and constant diagonals.

    >>> toeplitz(c(1, 0.5))
         [,1] [,2]
    [1,]  1.0  0.5
    [2,]  0.5  1.0
    """
    (column, row), kind = in_common_kind([as_vector(x), as_vector(x if r is None else r, "r")])
    allowed_length(len(column) * len(row))
    offsets = np.arange(len(row)) - np.arange(len(column))[:, None]
    return Matrix(np.concatenate([column[::-1], row[1:]])[offsets + len(column) - 1], kind)


def embed(x: MatrixLike, dimension: NumberLike = 1) -> Matrix:
    """A series, or each column of a matrix, beside its lags: `dimension` columns for each.

    >>> embed(seq(1, 3), 2)
         [,1] [,2]
    [1,]    2    1
    [2,]    3    2
    """
    series, size = to_matrix(x), count(dimension, "dimension", least=1)
    if size > len(series):
        raise RError(f"'dimension' must be at most the series' length, {len(series)}")
    allowed_length(series.size * size)
    lags = [series.values[size - 1 - lag : len(series) - lag] for lag in range(size)]
    return Matrix(np.hstack(lags), series.kind)


def row(x: MatrixLike) -> Matrix:
    """The row of each cell.

    >>> row(diag(2)).r[2, 1]
    2
    """
    return Matrix(_grid(x)[0] + 1)


def col(x: MatrixLike) -> Matrix:
    """The column of each cell.

    >>> col(diag(2)).r[2, 1]
    1
    """
    return Matrix(_grid(x)[1] + 1)


def upper_tri(x: MatrixLike, diag: bool = False) -> Matrix:
    """Which cells are above the diagonal, or on it too.

    >>> m = matrix(seq(1, 9), 3)
    >>> m.r[upper_tri(m)]
    [1] 4 7 8
    """
    rows, columns = _grid(x)
    return Matrix(rows <= columns if diag else rows < columns)


def lower_tri(x: MatrixLike, diag: bool = False) -> Matrix:
    """Which cells are below the diagonal, or on it too.

    >>> m = matrix(seq(1, 9), 3)
    >>> m.r[lower_tri(m)]
    [1] 2 3 6
    """
    return ~upper_tri(x, not diag)


def axes_of(x: Matrix, margin: object, argument: str = "MARGIN") -> list[int]:
    """The axes from 0 that numbers or titles of dimensions stand for."""
    known = {i + 1: i for i in range(x.ndim)} | {name: i for i, name in enumerate(x.titles or ())}
    wanted = list(as_vector(margin, argument))
    axes = [known[key] for key in wanted if key in known]
    if len(set(axes)) < len(wanted):
        raise RError(f"'{argument}' must name distinct dimensions from 1 to {x.ndim}, not {wanted}")
    return axes


def _filled(
    cells: Vector, shape: tuple[int, ...], order: Literal["C", "F"], dimnames: ListLike | None
) -> Matrix:
    values = resized(cells.with_names(None), allowed_length(math.prod(shape))).values
    result = Matrix(values.reshape(shape, order=order), cells.kind)
    return result if dimnames is None else set_dimnames(result, dimnames)


def _grid(x: object) -> np.ndarray:
    if not has_columns(x):
        raise wrong_type(x, "x", "a matrix")
    return np.indices(as_r(x).shape)


def _diagonal_of(x: Matrix, keep_names: bool) -> Vector:
    values = np.diagonal(x.values).copy()
    rows, columns = (None if n is None else label_texts(n[: len(values)]) for n in x.dimnames)
    return Vector(values, x.kind, rows if keep_names and rows == columns else None)


def _beside_text(frame: Frame) -> Matrix:
    """Columns that are one matrix in R share their format."""
    texts = to_matrix(by_column(frame, _as_printed))
    values = texts.values.copy()
    for name, at in matrix_places(frame).items():
        block = matrix_column(frame, name, at)
        values[:, at] = _as_printed(block).values.reshape(block.shape, order="F")
    return texts.with_values(values, "character")


def _as_printed(cells: object) -> Vector:
    """Beside text, R pads a column's numbers to one format."""
    vector = as_vector(cells)
    if vector.kind not in ("integer", "double"):
        return text_vector(as_kind(vector, "character"))
    texts = text_vector(format_cells(vector.values, vector.kind)).values
    return Vector(np.where(is_missing(vector.values), np.array(None), texts), "character")


def _as_codes(cells: Vector | Factor) -> Vector:
    if isinstance(cells, Factor) or cells.kind == "character":
        return as_factor(cells).numbers()
    kind: Any = "integer" if cells.kind in ("logical", "integer") else "double"
    return Vector(as_kind(cells, kind), kind)
