"""The candidates that `train` tries, and the choice among them."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from rstyle.base import format_
from rstyle.base.arguments import count, doubles, flag
from rstyle.errors import RError
from rstyle.frames import expand_grid
from rstyle.models.caret.method import Candidate, Method, Sample
from rstyle.objects import Frame, RList, as_frame, as_vector
from rstyle.objects.labels import row_numbers
from rstyle.objects.scalar_position import ScalarPosition
from rstyle.syntax.names import r_name
from rstyle.typing import DataLike, FunctionLike, NumberLike

_TOLERANCE_PERCENT = 1.5


@dataclass(frozen=True, eq=False)
class Grid:
    """A row for each candidate, and a column for each of the method's parameters."""

    method: Method
    table: Frame

    @classmethod
    def read(
        cls, method: Method, sample: Sample, tuneGrid: DataLike | None, tuneLength: NumberLike
    ) -> Self:
        if tuneGrid is None:
            values = method.grid(sample, count(tuneLength, "tuneLength", least=1))
            table = expand_grid(RList({name: as_vector(each) for name, each in values.items()}))
        else:  # Old scripts begin each name with a dot.
            table = Frame.of((r_name(k).lstrip("."), v) for k, v in as_frame(tuneGrid).vectors())
        if sorted(table.columns) != sorted(method.parameters) or not len(table):
            wanted = ", ".join(method.parameters)
            raise RError(f"The tuning parameter grid should have columns {wanted}")
        if table.isna().to_numpy().any():
            raise RError("'tuneGrid' has missing values")
        distinct = Frame(table.to_pandas().drop_duplicates())
        return cls(method, distinct.set_axis(row_numbers(len(distinct))))

    @cached_property
    def candidates(self) -> list[Candidate]:
        names, columns = zip(*self.table.vectors())
        return [dict(zip(names, values)) for values in zip(*columns)]

    @cached_property
    def fits(self) -> list[list[int]]:
        """The candidates that each fit serves, by position; it is made for the first of them."""
        if self.method.nested is None:
            return [[position] for position in range(len(self.table))]
        nested, extreme = self.method.nested
        others = [name for name in self.result_columns if name != nested]
        groups: dict[tuple[object, ...], list[int]] = {}
        for position, candidate in enumerate(self.candidates):
            groups.setdefault(tuple(candidate[name] for name in others), []).append(position)
        fits = []
        for _, served in sorted(groups.items()):
            values = {position: self.candidates[position][nested] for position in served}
            ranked = sorted(served, key=values.__getitem__, reverse=extreme is max)
            rest = ranked if self.method.sorts_nested else served
            fits.append([ranked[0], *(position for position in rest if position != ranked[0])])
        return fits

    @property
    def result_columns(self) -> list[str]:
        return list(self.method.result_order or self.method.parameters)

    def order_by(self, names: list[str]) -> list[int]:
        """The candidates' positions, in rising order of these parameters."""
        keys = [[candidate[name] for name in names] for candidate in self.candidates]
        return sorted(range(len(keys)), key=keys.__getitem__)

    def label(self, position: int) -> str:
        """A candidate as the log of `verboseIter` shows it, in one format with those fitted."""
        rows = np.array([position, *(served[0] for served in self.fits)])
        names = self.result_columns if len(self.table) > 1 else list(self.table.columns)
        shown = {name: format_(cells.at(rows), digits=4)[0] for name, cells in self.table.vectors()}
        return ", ".join(f"{name}={shown[name]}" for name in names)


def choose(
    results: Frame, method: Method, rule: FunctionLike, metric: str, maximize: bool, resamples: int
) -> int:
    """The position from 0 of the chosen row. Of several that qualify, it is the simplest."""
    keys = [sign * doubles(results[name]) for name, sign in method.simplest_first.items()]
    order = np.lexsort([np.arange(len(results)), *keys[::-1]])
    ordered = results.take(order)
    if callable(rule):
        chosen = count(rule(ordered, metric, maximize), "the selected row", least=1)
        if chosen > len(order):
            raise RError(f"'selectionFunction' chose row {chosen} of {len(order)}")
        return int(order[chosen - 1])
    merits = doubles(ordered[metric]) * (1 if maximize else -1)
    best = np.nanargmax(merits)
    if rule == "tolerance":
        best = np.argmax(100 * (merits[best] - merits) <= _TOLERANCE_PERCENT * abs(merits[best]))
    elif rule == "oneSE":
        return int(order[int(oneSE(ordered, metric, resamples, maximize)) - 1])
    return int(order[best])


def oneSE(x: DataLike, metric: str, num: NumberLike, maximize: bool) -> ScalarPosition:
    """The first row whose `metric` is within a standard error of the best, over `num` resamples.

    >>> oneSE(data_frame(RMSE=c(5, 3.2, 3), RMSESD=c(1, 1, 1)), "RMSE", 10, False)
    2
    """
    results, resamples = as_frame(x, "x"), count(num, "num")
    if f"{metric}SD" not in results.columns or resamples < 2:
        raise RError('the rule "oneSE" needs the spread of several resamples')
    merits = doubles(results[metric]) * (1 if flag(maximize, "maximize") else -1)
    best = np.nanargmax(merits)
    error = doubles(results[f"{metric}SD"])[best] / np.sqrt(resamples)
    return ScalarPosition(int(np.argmax(merits >= merits[best] - np.nan_to_num(error))) + 1)
