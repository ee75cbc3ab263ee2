"""A short way through the commonest operations: on numbers of one shape, where no NA arises.

It must agree with `operators`, which takes whatever this leaves.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np

from rstyle.format.kinds import Duration
from rstyle.objects.matrix import Matrix
from rstyle.objects.protocol import Ufunc
from rstyle.objects.storage import NUMERIC_KINDS, is_long
from rstyle.objects.vector import Vector

COMPARISONS = {np.equal, np.not_equal, np.less, np.less_equal, np.greater, np.greater_equal}
_LOGIC = {np.bitwise_and, np.bitwise_or, np.invert}


def power(base: Any, exponent: Any) -> np.ndarray:
    """A square is a product, as in R."""
    return (
        np.square(base)
        if not getattr(exponent, "ndim", 0) and exponent == 2
        else np.power(base, exponent)
    )


# Each of these tells the processor when it makes a new NaN, which spares a search for one.
_ARITHMETIC: dict[Any, Any] = {
    function: function
    for function in (
        np.add, np.subtract, np.multiply, np.true_divide,
        np.negative, np.absolute, np.sqrt, np.exp, np.log,
    )
} | {np.power: power}  # fmt: skip


def on_plain_numbers(function: Ufunc, operands: Sequence[Any]) -> Vector | Matrix | None:
    """The result of a ufunc, or None if it takes R's full rules."""
    model: Any = None
    arrays: list[Any] = []
    has_double = False
    for operand in operands:
        cls = type(operand)
        if cls is float or cls is int:
            arrays.append(float(operand))
            has_double = True
            continue
        if cls is not Vector and cls is not Matrix:
            return None
        kind = operand.kind
        if kind not in NUMERIC_KINDS or isinstance(kind, Duration) or is_long(operand.values, kind):
            return None
        if model is None:
            model = operand
        elif not _takes_shape_and_names(model, operand):
            return None
        arrays.append(operand.values)
        has_double |= operand.kind == "double"
    if model is None:
        return None
    if function in COMPARISONS:
        return _compared(function, arrays, model)
    if function in _LOGIC and all(_is_mask(values) for values in arrays):
        return _logical(function(*arrays), model)
    if not (has_double and function in _ARITHMETIC):
        return None
    try:
        return model.with_values(_without_new_nan(_ARITHMETIC[function], arrays), "double")
    except FloatingPointError:
        return None


def _takes_shape_and_names(left: Any, right: Any) -> bool:
    """Whether the result looks like `left`."""
    if type(left) is not type(right) or left.values.shape != right.values.shape:
        return False
    if type(left) is Vector:
        return left.names is not None or right.names is None
    return all(names is None for names in right.dimnames)


@np.errstate(all="ignore", invalid="raise")
def _without_new_nan(function: Ufunc, arrays: list[Any]) -> np.ndarray:
    return function(*arrays)


def _compared(function: Ufunc, arrays: list[Any], model: Any) -> Vector | Matrix | None:
    for values in arrays:
        if values != values if type(values) is float else np.count_nonzero(np.isnan(values)):
            return None
    return _logical(function(*arrays), model)


def _logical(values: np.ndarray, model: Any) -> Vector | Matrix:
    if type(model) is Vector:
        return Vector(values, "logical", model.names)
    return Matrix(values, "logical", model.dimnames, model.titles)


def _is_mask(values: Any) -> bool:
    return type(values) is np.ndarray and values.dtype.kind == "b"
