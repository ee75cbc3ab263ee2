"""`r(x)[i] = v` on Python's, numpy's and pandas' own containers, which are changed in place."""

from typing import Any

import numpy as np
import pandas as pd

from rstyle.errors import RError
from rstyle.objects.labels import is_automatic
from rstyle.objects.matrix import Matrix
from rstyle.objects.pandas_versions import replace_contents
from rstyle.objects.protocol import as_r, assign, assign_item, detached


def _changed(x: Any, key: Any, value: Any) -> Any:
    twin = detached(as_r(x))
    assign(twin, key, value)
    return twin


@assign.register
def _list(x: list, key: Any, value: Any) -> None:
    changed = _changed(x, key, value)
    x[:] = changed.tolist() if isinstance(changed, Matrix) else list(changed)


@assign.register
def _dict(x: dict, key: Any, value: Any) -> None:
    changed = dict(_changed(x, key, value).items())
    x.clear()
    x.update(changed)


@assign_item.register
def _dict_item(x: dict, key: Any, value: Any) -> None:
    assign(x, key, None if value is None else {"": value})


@assign.register
def _array(x: np.ndarray, key: Any, value: Any) -> None:
    cells = _changed(x, key, value).values
    if cells.shape != x.shape or not _can_hold(x.dtype, cells):
        raise RError(
            f"a numpy array cannot grow, nor change its type from {x.dtype}; "
            "first make it an R value, with c(x) or as_matrix(x)"
        )
    x[...] = cells


def _can_hold(dtype: np.dtype, cells: np.ndarray) -> bool:
    if dtype.kind == "O" or (dtype.kind == "f" and cells.dtype.kind != "O"):
        return True
    if (dtype.kind == "U") != (cells.dtype.kind == "O"):
        return False
    with np.errstate(invalid="ignore"):
        return bool((cells.astype(dtype) == cells).all())


@assign.register
def _series(x: pd.Series, key: Any, value: Any) -> None:
    changed = _changed(x, key, value)
    index = x.index if len(changed) == len(x) else changed.names
    if index is None:
        first = x.index.start if is_automatic(x.index) else 0
        index = pd.RangeIndex(first, first + len(changed))
    replace_contents(x, pd.Series(changed.column(), index=index, name=x.name))
