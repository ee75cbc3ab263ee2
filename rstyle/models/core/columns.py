"""Predictors from a matrix or a frame, and the check that new data has the same columns."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

import numpy as np
import pandas as pd

from rstyle.base import as_matrix, as_numeric
from rstyle.base.factors.factor import factor
from rstyle.errors import RError, did_you_mean, warn
from rstyle.models.core.predictors import Predictors
from rstyle.numerics.adjacent import adjacent_runs
from rstyle.numerics.regression.blocks import BuiltRows
from rstyle.objects import (
    Factor,
    Frame,
    Matrix,
    RList,
    Vector,
    as_factor,
    as_frame,
    as_r,
    to_matrix,
)
from rstyle.objects.convert import describe
from rstyle.objects.labels import is_automatic, label_texts
from rstyle.objects.storage import NUMERIC_KINDS
from rstyle.typing import DataLike, MatrixLike

Factors = Literal["none", "numerals", "ordinal", "any"]
"""Which factors `x` may have: none; those whose labels spell numbers, which stand for them; those
that are ordered or binary; or any. Text counts as a factor in the second case and the last."""

NameMatching = Literal["warn", "quiet", "select"]
"""How to take new data whose columns have other names or another order: with a warning, or
quietly, or quietly and with further columns allowed."""


@dataclass(frozen=True, eq=False)
class ColumnReader:
    """Reads a fit's columns from new data: by name where it has the names, otherwise by position.

    `factors` has the type of each column that was a factor, by its position.
    """

    names: list[str] | None
    width: int
    factors: Mapping[int, pd.CategoricalDtype] = field(default_factory=dict)
    matching: NameMatching = "warn"
    reads_numerals: bool = False

    def read(self, data: DataLike | MatrixLike, argument: str) -> Predictors:
        table = _as_table(data, argument, vector_is_row=self.width > 1)
        table = _with_numerals(table) if self.reads_numerals else table
        chosen = self._positions(_column_names(table), table.shape[1], argument)
        return _predictors(table, chosen, self.factors, argument)

    def decoded(self, position: int, values: np.ndarray) -> Vector | Factor:
        """A column of numbers, as a factor again if it was one."""
        if position not in self.factors:
            return Vector(values)
        codes = np.nan_to_num(values).astype(np.intp) - 1
        return Factor.from_codes(codes, dtype=self.factors[position])

    def _positions(self, names: list[str] | None, width: int, argument: str) -> Sequence[int]:
        wanted, found = self.names or [], names or []
        position_of = {name: j for j, name in reversed(list(enumerate(found)))}
        lacking = next((name for name in wanted if found and name not in position_of), None)
        has_all = bool(wanted and found) and lacking is None
        if width != self.width and not (self.matching == "select" and has_all):
            raise RError(
                f"wrong number of variables: '{argument}' has {width} columns, not {self.width}"
                + (f"; it lacks {lacking!r}" if lacking else "")
            )
        if not wanted or not found or found == wanted:
            return range(width)
        by_name = has_all and (len(set(wanted)) == width or width != self.width)
        is_shifted = any(
            new != old and old and old in position_of for new, old in zip(found, wanted)
        )
        if lacking and is_shifted:
            hint = did_you_mean(lacking, [name for name in found if name and name not in wanted])
            raise RError(f"'{argument}' has no column {lacking!r}{hint}")
        if self.matching == "warn":
            warn(
                f"variable names in '{argument}' do not match those of the fit; "
                f"columns were matched by {'name' if by_name else 'position'}"
            )
        return [position_of[name] for name in wanted] if by_name else range(width)


def read_columns(
    x: DataLike | MatrixLike,
    argument: str,
    factors: Factors = "none",
    matching: NameMatching = "warn",
) -> tuple[Predictors, ColumnReader]:
    """Every column of `x`, which is not copied, and the reader of such columns from new data."""
    table = _as_table(x, argument, vector_is_row=False)
    table = _with_numerals(table) if factors == "numerals" else table
    width = table.shape[1]
    if not width:
        raise RError(f"'{argument}' has no columns")
    types = _factor_types(table, factors) if isinstance(table, Frame) else {}
    predictors = _predictors(table, range(width), types, argument)
    return predictors, ColumnReader(predictors.names, width, types, matching, factors == "numerals")


def _with_numerals(table: Frame | Matrix) -> Frame | Matrix:
    """As in R, a frame with such a column passes through text, which keeps seven digits."""
    if not isinstance(table, Frame):
        return table
    columns = (table.vector(position, copy=False) for position in range(table.shape[1]))
    words = {first_word(cells) for cells in columns if _is_categorical(cells)}
    return _from_numerals(as_matrix(table), "x") if words == {None} else table


def _factor_types(table: Frame, allowed: Factors) -> dict[int, pd.CategoricalDtype]:
    types = {}
    for position in range(table.shape[1] if allowed in ("ordinal", "any") else 0):
        cells = table.vector(position, copy=False)
        if allowed == "any" and _is_categorical(cells):
            types[position] = as_factor(cells).dtype
        elif isinstance(cells, Factor) and (cells.ordered or len(cells.levels) <= 2):
            types[position] = cells.dtype
    return types


def _is_categorical(cells: Vector | Factor) -> bool:
    return isinstance(cells, Factor) or cells.kind == "character"


def _as_table(x: object, argument: str, vector_is_row: bool) -> Frame | Matrix:
    value = as_r(x)
    if isinstance(value, Frame | RList):
        return as_frame(value, argument)
    if value is None or (isinstance(value, Matrix) and value.ndim > 2):
        raise RError(f"'{argument}' must be a matrix or a data frame, not {describe(value)}")
    matrix = to_matrix(value, argument)
    if isinstance(value, Matrix) and matrix.kind == "character":
        return _from_numerals(matrix, argument)
    if matrix.kind not in NUMERIC_KINDS:
        raise RError(f"'{argument}' must be numeric, not {describe(value)}")
    return matrix.T if vector_is_row and matrix is not value else matrix


def _from_numerals(text: Matrix, argument: str) -> Matrix:
    """`as_matrix` makes text of a whole frame if one column is a factor, even of 0 and 1."""
    if (word := first_word(text.flat())) is not None:
        raise RError(
            f"'{argument}' must be numeric, but it is a matrix of text such as {word!r}; "
            "model_matrix turns a frame's factors into columns of numbers"
        )
    return Matrix(as_numeric(text).values.reshape(text.shape, order="F"), dimnames=text.dimnames)


def first_word(cells: Vector | Factor) -> str | None:
    """The first label that spells no number."""
    labels = pd.Series(cells.levels if isinstance(cells, Factor) else cells.values).dropna()
    return next(iter(labels[pd.to_numeric(labels, errors="coerce").isna()]), None)


def _column_names(table: Frame | Matrix) -> list[str] | None:
    names = table.columns if isinstance(table, Frame) else table.dimnames[1]
    return None if names is None else label_texts(names)


def _predictors(
    table: Frame | Matrix,
    chosen: Sequence[int],
    types: Mapping[int, pd.CategoricalDtype],
    argument: str,
) -> Predictors:
    names = _column_names(table)
    names = names and [names[position] for position in chosen]
    if isinstance(table, Matrix):
        values = table.values if isinstance(chosen, range) else table.values[:, chosen]
        values = values.astype(np.float64, copy=False)
        for place, dtype in types.items():
            _require_codes(values[:, place], dtype, f"{place + 1} of '{argument}'")
        return Predictors(values, table.dimnames[0], names)
    columns = [
        _numbers(table.vector(position, copy=False), types.get(place), f"{name!r} of '{argument}'")
        for place, (position, name) in enumerate(zip(chosen, names or []))
    ]
    rows = None if is_automatic(table.index) else table.index
    return Predictors(_ColumnStack(columns), rows, names)


def _numbers(cells: Vector | Factor, dtype: pd.CategoricalDtype | None, label: str) -> np.ndarray:
    """A column's numbers, or if the fit had a factor there, its codes among the fit's levels."""
    if _is_categorical(cells) and dtype is not None:
        levels = label_texts(dtype.categories)
        coded = factor(cells, levels)
        if np.count_nonzero(coded.codes < 0) > np.count_nonzero(pd.isna(cells)):
            raise RError(f"column {label} has a new level; the fit knows {', '.join(levels)}")
        return coded.numbers().values
    if isinstance(cells, Factor) or cells.kind not in NUMERIC_KINDS:
        raise RError(f"column {label} is not numeric; leave it out, or code it through a formula")
    if dtype is not None:
        _require_codes(cells.values, dtype, label)
    return cells.values


def _require_codes(values: np.ndarray, dtype: pd.CategoricalDtype, label: str) -> None:
    """Numbers may stand for a factor only as its codes, as `data_matrix` gives them."""
    if not (np.isin(values, np.arange(1, len(dtype.categories) + 1)) | np.isnan(values)).all():
        raise RError(f"column {label} was fitted as a factor, but has numbers that are not codes")


class _ColumnStack(BuiltRows):
    """Columns that are put side by side one block of rows at a time, which saves a whole copy."""

    def __init__(self, columns: list[np.ndarray]) -> None:
        self._runs = list(adjacent_runs(columns))
        self.shape = (len(columns[0]), len(columns))

    def fill(self, out: np.ndarray, rows: slice) -> None:
        start = 0
        for run in self._runs:
            out.T[start : start + len(run)] = run[:, rows]
            start += len(run)
