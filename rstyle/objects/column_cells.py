"""Some cells of a pandas column, read or written without a pass over the others."""

from collections.abc import Hashable
from typing import Any

import numpy as np
import pandas as pd

from rstyle.format.kinds import Kind
from rstyle.objects.integer_na import holds_integers
from rstyle.objects.pandas_internals import Stored, stored_cells, stored_column
from rstyle.objects.pandas_versions import COPIES_ON_WRITE
from rstyle.objects.protocol import stored_as_r
from rstyle.objects.storage import cell_of, fits_kind, least
from rstyle.objects.times import from_timedelta, noted_units
from rstyle.objects.vector import Vector

PLAIN_KINDS: dict[np.dtype, Kind] = {
    np.dtype(bool): "logical",
    np.dtype(np.int64): "integer",
    np.dtype(np.float64): "double",
}
"""The types of column whose cells are R's as they stand."""


def column_as_r(stored: Stored, holder: pd.DataFrame | pd.Series, name: Hashable) -> Any:
    """`stored_as_r` of the column `name` of `holder`, which may know its units."""
    if type(stored) is np.ndarray and stored.dtype in PLAIN_KINDS and not holds_integers(stored):
        return Vector(stored)
    if stored.dtype.kind == "m":
        return Vector(
            *from_timedelta(pd.TimedeltaIndex(stored).to_numpy(), noted_units(holder, name))
        )
    return stored_as_r(stored)


def plain_cell(stored: Stored, index: int) -> object:
    """A number or a string from a column, as a Python value; None for any other cell."""
    if type(stored) is np.ndarray and (kind := PLAIN_KINDS.get(stored.dtype)):
        return cell_of(stored, index, kind)
    is_text = isinstance(stored.dtype, pd.StringDtype)
    return cell if is_text and type(cell := stored[index]) is str else None


def cells_at(
    stored: Stored, at: np.ndarray, holder: pd.DataFrame | pd.Series, name: Hashable
) -> Any:
    """A Vector or Factor of a column's cells at positions from 0, with NA where one is -1."""
    # For some other types, only all of the cells can tell the kind.
    is_typed = isinstance(stored.dtype, pd.StringDtype | pd.CategoricalDtype | pd.DatetimeTZDtype)
    is_typed |= (
        isinstance(stored, pd.arrays.IntegerArray | pd.arrays.BooleanArray)
        or stored.dtype.kind == "m"
    )
    is_one = len(at) == 1 and 0 <= at[0] < len(stored)
    if is_one and (is_typed or isinstance(stored[at[0]], str | np.floating)):
        return column_as_r(stored[int(at[0]) : int(at[0]) + 1].copy(), holder, name)
    if is_typed and least(at) >= 0:
        return column_as_r(stored.take(at), holder, name)
    return column_as_r(stored, holder, name).at(at)


def fits_cell(stored: Stored, value: object) -> bool:
    """Whether `value` can go into a cell and leave the column's type alone.

    Before pandas 3, a write in place could show in another frame, so nothing fits.
    """
    if not COPIES_ON_WRITE:
        return False
    if isinstance(stored, np.ndarray):
        return stored.dtype in PLAIN_KINDS and fits_kind(value, PLAIN_KINDS[stored.dtype])
    if type(value) is not str:
        return False
    if isinstance(stored, pd.Categorical):
        return stored.categories.inferred_type == "string" and value in stored.categories
    return isinstance(stored.dtype, pd.StringDtype)


def is_current(column: pd.Series, frame: pd.DataFrame, name: Any) -> bool:
    """Whether the frame still has this column, with the same rows and values."""
    if name not in frame.columns or not isinstance(position := frame.columns.get_loc(name), int):
        return False
    ours, theirs = stored_cells(column), stored_column(frame, position)
    is_shared = ours is theirs or (
        isinstance(ours, np.ndarray)
        and isinstance(theirs, np.ndarray)
        and ours.__array_interface__ == theirs.__array_interface__
    )
    return is_shared or column.equals(frame.iloc[:, position])
