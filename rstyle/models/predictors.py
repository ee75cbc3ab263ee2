"""The numeric predictors of lda, qda, knn and kmeans, from a matrix or a frame."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol

import numpy as np
import pandas as pd

from rstyle.base.factors.making import factor
from rstyle.errors import RError, did_you_mean, warn
from rstyle.numerics.adjacent import adjacent_runs
from rstyle.numerics.parallel import in_threads
from rstyle.numerics.regression.blocks import BuiltRows, Rows, blocks_of
from rstyle.objects import Factor, Frame, Matrix, RList, as_frame, as_r, to_matrix
from rstyle.objects.convert import describe
from rstyle.objects.labels import is_automatic, label_texts, take_labels
from rstyle.objects.storage import NUMERIC_KINDS


@dataclass(frozen=True)
class Predictors:
    """Rows of numbers, with their labels. They may be a view of the user's data."""

    values: Rows
    rows: pd.Index | None
    names: list[str] | None

    def __len__(self) -> int:
        return self.values.shape[0]

    @property
    def width(self) -> int:
        return self.values.shape[1]

    def array(self, order: Any = "C") -> np.ndarray:
        """The numbers in an array of their own."""
        out = np.empty(self.values.shape, order=order)
        list(in_threads(lambda rows: np.copyto(out[rows], self.values[rows]), blocks_of(out)))
        return out

    def kept(self) -> "Predictors":
        """A copy that later changes to the user's data cannot reach."""
        return Predictors(self.array("F"), self.rows, self.names)

    def at(self, positions: np.ndarray) -> "Predictors":
        """The rows at positions from 0."""
        values = self.values[:].T.take(positions, axis=1).T
        return Predictors(values, take_labels(self.rows, positions), self.names)

    def column_label(self, position: int) -> str:
        """A column's name in quotes, or else its number."""
        name = self.names and self.names[position]
        return repr(name) if name else str(position + 1)

    def first_not_finite(self) -> str:
        """Where the first NA, NaN or Inf is, for a message."""
        values = self.values[:]
        row, column = np.argwhere(~np.isfinite(values))[0]
        what = "NA" if np.isnan(values[row, column]) else "Inf"
        return f"{what} in row {row + 1} of column {self.column_label(column)}"


class Reader(Protocol):
    """What a fit remembers in order to take the same predictors from new data."""

    def read(self, data: Any, argument: str) -> Predictors: ...


@dataclass(frozen=True)
class Columns:
    """Reads columns by name where the new data has the names, and otherwise by position.

    `levels` are those of any factors that stand in by their codes. With `among_others`, the new
    data may have further columns.
    """

    names: list[str] | None
    width: int
    levels: Mapping[int, list[str]] = field(default_factory=dict)
    warn_of_names: bool = True
    among_others: bool = False

    def read(self, data: Any, argument: str) -> Predictors:
        table = _table(data, argument, as_row=self.width > 1)
        names = _column_names(table)
        chosen = self._positions(names, table.shape[1], argument)
        return _predictors(table, chosen, self.levels, argument)

    def _positions(self, names: list[str] | None, width: int, argument: str) -> Sequence[int]:
        wanted, found = self.names or [], names or []
        lacking = next((name for name in wanted if found and name not in found), None)
        has_all = bool(wanted and found) and lacking is None
        if width != self.width and not (self.among_others and has_all):
            raise RError(
                f"wrong number of variables: '{argument}' has {width} columns, not {self.width}"
                + (f"; it lacks {lacking!r}" if lacking else "")
            )
        if not wanted or not found or found == wanted:
            return range(width)
        by_name = has_all and (len(set(wanted)) == width or width != self.width)
        if lacking and any(new != old and old and old in found for new, old in zip(found, wanted)):
            hint = did_you_mean(lacking, [name for name in found if name and name not in wanted])
            raise RError(f"'{argument}' has no column {lacking!r}{hint}")
        if self.warn_of_names:
            warn(
                f"variable names in '{argument}' do not match those of the fit; "
                f"columns were matched by {'name' if by_name else 'position'}"
            )
        return [found.index(name) for name in wanted] if by_name else range(width)


def read_predictors(x: Any, argument: str, codes: bool = False) -> tuple[Predictors, Columns]:
    """Every column of `x`. With `codes`, a binary or ordered factor counts as its codes."""
    table = _table(x, argument, as_row=False)
    width = table.shape[1]
    if not width:
        raise RError(f"'{argument}' has no columns")
    levels = {}
    if codes and isinstance(table, Frame):
        for position in np.flatnonzero(table.dtypes == "category").tolist():
            cells = table.vector(position, copy=False)
            if cells.ordered or len(cells.levels) <= 2:
                levels[position] = cells.levels
    predictors = _predictors(table, range(width), levels, argument)
    return predictors, Columns(predictors.names, width, levels)


def _table(x: Any, argument: str, as_row: bool) -> Frame | Matrix:
    value = as_r(x)
    if isinstance(value, Frame | RList):
        return as_frame(value, argument)
    if value is None or (isinstance(value, Matrix) and value.ndim > 2):
        raise RError(f"'{argument}' must be a matrix or a data frame, not {describe(value)}")
    matrix = to_matrix(value, argument)
    if matrix.kind not in NUMERIC_KINDS:
        raise RError(f"'{argument}' must be numeric, not {describe(value)}")
    return matrix.T if as_row and matrix is not value else matrix


def _column_names(table: Frame | Matrix) -> list[str] | None:
    names = table.columns if isinstance(table, Frame) else table.dimnames[1]
    return None if names is None else label_texts(names)


def _predictors(
    table: Frame | Matrix, chosen: Sequence[int], levels: Mapping[int, list[str]], argument: str
) -> Predictors:
    names = _column_names(table)
    names = names and [names[position] for position in chosen]
    if isinstance(table, Matrix):
        values = table.values if isinstance(chosen, range) else table.values[:, chosen]
        return Predictors(values.astype(np.float64, copy=False), table.dimnames[0], names)
    columns = [
        _numbers(table.vector(position, copy=False), levels.get(place), f"{name!r} of '{argument}'")
        for place, (position, name) in enumerate(zip(chosen, names or []))
    ]
    return Predictors(_Stack(columns), None if is_automatic(table.index) else table.index, names)


def _numbers(cells: Any, levels: list[str] | None, label: str) -> np.ndarray:
    is_text = isinstance(cells, Factor) or cells.kind == "character"
    if is_text and levels is not None:
        coded = factor(cells, levels)
        if np.count_nonzero(coded.codes < 0) > np.count_nonzero(pd.isna(cells)):
            raise RError(f"column {label} has a new level; the fit knows {', '.join(levels)}")
        return coded.numbers().values
    if is_text or cells.kind not in NUMERIC_KINDS:
        raise RError(f"column {label} is not numeric; leave it out, or code it through a formula")
    return cells.values


class _Stack(BuiltRows):
    """Columns that are put side by side one block of rows at a time, which saves a whole copy."""

    def __init__(self, columns: list[np.ndarray]) -> None:
        self._runs = list(adjacent_runs(columns))
        self.shape = (len(columns[0]), len(columns))

    def fill(self, out: np.ndarray, rows: slice) -> None:
        start = 0
        for run in self._runs:
            out.T[start : start + len(run)] = run[:, rows]
            start += len(run)
