"""Making a time series, and asking about its times."""

import math

import numpy as np

from rstyle.base.arguments import allowed_length, as_texts, doubles, number, numeric_matrix
from rstyle.base.matrices.matrix import data_matrix
from rstyle.base.time_series.series import (
    MultipleSeries,
    Timed,
    TimeSeries,
    Timing,
    is_whole,
    timed,
)
from rstyle.errors import RError
from rstyle.objects import NA, Factor, Frame, Matrix, Vector, as_r, as_vector
from rstyle.objects.storage import take_cells
from rstyle.typing import MatrixLike, NumberLike, VectorLike


def ts(
    data: MatrixLike = NA,
    start: VectorLike | None = None,
    end: VectorLike | None = None,
    frequency: NumberLike | None = None,
    deltat: NumberLike = 1,
    *,
    names: VectorLike | None = None,
) -> TimeSeries | MultipleSeries:
    """A series of evenly spaced observations.

    Parameters
    ----------
    data : vector, matrix or frame
        The observations, with a column to a series.
    start, end : number or pair
        The first and the last time, or a year and a period such as `c(2020, 3)`. Given both, the
        data are cut or repeated to fit.
    frequency, deltat : number
        The observations in a unit of time, such as 12 for months; or the time between two.
    names : vector of str
        The names of several series.

    Returns
    -------
    TimeSeries, or MultipleSeries for several columns

    Examples
    --------
    >>> ts(c(5, 7, 6, 9), start=c(2020, 3), frequency=4)
         Qtr1 Qtr2 Qtr3 Qtr4
    2020              5    7
    2021    6    9
    """
    cells, rate = _observations(data, names), observation_rate(frequency, deltat)
    if not len(cells):
        raise RError("a time series must have one or more observations")
    if start is None and end is not None:
        return timed(cells, Timing(moment(end, rate, "end"), rate).later(1 - len(cells)))
    timing = Timing(1.0 if start is None else moment(start, rate, "start"), rate)
    if end is None:
        return timed(cells, timing)
    steps = timing.steps_to(moment(end, rate, "end"))
    if steps < 0:
        raise RError("'start' cannot be after 'end'")
    at = np.arange(allowed_length(math.floor(steps + 1.01))) % len(cells)
    if isinstance(cells, Vector):
        return timed(cells.at(at), timing)
    return timed(cells.with_values(take_cells(cells.values, cells.kind, at)), timing)


def _observations(data: object, names: VectorLike | None) -> Vector | Matrix:
    value = as_r(data)
    if isinstance(value, Frame):
        value = data_matrix(value)
    if not (isinstance(value, Matrix) and value.ndim == 2):
        return value.numbers() if isinstance(value, Factor) else as_vector(value, "data").copy()
    width, columns = value.shape[1], value.dimnames[1] if names is None else as_texts(names)
    if columns is None:
        columns = [f"Series {j + 1}" for j in range(width)]
    if len(columns) != width:
        raise RError(f"'names' has {len(columns)} names for {width} series")
    return Matrix(value.values, value.kind, [None, columns])


def observation_rate(frequency: NumberLike | None, deltat: NumberLike) -> float:
    """The frequency, from itself or from its reciprocal."""
    given = number(deltat, "deltat") if frequency is None else number(frequency, "frequency")
    if given <= 0:
        raise RError(f"'frequency' and 'deltat' must be positive, not {given:g}")
    rate = 1 / given if frequency is None else given
    return float(round(rate)) if rate > 1 and is_whole(rate) else rate


def moment(given: VectorLike, frequency: float, argument: str) -> float:
    """A time, from itself or from a unit and a period within it."""
    parts = doubles(given, argument)
    if len(parts) not in (1, 2) or not np.isfinite(parts).all():
        raise RError(f"'{argument}' must be a time, or a year and a period such as c(2020, 3)")
    return float(parts[0] + (parts[1] - 1) / frequency if len(parts) == 2 else parts[0])


def as_ts(x: MatrixLike) -> TimeSeries | MultipleSeries:
    """`x` if it is a time series, and otherwise one that is observed at 1, 2 and so on.

    >>> tsp(as_ts(c(4, 6, 5)))
    [1] 1 3 1
    """
    return x.copy() if isinstance(x, TimeSeries | MultipleSeries) else ts(x)


def one_series(x: object, argument: str = "x", allow_na: bool = False) -> TimeSeries:
    """The argument of a model, as a series of finite doubles that shares no memory with it."""
    cells = numeric_matrix(x, argument)
    if cells.shape[1] != 1:
        raise RError(
            f"'{argument}' must be one series, not {cells.shape[1]}: give its columns one at a time"
        )
    values = np.array(doubles(cells, argument))
    if np.isinf(values).any():
        raise RError(f"'{argument}' has infinite values")
    if not allow_na and np.isnan(values).any():
        raise RError(f"missing values in '{argument}'; fill them, or drop the ends with na_omit()")
    return timed(Vector(values), x.timing if isinstance(x, Timed) else Timing())


def is_ts(x: object) -> bool:
    """Whether `x` is a time series.

    >>> is_ts(data("Nile")), is_ts(c(1, 2))
    (True, False)
    """
    return isinstance(x, Timed)


def tsp(x: object) -> Vector | None:
    """The first time, the last time and the frequency; None for what is no series.

    >>> tsp(data("Nile"))
    [1] 1871 1970    1
    """
    return as_vector(x.r_attributes()["tsp"]) if isinstance(x, Timed) else None


def start(x: MatrixLike) -> Vector:
    """The year and the period of the first observation.

    >>> start(data("UKgas"))
    [1] 1960    1
    """
    return as_vector(as_ts(x).timing.unit_and_period())


def end(x: MatrixLike) -> Vector:
    """The year and the period of the last observation.

    >>> end(data("UKgas"))
    [1] 1986    4
    """
    return as_vector(as_ts(x).last.unit_and_period())


def frequency(x: MatrixLike) -> float:
    """The number of observations in a unit of time.

    >>> frequency(data("UKgas"))
    4.0
    """
    return as_ts(x).timing.frequency


def deltat(x: MatrixLike) -> float:
    """The time from one observation to the next.

    >>> deltat(data("UKgas"))
    0.25
    """
    return 1 / frequency(x)


def time_(x: MatrixLike, offset: NumberLike = 0) -> TimeSeries:
    """R's `time`: when each observation was made, or `offset` of a period later.

    The underscore keeps the star import from hiding Python's module `time`.

    >>> time_(ts(c(5, 7), start=2020, frequency=4))
            Qtr1    Qtr2
    2020 2020.00 2020.25
    """
    series = as_ts(x)
    delay = number(offset, "offset") / series.timing.frequency
    return timed(Vector(series.times() + delay), series.timing)


def cycle(x: MatrixLike) -> TimeSeries:
    """The period of each observation, such as its month.

    >>> cycle(ts(c(5, 7), start=c(2020, 3), frequency=4))
         Qtr3 Qtr4
    2020    3    4
    """
    series = as_ts(x)
    first, rate = series.timing
    periods = (np.arange(len(series)) + round(first % 1 * rate)) % rate + 1
    return timed(Vector(periods), series.timing)
