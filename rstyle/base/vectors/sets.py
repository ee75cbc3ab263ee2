"""Distinct values and rows, and vectors as sets."""

import math
from typing import Any

import numpy as np
import pandas as pd

from rstyle.base.arguments import as_indexable, as_r_view, copy_r_value
from rstyle.base.matrices.matrix import axes_of
from rstyle.base.vectors.classes import is_null
from rstyle.base.vectors.combining import c, join_cells
from rstyle.base.vectors.equality import identical
from rstyle.base.vectors.match import first_matches, hash_codes, hash_key
from rstyle.errors import RError
from rstyle.objects import Factor, Frame, Matrix, Positions, RList, Vector, as_r, as_vector
from rstyle.objects.convert import as_cells
from rstyle.objects.distinct import coded, stored_text
from rstyle.objects.extraction import every_row, take_rows
from rstyle.objects.protocol import extract
from rstyle.typing import LikeInput, VectorLike


def unique(x: object, *, MARGIN: VectorLike = 1, fromLast: bool = False) -> Any:
    """The distinct cells, or rows of a frame or matrix (with `MARGIN=2`, columns), in order.

    >>> unique(c(3, 1, 3, NA))
    [1]  3  1 NA
    """
    if (texts := stored_text(x)) is not None and not fromLast:
        return as_r(texts.unique())  # Makes Python strings of the distinct values only.
    value = as_r_view(x)
    if is_null(value):
        return copy_r_value(value)
    if isinstance(value, Matrix) and value.ndim > 1:
        axis, *others = _margin_axes(value, MARGIN)
        if others:
            raise RError("'MARGIN' must be one dimension")
        subscripts: list[Any] = [slice(None)] * value.ndim
        subscripts[axis] = np.flatnonzero(~_repeated_slices(value, [axis], fromLast)) + 1
        return extract(value, tuple(subscripts), False)
    kept = np.flatnonzero(~_repeats(value, fromLast))
    if isinstance(value, Frame):
        if len(kept) == len(value):
            return every_row(value)
        return take_rows(value, kept).with_attributes_of(value)
    return as_indexable(value).at(kept).with_names(None)


def duplicated(x: object, *, MARGIN: VectorLike = 1, fromLast: bool = False) -> Vector | LikeInput:
    """Which cells, or rows of a frame or slices of an array along `MARGIN`, repeat an earlier one.

    >>> duplicated(c("a", "b", "a"))
    [1] FALSE FALSE  TRUE
    """
    value = as_r_view(x) if (texts := stored_text(x)) is None else Vector(coded(texts)[0])
    if not (isinstance(value, Matrix) and value.ndim > 1):
        return Vector(_repeats(value, fromLast))
    axes = _margin_axes(value, MARGIN)
    repeats = _repeated_slices(value, axes, fromLast)
    if len(axes) == 1:
        return Vector(repeats, names=value.dimnames[axes[0]])
    cells = repeats.reshape([value.shape[axis] for axis in axes], order="F")
    titles = value.titles and [value.titles[axis] for axis in axes]
    return Matrix(cells, "logical", [value.dimnames[axis] for axis in axes], titles)


def anyDuplicated(x: object, *, MARGIN: VectorLike = 1, fromLast: bool = False) -> int:
    """The position of the first repeat, or 0 if there is none.

    >>> anyDuplicated(c(1, 2, 1))
    3
    """
    repeats = np.flatnonzero(as_vector(duplicated(x, MARGIN=MARGIN, fromLast=fromLast)).values)
    return int(repeats[-1 if fromLast else 0]) + 1 if len(repeats) else 0


def union(x: VectorLike, y: VectorLike) -> Vector | Factor:
    """The distinct cells of either.

    >>> union(c(1, 2), c(2, 3))
    [1] 1 2 3
    """
    return c() if is_null(x) and is_null(y) else unique(join_cells(_comparable(x, y)))


def intersect(x: VectorLike, y: VectorLike) -> Vector | Factor:
    """The distinct cells of `x` that are in `y`.

    >>> intersect(c(3, 1, 3), c(1, 2, 3))
    [1] 3 1
    """
    left, right = _comparable(x, y)
    shared = left.at(np.flatnonzero(first_matches(left, right) >= 0))
    return unique(join_cells([shared, right[:0]]))


def setdiff(x: VectorLike, y: VectorLike) -> Vector | Factor:
    """The distinct cells of `x` that are not in `y`.

    >>> setdiff(seq(1, 4), c(2, 3))
    [1] 1 4
    """
    left, right = _comparable(x, y)
    rest = unique(left.at(np.flatnonzero(first_matches(left, right) < 0)))
    # The rows that a sample has left are positions too.
    is_positions = isinstance(right, Positions) and getattr(rest, "kind", None) == "integer"
    return Positions(rest.values) if is_positions else rest


def setequal(x: VectorLike, y: VectorLike) -> bool:
    """Whether the two have the same distinct cells.

    >>> setequal(c(1, 2), c(2, 1, 1))
    True
    """
    return not (len(setdiff(x, y)) or len(setdiff(y, x)))


def _comparable(x: object, y: object) -> list[Any]:
    """Two factors as they are, and otherwise two vectors, with a factor as its labels."""
    pair = [as_cells(x, "x"), as_cells(y, "y")]
    return pair if all(isinstance(v, Factor) for v in pair) else [as_vector(v) for v in pair]


def _margin_axes(x: Matrix, margin: object) -> list[int]:
    """Negative numbers stand for all the other dimensions."""
    given = as_vector(margin, "MARGIN")
    if given.kind == "character" or not (given.values < 0).all():
        return axes_of(x, given)
    return sorted(set(range(x.ndim)) - set(axes_of(x, -given)))


def _repeated_slices(x: Matrix, axes: list[int], from_last: bool) -> np.ndarray:
    rows = math.prod(x.shape[axis] for axis in axes)
    cells = np.moveaxis(x.values, axes, range(len(axes)))
    return _repeats(
        Matrix(cells.reshape((rows, x.size // max(rows, 1)), order="F"), x.kind), from_last
    )


def _repeats(x: object, from_last: bool) -> np.ndarray:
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
