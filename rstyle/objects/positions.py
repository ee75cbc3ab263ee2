"""Positions counted from 1, which serve as values but never as Python's indices.

They turn into floats and refuse to turn into integers, and no indexer takes floats.
"""

import functools
from collections.abc import Iterator
from typing import Any, NoReturn, Self

import numpy as np
import numpy.typing as npt
from pandas.api.extensions import ExtensionDtype

from rstyle.objects.labels import Labels
from rstyle.objects.pandas_internals import RefusesToReindex, refusing_dtype
from rstyle.objects.scalar_position import ScalarPosition, positions_as_array, refuse_as_index
from rstyle.objects.vector import Vector, call_numpy

_INDEXING = {np.take, np.put, np.delete, np.insert, np.take_along_axis}


@functools.cache
def _dtype(stored: np.dtype) -> ExtensionDtype:
    return refusing_dtype(stored, refuse_as_index)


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
        refuse_as_index()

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
        wrap = ScalarPosition if self.values.dtype.kind == "i" else _as_position
        return map(wrap, super().__iter__())

    def __array__(self, dtype: npt.DTypeLike | None = None, copy: bool | None = None) -> np.ndarray:
        return positions_as_array(self.values, dtype)

    def __array_function__(self, function: Any, types: Any, args: Any, kwargs: Any) -> Any:
        if function in _INDEXING:
            refuse_as_index()
        plain = [x.values.copy() if isinstance(x, Positions) else x for x in args]
        return call_numpy(function, plain, kwargs)


class Position(Positions):
    """The result of `which_min` or `which_max`, which picks out a scalar as a number would."""

    def __hash__(self) -> int:
        return hash(self.item())


def _as_position(cell: object) -> object:
    return ScalarPosition(cell) if type(cell) is int else cell
