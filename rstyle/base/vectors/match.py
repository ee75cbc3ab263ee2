"""Finding cells. Positions count from 1 and refuse to be Python indices."""

from collections.abc import Callable
from typing import Any, Literal, overload

import numpy as np
import pandas as pd

from rstyle.base.arguments import (
    as_indexable,
    as_kind,
    as_r_view,
    counts,
    in_common_kind,
    is_scalar,
    number,
    numbers,
    text_vector,
    without_time_class,
    wrong_type,
)
from rstyle.base.text.paste import as_strings
from rstyle.errors import RError
from rstyle.format.nan import is_undefined
from rstyle.objects import (
    NA,
    Factor,
    Frame,
    Matrix,
    Position,
    Positions,
    Vector,
    as_r,
    as_vector,
    to_matrix,
)
from rstyle.objects.distinct import coded, stored_text
from rstyle.objects.labels import take_labels
from rstyle.objects.levels import plain_texts
from rstyle.typing import LikeInput, MatrixLike, NumberLike, VectorLike

_MOST_DIMENSIONS = 32


@overload
def which(x: MatrixLike, arr_ind: Literal[False] = ..., useNames: bool = ...) -> Positions: ...
@overload
def which(x: MatrixLike, arr_ind: bool = ..., useNames: bool = ...) -> Positions | Matrix: ...
def which(x: MatrixLike, arr_ind: bool = False, useNames: bool = True) -> Positions | Matrix:
    """The positions that are True; with `arr_ind`, a matrix of their rows and columns.

    >>> which(c(False, True, NA, True))
    [1] 2 4
    """
    value = as_r_view(x)
    if isinstance(value, Frame):
        value = to_matrix(value)
    cells = as_vector(value)
    if cells.kind != "logical":
        raise wrong_type(value, "x", "logical")
    found = np.flatnonzero(cells.values if cells.dtype == bool else cells.values == 1)
    if not (arr_ind and isinstance(value, Matrix)):
        return Positions(found + 1, take_labels(cells.names, found) if useNames else None)
    places = arrayInd(found + 1, value.shape).values
    axes = ["row", "col"] if value.ndim == 2 else [f"dim{i + 1}" for i in range(value.ndim)]
    if value.titles and all(value.titles):
        axes = list(value.titles)
    dimnames = [take_labels(value.dimnames[0], places[:, 0] - 1), axes]
    return Matrix(places, "integer", dimnames if useNames else None)


def arrayInd(ind: VectorLike, dim: VectorLike) -> Matrix:
    """The row, column and so on of each position in an array of extents `dim`.

    >>> arrayInd(5, c(2, 3))
         [,1] [,2]
    [1,]    1    3
    """
    positions, shape = counts(ind, "ind") - 1, counts(dim, "dim")
    if not 1 <= len(shape) <= _MOST_DIMENSIONS:
        raise RError(f"'dim' must have from 1 to {_MOST_DIMENSIONS} extents, not {len(shape)}")
    if not ((positions >= 0) & (positions < shape.prod())).all():
        raise RError(f"'ind' must be positions from 1 to {shape.prod()}")
    return Matrix(np.column_stack(np.unravel_index(positions, shape, order="F")) + 1)


def which_max(x: MatrixLike) -> Positions:
    """The position of the first largest cell, ignoring NA.

    >>> which_max(c(1, NA, 5, 5))
    [1] 3
    """
    return _extreme_position(x, np.argmax)


def which_min(x: MatrixLike) -> Positions:
    """The position of the first smallest cell, ignoring NA.

    >>> which_min(c(a=2, b=1))
    b
    2
    """
    return _extreme_position(x, np.argmin)


def match(x: MatrixLike, table: MatrixLike, nomatch: NumberLike = NA) -> Positions:
    """The position in `table` of the first match of each cell.

    >>> match(c("b", "z"), c("a", "b"))
    [1]  2 NA
    """
    absent = np.nan if nomatch is NA else number(nomatch, "nomatch")
    positions = first_matches(x, table) + 1
    if not positions.all():
        positions = np.where(positions, positions, absent)
    return (Position if is_scalar(x) else Positions)(positions)


def pmatch(
    x: VectorLike, table: VectorLike, nomatch: NumberLike = NA, duplicates_ok: bool = False
) -> Positions:
    """The position in `table` of each string, or else of the only one that starts with it.

    Unless `duplicates_ok`, each element of `table` is matched at most once.

    >>> pmatch(c("med", "me"), c("mean", "median"), duplicates_ok=True)
    [1]  2 NA
    """
    wanted, free = as_strings(x), dict(enumerate(as_strings(table), start=1))
    found: dict[int, int] = {}
    for is_exact in (True, False):
        matches = str.__eq__ if is_exact else str.startswith
        for i, text in enumerate(wanted):
            if i in found or not text:
                continue
            hits = [position for position, name in free.items() if matches(name, text)]
            if len(hits) == 1 or (hits and is_exact):
                found[i] = hits[0]
                if not duplicates_ok:
                    del free[hits[0]]
    absent = np.nan if nomatch is NA else number(nomatch, "nomatch")
    return Positions(np.array([found.get(i, absent) for i in range(len(wanted))], dtype=float))


def is_element(el: MatrixLike, set: MatrixLike) -> Vector | LikeInput:
    """R's `el %in% set`, which is never NA.

    >>> is_element(c(2, 9), seq(1, 5)), is_element("a", letters)
    ([1]  TRUE FALSE, True)
    """
    found = first_matches(el, set) >= 0
    return bool(found[0]) if is_scalar(el) else Vector(found)


def first_matches(x: object, table: object) -> np.ndarray:
    """The first position from 0 in `table` of each cell, or -1. NA matches NA, and NaN NaN."""
    if (texts := stored_text(x)) is not None:
        codes, found = coded(texts)
        return first_matches(text_vector([*found, None]), table)[codes]
    value = as_r_view(x)
    if isinstance(value, Factor):
        return first_matches(text_vector([*plain_texts(value.levels), None]), table)[value.codes]
    cells = [as_vector(value), as_vector(as_r_view(table), "table")]
    if [cell.kind for cell in cells] == ["character", "date"]:
        cells[0] = Vector(as_kind(cells[0], cells[1].kind), cells[1].kind)
    (wanted, known), _ = in_common_kind(cells)
    codes = hash_codes(np.concatenate([known, wanted]))
    firsts = np.flatnonzero(_is_first(codes[: len(known)]))
    return np.append(firsts, -1)[np.minimum(codes[len(known) :], len(firsts))]


def hash_codes(values: np.ndarray) -> np.ndarray:
    """A number for each cell, which counts the distinct values from 0 as they first appear."""
    codes = coded(hash_key(values))[0]
    # Numbering NA among integer codes is faster than having pandas look for it among strings.
    return pd.factorize(codes)[0] if codes.min(initial=0) < 0 else codes


def _is_first(codes: np.ndarray) -> np.ndarray:
    """Which of `hash_codes` appear for the first time."""
    found = np.ones(len(codes), dtype=bool)
    found[1:] = codes[1:] > np.maximum.accumulate(codes)[:-1]
    return found


def hash_key(values: np.ndarray) -> np.ndarray:
    """Cells in a form that pandas hashes by R's idea of equality, in which NA is not NaN."""
    if values.dtype.kind != "f":
        return values
    bits = (values + 0.0).view(np.int64)
    if (missing := np.isnan(values)).any():
        bits[missing] = -1 - is_undefined(values[missing])
    return bits


def _extreme_position(x: object, find: Callable[[np.ndarray], Any]) -> Positions:
    value = as_r(x)
    if isinstance(value, Frame) and len(value) == 1:
        value = as_indexable(value)
    cells = numbers(without_time_class(value))
    values = cells.values
    at = int(find(values)) if len(values) else None
    if at is not None and values[at] != values[at]:
        known = np.flatnonzero(~np.isnan(values))
        at = known[find(values[known])] if len(known) else None
    if at is None:
        return Positions(np.empty(0, dtype=np.int64))
    return Position(np.array([at + 1]), take_labels(cells.names, np.array([at])))
