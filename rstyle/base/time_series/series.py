"""R's `ts`: a vector or a matrix whose rows are evenly spaced in time."""

import math
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np

from rstyle.errors import RError
from rstyle.format.kinds import Kind
from rstyle.objects import Matrix, Vector, as_r
from rstyle.objects.protocol import Ufunc, extract, operate
from rstyle.objects.scalar_position import is_everything
from rstyle.objects.storage import take_cells

TOLERANCE = 1e-5
"""R's `ts.eps`: times closer than this are the same time."""


class Timing(NamedTuple):
    """The time of the first observation, and the number of observations in a unit of time."""

    start: float = 1.0
    frequency: float = 1.0

    def later(self, steps: int) -> "Timing":
        return Timing(self.start + steps / self.frequency, self.frequency)

    def steps_to(self, time: float) -> float:
        """How many observations after the first one a time is; whole, if nearly so."""
        steps = (time - self.start) * self.frequency
        return round(steps) if is_whole(steps) else steps

    def unit_and_period(self) -> tuple[float, ...]:
        """The start as a year and a month, say; or as one number, if it is between periods."""
        if not (is_whole(self.frequency) and is_whole(self.start * self.frequency)):
            return (self.start,)
        unit, period = divmod(round(self.start * self.frequency), round(self.frequency))
        return float(unit), period + 1.0


def is_whole(x: float) -> bool:
    return math.isclose(x, round(x), rel_tol=0, abs_tol=TOLERANCE)


class Timed:
    """What one series and several have in common."""

    timing: Timing
    values: Any
    kind: Kind

    @property
    def last(self) -> Timing:
        """The timing of the last observation."""
        return self.timing.later(len(self.values) - 1)

    def times(self) -> np.ndarray:
        return np.linspace(self.timing.start, self.last.start, len(self.values))

    def untimed(self) -> Any:
        """The same cells as a plain vector or matrix."""
        raise NotImplementedError

    def r_attributes(self) -> dict[str, object]:
        span = Vector(np.array([self.timing.start, self.last.start, self.timing.frequency]))
        return {"tsp": span, "class": as_r(self.r_class)}  # type: ignore[attr-defined]

    def between(self, first: int, last: int, step: int = 1) -> "TimeSeries | MultipleSeries":
        """The observations from one position to another, from 0, with NA beyond the ends."""
        at = np.arange(first, last + 1, step)
        at[(at < 0) | (at >= len(self.values))] = -1
        timing = Timing(self.timing.later(first).start, self.timing.frequency / step)
        plain = self.untimed()
        if isinstance(plain, Vector):
            return timed(plain.at(at), timing)
        return timed(
            Matrix(take_cells(plain.values, plain.kind, at), plain.kind, plain.dimnames), timing
        )


def _reflected(function: Ufunc) -> Callable[..., Any]:
    return lambda self, other: operate(self, function, other, self)


class TimeSeries(Timed, Vector):
    """One series. Its subsets are plain vectors, as in R; `window` gives a shorter series."""

    r_class = ("ts",)

    # Python asks the right operand first if its class has methods of its own.
    __radd__, __rsub__ = _reflected(np.add), _reflected(np.subtract)
    __rmul__, __rtruediv__ = _reflected(np.multiply), _reflected(np.true_divide)

    def untimed(self) -> Vector:
        """The same cells as a plain vector."""
        return self.with_names(self.names)

    def with_values(self, values: np.ndarray, kind: Kind | None = None) -> Vector:
        """Other cells at the same times."""
        return timed(super().with_values(values, kind), self.timing)


class ColumnSeries(TimeSeries):
    """One series that R keeps as a matrix: it prints with its `heading`, and takes `[, 1]`."""

    heading: str

    @classmethod
    def of(cls, values: np.ndarray, timing: Timing, heading: str) -> "ColumnSeries":
        """The series with these values, times and heading."""
        series = cls(values)
        series.timing, series.heading = timing, heading
        return series

    def as_column(self) -> Matrix:
        """The same cells as a plain matrix."""
        return Matrix(self.values[:, None], self.kind, [None, [self.heading]])


class MultipleSeries(Timed, Matrix):
    """A series to a column."""

    r_class = ("mts", "ts", "matrix", "array")

    def untimed(self) -> Matrix:
        """The same cells as a plain matrix."""
        return Matrix(self.values, self.kind, self.dimnames)

    def with_values(self, values: np.ndarray, kind: Kind | None = None) -> Matrix:
        """Other cells at the same times."""
        return timed(super().with_values(values, kind), self.timing)


def timed(cells: Vector | Matrix, timing: Timing) -> Any:
    """A vector as a TimeSeries, or a matrix as a MultipleSeries."""
    series: TimeSeries | MultipleSeries
    if isinstance(cells, Matrix) and cells.ndim == 2 and cells.shape[1] > 1:
        series = MultipleSeries(cells.values, cells.kind, [None, cells.dimnames[1]])
    else:
        flat = cells.flat() if isinstance(cells, Matrix) else cells
        series = TimeSeries(flat.values, flat.kind, flat.names)
    series.timing = timing
    return series


def on_common_times(series: Sequence[Timed], union: bool) -> list[Any]:
    """The series over the times that all of them have, or with `union` that any has."""
    timing = series[0].timing
    if any(abs(x.timing.frequency - timing.frequency) > TOLERANCE for x in series):
        raise RError("not all series have the same frequency")
    starts = [timing.steps_to(x.timing.start) for x in series]
    if not all(map(is_whole, starts)):
        raise RError("not all series have the same phase")
    ends = [start + len(x.values) - 1 for start, x in zip(starts, series)]
    first, last = (min(starts), max(ends)) if union else (max(starts), min(ends))
    if first > last:
        raise RError("the series have no times in common")
    return [x.between(int(first - start), int(last - start)) for start, x in zip(starts, series)]


@operate.register(TimeSeries)
@operate.register(MultipleSeries)
def _operate(x: Timed, function: Ufunc, *operands: Any) -> Any:
    """Two series pair by time, so that `x - lag(x, -1)` is the change since the time before."""
    is_cell_by_cell = function is not np.matmul
    if is_cell_by_cell and len(operands) > 1 and all(isinstance(each, Timed) for each in operands):
        x, _ = operands = tuple(on_common_times(operands, union=False))
    plain = [each.untimed() if isinstance(each, Timed) else each for each in operands]
    result = operate(x.untimed(), function, *plain)
    is_series = isinstance(result, Vector | Matrix) and len(result) == len(x.values)
    return timed(result, x.timing) if is_cell_by_cell and is_series else result


@extract.register
def _columns(x: MultipleSeries, key: Any, drop: bool | None = None) -> Any:
    chosen = extract(x.untimed(), key, drop)
    has_every_row = is_everything(key[0] if isinstance(key, tuple) else key)
    return timed(chosen, x.timing) if has_every_row and len(x) > 1 else chosen


@extract.register
def _cells(x: ColumnSeries, key: Any, drop: bool | None = None) -> Any:
    if not isinstance(key, tuple):
        return extract(x.untimed(), key, drop)
    chosen = extract(x.as_column(), key, drop)
    return timed(chosen, x.timing) if is_everything(key[0]) and len(x) > 1 else chosen
