"""Applying a function of numbers to each cell of any value."""

from typing import Any

from rstyle.base.arguments import in_class_of, like_inputs, require_numeric_columns, wrong_type
from rstyle.objects import Factor, Frame, Matrix, Vector, as_r, as_vector
from rstyle.objects.operators import elementwise
from rstyle.objects.plain_numbers import on_plain_numbers
from rstyle.objects.plain_scalars import on_scalars
from rstyle.objects.protocol import Ufunc, operate


def cell_by_cell(function: Ufunc, *operands: Any) -> Any:
    """`function` of vectors, matrices or frames, keeping names; Python scalars give a scalar."""
    if (number := on_scalars(function, operands)) is not None:
        return number
    if (result := on_plain_numbers(function, operands)) is not None:
        return result
    values = [_numeric(operand) for operand in operands]
    frame = next((value for value in values if isinstance(value, Frame)), None)
    if frame is not None:
        return operate(frame, function, *values)
    return in_class_of(operands[0], like_inputs(elementwise(function, *values), *operands))


def _numeric(x: object) -> Any:
    value = as_r(x)
    if isinstance(value, Frame):
        require_numeric_columns(value)
    elif value is None:
        return as_vector(value)
    elif not isinstance(value, Vector | Matrix | Factor):
        raise wrong_type(value, "x", "numeric")
    return value
