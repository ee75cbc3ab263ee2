"""Cutting, shifting and joining time series."""

import math
from collections.abc import Sequence

import numpy as np

from rstyle.base.arguments import allowed_length, in_common_kind, number
from rstyle.base.time_series.series import (
    MultipleSeries,
    Timed,
    TimeSeries,
    is_whole,
    on_common_times,
    timed,
)
from rstyle.base.time_series.ts import as_ts, moment, observation_rate, ts
from rstyle.errors import RError, warn
from rstyle.objects import Frame, Matrix, as_vector
from rstyle.objects.labels import label_texts
from rstyle.syntax.caller import Given, call_site
from rstyle.typing import MatrixLike, NumberLike, VectorLike


def window(
    x: MatrixLike,
    start: VectorLike | None = None,
    end: VectorLike | None = None,
    frequency: NumberLike | None = None,
    deltat: NumberLike | None = None,
    extend: bool = False,
) -> TimeSeries | MultipleSeries:
    """The part of a series from `start` to `end`.

    A lower `frequency` keeps every so many observations, and `extend` fills with NA past the ends.

    >>> window(data("UKgas"), c(1986, 2))
          Qtr2  Qtr3  Qtr4
    1986 613.1 347.4 782.8
    """
    series = as_ts(x)
    timing, final = series.timing, len(series) - 1
    rate = timing.frequency
    first = 0 if start is None else timing.steps_to(moment(start, rate, "start"))
    last = final if end is None else timing.steps_to(moment(end, rate, "end"))
    if first < 0 and not extend:
        first = 0
        warn("'start' value not changed")
    if last > final and not extend:
        last = final
        warn("'end' value not changed")
    if math.ceil(first) > last:
        raise RError("'start' cannot be after 'end'")
    allowed_length(last - first)
    step = (
        1
        if frequency is None and deltat is None
        else rate / observation_rate(frequency, deltat or 1)
    )
    if step < 1 or not is_whole(step):
        raise RError(f"the new frequency must divide the series' own, {rate:g}")
    return series.between(math.ceil(first), math.floor(last), round(step))


def lag(x: TimeSeries | MultipleSeries, k: NumberLike = 1) -> TimeSeries | MultipleSeries:
    """The same values `k` periods earlier. `lag(x, -1)` has at each time the value before.

    >>> start(lag(data("Nile"), -1))
    [1] 1872    1
    """
    if not isinstance(x, Timed):
        raise RError(
            "lag() moves the times of a series and not its values, so it would leave a plain "
            "vector as it is; use ts(x), or the lag of rstyle.tidyverse"
        )
    return timed(x.copy().untimed(), x.timing.later(-round(number(k, "k"))))


def ts_union(
    *series: MatrixLike, dframe: bool = False, **named: MatrixLike
) -> MultipleSeries | Frame:
    """Series side by side over all their times, with NA where one has no value.

    `cbind` of series does the same. `dframe` asks for a frame.

    >>> x = ts(c(5, 7), frequency=4)
    >>> ts_union(x, before=lag(x, -1))
          x before
    1 Q1  5     NA
    1 Q2  7      5
    1 Q3 NA      7
    """
    return bind_series(call_site(ts_union).arguments(series, named), True, dframe)


def ts_intersect(
    *series: MatrixLike, dframe: bool = False, **named: MatrixLike
) -> MultipleSeries | Frame:
    """Series side by side over the times that they share, as a regression on lags needs.

    >>> x = ts(c(5, 7, 6))
    >>> ts_intersect(x, before=lag(x, -1), dframe=True)
      x before
    1 7      5
    2 6      7
    """
    return bind_series(call_site(ts_intersect).arguments(series, named), False, dframe)


def bind_series(
    given: Sequence[Given], union: bool, as_frame: bool = False
) -> MultipleSeries | Frame:
    """An argument that is no series must be as long as the result, or be one value."""
    given = [each for each in given if each.value is not None]
    series = [each.value for each in given if isinstance(each.value, Timed)]
    if not series:
        raise RError("no time series supplied")
    aligned = on_common_times(series, union)
    timing, last, rows = aligned[0].timing, aligned[0].last, len(aligned[0])
    columns = []
    for position, each in enumerate(given, start=1):
        label = each.label or f"Series {position}"
        part = aligned.pop(0) if isinstance(each.value, Timed) else ts(each.value)
        if len(part) not in (1, rows):
            raise RError(f"{label} has {len(part)} values, but the series have {rows}")
        part = ts(part, timing.start, last.start, timing.frequency).untimed()
        if isinstance(part, Matrix):
            names = label_texts(part.dimnames[1])
            columns += [(f"{label}.{name}", part.r[:, j + 1]) for j, name in enumerate(names)]
        else:
            columns.append((label, part))
    if as_frame:
        return Frame.of(columns)
    cells, kind = in_common_kind([as_vector(column) for _, column in columns])
    return timed(
        Matrix(np.stack(cells, axis=1), kind, [None, [name for name, _ in columns]]), timing
    )
