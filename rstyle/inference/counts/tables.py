"""The table of counts that a test is given, and p-values by simulating others like it."""

from collections.abc import Callable, Iterable
from typing import Any

import numpy as np

from rstyle.base.arguments import as_r_view, numbers, numeric_matrix
from rstyle.errors import RError
from rstyle.format.numbers import number_label
from rstyle.frames.tables.table import cross_tabulate
from rstyle.inference.samples import labels
from rstyle.objects import Frame, Matrix, Table, Vector, as_factor

_LONGEST_TITLE = 30
_ROUNDING = 64 * np.finfo(float).eps


def counts_of(
    test: Callable[..., Any], x: object, y: object, drop_empty: bool = True
) -> tuple[Vector | Matrix, str]:
    """`x` as counts, or the table of `x` by `y` unless `x` is one already; and its name."""
    value = as_r_view(x)
    if isinstance(value, Frame):
        value = numeric_matrix(value)
    is_table = isinstance(value, Matrix) and value.ndim == 2 and min(value.shape) > 1
    names = labels(test, x=x, y=None if is_table else y)
    if y is not None and not is_table:
        return _crossed(x, y, names, drop_empty), " and ".join(names)
    if isinstance(value, Matrix) and value.ndim > 2:
        raise RError(f"'x' must have one or two dimensions, not {value.ndim}")
    cells = numbers(value)
    if not (np.isfinite(cells.values) & (cells.values >= 0)).all():
        raise RError("all entries of 'x' must be nonnegative and finite")
    counts = value if is_table or (isinstance(value, Table) and value.ndim == 1) else cells
    return counts.with_values(counts.values.copy(), counts.kind), names[0]


def _crossed(x: object, y: object, names: list[str], drop_empty: bool) -> Table:
    factors = [as_factor(x), as_factor(y)]
    if len(factors[0]) != len(factors[1]):
        lengths = " and ".join(str(len(factor)) for factor in factors)
        raise RError(f"'x' and 'y' must have the same length, not {lengths}")
    table = cross_tabulate(factors, [name * (len(name) <= _LONGEST_TITLE) for name in names])
    if drop_empty:
        table = table.r(drop=False)[table.values.any(axis=1), table.values.any(axis=0)]
    if min(table.shape) < 2:
        raise RError("'x' and 'y' must have at least 2 levels")
    return table


def simulated_p_value(observed: float, batches: Iterable[np.ndarray], replicates: int) -> float:
    """The share of statistics, the observed among them, that are at least as great as it."""
    as_great = sum(np.count_nonzero(batch >= observed * (1 - _ROUNDING)) for batch in batches)
    return (1 + int(as_great)) / (1 + replicates)


def simulation_note(replicates: int) -> str:
    """What a simulated test adds to its title."""
    return f" with simulated p-value\n\t (based on {number_label(replicates)} replicates)"
