"""A short way through the commonest operations: on numbers that line up, where no NA arises.

It must agree with `operators`, which takes whatever this leaves.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np

from rstyle.objects.matrix import Matrix
from rstyle.objects.named_number import NamedNumber
from rstyle.objects.positions import Positions
from rstyle.objects.protocol import Ufunc
from rstyle.objects.storage import NUMERIC_KINDS, is_long
from rstyle.objects.vector import Vector

COMPARISONS = {np.equal, np.not_equal, np.less, np.less_equal, np.greater, np.greater_equal}
KEEPING_POSITIONS = {np.add, np.negative}
_DOUBLES = {float, int, np.float64}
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
    """The result of a ufunc on vectors and matrices, or None if it takes R's full rules."""
    model: Any = None
    arrays: list[Any] = []
    has_double = False
    for operand in operands:
        cls = type(operand)
        if cls in _DOUBLES or (cls is NamedNumber and _acts_as_double(operand, operands)):
            arrays.append(float(operand))
            has_double = True
            continue
        is_plain = cls is Vector or cls is Matrix
        if not (is_plain or (cls is Positions and function not in KEEPING_POSITIONS)):
            return None
        kind, values = operand.kind, operand.values
        if kind == "double" and type(kind) is str:  # Not a difference of times.
            has_double = True
        elif kind == "double" or kind not in NUMERIC_KINDS or is_long(values, kind):
            return None
        arrays.append(values)
        if model is None:
            model = operand
        elif (model := _model(model, operand)) is None:
            return None
        elif arrays[0].ndim != values.ndim:
            arrays = [x if x.ndim > 1 or len(x) == 1 else x[:, None] for x in arrays]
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


def _acts_as_double(number: NamedNumber, operands: Sequence[Any]) -> bool:
    """Whether it is a double, and meets a matrix or a longer vector, so that its name is lost."""
    other = operands[operands[0] is number] if len(operands) == 2 else None
    loses_name = type(other) is Matrix or (isinstance(other, Vector) and len(other) != 1)
    return loses_name and type(number.item()) is float


def _model(left: Vector | Matrix, right: Vector | Matrix) -> Vector | Matrix | None:
    """The operand that the result looks like, unless one of them must be recycled."""
    return left if _adds_nothing(right, left) else right if _adds_nothing(left, right) else None


def _adds_nothing(x: Vector | Matrix, model: Vector | Matrix) -> bool:
    """Whether the shape and the names of `model` are all that the result needs."""
    own, shape = x.values.shape, model.values.shape
    if isinstance(x, Matrix):
        is_alike = isinstance(model, Matrix) and own == shape
        return is_alike and (model.has_names() or not x.has_names())
    if isinstance(model, Matrix):
        return own == (1,) or shape == (*own, 1)
    return (x.names is None or model.names is not None) if own == shape else own == (1,)


@np.errstate(all="ignore", invalid="raise")
def _without_new_nan(function: Ufunc, arrays: list[Any]) -> np.ndarray:
    return function(*arrays)


def _compared(function: Ufunc, arrays: list[Any], model: Any) -> Vector | Matrix | None:
    for values in arrays:
        if values != values if type(values) is float else np.count_nonzero(np.isnan(values)):
            return None
    return _logical(function(*arrays), model)


def _logical(values: np.ndarray, model: Any) -> Vector | Matrix:
    if isinstance(model, Matrix):
        return Matrix(values, "logical", model.dimnames, model.titles)
    return Vector(values, "logical", model.names)


def _is_mask(values: Any) -> bool:
    return type(values) is np.ndarray and values.dtype.kind == "b"
