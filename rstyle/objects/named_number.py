"""One number with a name, such as `coef(fit).r["wt"]`."""

from collections.abc import Callable
from typing import Any, Self

import numpy as np

from rstyle.format.kinds import is_temporal
from rstyle.objects.protocol import Subsettable, operate
from rstyle.objects.vector import Vector


def _keeping_name(function: np.ufunc, reflected: bool = False) -> Callable[..., Any]:
    def method(self: "NamedNumber", *others: object) -> Any:
        if not all(isinstance(other, int | float) for other in others):
            return NotImplemented
        others = tuple(x._vector if type(x) is NamedNumber else x for x in others)
        operands = (*others, self._vector) if reflected else (self._vector, *others)
        return one_value(operate(self._vector, function, *operands))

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

    _vector: Vector

    def __new__(cls, vector: Vector) -> Self:
        number = super().__new__(cls, vector.item())
        number._vector = vector
        return number

    def __getnewargs__(self) -> tuple[Any]:
        return (self._vector,)

    def as_vector(self) -> Vector:
        """The vector of length one that this is in R."""
        return self._vector.copy()

    def item(self) -> float:
        """The plain number, which is an int if it is a count."""
        return self._vector.item()

    def __getitem__(self, key: int | str) -> float:
        return self._vector[key]

    def __str__(self) -> str:
        return str(self.item())

    def __format__(self, spec: str) -> str:
        return format(self.item(), spec)

    def __index__(self) -> int:
        return self._vector.__index__()

    def __round__(self, digits: int = 0) -> Any:  # type: ignore[override]
        return one_value(round(self._vector, digits))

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
    return NamedNumber(x) if type(cell) in (int, float) and float(cell) == cell else x
