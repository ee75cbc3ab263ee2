"""Making data frames."""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from rstyle.errors import RError
from rstyle.objects import Factor, Frame, Matrix, RList, Table, Vector, as_factor, as_r, as_vector
from rstyle.objects.convert import as_cells
from rstyle.objects.labels import as_labels, is_automatic, label_texts, row_numbers
from rstyle.syntax.caller import call_site
from rstyle.syntax.names import syntactic_names

_MOST_GRID_CELLS = 500_000_000
_FROM_THE_COLUMNS: Any = object()


def data_frame(
    *columns: Any,
    row_names: Any = _FROM_THE_COLUMNS,
    check_names: bool = True,
    stringsAsFactors: bool = False,
    **named: Any,
) -> Frame:
    """A frame of vectors, factors, matrices, lists and other frames, side by side.

    A shorter column is repeated if it fits a whole number of times.

    >>> data_frame(x=seq(1, 4), g=["a", "b"])
      x g
    1 1 a
    2 2 b
    3 3 a
    4 4 b
    """
    sources = call_site(data_frame).dots(columns) if columns else []
    parts = [
        _part(value, None, source or f"V{j}")
        for j, (value, source) in enumerate(zip(columns, sources), start=1)
    ] + [_part(value, name, name) for name, value in named.items()]
    pairs = _recycled([pair for part, _ in parts for pair in part])
    if stringsAsFactors:
        pairs = [(name, _text_as_factor(cells)) for name, cells in pairs]
    rows = len(pairs[0][1]) if pairs else 0
    if row_names is _FROM_THE_COLUMNS:
        index = next((labels for _, labels in parts if _can_name_rows(labels, rows)), None)
    else:
        pairs, index = _given_row_names(pairs, row_names, rows)
    names = [name for name, _ in pairs]
    if check_names:
        names = syntactic_names(names, unique=True)
    return Frame.of(zip(names, (cells for _, cells in pairs)), index)


def as_data_frame(
    x: Any,
    row_names: Any = None,
    *,
    responseName: str = "Freq",
    stringsAsFactors: bool | None = None,
) -> Frame:
    """`x` as a frame. A table gives a row for each cell, and a matrix keeps its shape.

    >>> as_data_frame(table(pet=["cat", "dog", "cat"]))
      pet Freq
    1 cat    2
    2 dog    1
    """
    value = as_r(x)
    if isinstance(value, Table):
        frame = _cells_as_rows(value, responseName, stringsAsFactors is not False)
    elif isinstance(value, Frame):
        frame = Frame(value)
    else:
        pairs, index = _part(value, None, call_site(as_data_frame).label("x", x) or "x", "V")
        columns = RList([cells for _, cells in pairs], [name for name, _ in pairs])
        frame = data_frame(
            columns, check_names=isinstance(value, RList), stringsAsFactors=bool(stringsAsFactors)
        )
        if index is not None:
            frame.index = index if index.is_unique else _repaired(index)
    if row_names is not None:
        frame.index = _checked_row_names(as_vector(row_names), len(frame))
    return frame


def expand_grid(*columns: Any, stringsAsFactors: bool = True, **named: Any) -> Frame:
    """A frame with every combination of the values, the first varying fastest.

    >>> expand_grid(a=seq(1, 2), b=["x", "y"])
      a b
    1 1 x
    2 2 x
    3 1 y
    4 2 y
    """
    given = [("", value) for value in columns] + list(named.items())
    if len(given) == 1 and isinstance(only := as_r(given[0][1]), RList | Frame):
        given = list(only.vectors() if isinstance(only, Frame) else only.items())
    axes = [as_cells(value, name or "...") for name, value in given]
    if stringsAsFactors:
        axes = [_in_order_of_appearance(cells) for cells in axes]
    extents = [len(cells) for cells in axes]
    rows = math.prod(extents)
    if rows * len(axes) > _MOST_GRID_CELLS:
        raise RError(f"the grid would have {rows:,} rows; the limit is {_MOST_GRID_CELLS:,} cells")
    places = np.unravel_index(np.arange(rows), extents, order="F") if axes else ()
    names = [name or f"Var{j}" for j, (name, _) in enumerate(given, start=1)]
    return Frame.of(zip(names, (cells.with_names(None).at(at) for cells, at in zip(axes, places))))


def _part(
    x: Any, name: str | None, source: str, stem: str = "X"
) -> tuple[list[tuple[str, Any]], pd.Index | None]:
    """The named columns that one argument brings, and the row names that it offers."""
    value = as_r(x)
    if isinstance(value, Table):
        value = as_data_frame(value)
    if value is None:
        return [], None
    if isinstance(value, Frame):
        pairs, labels = list(value.vectors()), None if is_automatic(value.index) else value.index
    elif isinstance(value, RList):
        inner = [_part(v, key or None, f"X{j}") for j, (key, v) in enumerate(value.items(), 1)]
        pairs = [pair for part, _ in inner for pair in part]
        labels = next((labels for _, labels in inner if labels is not None), None)
    elif isinstance(value, Matrix) and value.ndim > 1:
        if value.shape[1:] == (1,) and value.dimnames[1] is None and stem == "X":
            return [(source, value.flat())], value.dimnames[0]
        pairs, labels = list(_matrix_columns(value, "" if name else stem)), value.dimnames[0]
    else:
        cells = as_cells(value, source)
        return [(source, cells)], cells.names
    if name and len(pairs) > 1:
        pairs = [(f"{name}.{inner_name}", cells) for inner_name, cells in pairs]
    return pairs, labels


def _matrix_columns(x: Matrix, stem: str) -> Iterator[tuple[str, Vector]]:
    columns = x.values.reshape(len(x), math.prod(x.shape[1:]), order="F").T
    labels = x.dimnames[1] if x.ndim == 2 else None
    names = [""] * len(columns) if labels is None else label_texts(labels)
    for j, (name, values) in enumerate(zip(names, columns), start=1):
        yield name or f"{stem if labels is None else 'V'}{j}", Vector(values, x.kind)


def _recycled(pairs: list[tuple[str, Any]]) -> list[tuple[str, Any]]:
    rows = max((len(cells) for _, cells in pairs), default=0)
    for name, cells in pairs:
        if len(cells) != rows and (not len(cells) or rows % len(cells)):
            raise RError(
                f"the columns differ in length: {name!r} has {len(cells)} values "
                f"and the longest has {rows}"
            )
    return [
        (name, cells if len(cells) == rows else cells.at(np.arange(rows) % len(cells)))
        for name, cells in pairs
    ]


def _can_name_rows(labels: pd.Index | None, rows: int) -> bool:
    return labels is not None and len(labels) == rows and labels.is_unique and not labels.hasnans


def _given_row_names(
    pairs: list[tuple[str, Any]], row_names: Any, rows: int
) -> tuple[list[tuple[str, Any]], pd.Index]:
    """`row_names` holds the names, or points out the column that does."""
    if row_names is None:
        return pairs, row_numbers(rows)
    given = as_vector(row_names, "row_names")
    if len(given) == 1 and rows != 1 and pairs:
        holder = RList(range(len(pairs)), [name for name, _ in pairs])
        position = holder.r.item[given.item()]
        if position is None:
            raise RError(f"'row_names' names no column: {given.item()!r}")
        given = as_vector(pairs[position][1])
        pairs = pairs[:position] + pairs[position + 1 :]
    return pairs, _checked_row_names(given, rows if pairs else len(given))


def _checked_row_names(given: Vector, rows: int) -> pd.Index:
    index = pd.Index(given.values) if given.kind == "integer" else as_labels(given)
    if len(given) != rows:
        raise RError(f"there are {len(given)} row names for {rows} rows")
    if not _can_name_rows(index, rows):
        raise RError("row names must be distinct, and none may be NA")
    return index


def _repaired(index: pd.Index) -> pd.Index | None:
    return as_labels(syntactic_names([name or "NA" for name in label_texts(index)], unique=True))


def _text_as_factor(cells: Any) -> Any:
    return as_factor(cells) if isinstance(cells, Vector) and cells.kind == "character" else cells


def _in_order_of_appearance(cells: Any) -> Any:
    if not isinstance(cells, Vector) or cells.kind != "character":
        return cells
    return Factor.of(*pd.factorize(cells.values))


def _cells_as_rows(x: Table, response: str, factors: bool) -> Frame:
    levels = [
        np.arange(1, extent + 1).astype(str) if names is None else label_texts(names)
        for names, extent in zip(x.dimnames, x.shape)
    ]
    frame = expand_grid(RList(levels, x.titles), stringsAsFactors=factors)
    frame.insert(x.ndim, response, x.flat().column(), allow_duplicates=True)
    frame.columns = syntactic_names(frame.columns, unique=True)
    return frame
