"""Regular sequences."""

import math

import numpy as np

from rstyle.base.arguments import allowed_length, count, counts, doubles, number
from rstyle.base.dates.as_date import is_date
from rstyle.base.dates.calendar_steps import date_sequence
from rstyle.base.factors.factor import interaction
from rstyle.base.vectors.shape import length
from rstyle.errors import RError
from rstyle.objects import Factor, Vector
from rstyle.typing import NumberLike, VectorLike

# Keeps the last term when rounding leaves the number of steps a hair short of whole.
_FUZZ = 1e-10


def seq(
    from_: VectorLike | None = None,
    to: VectorLike | None = None,
    by: VectorLike | None = None,
    length_out: NumberLike | None = None,
    along_with: object = None,
) -> Vector:
    """A sequence that includes both ends. `seq(a, b)` is R's `a:b`, which crosses two factors.

    >>> seq(1, 4), seq(0, 1, by=0.5), seq(0, 1, length_out=5)
    ([1] 1 2 3 4, [1] 0.0 0.5 1.0, [1] 0.00 0.25 0.50 0.75 1.00)
    """
    if along_with is not None:
        length_out = length(along_with)
    size = None
    if length_out is not None:
        size = count(math.ceil(number(length_out, "length_out")), "length_out")
    if from_ is not None and to is not None and by is not None and size is not None:
        raise RError("too many arguments: give three of from_, to, by and length_out")
    if isinstance(from_, Factor) and isinstance(to, Factor):
        return interaction(from_, to, sep=":", lex_order=True)
    if is_date(from_):
        return date_sequence(from_, to, by, size)
    if to is None and by is None and size is None:
        return seq(1, from_) if length(from_) == 1 else seq_along(from_)
    first = None if from_ is None else number(from_, "from_")
    last = None if to is None else number(to, "to")
    step = None if by is None else number(by, "by")
    if size is not None:
        return _of_length(first, last, step, size)
    first, last = 1.0 if first is None else first, 1.0 if last is None else last
    return _colon(first, last) if step is None else Vector(_stepped(first, last, step))


def seq_len(length_out: NumberLike) -> Vector:
    """The integers from 1 to `length_out`, and none if that is 0.

    >>> seq_len(3), seq_len(0)
    ([1] 1 2 3, integer(0))
    """
    return Vector(np.arange(1, count(length_out, "length_out") + 1))


def seq_along(along_with: object) -> Vector:
    """The position of each element.

    >>> seq_along(c("a", "b"))
    [1] 1 2
    """
    return seq_len(length(along_with))


def sequence(nvec: VectorLike, from_: VectorLike = 1, by: VectorLike = 1) -> Vector:
    """`seq_len` of each count, end to end.

    >>> sequence(c(2, 3))
    [1] 1 2 1 2 3
    """
    sizes = counts(nvec, "nvec")
    steps = np.arange(allowed_length(sizes.sum())) - np.repeat(np.cumsum(sizes) - sizes, sizes)
    first, stride = (
        np.repeat(np.resize(doubles(each, name), len(sizes)), sizes)
        for name, each in (("from_", from_), ("by", by))
    )
    return Vector(np.trunc(first) + np.trunc(stride) * steps, "integer")


def _stepped(first: float, last: float, step: float) -> np.ndarray:
    """From `first` by `step`, never past `last`."""
    if first == last:
        return np.array([first])
    if step == 0 or (last - first) / step < 0:
        raise RError(f"wrong sign in 'by': steps of {step:g} never lead from {first:g} to {last:g}")
    terms = first + np.arange(allowed_length((last - first) / step + _FUZZ) + 1) * step
    terms[-1] = min(terms[-1], last) if step > 0 else max(terms[-1], last)
    return terms


def _colon(first: float, last: float) -> Vector:
    size = allowed_length(abs(last - first) + 1 + _FUZZ)
    step = 1 if last >= first else -1
    if first.is_integer() and abs(first) < 2**53:
        return Vector(np.arange(int(first), int(first) + size * step, step))
    return Vector(first + np.arange(size) * step)


def _of_length(first: float | None, last: float | None, step: float | None, size: int) -> Vector:
    if size == 0 or (first, last, step) == (None, None, None):
        return seq_len(size)
    if first is not None and last is not None:
        return Vector(np.linspace(first, last, size))
    steps = np.arange(size) * (1.0 if step is None else step)
    return Vector((1.0 if first is None else first) + steps if last is None else last - steps[::-1])
