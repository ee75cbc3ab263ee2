"""What a port calls where Python's own operator would not mean what R's does."""

import copy
import operator
from collections.abc import Callable, Iterable
from typing import Any

from rstyle.base import as_list, c, print_
from rstyle.datasets.catalogue import entries
from rstyle.datasets.loading import data
from rstyle.formulas.scope import ATTACHED, Columns, library
from rstyle.objects import Frame, RList, as_r, r
from rstyle.objects.labels import NoSuchName
from rstyle.objects.protocol import Operand
from rstyle.results import Result
from rstyle.syntax.names import python_name

_NUMBERS = (int, float)


def _as_in_r(operation: Callable[..., Any], *operands: Any) -> Any:
    """Apply an operator by R's rules. Python's scalars give a Python scalar back."""
    result = operation(*(c() if operand is None else as_r(operand) for operand in operands))
    return result.item() if all(isinstance(operand, _NUMBERS) for operand in operands) else result


def divide(a: Any, b: Any) -> Any:
    """R's `a / b`, which is infinite or NaN where `b` is zero.

    >>> divide(1, 4), divide(-1, 0)
    (0.25, -inf)
    """
    return (
        a / b
        if type(a) in _NUMBERS and type(b) in _NUMBERS and b
        else _as_in_r(operator.truediv, a, b)
    )


def modulo(a: Any, b: Any) -> Any:
    """R's `a %% b`, which is NaN where `b` is zero."""
    return (
        a % b if type(a) in _NUMBERS and type(b) in _NUMBERS and b else _as_in_r(operator.mod, a, b)
    )


def quotient(a: Any, b: Any) -> Any:
    """R's `a %/% b`, which is infinite or NaN where `b` is zero."""
    return _as_in_r(operator.floordiv, a, b)


def raise_to(a: Any, b: Any) -> Any:
    """R's `a^b`, which is never complex and never overflows.

    >>> raise_to(2, 1024), raise_to(-8, 1 / 3)
    (inf, NaN)
    """
    return _as_in_r(operator.pow, a, b)


def not_(x: Any) -> Any:
    """R's `!x`, for a vector or a scalar. To Python, `~True` is -2.

    >>> not_(True), not_(c(0, 2))
    (False, [1]  TRUE FALSE)
    """
    return _as_in_r(operator.invert, x)


def copy_of(x: Any) -> Any:
    """`x` as an R value of its own, which can change without changing anything else."""
    value = c() if x is None else as_r(x)
    return value.copy() if isinstance(value, Operand | RList) else copy.copy(value)


def elements(x: Any) -> Iterable[Any]:
    """What R's `for` runs over: a frame's columns, a list's elements, or a scalar once."""
    value = as_r(x)
    return () if x is None else as_list(value) if isinstance(value, Frame | Result) else value


def component(x: Any, key: Any) -> Any:
    """R's `x[[key]]`, which is NULL where a list or a frame has no such name."""
    try:
        return r(x).item[key]
    except NoSuchName:
        return None


def attached(name: str) -> Any:
    """What R finds for a name that is no variable: an attached frame's column, or its own value."""
    for _, frame in ATTACHED:
        if name in (columns := Columns(frame)):
            return copy_of(columns[name])
    if name in entries():
        return data(name)
    if python_name(name) in library():
        return library()[python_name(name)]
    raise NameError(f"object {name!r} not found")


def printed(x: Any, *args: Any, **kwargs: Any) -> Any:
    """R's `print`, which also gives `x` back."""
    print_(x, *args, **kwargs)
    return x


def autoprint(x: Any) -> None:
    """Print what a function returned, unless it returned nothing."""
    if x is not None:
        print_(x)
