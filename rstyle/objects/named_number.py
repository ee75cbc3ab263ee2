"""One number with a name, such as `coef(fit).r["wt"]`."""

from collections.abc import Callable
from typing import Any, Self

import numpy as np
import pandas as pd

from rstyle.format.kinds import Kind, is_temporal
from rstyle.objects.labels import take_labels
from rstyle.objects.plain_scalars import on_scalars
from rstyle.objects.protocol import Subsettable, operate
from rstyle.objects.storage import cell_of
from rstyle.objects.vector import Vector

_NUMBER = (int, float)


def _keeping_name(function: np.ufunc, reflected: bool = False) -> Callable[..., Any]:
    def method(self: "NamedNumber", *others: object) -> Any:
        if others and not isinstance(others[0], _NUMBER):
            return NotImplemented
        operands = (*others, self) if reflected else (self, *others)
        numbers = [float(x) if type(x) is NamedNumber else x for x in operands]
        if self._kind == "double" and (number := on_scalars(function, numbers)) is not None:
            return NamedNumber(number, "double", self._names, self._position)
        cells = (x.as_vector() if type(x) is NamedNumber else x for x in operands)
        return one_value(operate(self.as_vector(), function, *cells))

    return method


def _both_ways(function: np.ufunc) -> tuple[Callable[..., Any], Callable[..., Any]]:
    return _keeping_name(function), _keeping_name(function, reflected=True)


class NamedNumber(Subsettable, float):
    """A float to Python, down to `str`, JSON and CSV, and a named vector to R's functions.

    >>> slope = coef(lm("mpg ~ wt", data("mtcars"))).r["wt"]
    >>> slope * 2
           wt
    -10.68894
    >>> f"{slope:.2f}"
    '-5.34'
    """

    _kind: Kind
    _names: pd.Index
    _position: int

    def __new__(cls, number: float, kind: Kind, names: pd.Index, position: int = 0) -> Self:
        """Its name is that at a position from 0 in `names`, and is fetched only if it is wanted."""
        named = float.__new__(cls, number)
        named._kind, named._names, named._position = kind, names, position
        return named

    def __getnewargs__(self) -> tuple[float, Kind, pd.Index, int]:  # type: ignore[override]
        return float(self), self._kind, self._names, self._position

    def as_vector(self) -> Vector:
        """The vector of length one that this is in R."""
        return _named_vector(np.array([self.item()]), self._kind, self._names, self._position)

    def item(self) -> float:
        """The plain number, which is an int if it is a count."""
        return float(self) if self._kind == "double" else int(self)

    def __getitem__(self, key: int | str) -> float:
        return self.as_vector()[key]

    def __str__(self) -> str:
        return str(self.item())

    def __format__(self, spec: str) -> str:
        return format(self.item(), spec)

    def __index__(self) -> int:
        return self.as_vector().__index__()

    def __round__(self, digits: int = 0) -> Any:  # type: ignore[override]
        return one_value(round(self.as_vector(), digits))

    __add__, __radd__ = _both_ways(np.add)
    __sub__, __rsub__ = _both_ways(np.subtract)
    __mul__, __rmul__ = _both_ways(np.multiply)
    __truediv__, __rtruediv__ = _both_ways(np.true_divide)
    __floordiv__, __rfloordiv__ = _both_ways(np.floor_divide)
    __mod__, __rmod__ = _both_ways(np.remainder)
    __pow__, __rpow__ = _both_ways(np.power)
    __eq__, __ne__ = _keeping_name(np.equal), _keeping_name(np.not_equal)
    __lt__, __le__ = _keeping_name(np.less), _keeping_name(np.less_equal)
    __gt__, __ge__ = _keeping_name(np.greater), _keeping_name(np.greater_equal)
    __neg__, __abs__ = _keeping_name(np.negative), _keeping_name(np.absolute)
    __hash__ = float.__hash__


def one_value(x: Vector) -> Any:
    """A vector of length one as a Python value, if that keeps its name and its class."""
    cell = x.item()
    if is_temporal(x.kind):
        return x  # For which `+ 1` adds one of its own units.
    if x.names is None:
        return cell
    return NamedNumber(cell, x.kind, x.names) if _is_exact(cell) else x


def named_cell(values: np.ndarray, kind: Kind, names: pd.Index, position: int) -> Any:
    """`one_value` of the cell at a position from 0, under its name."""
    if not is_temporal(kind) and _is_exact(cell := cell_of(values, position, kind)):
        return NamedNumber(cell, kind, names, position)
    return _named_vector(values[[position]], kind, names, position)


def _is_exact(cell: object) -> bool:
    """Whether a float can stand for the cell."""
    return (type(cell) is float or type(cell) is int) and float(cell) == cell


def _named_vector(cell: np.ndarray, kind: Kind, names: pd.Index, position: int) -> Vector:
    name = names if len(names) == 1 else take_labels(names, np.array([position]))
    return Vector(cell, kind, name)
