"""The scalar Inf."""

import math
from collections.abc import Callable

from rstyle.format.nan import NaN

_Operator = Callable[[float, float], float]


def _marking(operator: _Operator) -> _Operator:
    def operate(self: float, other: float) -> float:
        result = operator(self, other)
        if result is NotImplemented or math.isfinite(result):
            return result
        if math.isinf(result):
            return Infinite(result)
        return other if math.isnan(other) else NaN

    return operate


class Infinite(float):
    """An infinity whose undefined results are R's NaN. Python's own would be taken for NA.

    >>> c(0 * log(0), Inf - Inf, Inf + NA, 1 - Inf)
    [1]  NaN  NaN   NA -Inf
    """

    __slots__ = ()

    __add__ = __radd__ = _marking(float.__add__)
    __mul__ = __rmul__ = _marking(float.__mul__)
    __sub__, __rsub__ = _marking(float.__sub__), _marking(float.__rsub__)
    __truediv__, __rtruediv__ = _marking(float.__truediv__), _marking(float.__rtruediv__)
    __mod__ = _marking(float.__mod__)

    def __neg__(self) -> float:
        return Infinite(-float(self))

    def __abs__(self) -> float:
        return Infinite("inf")
