"""Some cells of a pandas column, read or written without a pass over the others."""

import sys
from typing import Any

import numpy as np
import pandas as pd

from rstyle.objects.protocol import as_r
from rstyle.objects.storage import FITTING_TYPES

_KINDS: dict[Any, str] = {np.dtype(np.float64): "double", np.dtype(bool): "logical"}


def cells_at(stored: Any, at: np.ndarray) -> Any:
    """A Vector or Factor of a column's cells at positions from 0, with NA where one is -1."""
    # For some other types, only all of the cells can tell the kind.
    is_typed = isinstance(stored.dtype, pd.StringDtype | pd.CategoricalDtype)
    is_typed |= isinstance(stored, pd.arrays.IntegerArray | pd.arrays.BooleanArray)
    if not is_typed or at.min(initial=0) < 0:
        return as_r(stored).at(at)
    return as_r(stored[int(at[0]) : int(at[0]) + 1].copy() if len(at) == 1 else stored.take(at))


def _fits(stored: Any, position: Any, value: Any) -> bool:
    """Whether `value` can go at a position from 1 and leave the column's type and length alone."""
    if type(position) is not int or not 0 < position <= stored.shape[-1]:
        return False
    if isinstance(stored, np.ndarray):
        return stored.dtype in _KINDS and type(value) in FITTING_TYPES[_KINDS[stored.dtype]]
    if type(value) is not str:
        return False
    if isinstance(stored, pd.Categorical):
        return stored.categories.inferred_type == "string" and value in stored.categories
    return isinstance(stored.dtype, pd.StringDtype)


def wrote_in_place(x: pd.DataFrame | pd.Series, position: Any, value: Any, column: int = 0) -> bool:
    """Write one cell, if it fits and no other frame, vector or array could see the change."""
    manager = x._mgr
    block = manager.blocks[manager.blknos[column] if x.ndim == 2 else 0]
    if not (_fits(block.values, position, value) and _is_only_holder(block, "values")):
        return False
    at = (manager.blklocs[column], position - 1) if block.values.ndim == 2 else position - 1
    block.values[at] = value
    return True


def _is_only_holder(holder: Any, attribute: str) -> bool:
    """Whether nothing else refers to an attribute's value, or to the memory under that."""
    # The two references are the holder's and this call's.
    if sys.getrefcount(getattr(holder, attribute)) > 2:
        return False
    held = getattr(holder, attribute)
    if not isinstance(held, np.ndarray):
        return not hasattr(held, "_ndarray") or _is_only_holder(held, "_ndarray")
    is_view = isinstance(held.base, np.ndarray)
    return held.flags.writeable and (
        _is_only_holder(held, "base") if is_view else held.flags.owndata
    )
