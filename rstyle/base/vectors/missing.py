"""Finding missing and infinite values."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from rstyle.base.arguments import as_indexable, as_r_view, is_scalar, shaped_like
from rstyle.base.vectors.shape import length
from rstyle.format.nan import is_undefined
from rstyle.objects import Factor, Frame, Matrix, RList, Vector
from rstyle.objects.labels import is_automatic, label_texts
from rstyle.objects.protocol import Subsettable
from rstyle.objects.storage import is_missing
from rstyle.typing import LikeInput


def is_na(x: object) -> Vector | LikeInput:
    """Which cells are NA or NaN. A frame gives a matrix.

    >>> is_na(c(1, NA)), is_na(NA)
    ([1] FALSE  TRUE, True)
    """
    return _tested(x, is_missing)


def anyNA(x: object, recursive: bool = False) -> bool:
    """Whether any cell is NA or NaN.

    >>> anyNA(c(1, NA))
    True
    """
    if recursive and isinstance(items := as_r_view(x), RList):
        return any(anyNA(item, recursive) for item in items)
    return bool(np.asarray(is_na(x)).any())


def is_nan(x: object) -> Vector | LikeInput:
    """Which cells are NaN, the result of 0/0, rather than NA.

    >>> is_nan(c(NA, NaN))
    [1] FALSE  TRUE
    """
    return _tested(
        x, lambda values: is_undefined(values) if values.dtype.kind == "f" else _none(values)
    )


def is_finite(x: object) -> Vector | LikeInput:
    """Which cells are numbers other than NA, NaN and the infinities.

    >>> is_finite(c(1, NA, Inf))
    [1]  TRUE FALSE FALSE
    """
    return _tested(
        x, lambda values: _none(values) if values.dtype == object else np.isfinite(values)
    )


def is_infinite(x: object) -> Vector | LikeInput:
    """Which cells are Inf or -Inf.

    >>> is_infinite(c(1, NA, -Inf))
    [1] FALSE FALSE  TRUE
    """
    return _tested(
        x, lambda values: np.isinf(values) if values.dtype.kind == "f" else _none(values)
    )


def _none(values: np.ndarray) -> np.ndarray:
    return np.zeros(values.shape, dtype=bool)


def _tested(x: object, test: Callable[[np.ndarray], np.ndarray]) -> Any:
    value = as_r_view(x)
    if isinstance(value, Frame):
        found = np.empty(value.shape, dtype=bool, order="F")
        for j in range(value.shape[1]):
            found[:, j] = _flags(value.vector(j, copy=False), test)
        rows = None if is_automatic(value.index) else value.index
        return Matrix(found, "logical", [rows, label_texts(value.columns)])
    if value is not None and not isinstance(value, Subsettable):
        return False
    found = _flags(as_indexable(value), test)
    if is_scalar(x) or x is pd.NA:
        return bool(found[0])
    if isinstance(value, Matrix):  # The answers for a table are no table.
        value = Matrix(value.values, value.kind, value.dimnames, value.titles)
    return shaped_like(value, found)


def _flags(x: Vector | Factor | RList, test: Callable[[np.ndarray], np.ndarray]) -> np.ndarray:
    if isinstance(x, RList):
        return np.array([length(e) == 1 and bool(_tested(e, test)) for e in x], dtype=bool)
    return test(x.numbers().values if isinstance(x, Factor) else x.values)
