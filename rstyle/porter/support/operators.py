"""R's operators, for values that may be Python's own numbers."""

import math
import operator
from collections.abc import Callable
from typing import Any

import numpy as np

from rstyle.base import as_logical, c
from rstyle.errors import RError
from rstyle.objects import as_r
from rstyle.objects.plain_scalars import are_ordinary, on_scalars

_NUMBERS = (int, float)


def _as_in_r(operation: Callable[..., Any], *operands: object) -> object:
    """Apply an operator by R's rules. Python's scalars give a Python scalar back."""
    result = operation(*(c() if operand is None else as_r(operand) for operand in operands))
    return result.item() if all(isinstance(operand, _NUMBERS) for operand in operands) else result


def _divides_as_in_r(a: Any, b: Any) -> bool:
    """Numbers of a class of their own, such as a log-likelihood, keep it in Python's division."""
    are_finite = are_ordinary((a, b)) or all(
        isinstance(x, _NUMBERS) and math.isfinite(x) for x in (a, b)
    )
    return are_finite and b != 0


def divide(a: Any, b: Any) -> object:
    """R's `a / b`, which is infinite or NaN where `b` is zero.

    >>> divide(1, 4), divide(-1, 0)
    (0.25, -inf)
    """
    return a / b if _divides_as_in_r(a, b) else _as_in_r(operator.truediv, a, b)


def modulo(a: Any, b: Any) -> object:
    """R's `a %% b`, which is NaN where `b` is zero."""
    return a % b if _divides_as_in_r(a, b) else _as_in_r(operator.mod, a, b)


def quotient(a: Any, b: Any) -> object:
    """R's `a %/% b`, which is infinite or NaN where `b` is zero."""
    return float(a // b) if _divides_as_in_r(a, b) else _as_in_r(operator.floordiv, a, b)


def raise_to(a: object, b: object) -> object:
    """R's `a^b`, which is never complex and never overflows.

    >>> c(raise_to(2, 1024), raise_to(-8, 1 / 3))
    [1] Inf NaN
    """
    power = on_scalars(np.power, (a, b))
    return _as_in_r(operator.pow, a, b) if power is None else power


def comparable(x: object) -> object:
    """`x`, made to compare as in R if it is a string: in R's order, and equal to its number.

    >>> c(comparable("a") < "B", comparable("1") == 1)
    [1] TRUE TRUE
    """
    return c(x) if isinstance(x, str) else x


def not_(x: object) -> object:
    """R's `!x`, for a vector or a scalar. To Python, `~True` is -2.

    >>> not_(True), not_(c(0, 2))
    (False, [1]  TRUE FALSE)
    """
    return not x if type(x) is bool else _as_in_r(operator.invert, x)


def or_(a: object, b: Callable[[], object]) -> object:
    """R's `a || b`, in which `b` may settle what an NA leaves open.

    >>> or_(NA, lambda: True), or_(NA, lambda: False)
    (True, NA)
    """
    return True if (first := _truth(a)) is True else first | _truth(b())


def and_(a: object, b: Callable[[], object]) -> object:
    """R's `a && b`.

    >>> and_(NA, lambda: False), and_(True, lambda: NA)
    (False, NA)
    """
    return False if (first := _truth(a)) is False else first & _truth(b())


def _truth(x: object) -> Any:
    if type(x) is bool:
        return x
    truths = as_logical(c(x))
    if len(truths) != 1:
        raise RError(f"each side of && and || must be one value, not {len(truths)}")
    return truths.item()
