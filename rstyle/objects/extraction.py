"""Reading through R's brackets."""

from typing import Any

import numpy as np
import pandas as pd

from rstyle.errors import RError
from rstyle.objects.column import Column
from rstyle.objects.column_cells import cells_at, plain_cell
from rstyle.objects.convert import to_matrix
from rstyle.objects.factor import Factor
from rstyle.objects.frame import Frame
from rstyle.objects.integer_na import holds_integers
from rstyle.objects.labels import (
    as_names,
    distinct_labels,
    find_label,
    has_repeats,
    label_texts,
    take_labels,
)
from rstyle.objects.matrix import Matrix
from rstyle.objects.matrix_notes import forget_scaling
from rstyle.objects.named_number import NamedNumber, named_cell, one_value
from rstyle.objects.pandas_internals import stored_cells, stored_column
from rstyle.objects.pandas_versions import lazy_copy
from rstyle.objects.positions import Position, Positions
from rstyle.objects.protocol import as_r, extract, extract_item
from rstyle.objects.rlist import RList
from rstyle.objects.scalar_position import cell_index, cell_indices, is_everything
from rstyle.objects.storage import least, take_cells
from rstyle.objects.subscripts import (
    cell_key,
    picks_one,
    resolve,
    resolve_axes,
    resolve_inside,
)
from rstyle.objects.vector import Vector
from rstyle.syntax.names import unique_names


def only_subscript(key: Any) -> Any:
    """`key`, which must not be the several subscripts of a matrix."""
    if isinstance(key, tuple):
        raise RError(f"incorrect number of dimensions: {len(key)} subscripts for a vector")
    return key


@extract.register
def _vector(x: Vector, key: Any, drop: bool | None = None) -> Any:
    if type(x) is Vector and x.names is not None:
        index = cell_index(find_label(x.names, key) + 1 if type(key) is str else key, len(x))
        if index is not None:
            return named_cell(x.values, x.kind, x.names, index)
    chosen = x.at(resolve(only_subscript(key), len(x), x.names).within(len(x)))
    if len(chosen) != 1 or not picks_one(key):
        return chosen
    if isinstance(chosen, Positions):
        return Position(chosen.values, chosen.names)
    return one_value(chosen)


@extract.register
def _factor(x: Factor, key: Any, drop: bool | None = None) -> Factor:
    chosen = x.at(resolve(only_subscript(key), len(x), x.names).within(len(x)))
    return chosen.without_unused_levels() if drop else chosen


@extract.register
def _list(x: RList, key: Any, drop: bool | None = None) -> RList:
    return x.at(resolve(only_subscript(key), len(x), x.element_names).within(len(x)))


@extract.register
def _matrix(x: Matrix, key: Any, drop: bool | None = None) -> Any:
    if is_everything(key):
        return x.copy()
    drop = drop is not False
    if not isinstance(key, tuple):
        chosen = extract(x.flat(), cell_key(x, key), drop)
        if x.ndim > 1 or not isinstance(chosen, Vector) or (drop and len(chosen) == 1):
            return chosen
        return x.family(chosen.values, chosen.kind, [chosen.names], x.titles)
    if drop and (cell := cell_indices(key, x.shape)) is not None:
        return x.cell(*cell)
    if drop and (line := x.line(key)) is not None:
        return line
    values, dimnames = x.values, list(x.dimnames)
    for axis, at in enumerate(resolve_axes(x, key)):
        if not is_everything(key[axis]):
            values = take_cells(values, x.kind, at, axis)
            dimnames[axis] = take_labels(dimnames[axis], at) if len(at) else None
    chosen = x.family(values, x.kind, dimnames, x.titles)
    if not drop:
        return chosen
    chosen = drop_dimensions(chosen)
    if isinstance(chosen, Vector) and all(map(picks_one, key)):
        return one_value(chosen)
    return chosen


def drop_dimensions(x: Matrix) -> Any:
    """R's `drop`: remove the dimensions of extent one, down to a vector."""
    kept = [axis for axis, extent in enumerate(x.shape) if extent != 1]
    if len(kept) > 1:
        titles = x.titles and [x.titles[axis] for axis in kept]
        return x.family(x.values.squeeze(), x.kind, [x.dimnames[axis] for axis in kept], titles)
    # A single cell keeps a name only if there is no doubt which.
    candidates = [x.dimnames[axis] for axis in kept or range(x.ndim)]
    named = [names for names in candidates if names is not None]
    return Vector(x.values.ravel(), x.kind, named[0] if len(named) == 1 else None)


@extract.register
def _frame(x: Frame, key: Any, drop: bool | None = None) -> Any:
    if not isinstance(key, tuple):
        if not isinstance(key, slice) and isinstance(cells := as_r(key), Matrix | Frame):
            return extract(to_matrix(x), to_matrix(cells), drop)
        key, drop = (slice(None), key), False
    if len(key) != 2:
        raise RError(f"incorrect number of dimensions: {len(key)} subscripts for a data frame")
    (rows, columns), drop = key, drop is not False
    chosen = column_positions(x, columns)
    if drop and len(chosen) == 1:
        if is_everything(rows):
            return x.vector(chosen[0])
        return _of_column(x, chosen[0], rows)
    at = None if is_everything(rows) else resolve(rows, len(x), x.index).within(len(x))
    if not is_everything(columns):
        x = x.take(chosen, axis=1)
        if not x.columns.is_unique:
            x.columns = unique_names([name or "NA" for name in label_texts(x.columns)])
        return x if at is None else take_rows(x, at)
    return lazy_copy(x) if at is None else take_rows(x, at).with_attributes_of(x)


@extract.register
def _column(x: Column, key: Any, drop: bool | None = None) -> Any:
    if x.r_names() is not None:
        return extract(x.as_r_view(), key, drop)
    cells = _of_column(x, 0, only_subscript(key))
    return cells.without_unused_levels() if drop and isinstance(cells, Factor) else cells


def _of_column(x: Frame | Column, position: int, key: Any) -> Any:
    stored = stored_cells(x) if isinstance(x, Column) else stored_column(x, position)
    index = cell_index(key, len(stored))
    if index is not None and (cell := plain_cell(stored, index)) is not None:
        return cell
    name, rows = (x.name, None) if isinstance(x, Column) else (x.columns[position], x.index)
    cells = cells_at(stored, resolve(key, len(stored), rows).within(len(stored)), x, name)
    return cells.r[1] if picks_one(key) and isinstance(cells, Vector) else cells


def column_positions(x: Frame, key: Any) -> np.ndarray:
    """The positions from 0 of the columns that `key` selects."""
    if is_everything(key):
        return np.arange(len(x.columns))
    if type(key) is str and (position := find_label(x.columns, key)) >= 0:
        return np.array([position])
    chosen = resolve_inside(key, len(x.columns), x.columns, "column")
    if np.count_nonzero(chosen < 0):
        raise RError("undefined columns selected: the subscript has an NA")
    return chosen


def take_rows(x: Frame, at: np.ndarray) -> Frame:
    """The rows at positions from 0, all NA where a position is -1, with distinct row names."""
    index = take_labels(x.index, at)
    assert index is not None
    if has_repeats(at):
        index = distinct_labels(index)
    if least(at) < 0:
        return Frame.of(((name, cells.at(at)) for name, cells in x.vectors()), index)
    # For one row, a slice takes less than half as long.
    chosen = x.iloc[at[0] : at[0] + 1].copy() if len(at) == 1 else x.take(at)
    chosen.index = index
    forget_scaling(chosen)
    for j in range(x.shape[1]):
        if type(stored := stored_column(x, j)) is np.ndarray and holds_integers(stored):
            chosen.isetitem(j, x.vector(j, copy=False).at(at).column())
    return chosen


def every_row(x: Frame) -> Frame:
    """What `take_rows` would give for all of them. Once chosen, rows' numbers are their names."""
    chosen = lazy_copy(x)
    if type(x) is Frame:  # A tibble's rows never have names.
        chosen.index = as_names(x.index)
    return chosen


def item_position(key: Any, length: int, names: pd.Index | None, what: str) -> np.ndarray:
    """The one position that double brackets select."""
    at = resolve_inside(only_subscript(key), length, names, what)
    if len(at) != 1:
        raise RError(f".r.item[] selects exactly one {what}, not {len(at)}; use .r[] for several")
    return at


@extract_item.register(Vector)
@extract_item.register(Factor)
def _vector_item(x: Any, key: Any) -> Any:
    chosen = x.at(item_position(key, len(x), x.names, "element")).with_names(None)
    return extract(chosen, 1)


@extract_item.register
def _column_item(x: Column, key: Any) -> Any:
    is_one_cell = x.r_names() is None and x.dtype.name != "list"
    return extract(x, key) if is_one_cell else extract_item(x.as_r_view(), key)


@extract.register
def _named_number(x: NamedNumber, key: Any, drop: bool | None = None) -> Any:
    return extract(x.as_vector(), key, drop)


@extract_item.register
def _named_number_item(x: NamedNumber, key: Any) -> Any:
    return extract_item(x.as_vector(), key)


@extract_item.register
def _matrix_item(x: Matrix, key: Any) -> Any:
    if not isinstance(key, tuple):
        return extract_item(x.flat(), key)
    return extract(x, key, False).item()


@extract_item.register
def _list_item(x: RList, key: Any) -> Any:
    if (index := cell_index(key, len(x))) is not None:
        return x[index]
    if isinstance(key, str) and key not in x:
        return None
    return x.at(item_position(key, len(x), x.element_names, "element"))[0]


@extract_item.register
def _frame_item(x: Frame, key: Any) -> Any:
    if isinstance(key, tuple):
        return extract(x, key)
    return x.vector(item_position(key, x.shape[1], x.columns, "column")[0])
