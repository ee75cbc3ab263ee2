"""How a row of values pairs with a matrix or a frame.

R repeats a vector down the columns, and numpy and pandas repeat it across the rows.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from rstyle.errors import RError
from rstyle.objects.cells import Cells
from rstyle.objects.matrix import Matrix
from rstyle.objects.pairing import order_by_label
from rstyle.objects.protocol import Operand
from rstyle.objects.vector import Vector

_BOTH_SPELLINGS = (
    "sweep(x, 2, values, '-') pairs the values with the columns and sweep(x, 1, values, '-') "
    "with the rows, for any operator; rep(values, length_out=) repeats them as R would"
)


class Grid(NamedTuple):
    """The operand that gives the result its shape."""

    shape: tuple[int, ...]
    labels: Sequence[pd.Index | None]
    is_ours: bool


def fitted_to(grid: Grid, given: object, value: Any) -> Any:
    """The operand `given`, whose R value is `value`, in a form that R's recycling pairs rightly."""
    if not isinstance(value, Vector | Matrix) or value.values.size < 2 or len(grid.shape) > 2:
        return value
    if isinstance(value, Matrix):
        return _matrix_fitted_to(grid, value, is_ours=given is value)
    is_r_vector = isinstance(given, Operand)
    if isinstance(given, pd.Series):
        across = order_by_label(grid.labels[-1], given.index)
        if across is not None and not (is_r_vector and grid.is_ours):
            return _across(grid, value.at(across))
        if across is not None and len(grid.shape) == 2:
            raise RError(f"these values are labelled as the columns are: {_BOTH_SPELLINGS}")
        down = order_by_label(grid.labels[0], given.index)
        if down is not None and not (is_r_vector and grid.is_ours):
            return value.at(down)
    if len(grid.shape) == 1 or len(value) != grid.shape[1] or grid.shape[0] == 1:
        return value
    return _one_for_each_column(grid, value, is_r_vector)


def _one_for_each_column(grid: Grid, value: Vector, is_r_vector: bool) -> Cells:
    is_square = grid.shape[0] == grid.shape[1]
    if is_r_vector and grid.is_ours:
        if is_square:
            return value
        raise RError(
            f"R would repeat these {len(value)} values down the columns, though there is one "
            f"for each column: {_BOTH_SPELLINGS}"
        )
    if is_square:
        raise RError(
            "R would pair these values with the rows of a square matrix, and numpy with its "
            f"columns: {_BOTH_SPELLINGS}"
        )
    order = None if value.names is None else order_by_label(grid.labels[1], value.names)
    return _across(grid, value if order is None else value.at(order))


def _across(grid: Grid, row: Vector) -> Cells:
    if len(grid.shape) == 1:
        return row
    return Matrix(np.broadcast_to(row.values, grid.shape), row.kind)


def _matrix_fitted_to(grid: Grid, value: Matrix, is_ours: bool) -> Matrix:
    if not is_ours and value.shape in ((1, grid.shape[-1]), (grid.shape[0], 1)):
        return value.with_values(np.broadcast_to(value.values, grid.shape), value.kind)
    if grid.is_ours or value.shape != grid.shape:
        return value
    cells = value.values
    for axis, (wanted, names) in enumerate(zip(grid.labels, value.dimnames)):
        if names is not None and (order := order_by_label(wanted, names)) is not None:
            cells = cells.take(order, axis=axis)
    return Matrix(cells, value.kind)
