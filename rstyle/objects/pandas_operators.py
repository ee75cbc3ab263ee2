"""Operators as the user writes them, on any mixture of R's, numpy's and pandas' values.

The operands are first paired, by `pairing` and `recycling`. Cells of a kind that R has then follow
R's rules, in `operators`, and any others are left to pandas.
"""

import datetime
import numbers
from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from rstyle.errors import RError
from rstyle.objects.cells import Cells
from rstyle.objects.column import Column
from rstyle.objects.convert import as_vector
from rstyle.objects.distinct import FEW_CELLS, stored_text
from rstyle.objects.factor import Factor
from rstyle.objects.frame import Frame
from rstyle.objects.levels import levels_of
from rstyle.objects.matrix import Matrix
from rstyle.objects.new_column import for_column
from rstyle.objects.operators import EQUALITIES, elementwise, matrix_product, shaped_like
from rstyle.objects.pairing import OTHER_ORDER, order_by_label, pairs_by_label, share_labels
from rstyle.objects.pandas_internals import Stored, stored_cells, stored_column
from rstyle.objects.pandas_layer import OverPandas, for_pandas
from rstyle.objects.plain_numbers import on_plain_numbers
from rstyle.objects.protocol import Operand, Ufunc, as_r, operate
from rstyle.objects.recycling import Grid, fitted_to
from rstyle.objects.rlist import RList
from rstyle.objects.second_readings import refuse_second_reading
from rstyle.objects.times import note_units
from rstyle.objects.vector import Vector

_R_VALUES = (
    list,
    tuple,
    range,
    numbers.Real,
    str,
    np.bool_,
    datetime.date,
    datetime.timedelta,
    np.datetime64,
    type(pd.NA),
)
_R_OBJECTS = {"boolean", "date", "empty", "floating", "integer", "mixed-integer-float", "string"}


@operate.register
def _compare_list(x: RList, function: Ufunc, *operands: Any) -> Any:
    """As in R, a list of single values compares with a number or a vector as their vector does."""
    others = [value for value in map(as_r, operands) if isinstance(value, Operand)]
    if not others or not all(map(_is_single, x)):  # Python's `in` and `index` compare anything.
        return NotImplemented
    cells = as_vector(x, "a list that is compared")
    if cells.kind == "character" and as_vector(others[0]).kind != "character":
        raise RError("a list with text cannot be compared with numbers; use as_numeric(x)")
    return operate(cells, function, *(cells if each is x else each for each in operands))


def _is_single(element: object) -> bool:
    value = as_r(element)
    return isinstance(value, Vector | Factor) and len(value) == 1


@operate.register
def _operate(x: Operand, function: Ufunc, *operands: Any) -> Any:
    if function is np.matmul:
        return _product(*operands)
    if (result := on_plain_numbers(function, operands)) is not None:
        return result
    series = []
    for operand in operands:
        if isinstance(operand, pd.DataFrame):
            return _on_frames(function, operands)
        if isinstance(operand, pd.Series):
            series.append(operand)
    return _on_columns(function, operands, series) if series else _on_cells(function, operands)


def _on_cells(function: Ufunc, operands: Sequence[Any]) -> Any:
    if function in EQUALITIES and (result := _against_label(function, *operands)) is not None:
        return result
    values = [x.as_r_view() if isinstance(x, Column) else as_r(x) for x in operands]
    if not all(isinstance(value, Cells | Factor) for value in values):
        return NotImplemented
    if matrices := [(x, value) for x, value in zip(operands, values) if isinstance(value, Matrix)]:
        given, matrix = max(matrices, key=lambda pair: (pair[1].size, pair[0] is pair[1]))
        grid = Grid(matrix.shape, matrix.dimnames, is_ours=given is matrix)
        values = [v if v is matrix else fitted_to(grid, x, v) for x, v in zip(operands, values)]
    return elementwise(function, *values)


def _on_columns(function: Ufunc, operands: Sequence[Any], series: Sequence[pd.Series]) -> Any:
    if len(series) == 2 and pairs_by_label(*series):
        operands = series = for_pandas(series[0]).align(for_pandas(series[1]))
    names = _names_of_cells(operands)
    if (result := on_plain_numbers(function, list(map(_numbers_in, operands)))) is None:
        if not _follows_r(function, operands):
            return _by_pandas(function, operands, series[0])
        result = _on_cells(function, operands)
        if isinstance(result, Vector):
            refuse_second_reading(function, operands, result)
    if not isinstance(result, Vector):
        return result
    name = series[0].name if series[0].name == series[-1].name else None
    for x in series:
        if len(x.index) == len(result):
            return Column.over(result, x.index, name, names)
    return result


def _numbers_in(x: object) -> object:
    """A column of numbers as a vector; anything else as it is."""
    if type(x) is not Column:
        return x
    cells = stored_cells(x)
    return x.as_r_view() if type(cells) is np.ndarray and cells.dtype.kind in "bif" else x


def _names_of_cells(operands: Sequence[Any]) -> pd.Index | None:
    """The names that R would give the result, which must not be a plain Series' in other order."""
    for x in operands:
        names = x.r_names() if isinstance(x, Column) else x.names if isinstance(x, Vector) else None
        if names is None:
            continue
        labels = next((other.index for other in operands if type(other) is pd.Series), None)
        order = None if labels is None or isinstance(x, Column) else order_by_label(names, labels)
        if order is not None and (order != np.arange(len(order))).any():
            raise RError(
                "the vector's names are the Series' labels in another order: unname(x) pairs "
                "by position, as R does, and x.to_pandas() by label, as pandas does"
            )
        if len(names) != 1 or all(np.size(other) == 1 for other in operands):
            return names
    return None


def _on_frames(function: Ufunc, operands: Sequence[Any]) -> Any:
    is_ours = any(isinstance(operand, Frame) for operand in operands)
    operands = _aligned(*operands) if len(operands) == 2 else operands
    frame = next(operand for operand in operands if isinstance(operand, pd.DataFrame))
    if not _follows_r(function, operands):
        return _by_pandas(function, operands, frame)
    grid = Grid(frame.shape, frame.axes, is_ours)
    columns = []
    for cells in zip(*(_columns_of(operand, grid) for operand in operands)):
        columns.append(elementwise(function, *cells))
        refuse_second_reading(function, cells, columns[-1])
    result = Frame.of(enumerate(columns), frame.index)
    result.columns = frame.columns
    for name, cells in zip(frame.columns, columns):
        note_units(result, name, cells)
    return result


def _aligned(left: Any, right: Any) -> tuple[Any, Any]:
    """The operands, of which one is a frame, in one order wherever they pair by label."""
    if not isinstance(left, pd.DataFrame):
        return _aligned(right, left)[::-1]
    axes = []
    if isinstance(right, pd.DataFrame):
        axes = [axis for axis in ("index", "columns") if pairs_by_label(left, right, axis)]
    elif type(right) is pd.Series and share_labels(left.columns, right.index):
        axes = ["columns"]
    elif isinstance(right, pd.Series) and pairs_by_label(left, right):
        axes = ["index"]
    for axis in axes:
        left, right = for_pandas(left).align(for_pandas(right), axis=axis)
    return left, right


def _columns_of(operand: Any, grid: Grid) -> list[Vector | Factor]:
    value = as_r(operand)
    if isinstance(value, Frame):
        if value.shape != grid.shape:
            raise RError(f"the frames differ in size: {grid.shape} and {value.shape}")
        return [value.vector(j, copy=False) for j in range(value.shape[1])]
    cells = fitted_to(grid, operand, value if isinstance(value, Matrix) else as_vector(value))
    blank = Matrix(np.broadcast_to(False, grid.shape))
    values = np.broadcast_to(shaped_like(blank, cells), grid.shape)
    return [Vector(column, cells.kind) for column in values.T]


def _follows_r(function: Ufunc, operands: Sequence[Any]) -> bool:
    """Whether R has these kinds of cell, and a meaning for the operator on them."""
    kinds = [_cell_kinds(operand) for operand in operands]
    if any(None in each for each in kinds):
        return False
    return not (function is np.add and all(each == {"string"} for each in kinds))


def _cell_kinds(x: Any) -> set[str | None]:
    if isinstance(x, pd.DataFrame):
        return {_stored_kind(stored_column(x, j)) for j in range(x.shape[1])}
    if isinstance(x, pd.Series | pd.Index):
        return {_stored_kind(stored_cells(x))}
    if isinstance(x, Cells):
        return {"string" if x.kind == "character" else x.kind}
    if isinstance(x, np.ndarray | pd.api.extensions.ExtensionArray):
        return {_stored_kind(x)}
    if isinstance(x, str):
        return {"string"}
    if isinstance(x, _R_VALUES):
        value = as_r(x)
        return _cell_kinds(value) if isinstance(value, Cells) else {None}
    return {None}


def _stored_kind(cells: Stored) -> str | None:
    dtype = cells.dtype
    if isinstance(dtype, pd.CategoricalDtype) or dtype.kind in "biufmM":
        return dtype.kind
    found = "string" if dtype.type is str else pd.api.types.infer_dtype(cells, skipna=True)
    return found if found in _R_OBJECTS else None


def _by_pandas(function: Ufunc, operands: Sequence[Any], model: pd.DataFrame | pd.Series) -> Any:
    plain = [for_column(operand) for operand in operands]
    for i, x in enumerate(plain):
        if isinstance(x, pd.DataFrame | pd.Series) and x.shape == model.shape:
            for axis, labels in enumerate(model.axes):
                plain[i] = plain[i].set_axis(labels, axis=axis)
    return _as_ours(function(*plain))


def _as_ours(result: Any) -> Any:
    if isinstance(result, pd.DataFrame):
        return Frame(result)
    return Column.of(result) if isinstance(result, pd.Series) else result


def _against_label(function: Ufunc, cells: Any, label: Any) -> Vector | None:
    """`x == "label"`, or two factors of the same levels, with no string for each cell."""
    stored, other = (stored_cells(x) if isinstance(x, Column) else x for x in (cells, label))
    if isinstance(stored, pd.Categorical) and isinstance(other, pd.Categorical):
        levels, codes = levels_of(stored.categories), stored.codes
        is_alike = len(stored) == len(other) and levels == levels_of(other.categories)
        if not is_alike or len(set(levels)) < len(levels):
            return None
        missing, equal = np.minimum(codes, other.codes) < 0, codes == other.codes
    elif type(label) is not str:
        return None
    elif isinstance(stored, pd.Categorical):
        levels, codes = levels_of(stored.categories), stored.codes
        if levels.count(label) > 1:
            return None
        missing, equal = codes < 0, codes == (levels.index(label) if label in levels else -1)
    elif stored_text(cells) is not None and len(cells) >= FEW_CELLS:
        missing, equal = stored.isna(), stored == label
        if type(equal) is not np.ndarray:
            equal = equal.to_numpy(bool, na_value=False)
    else:
        return None
    found = equal if function is np.equal else ~equal
    has_na = np.count_nonzero(missing)
    return Vector(np.where(missing, np.nan, found) if has_na else found, "logical")


def _product(left: Any, right: Any) -> Any:
    """`left @ right`, in which the columns of one pair with the rows of the other."""
    if isinstance(left, Cells) and isinstance(right, Cells):
        return matrix_product(left, right)
    inner = _labels(left, axis=-1), _labels(right, axis=0)
    order = None if inner[1] is None else order_by_label(*inner)
    is_plain = [type(x) in (pd.DataFrame, pd.Series) for x in (left, right)]
    is_reordered = order is not None and (order != np.arange(len(order))).any()
    if is_reordered and isinstance(left, OverPandas) and isinstance(right, OverPandas):
        raise RError(OTHER_ORDER)
    # R has no product of frames, so with one on the left the line can only be pandas'.
    is_pythons = isinstance(left, Frame) or not all(isinstance(x, Operand) for x in (left, right))
    has_cells = any(isinstance(x, Cells) for x in (left, right))
    if is_pythons and not has_cells and (order is not None or any(x is None for x in inner)):
        return _as_ours(for_pandas(left) @ for_pandas(right))
    a, b = as_r(left), as_r(right)
    if order is not None and is_reordered and any(is_plain):
        b = b.r[order + 1] if b.ndim == 1 else b.r(drop=False)[order + 1, :]
    return matrix_product(a, b)


def _labels(x: object, axis: int) -> pd.Index | None:
    if isinstance(x, pd.DataFrame | pd.Series):
        return x.axes[axis]
    return x.dimnames[axis] if isinstance(x, Matrix) else None
