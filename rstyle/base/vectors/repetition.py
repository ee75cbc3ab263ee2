"""Repeated values, and blank vectors to fill."""

from typing import Any

import numpy as np

from rstyle.base.arguments import allowed_length, as_indexable, count, counts, is_scalar
from rstyle.errors import RError, match_arg
from rstyle.objects import Factor, RList, Vector
from rstyle.typing import LikeInput, NumberLike, VectorLike


def rep(
    x: object, times: VectorLike = 1, length_out: NumberLike | None = None, each: NumberLike = 1
) -> Vector | LikeInput:
    """Repeat each element `each` times, then the whole `times` times or up to `length_out`.

    >>> rep(c(1, 2), 2), rep(c("a", "b"), times=c(1, 2))
    ([1] 1 2 1 2, [1] "a" "b" "b")
    """
    if x is None:
        return None
    whole, each = as_indexable(x), count(each, "each")
    positions = np.arange(allowed_length(len(whole) * each))
    if each > 1:
        positions //= each
    if length_out is not None:
        return whole.at(recycled(positions, count(length_out, "length_out")))
    repeats = np.array([count(times, "times")]) if is_scalar(times) else counts(times, "times")
    if len(repeats) == 1:
        return whole.at(recycled(positions, allowed_length(len(positions) * int(repeats[0]))))
    if len(repeats) != len(positions):
        raise RError(f"'times' must have 1 value or {len(positions)}, not {len(repeats)}")
    allowed_length(repeats.sum())
    return whole.at(np.repeat(positions, repeats))


def rep_len(x: object, length_out: NumberLike) -> Vector | LikeInput:
    """Repeat or cut `x` to a length. Only a factor keeps its names.

    >>> rep_len(c(1, 2), 3)
    [1] 1 2 1
    """
    whole = as_indexable(x)
    return rep(
        whole if isinstance(whole, Factor) else whole.with_names(None), length_out=length_out
    )


def recycled(positions: np.ndarray, size: int) -> np.ndarray:
    """`positions` repeated or cut to `size`; with none to repeat, -1, which selects NA."""
    if len(positions) <= 1:
        return np.full(size, positions[0] if len(positions) else -1)
    return np.tile(positions, -(-size // len(positions)))[:size]


def resized(x: Vector | Factor | RList, size: int) -> Any:
    """A vector, factor or list recycled or cut to `size`."""
    return x if len(x) == size else x.at(recycled(np.arange(len(x)), size))


def vector(mode: str = "logical", length: NumberLike = 0) -> Vector | LikeInput:
    """A vector of zeros, False or empty strings, or a list of None.

    >>> vector("character", 2)
    [1] "" ""
    """
    blanks = {"logical": False, "integer": 0, "numeric": 0.0, "double": 0.0, "character": ""}
    mode, size = match_arg(mode, [*blanks, "list"], "mode"), count(length, "length")
    if mode == "list":
        return RList([None] * size)
    return Vector(np.full(size, blanks[mode], dtype=object if mode == "character" else None))


def numeric(length: NumberLike = 0) -> Vector:
    """A vector of zeros; `double` is the same.

    >>> numeric(2)
    [1] 0 0
    """
    return vector("numeric", length)


double = numeric


def integer(length: NumberLike = 0) -> Vector:
    """A vector of integer zeros.

    >>> integer()
    integer(0)
    """
    return vector("integer", length)


def logical(length: NumberLike = 0) -> Vector:
    """A vector of False.

    >>> logical(2)
    [1] FALSE FALSE
    """
    return vector("logical", length)


def character(length: NumberLike = 0) -> Vector:
    """A vector of empty strings.

    >>> character(2)
    [1] "" ""
    """
    return vector("character", length)
