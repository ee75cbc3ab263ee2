"""Sorting and ranking. Text sorts as in an English locale, and ties keep their order."""

import functools
from itertools import cycle, islice
from typing import Any

import numpy as np
import pandas as pd

from rstyle.base.arguments import (
    as_indexable,
    as_kind,
    as_r_view,
    doubles,
    non_missing,
    take_elements,
    wrong_type,
)
from rstyle.base.vectors.shape import length
from rstyle.errors import RError, match_arg
from rstyle.numerics.random.stream import stream
from rstyle.numerics.ranks import stable_order, tied_ranks
from rstyle.objects import NA, Factor, Frame, Positions, RList, Vector, as_r, as_vector
from rstyle.objects.collation import collation_ranks
from rstyle.objects.storage import is_missing
from rstyle.typing import LikeInput, MatrixLike, VectorLike


def sort(
    x: MatrixLike | None,
    decreasing: bool = False,
    na_last: bool | float | str = NA,
    *,
    method: str = "auto",
    index_return: bool = False,
    partial: VectorLike | None = None,
) -> Vector | LikeInput:
    """The cells in order. NA is dropped unless `na_last` puts it last or first.

    `index_return` gives a list of the cells `x` and their former positions `ix`.
    `partial` names the positions that must hold their sorted values; here the others do too.

    >>> sort(c(3, NA, 1)), sort(c("b", "A", "a"))
    ([1] 1 3, [1] "a" "A" "b")
    """
    is_radix = match_arg(method, ["auto", "shell", "quick", "radix"], "method") == "radix"
    ordering = functools.partial(
        order, decreasing=decreasing, na_last=na_last, method="radix" if is_radix else "auto"
    )
    value = as_r(x)
    if value is None:
        return None
    if partial is not None and not all(
        1 <= at <= length(value) for at in doubles(partial, "partial")
    ):
        raise RError(f"'partial' must hold positions from 1 to {length(value)}")
    if index_return:
        if na_last is NA:
            value = take_elements(value, np.flatnonzero(~is_missing(sort_key(value))))
        positions = ordering(value)
        return RList({"x": take_elements(value, positions.values - 1), "ix": positions})
    if isinstance(value, Frame) and value.shape[1] != 1:
        raise RError("a frame is sorted by its rows: d.r[order(d.x), :]")
    if isinstance(value, Frame):
        value = value.vector(0)
    is_bare = type(value) is Vector and value.names is None and value.kind != "character"
    if is_bare and na_last is NA:
        cells = np.sort(non_missing(value.values))
        return Vector(cells[::-1] if decreasing else cells, value.kind)
    return take_elements(value, ordering(value).values - 1)


def order(
    *keys: VectorLike,
    na_last: bool | float | str = True,
    decreasing: VectorLike = False,
    method: str = "auto",
) -> Positions:
    """The positions that sort the first key, with later keys breaking ties.

    With `method="radix"` text goes by character code, so that "B" comes before "a".

    >>> order(c(2, 1, 2), c("b", "z", "a"))
    [1] 2 3 1
    """
    by_code = match_arg(method, ["auto", "shell", "radix"], "method") == "radix"
    if any(isinstance(key, bool) for key in keys[1:]):
        raise RError("give 'decreasing' and 'na_last' by name")
    arrays = [sort_key(key, by_code) for key in keys]
    if len(sizes := {len(array) for array in arrays}) != 1:
        raise RError(f"the keys must have one length, not {sorted(sizes)}")
    given = [decreasing] if type(decreasing) is bool else as_vector(decreasing, "decreasing").values
    directions = list(islice(cycle(given), len(arrays))) or [False] * len(arrays)
    positions = None
    for array, reverse in zip(arrays[::-1], directions[::-1]):
        array = array if positions is None else array[positions]
        step = _order_one(-array if reverse else array, na_last)
        positions = step if positions is None else positions[step]
    assert positions is not None
    return Positions(positions + 1)


def rank(x: VectorLike, na_last: bool | float | str = True, ties_method: str = "average") -> Vector:
    """The rank of each cell. `na_last` may also be NA, to drop NA, or "keep".

    >>> rank(c(10, 30, 10))
    [1] 1.5 3.0 1.5
    """
    methods = ["average", "first", "last", "random", "max", "min"]
    ties_method = match_arg(ties_method, methods, "ties_method")
    key, names = sort_key(x), as_indexable(x).names
    kind: Any = "double" if ties_method == "average" else "integer"
    if not np.count_nonzero(missing := is_missing(key)):
        return Vector(_ranks(key, ties_method), kind, names)
    ranks = np.full(len(key), np.nan)
    ranks[~missing] = _ranks(key[~missing], ties_method)
    if na_last is NA:
        return Vector(ranks, kind, names).at(np.flatnonzero(~missing))
    if na_last != "keep":
        ranks += 0 if na_last else missing.sum()
        ranks[missing] = np.arange(1, missing.sum() + 1) + ((~missing).sum() if na_last else 0)
    return Vector(ranks, kind, names)


def rev(x: object) -> Any:
    """The elements, or a frame's columns, from last to first.

    >>> rev(c(1, 2, 3))
    [1] 3 2 1
    """
    return None if x is None else take_elements(as_r(x), np.arange(length(x))[::-1])


def is_unsorted(x: VectorLike, na_rm: bool = False, strictly: bool = False) -> bool:
    """Whether some cell is less than the one before it.

    >>> is_unsorted(c(1, 3, 2))
    True
    """
    key = sort_key(x)
    if not na_rm and len(key) > 1 and is_missing(key).any():
        return NA
    key = non_missing(key)
    return bool((key[1:] <= key[:-1] if strictly else key[1:] < key[:-1]).any())


def sort_key(x: object, by_code: bool = False) -> np.ndarray:
    """Numbers that sort as the cells of `x` do, with NaN for NA."""
    value = as_r_view(x)
    if isinstance(value, Frame) and value.shape[1] == 1:
        value = value.vector(0)
    cells = as_indexable(value)
    if isinstance(cells, RList):
        raise wrong_type(value, "x", "a vector")
    if isinstance(cells, Factor):
        return cells.numbers().values
    if cells.kind == "character" and by_code:
        codes = pd.factorize(cells.values, sort=True)[0]
        return np.where(codes < 0, np.nan, codes)
    if cells.kind == "character":
        return collation_ranks(cells.values)
    return as_kind(cells, "integer" if cells.kind in ("logical", "integer") else "double")


def _order_one(key: np.ndarray, na_last: object) -> np.ndarray:
    missing = is_missing(key)
    if not missing.any():
        return stable_order(key)
    known, unknown = np.flatnonzero(~missing), np.flatnonzero(missing)
    known = known[stable_order(key[known])]
    if na_last is NA:
        return known
    return np.concatenate([known, unknown] if na_last else [unknown, known])


def _ranks(key: np.ndarray, ties_method: str) -> np.ndarray:
    if ties_method in ("average", "min", "max"):
        lowest, highest = tied_ranks(key)
        return {"min": lowest, "max": highest, "average": (lowest + highest) / 2}[ties_method]
    if ties_method == "random":
        positions = np.lexsort([stream.uniforms(len(key)), key])
    elif ties_method == "last":
        positions = len(key) - 1 - stable_order(key[::-1])
    else:
        positions = stable_order(key)
    ranks = np.empty(len(key))
    ranks[positions] = np.arange(1, len(key) + 1)
    return ranks
