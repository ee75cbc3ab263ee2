"""A statistic of each column within groups."""

from collections.abc import Callable
from itertools import chain
from typing import Any

import numpy as np
import pandas as pd

from rstyle.base.arguments import as_indexable, doubles, number
from rstyle.base.factors.factor import factor_without_nan
from rstyle.base.functions.groups import parts_of
from rstyle.base.functions.match_fun import match_fun
from rstyle.base.functions.simplify import simplified
from rstyle.base.maths.totals import sum_
from rstyle.base.time_series.series import Timed, Timing, is_whole, timed
from rstyle.errors import RError
from rstyle.formulas.frame import build_frame
from rstyle.formulas.notation import as_formula, is_formula
from rstyle.frames.data_frame import as_data_frame
from rstyle.numerics.ranks import stable_order
from rstyle.objects import Factor, Frame, Matrix, RList, Vector, as_r
from rstyle.objects.assembly import Columns, matrix_columns
from rstyle.objects.convert import as_cells
from rstyle.objects.matrix_notes import note_matrix
from rstyle.syntax.deparser import deparse
from rstyle.syntax.names import quote_name
from rstyle.syntax.nodes import Name, walk
from rstyle.typing import DataLike, FormulaLike, FunctionLike, MatrixLike, VectorLike


def aggregate(
    x: FormulaLike | DataLike | MatrixLike,
    by: FormulaLike | DataLike | VectorLike | None = None,
    FUN: FunctionLike | None = None,
    *args: object,
    data: DataLike | MatrixLike | None = None,
    subset: VectorLike | None = None,
    na_action: FunctionLike | None = None,
    **kwargs: object,
) -> Frame:
    """`FUN` of each column for each group that occurs: `aggregate("y ~ g", d, mean)`, or
    `aggregate(columns, by=list_(g=...), FUN=mean)`. Further arguments go to `FUN`.

    A time series gives a series of `nfrequency` values in each unit of time, by default sums.

    >>> aggregate("mpg ~ am", data("mtcars"), median)
      am  mpg
    1  0 17.3
    2  1 22.8
    """
    if isinstance(x, Timed) and not isinstance(as_r(by), RList | Frame):
        rate = kwargs.pop("nfrequency", 1 if by is None else by)
        return _coarser(x, number(rate, "nfrequency"), FUN, *args, **kwargs)
    if by is not None and is_formula(by):
        x, by = by, x
    function = match_fun(by if FUN is None and data is not None else FUN)
    if is_formula(x):
        keys, columns = _from_formula(x, by if data is None else data, subset, na_action)
    else:
        keys, columns = _from_lists(x, by)
    groups = _groups(keys, len(columns[0][1]))
    if not groups:
        raise RError("there are no rows to aggregate")
    firsts = np.array([rows[0] for rows in groups])
    results = [
        (name, _statistics(name, cells, groups, lambda part: function(part, *args, **kwargs)))
        for name, cells in columns
    ]
    blocks = [_as_columns(name, result) for name, result in results]
    frame = Frame.of(chain(((name, cells.at(firsts)) for name, cells in keys), *blocks))
    for (name, result), block in zip(results, blocks):
        note_matrix(frame, name, result, [label for label, _ in block])
    return frame


def _from_formula(
    formula: Any, data: Any, subset: VectorLike | None, na_action: FunctionLike | None
) -> tuple[Columns, Columns]:
    whole = as_formula(formula)
    if whole.lhs is None:
        raise RError("aggregate's formula needs both sides, as in 'y ~ group'")
    name = deparse(whole.lhs)
    if whole.lhs == Name("."):
        grouping = {node.name for node in walk(whole.rhs) if isinstance(node, Name)}
        others = [name for name, _ in as_data_frame(data).vectors() if name not in grouping]
        name, responses = others[0] if others else name, ", ".join(map(quote_name, others))
        formula = f"cbind({responses}) ~ {deparse(whole.rhs)}"
    rows = build_frame(formula, data, subset=subset, na_action=na_action, drop_unused_levels=False)
    if isinstance(rows.response, Matrix):
        return list(rows.predictors.items()), list(matrix_columns(rows.response, "V"))
    return list(rows.predictors.items()), [(name, rows.response)]


def _from_lists(x: object, by: object) -> tuple[Columns, Columns]:
    value = as_r(x)
    frame = as_data_frame({"x": value} if isinstance(value, Vector | Factor) else value)
    holder = as_indexable(by, "by")
    if isinstance(by, list | tuple) and any(np.ndim(item) for item in by):
        holder = RList(by)
    elif not isinstance(holder, RList):
        holder = RList([holder])
    keys = [(name or f"Group.{j}", as_cells(v)) for j, (name, v) in enumerate(holder.items(), 1)]
    for name, cells in keys:
        if len(cells) != len(frame):
            raise RError(f"{name!r} has {len(cells)} values, but there are {len(frame)} rows")
    return keys, list(frame.vectors())


def _groups(keys: Columns, rows: int) -> list[np.ndarray]:
    """The rows of each combination that occurs, with the first key varying fastest."""
    ranks, known = np.zeros(rows, dtype=np.int64), np.ones(rows, dtype=bool)
    for _, cells in reversed(keys):
        factor = factor_without_nan(cells)
        known &= factor.codes >= 0
        ranks = pd.factorize(ranks * len(factor.categories) + factor.codes, sort=True)[0]
    ordered = np.flatnonzero(known)[stable_order(ranks[known])]
    return np.split(ordered, np.flatnonzero(np.diff(ranks[ordered])) + 1) if known.any() else []


def _statistics(
    name: str, cells: Vector | Factor, groups: list[np.ndarray], function: Callable[[Any], Any]
) -> Vector | Factor | Matrix:
    """A result for each group, or a row of them if `function` gives several values."""
    results = simplified(RList(map(function, parts_of(cells, groups))))
    if isinstance(results, RList):
        raise RError(f"'FUN' must give the same number of values for each group of {name!r}")
    return results.T if isinstance(results, Matrix) else results


def _as_columns(name: str, result: Vector | Factor | Matrix) -> Columns:
    if isinstance(result, Matrix):
        return [(f"{name}.{part}", column) for part, column in matrix_columns(result, "")]
    return [(name, result)]


def _coarser(
    x: Timed, frequency: float, FUN: FunctionLike | None, *args: object, **kwargs: object
) -> Any:
    """`FUN` of each whole block of observations."""
    size = x.timing.frequency / frequency if frequency > 0 else 0
    if not (is_whole(size) and 1 <= round(size) <= len(x.values)):
        raise RError(f"cannot change frequency from {x.timing.frequency:g} to {frequency:g}")
    function, size = match_fun(sum_ if FUN is None else FUN), round(size)
    blocks = x.values[: len(x.values) // size * size].reshape(-1, size, *x.values.shape[1:])

    def statistic(block: np.ndarray) -> float:
        if len(result := doubles(function(Vector(block.copy()), *args, **kwargs), "FUN")) != 1:
            raise RError(f"'FUN' must give one number for each period, not {len(result)}")
        return result.item()

    values = np.apply_along_axis(statistic, 1, blocks)
    cells = Vector(values) if values.ndim == 1 else Matrix(values, None, x.untimed().dimnames)
    return timed(cells, Timing(x.timing.start, frequency))
