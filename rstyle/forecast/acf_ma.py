"""A first look at a series: its autocorrelations by whole lags, and its moving average."""

import math
from dataclasses import replace
from typing import Any

import numpy as np

from rstyle.base.arguments import count, flag
from rstyle.base.time_series.filter import stats_filter
from rstyle.base.time_series.series import TimeSeries
from rstyle.base.time_series.ts import one_series
from rstyle.graphics.page.invisible import invisible
from rstyle.inference.autocorrelation.acf import Autocorrelation, acf, drawn, undrawn
from rstyle.inference.samples import labels
from rstyle.objects import Matrix
from rstyle.typing import FunctionLike, NumberLike, VectorLike


def Acf(
    x: VectorLike,
    lag_max: NumberLike | None = None,
    type: str = "correlation",
    plot: bool = True,
    na_action: FunctionLike | None = None,
    demean: bool = True,
    **pars: Any,
) -> Autocorrelation:
    """`acf` with its lags counted in observations, over two cycles at least, and lag 0 undrawn.

    >>> Acf(data("UKgas"), 2).lag.r[3]
    2.0
    """
    series = one_series(x, allow_na=True)
    if lag_max is None:
        lag_max = max(10 * math.log10(len(series)), 2 * series.timing.frequency)
    found = acf(series.untimed(), lag_max, type, False, na_action, demean)
    found = replace(found, series=labels(Acf, x=x)[0])
    if not plot:
        return undrawn(found, pars)
    first = int(found.type == "correlation")
    shown, lags = (Matrix(each.values[first:]) for each in (found.acf, found.lag))
    drawn(replace(found, acf=shown, lag=lags), pars)
    return invisible(found)


def Pacf(
    x: VectorLike,
    lag_max: NumberLike | None = None,
    plot: bool = True,
    na_action: FunctionLike | None = None,
    demean: bool = True,
    **pars: Any,
) -> Autocorrelation:
    """`Acf` for partial autocorrelations.

    >>> round(Pacf(data("UKgas")).acf.r[2], 3)
    -0.215
    """
    return Acf(x, lag_max, "partial", plot, na_action, demean, **pars)


def ma(x: VectorLike, order: NumberLike, centre: bool = True) -> TimeSeries:
    """The mean of the nearest `order` values. To `centre` an even order, its ends count half.

    >>> c(ma(c(1, 2, 6, 7), 3))
    [1] NA  3  5 NA
    """
    weights = np.ones(width := count(order, "order", least=1))
    if flag(centre, "centre") and width % 2 == 0:
        weights = np.convolve(weights, [0.5, 0.5])
    return one_series(stats_filter(x, weights / width), allow_na=True)
