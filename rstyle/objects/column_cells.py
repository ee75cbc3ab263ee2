"""Some cells of a pandas column, read or written without a pass over the others."""

from typing import Any

import numpy as np
import pandas as pd

from rstyle.objects.protocol import as_r
from rstyle.objects.storage import FITTING_TYPES

_KINDS: dict[Any, str] = {np.dtype(np.float64): "double", np.dtype(bool): "logical"}


def cells_at(stored: Any, at: np.ndarray) -> Any:
    """A Vector or Factor of a column's cells at positions from 0, with NA where one is -1."""
    if isinstance(stored, np.ndarray) or at.min(initial=0) < 0:
        return as_r(stored).at(at)
    return as_r(stored[int(at[0]) : int(at[0]) + 1].copy() if len(at) == 1 else stored.take(at))


def takes_in_place(stored: Any, position: Any, value: Any) -> bool:
    """Whether pandas' own write of `value` at a position from 1 has R's result."""
    if type(position) is not int or not 0 < position <= len(stored):
        return False
    if isinstance(stored, np.ndarray):
        fits = stored.dtype in _KINDS and type(value) in FITTING_TYPES[_KINDS[stored.dtype]]
        return fits and stored.flags.writeable
    if type(value) is not str:
        return False
    if isinstance(stored, pd.Categorical):
        is_level = stored.categories.inferred_type == "string" and value in stored.categories
        return is_level and stored._ndarray.flags.writeable
    return isinstance(stored.dtype, pd.StringDtype)
