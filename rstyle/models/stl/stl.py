"""`stl`: a series as the sum of a season, a trend and a remainder."""

import math
from dataclasses import dataclass

import numpy as np

from rstyle.base.arguments import count, flag, number, string
from rstyle.base.time_series.series import MultipleSeries, timed
from rstyle.base.time_series.ts import cycle, one_series
from rstyle.errors import RError, match_arg
from rstyle.models.core import Updatable, fitting_function, match_call
from rstyle.numerics.time_series.stl import Loess, seasonal_and_trend
from rstyle.objects import Matrix, Vector, as_vector
from rstyle.typing import NumberLike, TextLike, VectorLike

PARTS = ["seasonal", "trend", "remainder"]
_SMOOTHERS = ["s", "t", "l"]
_ROBUST_PASSES = 15


@dataclass(frozen=True, repr=False, eq=False, kw_only=True)
class StlFit(Updatable):
    """`time_series` has the columns seasonal, trend and remainder."""

    components = ("time.series", "weights", "call", "win", "deg", "jump", "inner", "outer")
    r_class = "stl"

    time_series: MultipleSeries
    weights: Vector
    win: Vector
    deg: Vector
    jump: Vector
    inner: int
    outer: int


@fitting_function
def stl(
    x: VectorLike,
    s_window: NumberLike | TextLike,
    s_degree: NumberLike = 0,
    t_window: NumberLike | None = None,
    t_degree: NumberLike = 1,
    l_window: NumberLike | None = None,
    l_degree: NumberLike | None = None,
    s_jump: NumberLike | None = None,
    t_jump: NumberLike | None = None,
    l_jump: NumberLike | None = None,
    robust: bool = False,
    inner: NumberLike | None = None,
    outer: NumberLike | None = None,
) -> StlFit:
    """Decompose a series by loess, so that its season may change over the years.

    Parameters
    ----------
    x : time series
        More than two cycles, without NA.
    s_window : int or "periodic"
        How many cycles to smooth the season over, or that it never changes.
    t_window, l_window : int, optional
        How many observations the trend and the low-pass filter span.
    s_degree, t_degree, l_degree : {0, 1}
        Whether each smoother fits constants or lines. `l_degree` follows `t_degree`.
    s_jump, t_jump, l_jump : int, optional
        The steps between the points that each one fits; by default a tenth of its window.
    robust : bool
        Whether to give outliers less weight.
    inner, outer : int, optional
        The passes over season and trend, and the reweightings: 2 and 0, or if `robust` 1 and 15.

    Returns
    -------
    StlFit
        `time_series` has the parts, and `plot` draws them.

    Examples
    --------
    >>> round(stl(data("UKgas"), "periodic").time_series.r[1:4, "seasonal"])
    [1]  171  -33 -173   35
    """
    series, robust = one_series(x), flag(robust, "robust")
    n, period = len(series), series.timing.frequency
    if period < 2 or n <= 2 * period:
        raise RError("series is not periodic or has less than two periods; see ts()'s 'frequency'")
    if is_periodic := as_vector(s_window).kind == "character":
        match_arg(string(s_window, "s_window"), ["periodic"], "s_window")
        s_window, s_degree = 10 * n + 1, 0
    if (span := number(s_window, "s_window")) < 2:
        raise RError(f"'s_window' must be at least 2, not {span:g}")
    defaults = span, math.ceil(1.5 * period / (1 - 1.5 / span)) | 1, round(period) | 1
    windows = [
        default if given is None else number(given, f"{name}_window")
        for name, given, default in zip(_SMOOTHERS, (span, t_window, l_window), defaults)
    ]
    degrees = s_degree, t_degree, t_degree if l_degree is None else l_degree
    s, t, low = map(_loess, _SMOOTHERS, windows, degrees, (s_jump, t_jump, l_jump))
    inner = count((1 if robust else 2) if inner is None else inner, "inner", least=1)
    outer = count(_ROBUST_PASSES * robust if outer is None else outer, "outer")

    y = series.values
    seasonal, trend, weights = seasonal_and_trend(y, int(period), (s, t, low), inner, outer)
    if is_periodic:
        phases = np.unique(cycle(series).values, return_inverse=True)[1]
        seasonal = (np.bincount(phases, seasonal) / np.bincount(phases))[phases]
    parts = np.column_stack([seasonal, trend, y - seasonal - trend])
    return StlFit(
        call=match_call(),
        time_series=timed(Matrix(parts, dimnames=[None, PARTS]), series.timing),
        weights=Vector(weights),
        win=Vector(np.array(windows, float), names=_SMOOTHERS),
        deg=Vector(np.array([s.degree, t.degree, low.degree]), "integer", _SMOOTHERS),
        jump=Vector(np.array([s.jump, t.jump, low.jump], float), names=_SMOOTHERS),
        inner=inner,
        outer=outer,
    )


def _loess(name: str, window: float, degree: NumberLike, jump: NumberLike | None) -> Loess:
    if (degree := count(degree, f"{name}_degree")) > 1:
        raise RError(f"'{name}_degree' must be 0 or 1")
    width = max(count(window, f"{name}_window", least=1), 3) | 1
    steps = math.ceil(window / 10) if jump is None else count(jump, f"{name}_jump", least=1)
    return Loess(width, degree, steps)
