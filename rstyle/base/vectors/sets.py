"""Distinct values and rows, and vectors as sets."""

from typing import Any

import numpy as np
import pandas as pd

from rstyle.base.arguments import as_indexable, borrowed
from rstyle.base.vectors.combining import join_cells
from rstyle.base.vectors.comparing import identical
from rstyle.base.vectors.searching import first_matches, hash_codes, hash_key
from rstyle.objects import Factor, Frame, Matrix, RList, Vector, as_r, as_vector
from rstyle.objects.convert import as_cells
from rstyle.objects.extraction import take_rows
from rstyle.objects.protocol import extract


def unique(x: Any, *, fromLast: bool = False) -> Any:
    """The distinct cells, or rows of a frame or matrix, in order of appearance.

    >>> unique(c(3, 1, 3, NA))
    [1]  3  1 NA
    """
    if isinstance(x, pd.Series) and isinstance(x.dtype, pd.StringDtype) and not fromLast:
        return as_r(x.array.unique())  # Makes Python strings of the distinct values only.
    value = borrowed(x)
    if value is None:
        return None
    kept = np.flatnonzero(~_repeats(value, fromLast))
    if isinstance(value, Frame):
        return value.copy(deep=False) if len(kept) == len(value) else take_rows(value, kept)
    if isinstance(value, Matrix) and value.ndim == 2:
        return extract(value, (kept + 1, slice(None)), False)
    return as_indexable(value).at(kept).with_names(None)


def duplicated(x: Any, *, fromLast: bool = False) -> Vector:
    """Which cells, or rows of a frame or matrix, repeat an earlier one.

    >>> duplicated(c("a", "b", "a"))
    [1] FALSE FALSE  TRUE
    """
    return Vector(_repeats(borrowed(x), fromLast))


def anyDuplicated(x: Any, *, fromLast: bool = False) -> int:
    """The position of the first repeat, or 0 if there is none.

    >>> anyDuplicated(c(1, 2, 1))
    3
    """
    repeats = np.flatnonzero(duplicated(x, fromLast=fromLast).values)
    return int(repeats[-1 if fromLast else 0]) + 1 if len(repeats) else 0


def union(x: Any, y: Any) -> Any:
    """The distinct cells of either.

    >>> union(c(1, 2), c(2, 3))
    [1] 1 2 3
    """
    return unique(join_cells(_comparable(x, y)))


def intersect(x: Any, y: Any) -> Any:
    """The distinct cells of `x` that are in `y`.

    >>> intersect(c(3, 1, 3), c(1, 2, 3))
    [1] 3 1
    """
    left, right = _comparable(x, y)
    shared = left.at(np.flatnonzero(first_matches(left, right) >= 0))
    return unique(join_cells([shared, right[:0]]))


def setdiff(x: Any, y: Any) -> Any:
    """The distinct cells of `x` that are not in `y`.

    >>> setdiff(seq(1, 4), c(2, 3))
    [1] 1 4
    """
    left, right = _comparable(x, y)
    return unique(left.at(np.flatnonzero(first_matches(left, right) < 0)))


def setequal(x: Any, y: Any) -> bool:
    """Whether the two have the same distinct cells.

    >>> setequal(c(1, 2), c(2, 1, 1))
    True
    """
    return not (len(setdiff(x, y)) or len(setdiff(y, x)))


def _comparable(x: Any, y: Any) -> list[Any]:
    """Two factors as they are, and otherwise two vectors, with a factor as its labels."""
    pair = [as_cells(x, "x"), as_cells(y, "y")]
    return pair if all(isinstance(v, Factor) for v in pair) else [as_vector(v) for v in pair]


def _repeats(x: Any, from_last: bool) -> np.ndarray:
    if isinstance(x, RList):
        way = slice(None, None, -1 if from_last else 1)
        return _repeated_elements(list(x)[way])[way]
    key, *others = _key_columns(x)
    for column in others:
        key = hash_codes(key)
        if key.max(initial=-1) + 1 == len(key):
            break
        key = key * len(key) + hash_codes(column)
    key = hash_key(key)
    return pd.Index(key, dtype=key.dtype, copy=False).duplicated("last" if from_last else "first")


def _key_columns(x: Any) -> list[np.ndarray]:
    if isinstance(x, Matrix | Frame) and x.shape[1:] == (0,):
        return [np.arange(len(x))]
    if isinstance(x, Matrix) and x.ndim == 2:
        return list(x.values.T)
    is_frame = isinstance(x, Frame)
    columns = [x.vector(j, copy=False) for j in range(x.shape[1])] if is_frame else [as_cells(x)]
    return [cells.codes if isinstance(cells, Factor) else cells.values for cells in columns]


def _repeated_elements(elements: list[Any]) -> np.ndarray:
    # Identical values print alike, so only those that print alike need comparing.
    seen: dict[str, list[Any]] = {}
    repeats = np.zeros(len(elements), dtype=bool)
    for i, element in enumerate(elements):
        alike = seen.setdefault(str(as_r(element)), [])
        repeats[i] = any(identical(element, other) for other in alike)
        if not repeats[i]:
            alike.append(element)
    return repeats
