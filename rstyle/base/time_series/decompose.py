"""The classical decomposition of a series into trend, season and remainder."""

from dataclasses import dataclass

import numpy as np

from rstyle.base.arguments import doubles
from rstyle.base.matrices.lists import classed_report
from rstyle.base.time_series.series import TimeSeries
from rstyle.errors import RError, match_arg
from rstyle.objects import Vector, report
from rstyle.results import Result
from rstyle.typing import VectorLike


@dataclass(frozen=True, repr=False, eq=False)
class Decomposition(Result):
    """The series `x` and its three parts. `figure` is one cycle of the seasonal part."""

    x: TimeSeries
    seasonal: Vector
    trend: Vector
    random: Vector
    figure: Vector
    type: str
    r_class = "decomposed.ts"


def decompose(
    x: TimeSeries, type: str = "additive", filter: VectorLike | None = None
) -> Decomposition:
    """Split a series into a moving average, a repeating seasonal figure and what is left.

    Parameters
    ----------
    x : time series
        At least two whole cycles.
    type : {"additive", "multiplicative"}
        How the parts combine.
    filter : vector, optional
        The weights of the moving average. By default it is centred and spans one cycle.

    Returns
    -------
    Decomposition
        `plot` draws it.

    Examples
    --------
    >>> round(decompose(data("UKgas")).figure)
    [1]  175  -36 -169   30
    """
    from statsmodels.tsa.seasonal import seasonal_decompose

    type = match_arg(type, ["additive", "multiplicative"], "type")
    period = round(x.timing.frequency) if isinstance(x, TimeSeries) else 1
    if period < 2 or len(x) < 2 * period:
        raise RError("time series has no or less than 2 periods; give ts() a 'frequency'")
    values = doubles(x)
    if not np.isfinite(values).all() or (type == "multiplicative" and values.min() <= 0):
        raise RError("'x' must hold finite numbers, and positive ones if it is multiplicative")
    weights = None if filter is None else doubles(filter, "filter")
    parts = seasonal_decompose(values, type, weights, period)
    seasonal, trend, random = map(x.with_values, (parts.seasonal, parts.trend, parts.resid))
    return Decomposition(x.copy(), seasonal, trend, random, Vector(parts.seasonal[:period]), type)


@report.register
def _report(x: Decomposition, digits: int | None = None) -> str:
    return classed_report(x.as_list(), x.r_class, digits)
