"""Positions counted from 1, which Python's brackets would misread and therefore refuse."""

import sys
from typing import Any, NoReturn

import numpy as np

from rstyle.objects.vector import Vector

# Raised as a TypeError, because pandas would swallow a ValueError and index all the same.
_REFUSAL = (
    "these are R's positions, counted from 1, and Python's brackets count from 0: "
    "write r(x)[positions] or x.r[positions]; as_integer(positions) gives plain numbers"
)


class Positions(Vector):
    """The result of `which`, `order` or `match`: integers to everything but Python's brackets.

    Subtracting from them gives plain numbers, so `positions - 1` is the way to ask for indices.

    >>> ks = [1, 5, 9]
    >>> r(ks)[which_min([0.3, 0.1, 0.2])]
    5
    """

    def __init__(self, values: np.ndarray, names: Any = None) -> None:
        super().__init__(values, "integer", names)

    def with_names(self, names: Any) -> "Positions":
        """The same positions under other names, or under none."""
        return type(self)(self.values, names)

    def at(self, positions: np.ndarray) -> "Positions":
        """Some of the positions, which are positions still."""
        chosen = super().at(positions)
        return Positions(chosen.values, chosen.names)

    def _from_backing_data(self, arr: np.ndarray) -> "Positions":
        return Positions(arr)

    def __index__(self) -> NoReturn:
        raise TypeError(_REFUSAL)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> np.ndarray:
        # numpy and pandas convert an index through here; floats can never serve as one.
        if dtype is None or np.dtype(dtype).kind != "f":
            raise TypeError(_REFUSAL)
        return self.values.astype(dtype)

    def to_numpy(self, *args: Any, **kwargs: Any) -> np.ndarray:
        """The positions as plain numbers, still counted from 1."""
        # pandas' own brackets, as in `d.columns[positions]`, unwrap their key through here.
        asker = sys._getframe(1).f_back
        if asker and asker.f_code.co_qualname == "NDArrayBackedExtensionArray.__getitem__":
            raise TypeError(_REFUSAL)
        return Vector(self.values, "integer").to_numpy(*args, **kwargs)

    def __array_function__(self, function: Any, types: Any, args: Any, kwargs: Any) -> Any:
        if function in (np.take, np.put, np.delete, np.insert, np.take_along_axis):
            raise TypeError(_REFUSAL)
        plain = [x.values if isinstance(x, Positions) else x for x in args]
        return function._implementation(*plain, **kwargs)


class Position(Positions):
    """The result of `which_min` or `which_max`, which picks out a scalar as a number would."""
