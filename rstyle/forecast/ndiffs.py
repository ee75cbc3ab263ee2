"""How many differences make a series stationary."""

import math

import numpy as np

from rstyle.base.arguments import count, non_missing, number
from rstyle.base.time_series.series import timed
from rstyle.base.time_series.ts import one_series
from rstyle.errors import RError, match_arg
from rstyle.forecast.tseries import KPSS, KPSS_P, kpss_statistic
from rstyle.models.stl.stl import stl
from rstyle.objects import Vector
from rstyle.typing import NumberLike, VectorLike

_STRONG_SEASON = 0.64
_SEASONAL_WINDOW = 11


def ndiffs(
    x: VectorLike,
    alpha: NumberLike = 0.05,
    test: str = "kpss",
    type: str = "level",
    max_d: NumberLike = 2,
) -> int:
    """The fewest differences after which the KPSS test accepts a "level" or a "trend".

    >>> ndiffs(data("Nile"))
    1
    """
    match_arg(test, ["kpss"], "test")
    null, most = match_arg(type, ["level", "trend"], "type").title(), count(max_d, "max_d")
    if not 0.01 <= (size := number(alpha, "alpha")) <= 0.1:
        raise RError("'alpha' must be from 0.01 to 0.1, where the test has critical values")
    critical = np.interp(size, KPSS_P[::-1], KPSS[null][::-1])
    values = non_missing(one_series(x, allow_na=True).values)
    for d in range(most):
        lags = int(3 * math.sqrt(len(values)) / 13)
        if is_constant(values) or kpss_statistic(values, null, lags) <= critical:
            return d
        values = np.diff(values)
    return most


def nsdiffs(x: VectorLike, *, test: str = "seas", max_D: NumberLike = 1) -> int:
    """The fewest seasonal differences after which `stl` finds only a weak season.

    >>> nsdiffs(data("UKgas"))
    1
    """
    match_arg(test, ["seas"], "test")
    series, most = one_series(x), count(max_D, "max_D")
    values, period = series.values, round(series.timing.frequency)
    if period < 2:
        raise RError("non-seasonal data: give the series a frequency with ts()")
    for d in range(most):
        if len(values) <= 2 * series.timing.frequency or is_constant(values):
            return d
        parts = stl(timed(Vector(values), series.timing), _SEASONAL_WINDOW)["time.series"]
        season, _, remainder = parts.values.T
        if 1 - remainder.var() / (season + remainder).var() <= _STRONG_SEASON:
            return d
        values = values[period:] - values[:-period]
    return most


def is_constant(values: np.ndarray) -> bool:
    """Whether the values that are not NA differ only by rounding."""
    known = non_missing(values)
    return np.allclose(known, known[:1], rtol=1.5e-8, atol=0)
