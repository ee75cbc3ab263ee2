"""What `d["z"] = value` puts in a frame."""

from collections.abc import Hashable
from typing import Any

import numpy as np
import pandas as pd

from rstyle.errors import RError
from rstyle.objects.factor import Factor
from rstyle.objects.matrix import Matrix
from rstyle.objects.missing import NAType
from rstyle.objects.named_number import NamedNumber
from rstyle.objects.pairing import pairs_by_label
from rstyle.objects.pandas_layer import OverPandas, for_pandas
from rstyle.objects.protocol import as_r
from rstyle.objects.rlist import RList
from rstyle.objects.scalar_position import ScalarPosition
from rstyle.objects.vector import Vector

_R_VALUES = (Vector, Factor, Matrix, NAType, NamedNumber, ScalarPosition)


def as_new_column(frame: pd.DataFrame, name: Hashable, value: Any) -> Any:
    """`value` in a form that pandas assigns to the right rows."""
    remedy = ""
    if isinstance(value, pd.DataFrame) and value.shape[1] == 1 and frame.columns.nlevels == 1:
        value = value[value.columns[0]]
    if isinstance(value, RList):  # pandas would take it for a dict, and pair it by label.
        value = _one_each(value, name)
    if isinstance(value, pd.Series):
        if pairs_by_label(frame, value):
            return value
        if len(value) == len(frame):
            return for_pandas(value).set_axis(frame.index)
        remedy = "; x.to_pandas() pairs by label" * isinstance(value, OverPandas)
        value = value.array
    elif _is_r_value(value) and isinstance(cells := _as_cells(value), Vector | Factor):
        value = cells.column()
    elif isinstance(value, Matrix) and frame.columns.nlevels == 1:
        raise RError(
            f"column {name!r} cannot hold a matrix: keep it in a variable, which a formula can "
            "use, or add its columns with cbind()"
        )
    if not isinstance(value, list | tuple | range | np.ndarray | pd.api.extensions.ExtensionArray):
        return value
    if isinstance(value, np.ndarray) and value.ndim != 1:
        return value
    if len(value) == 1:
        return pd.Series(value).array.take(np.zeros(len(frame), dtype=np.intp))
    if len(value) != len(frame):
        raise RError(
            f"column {name!r} has {len(value)} values, but there are {len(frame)} rows{remedy}"
        )
    return value


def for_column(value: Any) -> Any:
    """One of our values as pandas' own, so that the frame keeps its kind and none of its habits."""
    return value.column() if isinstance(value, Vector | Factor) else for_pandas(value)


def _one_each(elements: RList, name: Hashable) -> Vector:
    cells = as_r(list(elements))
    if not isinstance(cells, Vector):
        raise RError(f"column {name!r} cannot hold a list, unless each element is one value")
    return cells


def _is_r_value(value: object) -> bool:
    """A bare int counts too, since it is R's double."""
    if isinstance(value, list | tuple):
        return any(issubclass(cls, _R_VALUES) for cls in set(map(type, value)))
    return isinstance(value, _R_VALUES) or type(value) is int


def _as_cells(value: object) -> object:
    cells = as_r(value)
    return cells.flat() if isinstance(cells, Matrix) and cells.size == len(cells) else cells
