"""Writing through R's brackets, which may change a value's kind and length."""

from typing import Any

import numpy as np
import pandas as pd

from rstyle.errors import RError, did_you_mean
from rstyle.format.kinds import Duration, Kind, is_temporal
from rstyle.objects.cells import Cells
from rstyle.objects.column import Column
from rstyle.objects.column_cells import fits_cell, is_current
from rstyle.objects.convert import as_cells, as_vector, to_matrix
from rstyle.objects.distinct import coded
from rstyle.objects.extraction import only_subscript
from rstyle.objects.factor import Factor
from rstyle.objects.frame import Frame
from rstyle.objects.labels import (
    as_labels,
    as_names,
    counts_rows,
    is_automatic,
    label_texts,
    row_numbers,
)
from rstyle.objects.matrix import Matrix
from rstyle.objects.matrix_notes import note_matrix
from rstyle.objects.pandas_internals import replace_cells, stored_cells, stored_column
from rstyle.objects.pandas_versions import lazy_copy, replace_contents
from rstyle.objects.protocol import as_r, assign, assign_item, detached
from rstyle.objects.rlist import RList
from rstyle.objects.scalar_position import cell_index, is_everything, line_indices
from rstyle.objects.storage import (
    LONGEST,
    coerce,
    in_one_kind,
    is_missing,
    least,
    may_write,
)
from rstyle.objects.subscripts import (
    Subscript,
    cell_key,
    resolve,
    resolve_axes,
)
from rstyle.objects.times import note_units
from rstyle.objects.vector import Vector, as_cell
from rstyle.syntax.names import unique_names

_NO_CELLS = pd.Series([], dtype=np.float64)


@assign.register
def _vector(x: Vector, key: Any, value: Any) -> None:
    subscript = resolve(only_subscript(key), len(x), x.names)
    at, new = _paired(subscript.at, _replacement(value))
    length = subscript.reach(len(x))
    names = _grown_names(x.names, len(x), subscript)
    values, cells, kind = _writable(x if length == len(x) else _grown(x, length), new)
    values[at] = cells
    Vector.__init__(x, values, kind, names, x.attributes)


@assign.register
def _matrix(x: Matrix, key: Any, value: Any) -> None:
    if isinstance(key, tuple):
        if (line := line_indices(key, x.shape)) and _fills_in_place(x, line, value):
            x.values[line] = value.values
            return
        at = _places(x, resolve_axes(x, key))
    else:
        subscript = resolve(cell_key(x, key), x.size, x.dimnames[0] if x.ndim == 1 else None)
        at = subscript.at
        if subscript.reach(x.size) > x.size:
            if x.ndim > 1:
                raise RError(f"subscript out of bounds: the matrix has only {x.size} cells")
            grown = x.flat()
            assign(grown, key, value)
            Matrix.__init__(x, grown.values, grown.kind, [grown.names], x.titles, x.attributes)
            return
    at, new = _paired(at, _replacement(value))
    values, cells, kind = _writable(x, new)
    values[np.unravel_index(at, x.shape, order="F")] = cells
    Matrix.__init__(x, values, kind, x.dimnames, x.titles, x.attributes)


def _fills_in_place(x: Matrix, line: tuple[Any, Any], value: object) -> bool:
    """Whether `value` is doubles that can go straight into a row or a column of doubles."""
    if type(value) is not Vector or is_temporal(x.kind) or is_temporal(value.kind):
        return False
    return x.kind == value.kind == "double" and len(value) == len(x.values[line]) and may_write(x)


def _places(x: Matrix, axes: list[np.ndarray]) -> np.ndarray:
    """The positions of a block's cells down the columns of `x`; negative where any is NA."""
    at, stride = np.zeros(1, dtype=np.intp), 1
    for axis, extent in zip(axes, x.shape):
        at = np.add.outer(np.where(axis < 0, -x.size, axis * stride), at).ravel()
        stride *= extent
    return at


@assign.register
def _factor(x: Factor, key: Any, value: Any) -> None:
    subscript = resolve(only_subscript(key), len(x), x.names)
    at, new = _paired(subscript.at, as_vector(value, "value"))
    labels = coerce(new.values, new.kind, "character")
    label_codes, found = coded(labels)
    position = {level: i for i, level in enumerate(x.levels)}
    new_codes = np.array([*(position.get(label, -1) for label in found), -1])[label_codes]
    if (unknown := labels[(new_codes < 0) & ~is_missing(labels)]).size:
        raise RError(
            f"{unknown[0]!r} is not a level of the factor{did_you_mean(unknown[0], x.levels)} "
            "(add it with set_levels, or work on as_character(f))"
        )
    codes = np.full(subscript.reach(len(x)), -1, dtype=x.codes.dtype)
    codes[: len(x)] = x.codes
    codes[at] = new_codes
    x.names = _grown_names(x.names, len(x), subscript)
    replace_cells(x, codes, x.dtype)


@assign.register
def _list(x: RList, key: Any, value: Any) -> None:
    subscript = resolve(only_subscript(key), len(x), x.element_names)
    if value is None:
        kept = x.at(np.setdiff1d(np.arange(len(x)), subscript.at))
        RList.__init__(x, kept, kept.element_names)
        return
    given = as_r(value)
    if isinstance(given, Frame):
        given = [cells for _, cells in given.vectors()]
    new = list(given) if isinstance(given, RList | Cells | Factor | list) else [value]
    at, chosen = _paired(subscript.at, Vector(np.arange(len(new))))
    elements = [*x, *[None] * (subscript.reach(len(x)) - len(x))]
    for position, i in zip(at, np.resize(chosen.values, len(at))):
        # As in R, later changes to the value do not reach the list.
        elements[position] = detached(new[i])
    RList.__init__(x, elements, _grown_names(x.element_names, len(x), subscript))


@assign_item.register
def _list_item(x: RList, key: Any, value: Any) -> None:
    last_without_new_name = len(x) + (x.element_names is None)
    if (i := cell_index(key, last_without_new_name)) is not None and value is not None:
        x._elements[i : i + 1] = [detached(value)]  # In a loop, a new list would be too slow.
    else:
        assign(x, key, None if value is None else RList([value]))


@assign.register
def _column(x: Column, key: Any, value: Any) -> None:
    frame, name = x.source if x.source and is_current(x, *x.source) else (None, None)
    row, cell = cell_index(key, len(x)), as_cell(value)
    if row is not None and fits_cell(stored_cells(x), cell):
        if frame is None:
            x.iat[row] = cell
            return
        replace_contents(x, _NO_CELLS)  # Or pandas would copy the column, to keep `x` as it is.
        frame.iat[row, frame.columns.get_loc(name)] = cell
        replace_contents(x, frame[name])
        return
    cells = as_r(x)
    assign(cells, key, value)
    if frame is not None:
        frame[name] = cells
    index = x.index if len(x) == len(cells) else row_numbers(len(cells))
    replace_contents(x, pd.Series(cells.column(), index=index, name=x.name))
    note_units(x, x.name, cells)
    x.cell_names = cells.names


@assign.register
def _frame(x: pd.DataFrame, key: Any, value: Any) -> None:
    row = cell_index(key[0], len(x)) if isinstance(key, tuple) and len(key) == 2 else None
    if row is not None:
        at, cell = resolve(key[1], x.shape[1], x.columns).within(x.shape[1]), as_cell(value)
        if len(at) == 1 and at[0] >= 0 and fits_cell(stored_column(x, at[0]), cell):
            x.iat[row, at[0]] = cell
            return None
    frame = as_r(x)
    if not isinstance(key, tuple):
        if not isinstance(key, slice) and isinstance(mask := as_r(key), Matrix | Frame):
            return replace_contents(x, _with_masked_cells(frame, to_matrix(mask), value))
        key = slice(None), key
    if len(key) != 2:
        raise RError(f"incorrect number of dimensions: {len(key)} subscripts for a data frame")
    columns = resolve(key[1], frame.shape[1], frame.columns)
    if value is None:
        return replace_contents(
            x, frame.take(np.setdiff1d(range(frame.shape[1]), columns.at), axis=1)
        )
    return replace_contents(x, _with_block(frame, key[0], columns, value))


def _with_block(frame: Frame, row_key: Any, columns: Subscript, value: Any) -> Frame:
    """Changes are made on a copy, so that an error leaves the frame as it was."""
    rows = resolve(row_key, len(frame), frame.index)
    parts = _by_column(value, len(rows.at), len(columns.at))
    if is_everything(row_key) and not frame.shape[1] and parts:
        frame = Frame(index=row_numbers(len(parts[0])))
        rows = resolve(row_key, len(frame), None)
    changed = _with_rows(frame, rows)
    new_names = iter(columns.new_names)
    for j, part in zip(columns.at.tolist(), parts):
        if not 0 <= j <= changed.shape[1]:
            raise RError(f"column {j + 1} would leave a gap after the last, {changed.shape[1]}")
        is_new = j == changed.shape[1]
        if not (is_new or len(rows.at)):
            continue
        if is_everything(row_key):
            _paired(rows.at, part)
            cells = part.at(np.resize(np.arange(len(part)), len(changed)))
        else:
            cells = part.at(np.full(len(changed), -1)) if is_new else changed.vector(j)
            assign(cells, np.where(rows.at < 0, np.nan, rows.at + 1), part)
        if is_new:
            changed.insert(j, next(new_names, f"V{j + 1}"), cells)
        else:
            changed.isetitem(j, cells.column().copy())
            note_units(changed, changed.columns[j], cells)
    if is_everything(row_key):
        given = as_r(value)
        wholes = given if isinstance(given, RList) else [given] * len(parts)
        for j, whole in zip(columns.at.tolist(), wholes):
            note_matrix(changed, changed.columns[j], whole)
    return changed


def _with_rows(frame: Frame, rows: Subscript) -> Frame:
    """A copy of `frame`, with rows of NA added as far as `rows` reach."""
    length = rows.reach(len(frame))
    if length == len(frame):
        return lazy_copy(frame)
    if counts_rows(frame.index) and not rows.new_names:
        first = frame.index.start if is_automatic(frame.index) else 1
        index = as_names(pd.RangeIndex(first, first + length))
    else:
        added = rows.new_names or map(str, range(len(frame) + 1, length + 1))
        index = as_labels(unique_names([*label_texts(frame.index), *added]))
    return Frame.of(((name, _grown(cells, length)) for name, cells in frame.vectors()), index)


def _by_column(value: Any, rows: int, columns: int) -> list[Any]:
    """The part of `value` that goes into each column of a block."""
    given = as_r(value)
    if isinstance(given, Frame | RList):
        parts = [
            as_cells(part)
            for _, part in (given.vectors() if isinstance(given, Frame) else given.items())
        ]
        if len(parts) not in (1, columns):
            raise RError(f"the replacement has {len(parts)} columns, but {columns} are replaced")
        return parts * (columns // len(parts))
    cells = as_cells(given, "value")
    if columns == 1 or len(cells) == 1:
        return [cells] * columns
    _paired(np.arange(rows * columns), cells)
    order = np.resize(np.arange(len(cells)), (columns, rows))
    return [cells.at(at) for at in order]


def _with_masked_cells(frame: Frame, mask: Matrix, value: Any) -> Frame:
    if mask.kind != "logical" and mask.shape[1] == 2:
        return _with_listed_cells(frame, mask, value)
    if mask.kind != "logical" or mask.shape != frame.shape:
        raise RError(f"a matrix subscript must be logical and of the frame's size, {frame.shape}")
    chosen = mask.values == 1
    _, new = _paired(np.arange(chosen.sum()), as_vector(value, "value"))
    parts = np.split(np.resize(np.arange(len(new)), chosen.sum()), np.cumsum(chosen.sum(axis=0)))
    changed = lazy_copy(frame)
    for j in np.flatnonzero(chosen.any(axis=0)).tolist():
        cells = frame.vector(j)
        assign(cells, chosen[:, j], new.at(parts[j]))
        changed.isetitem(j, cells.column())
    return changed


def _with_listed_cells(frame: Frame, coordinates: Matrix, value: Any) -> Frame:
    """A matrix of two columns gives the row and the column of each cell."""
    changed = lazy_copy(frame)
    at, new = _paired(np.arange(len(coordinates)), as_vector(value, "value"))
    for i in at.tolist():
        assign(changed, (float(coordinates[i, 0]), float(coordinates[i, 1])), new[i % len(new)])
    return changed


def _replacement(value: Any) -> Vector:
    """R would store a factor's codes; its labels are what is meant."""
    given = as_r(value)
    return to_matrix(given).flat() if isinstance(given, Frame) else as_vector(given, "value")


def _paired(at: np.ndarray, new: Any) -> tuple[np.ndarray, Any]:
    """The places to write and what to write there: one value, or one for each place."""
    if len(new) == 1:
        return at[at >= 0], new
    if least(at) < 0:
        raise RError("a subscript with NA takes only a single replacement value; try which()")
    if len(new) == len(at):
        return at, new
    if not len(new) or len(at) % len(new) or len(new) > len(at):
        raise RError(f"the replacement has {len(new)} values, but {len(at)} are replaced")
    return at, new.at(np.resize(np.arange(len(new)), len(at)))


def _writable(x: Cells, new: Vector) -> tuple[np.ndarray, np.ndarray, Kind]:
    """The cells of `x` in an array that nothing else can see, and those of `new` in its type."""
    if isinstance(x.kind, Duration) and new.kind != "character":  # The units stay as they are.
        new = new.with_values(coerce(new.values, new.kind, x.kind), x.kind)
    (values, cells), kind = in_one_kind([(x.values, x.kind), (new.values, new.kind)])
    if values is not x.values or np.result_type(values, cells) != values.dtype:
        return values.astype(np.result_type(values, cells)), cells, kind
    del values  # `may_write` counts the holders.
    return x.values if may_write(x) else x.values.copy(), cells, kind


def _grown(x: Any, length: int) -> Any:
    if length > LONGEST:
        raise RError(f"position {length} is out of reach; the last possible is {LONGEST}")
    if type(x) is Vector and x.names is None and x.kind == "double":  # As when a loop appends.
        return Vector(np.concatenate([x.values, np.full(length - len(x), np.nan)]), x.kind)
    return x.at(Subscript(np.arange(length)).within(len(x)))


def _grown_names(names: pd.Index | None, length: int, subscript: Subscript) -> pd.Index | None:
    added = subscript.reach(length) - length
    if not added or (names is None and not subscript.new_names):
        return names
    old = [""] * length if names is None else label_texts(names)
    return as_labels([*old, *(subscript.new_names or [""] * added)])
