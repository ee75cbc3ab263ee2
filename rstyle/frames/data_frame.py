"""Making data frames."""

import math
from typing import Any

import numpy as np
import pandas as pd

from rstyle.base import format_, is_numeric, paste0
from rstyle.base.arguments import as_indexable, dots, flag
from rstyle.base.matrices.rbind_frames import stacked
from rstyle.errors import RError
from rstyle.objects import Factor, Frame, Matrix, RList, Table, Vector, as_r, as_vector, to_matrix
from rstyle.objects.assembly import (
    Columns,
    as_row_names,
    assembled,
    can_name_rows,
    cells_as_rows,
    combinations,
    in_order_of_appearance,
    matrix_columns,
    side_by_side,
    text_as_factors,
    with_text_row_names,
)
from rstyle.objects.convert import as_cells
from rstyle.objects.labels import as_labels, label_texts, row_numbers
from rstyle.objects.list_matrix import ListMatrix
from rstyle.objects.rlist import Tabular
from rstyle.objects.subscripts import resolve_inside
from rstyle.syntax.caller import call_site
from rstyle.syntax.names import syntactic_names
from rstyle.typing import MatrixLike, VectorLike

_MOST_GRID_CELLS = 500_000_000
_FROM_THE_COLUMNS: Any = object()


def data_frame(
    *columns: object,
    row_names: VectorLike | None = _FROM_THE_COLUMNS,
    check_names: bool = True,
    stringsAsFactors: bool = False,
    **named: object,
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
    given = call_site(data_frame).arguments(columns, named)
    pairs, index = side_by_side(given, stringsAsFactors)
    if row_names is not _FROM_THE_COLUMNS:
        pairs, index = _given_row_names(pairs, row_names)
    if check_names:
        names = syntactic_names([name for name, _ in pairs], unique=True)
        pairs = [(name, cells) for name, (_, cells) in zip(names, pairs)]
    return assembled(pairs, index, given if row_names is _FROM_THE_COLUMNS else ())


def as_data_frame(
    x: object,
    row_names: VectorLike | None = None,
    *,
    responseName: str = "Freq",
    stringsAsFactors: bool | None = None,
    col_names: VectorLike | None = None,
    check_names: bool = True,
) -> Frame:
    """`x` as a frame. A table gives a row for each cell, and a matrix keeps its shape.

    >>> as_data_frame(table(pet=["cat", "dog", "cat"]))
      pet Freq
    1 cat    2
    2 dog    1
    """
    value = as_r(x)
    if isinstance(x, Tabular):
        frame = x.tabulated()
    elif isinstance(value, Table):
        pairs = cells_as_rows(value, responseName)
        frame = Frame.of((n, as_vector(v) if stringsAsFactors is False else v) for n, v in pairs)
    elif isinstance(value, Frame):
        frame = Frame(value).with_attributes_of(value)
    elif isinstance(value, ListMatrix) or (isinstance(value, Matrix) and value.ndim > 1):
        index = as_row_names((value.places if isinstance(value, ListMatrix) else value).dimnames[0])
        pairs = list(matrix_columns(value, "V"))
        frame = Frame.of(text_as_factors(pairs) if stringsAsFactors else pairs, index)
        frame = frame if index is None else with_text_row_names(frame)
    elif isinstance(value, Vector | Factor | Matrix):
        name = call_site(as_data_frame).label("x", x) or "x"
        frame = data_frame(
            {name: value}, check_names=False, stringsAsFactors=bool(stringsAsFactors)
        )
    else:
        listed = value if col_names is None else as_indexable(value).with_names(col_names)
        frame = data_frame(listed, check_names=check_names, stringsAsFactors=bool(stringsAsFactors))
    if row_names is not None:
        frame.index = _checked_row_names(as_vector(row_names), len(frame))
    return frame


def as_data_frame_matrix(
    x: MatrixLike, row_names: VectorLike | None = None, *, stringsAsFactors: bool = False
) -> Frame:
    """A two-way table as a frame of the same shape.

    >>> as_data_frame_matrix(table(c("a", "b"), c("x", "y")))
      x y
    a 1 0
    b 0 1
    """
    cells = to_matrix(x)
    plain = Matrix(cells.values, cells.kind, cells.dimnames)
    return as_data_frame(plain, row_names, stringsAsFactors=stringsAsFactors)


def expand_grid(
    *columns: object, KEEP_OUT_ATTRS: bool = True, stringsAsFactors: bool = True, **named: object
) -> Frame:
    """A frame with every combination of the values, the first varying fastest.

    Its attribute "out.attrs" has the grid's shape, which predictions from a loess then take.

    >>> expand_grid(a=seq(1, 2), b=["x", "y"])
      a b
    1 1 x
    2 2 x
    3 1 y
    4 2 y
    """
    given = dots(columns, named)
    if len(given) == 1 and isinstance(only := as_r(given[0][1]), RList | Frame):
        given = list(as_indexable(only).items())
    axes = [(name, as_cells(value, name or "...")) for name, value in given]
    rows = math.prod(len(cells) for _, cells in axes)
    if rows * len(axes) > _MOST_GRID_CELLS:
        raise RError(f"the grid would have {rows:,} rows; the limit is {_MOST_GRID_CELLS:,} cells")
    if stringsAsFactors:
        axes = [(name, in_order_of_appearance(cells)) for name, cells in axes]
    grid = Frame.of(combinations(axes))
    if KEEP_OUT_ATTRS and axes:
        grid.set_r_attributes({"out.attrs": _grid_shape(axes, label_texts(grid.columns))})
    return grid


def _grid_shape(axes: Columns, names: list[str]) -> RList:
    given = [name for name, _ in axes]
    extents = Vector(np.array([len(x) for _, x in axes]), names=given if any(given) else None)
    labels = [
        paste0(name, "=", format_(x) if is_numeric(x) else x, recycle0=True)
        for name, (_, x) in zip(names, axes)
    ]
    return RList({"dim": extents, "dimnames": RList(labels, names)})


def cbind_data_frame(*values: object, **named: Any) -> Frame:
    """`cbind` that always makes a frame, so that each column keeps its kind.

    >>> cbind_data_frame(x=c(1, 2), g=c("a", "b"))
      x g
    1 1 a
    2 2 b
    """
    factors = flag(named.pop("stringsAsFactors", False), "stringsAsFactors")
    given = call_site(cbind_data_frame).arguments(values, named)
    return assembled(*side_by_side(given, factors), given)


def rbind_data_frame(*values: object, make_row_names: bool = True, **named: Any) -> Frame:
    """`rbind` that always makes a frame, of which each list or vector is a row.

    >>> rbind_data_frame(list_(x=1, g="a"), list_(x=2, g="b"))
      x g
    1 1 a
    2 2 b
    """
    factors = flag(named.pop("stringsAsFactors", False), "stringsAsFactors")
    rows = [(name, as_r(value)) for name, value in dots(values, named)]
    return stacked([*rows, ("", Frame.of([]))], make_row_names, factors)


def _given_row_names(pairs: Columns, row_names: object) -> tuple[Columns, pd.Index]:
    """`row_names` holds the names, or points out the column that does."""
    rows = len(pairs[0][1]) if pairs else 0
    if row_names is None:
        return pairs, row_numbers(rows)
    given = as_vector(row_names, "row_names")
    if len(given) == 1 and rows != 1 and pairs:
        names = as_labels([name for name, _ in pairs])
        (position,) = resolve_inside(given, len(pairs), names, "column")
        given = as_vector(pairs[position][1])
        pairs = pairs[:position] + pairs[position + 1 :]
    return pairs, _checked_row_names(given, rows if pairs else len(given))


def _checked_row_names(given: Vector, rows: int) -> pd.Index:
    index = pd.Index(given.values) if given.kind == "integer" else as_labels(given)
    if len(given) != rows:
        raise RError(f"there are {len(given)} row names for {rows} rows")
    if not can_name_rows(index, rows):
        raise RError("row names must be distinct, and none may be NA")
    return index
