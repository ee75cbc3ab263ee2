"""Positions counted from 1, which serve as values but never as Python's indices.

They turn into floats and refuse to turn into integers, and no indexer takes floats.
"""

import functools
import numbers
import operator
from collections.abc import Callable, Iterator
from typing import Any, NoReturn, Self

import numpy as np
import numpy.typing as npt
from pandas.api.extensions import ExtensionDtype

from rstyle.objects.labels import Labels
from rstyle.objects.pandas_internals import RefusesToReindex, refusing_dtype
from rstyle.objects.vector import Vector, call_numpy

_INDEXING = {np.take, np.put, np.delete, np.insert, np.take_along_axis}


def _refuse() -> NoReturn:
    # A TypeError, because pandas would swallow a ValueError and index all the same.
    raise TypeError(
        "these are R's positions, counted from 1, and Python's indices count from 0: write "
        "x.r[positions] or r(x)[positions]; positions - 1 gives Python's indices, and "
        "positions.tolist() or int(position) plain numbers"
    )


@functools.cache
def _dtype(stored: np.dtype) -> ExtensionDtype:
    return refusing_dtype(stored, _refuse)


class Positions(RefusesToReindex, Vector):
    """What `which`, `order`, `match` and `sample(n)` give: integers that only R's brackets take.

    Subtracting from them gives plain numbers, so `positions - 1` is the way to ask for indices.

    >>> ks = [1, 5, 9]
    >>> r(ks)[which_min([0.3, 0.1, 0.2])]
    5
    """

    def __init__(self, values: np.ndarray, names: Labels = None) -> None:
        super().__init__(values, "integer", names)

    def refuse(self) -> NoReturn:
        """Raise the error that gives both spellings."""
        _refuse()

    __index__ = refuse

    def pandas_dtype(self, stored: np.dtype) -> ExtensionDtype:
        """A type that `.loc`, `.iloc` and `[]` refuse."""
        return _dtype(stored)

    def with_names(self, names: Labels) -> Self:
        """The same positions under other names, or under none."""
        return type(self)(self.values, names)

    def at(self, positions: np.ndarray) -> "Positions":
        """Some of the positions, which are positions still."""
        chosen = super().at(positions)
        return Positions(chosen.values, chosen.names)

    def rebuilt(self, values: np.ndarray) -> Vector:
        """Some of the positions, unless a method has made other numbers of them."""
        return Positions(values) if values.dtype == self.values.dtype else Vector(values)

    def to_numpy(self, dtype: npt.DTypeLike | None = None, *args: Any, **options: Any) -> Any:
        """The positions as floats, still counted from 1."""
        return super().to_numpy(np.float64 if dtype is None else dtype, *args, **options)

    def __getitem__(self, key: Any) -> Any:
        return _as_position(super().__getitem__(key))

    def __iter__(self) -> Iterator[Any]:
        return map(_as_position, super().__iter__())

    def __array__(self, dtype: npt.DTypeLike | None = None, copy: bool | None = None) -> np.ndarray:
        return _as_values(self.values, dtype)

    def __array_function__(self, function: Any, types: Any, args: Any, kwargs: Any) -> Any:
        if function in _INDEXING:
            _refuse()
        plain = [x.values.copy() if isinstance(x, Positions) else x for x in args]
        return call_numpy(function, plain, kwargs)


class Position(Positions):
    """The result of `which_min` or `which_max`, which picks out a scalar as a number would."""

    def __hash__(self) -> int:
        return hash(self.item())


def _as_values(positions: npt.ArrayLike, dtype: npt.DTypeLike | None) -> np.ndarray:
    if dtype is not None and np.dtype(dtype).kind in "biu":
        _refuse()
    return np.array(positions, dtype=np.float64 if dtype is None else dtype)


def _as_position(cell: object) -> object:
    return ScalarPosition(cell) if type(cell) is int else cell


def _as_int(operation: Callable[..., Any]) -> Callable[..., Any]:
    return lambda self, *other: operation(int(self), *map(_plain, other))


def _both_ways(operation: Callable[..., Any]) -> tuple[Callable[..., Any], Callable[..., Any]]:
    return _as_int(operation), _as_int(lambda this, other: operation(other, this))


def _plain(x: object) -> object:
    return int(x) if type(x) is ScalarPosition else x


@numbers.Integral.register
class ScalarPosition:
    """What a loop over positions yields. It acts as an int, but for indexing.

    A subclass of `int` would not do, since lists take one without asking.
    """

    __slots__ = ("_number",)

    def __init__(self, number: int) -> None:
        self._number = number

    def __int__(self) -> int:
        return self._number

    def __neg__(self) -> "ScalarPosition":
        return ScalarPosition(-self._number)

    def __index__(self) -> NoReturn:
        _refuse()

    def __array__(self, dtype: npt.DTypeLike | None = None, copy: bool | None = None) -> np.ndarray:
        # `drop` makes an array of a list of its labels, and would match even floats with them.
        return _as_values(self._number, np.intp if dtype is None else dtype)

    def __array_ufunc__(self, ufunc: np.ufunc, method: str, *inputs: Any, **options: Any) -> Any:
        return getattr(ufunc, method)(*map(_plain, inputs), **options)

    __add__, __radd__ = _both_ways(operator.add)
    __sub__, __rsub__ = _both_ways(operator.sub)
    __mul__, __rmul__ = _both_ways(operator.mul)
    __truediv__, __rtruediv__ = _both_ways(operator.truediv)
    __floordiv__, __rfloordiv__ = _both_ways(operator.floordiv)
    __mod__, __rmod__ = _both_ways(operator.mod)
    __pow__, __rpow__ = _both_ways(operator.pow)
    __eq__, __ne__ = _as_int(operator.eq), _as_int(operator.ne)
    __lt__, __le__ = _as_int(operator.lt), _as_int(operator.le)
    __gt__, __ge__ = _as_int(operator.gt), _as_int(operator.ge)
    __pos__, __abs__, __round__ = _as_int(operator.pos), _as_int(abs), _as_int(round)
    __float__, __bool__, __hash__ = _as_int(float), _as_int(bool), _as_int(hash)
    __repr__, __format__ = _as_int(repr), _as_int(format)
