"""A short way through functions of Python's own numbers. It must agree with `operators`."""

import math
import operator
from collections.abc import Callable, Sequence
from typing import TypeGuard

import numpy as np

from rstyle.objects.protocol import Ufunc
from rstyle.objects.storage import LARGEST_EXACT

_ON_SCALARS: dict[Ufunc, Callable[..., float]] = {
    np.add: operator.add, np.subtract: operator.sub, np.multiply: operator.mul,
    np.true_divide: operator.truediv, np.power: math.pow, np.absolute: math.fabs,
    np.sqrt: math.sqrt, np.exp: math.exp, np.log: math.log, np.log10: math.log10,
    np.log2: math.log2, np.sin: math.sin, np.cos: math.cos,
    np.floor: math.floor, np.ceil: math.ceil,
}  # fmt: skip


def are_ordinary(values: Sequence[object]) -> TypeGuard[Sequence[float]]:
    """Whether these are Python's numbers, and none is NA, infinite or a long identifier."""
    for x in values:
        if not ((type(x) is float or type(x) is int) and -LARGEST_EXACT < x < LARGEST_EXACT):
            return False
    return True


def on_scalars(function: Ufunc, operands: Sequence[object]) -> float | None:
    """The result of a ufunc on Python's numbers, or None if it takes R's full rules."""
    if function not in _ON_SCALARS or not are_ordinary(operands):
        return None
    try:
        return float(_ON_SCALARS[function](*operands))
    except (ValueError, ArithmeticError):
        return None
