"""`HoltWinters`: where the smoothing starts, and the search for its weights."""

from collections.abc import Callable

import numpy as np

from rstyle.base.arguments import count, doubles, number, numbers
from rstyle.base.settings_list import named_settings
from rstyle.base.time_series.decompose import decompose
from rstyle.base.time_series.series import TimeSeries, timed
from rstyle.base.time_series.ts import one_series
from rstyle.errors import RError, match_arg, warn
from rstyle.models.core import fitting_function, match_call
from rstyle.models.holt_winters.fit import HoltWintersFit
from rstyle.numerics.optimisation.problem import OUT_OF_ITERATIONS
from rstyle.numerics.time_series.holt_winters import State, smooth
from rstyle.objects import Matrix, Vector
from rstyle.optimisation import optim, optimize
from rstyle.typing import ListLike, NumberLike, VectorLike

_FIRST_GUESS = {"alpha": 0.3, "beta": 0.1, "gamma": 0.1}


@fitting_function
def HoltWinters(
    x: VectorLike,
    alpha: NumberLike | None = None,
    beta: NumberLike | None = None,
    gamma: NumberLike | None = None,
    seasonal: str = "additive",
    start_periods: NumberLike = 2,
    l_start: NumberLike | None = None,
    b_start: NumberLike | None = None,
    s_start: VectorLike | None = None,
    optim_start: ListLike | None = None,
    optim_control: ListLike | None = None,
) -> HoltWintersFit:
    """Smooth a series exponentially, with the weights that best predict it one step ahead.

    Parameters
    ----------
    x : time series
        Without NA. A seasonal model needs two whole cycles.
    alpha, beta, gamma : float, optional
        How fast the level, the trend and the season adapt, from 0 to 1; by default, estimated.
        `beta=False` leaves out the trend, and `gamma=False` the season.
    seasonal : {"additive", "multiplicative"}
        How the season combines with the level.
    start_periods : int
        How many cycles to decompose for the starting values.
    l_start, b_start, s_start : float, float and vector, optional
        The level, the trend and the seasonal terms to start from.
    optim_start : named vector or dict, optional
        Where the search for `alpha`, `beta` and `gamma` begins.
    optim_control : dict, optional
        The `control` of `optim`.

    Returns
    -------
    HoltWintersFit
        With `fitted`, `alpha`, `beta`, `gamma`, `coefficients` and `SSE`.

    Examples
    --------
    >>> round(HoltWinters(data("Nile"), beta=False, gamma=False).alpha, 4)
    0.2466
    """
    series = one_series(x)
    seasonal = match_arg(seasonal, ["additive", "multiplicative"], "seasonal")
    given = {"alpha": alpha, "beta": beta, "gamma": gamma}
    known = {name: _weight(value, name) for name, value in given.items() if value is not None}
    if known.get("alpha") == 0:
        raise RError("cannot fit models without level ('alpha' must not be 0 or False)")
    has_trend, has_season = (known.get(name) is not False for name in ("beta", "gamma"))
    multiplicative = has_season and seasonal == "multiplicative"
    if multiplicative and not series.values.all():
        raise RError("data must be non-zero for multiplicative Holt-Winters")
    if has_season:
        skipped, first = _seasonal_start(series, seasonal, count(start_periods, "start_periods", 2))
    else:
        skipped, first = _plain_start(series.values, has_trend)
    first = _with_given(first, l_start, b_start if has_trend else 0, s_start if has_season else 0)
    values = series.values[skipped:]

    free = [name for name in given if name not in known]
    weights = np.array([known.get(name, np.nan) for name in given], dtype=float)
    is_free = np.isnan(weights)

    def squared_error(trial: VectorLike) -> float:
        weights[is_free] = getattr(trial, "values", trial)
        return smooth(values, first, weights, multiplicative, keep_path=False).squared_error

    found = _best_weights(squared_error, free, optim_start, optim_control)
    weights[is_free] = [float(weight) for weight in found.values()]
    smoothed, chosen = smooth(values, first, weights, multiplicative), known | found
    shown = np.array([True, True, has_trend, has_season])
    columns = np.array(["xhat", "level", "trend", "season"])[shown].tolist()
    path = Matrix(smoothed.path[:, shown], dimnames=[None, columns])
    return HoltWintersFit(
        call=match_call(),
        fitted=timed(path, series.timing.later(skipped)),
        x=series,
        alpha=chosen["alpha"],
        beta=chosen["beta"],
        gamma=chosen["gamma"],
        coefficients=_coefficients(smoothed.last, has_trend, has_season),
        seasonal=seasonal,
        SSE=float(smoothed.squared_error),
    )


def _weight(value: NumberLike, name: str) -> NumberLike:
    """A number from 0 to 1, or False for a part that is left out."""
    if not 0 <= (weight := number(value, name)) <= 1:
        raise RError(f"'{name}' must be within the unit interval, not {weight:g}")
    return bool(weight) if numbers(value, name).kind == "logical" else weight


def _plain_start(x: np.ndarray, has_trend: bool) -> tuple[int, State]:
    """How many observations go to the first state, and that state."""
    skipped = 1 + has_trend
    if len(x) <= skipped:
        raise RError(f"'x' must have more than {skipped} observations")
    return skipped, State(x[skipped - 1], x[1] - x[0], np.zeros(1))


def _seasonal_start(series: TimeSeries, seasonal: str, cycles: int) -> tuple[int, State]:
    """A line through the trend of the first cycles, and their seasonal figure."""
    period = series.timing.frequency
    if period % 1 or period < 2 or len(series) < cycles * period:
        raise RError(
            f"time series has no or less than {cycles} periods; give ts() a whole 'frequency', or "
            "leave out the season with gamma=False"
        )
    opening = timed(Vector(series.values[: cycles * int(period)]), series.timing)
    parts = decompose(opening, seasonal)
    trend = parts.trend.values[~np.isnan(parts.trend.values)]
    slope, level = np.polyfit(np.arange(1, len(trend) + 1), trend, 1)
    return int(period), State(level, slope, parts.figure.values)


def _with_given(
    state: State, level: NumberLike | None, trend: NumberLike | None, season: VectorLike | None
) -> State:
    terms = state.season if season is None else doubles(season, "s_start")
    if len(terms) != len(state.season) or not np.isfinite(terms).all():
        raise RError(f"'s_start' must have {len(state.season)} numbers, one for each period")
    return State(
        float(state.level) if level is None else number(level, "l_start"),
        float(state.trend) if trend is None else number(trend, "b_start"),
        terms,
    )


def _best_weights(
    squared_error: Callable[[VectorLike], float],
    free: list[str],
    start: ListLike | None,
    control: ListLike | None,
) -> dict[str, NumberLike]:
    """As in R, weights that were found together keep their names."""
    if len(free) < 2:
        return {name: optimize(squared_error, lower=0, upper=1)["minimum"] for name in free}
    guess = _FIRST_GUESS | named_settings(start, list(_FIRST_GUESS), "optim_start")
    first = np.array([number(guess[name], "optim_start") for name in free])
    found = optim(first, squared_error, method="L-BFGS-B", lower=0, upper=1, control=control)
    if found["convergence"] == OUT_OF_ITERATIONS:
        raise RError("optimization failure: raise 'maxit' in 'optim_control'")
    if found["convergence"]:
        warn(f"optimization difficulties: {found['message']}")
    best = found["par"].values
    return {name: Vector(best[i : i + 1], names=[name]) for i, name in enumerate(free)}


def _coefficients(state: State, has_trend: bool, has_season: bool) -> Vector:
    parts = {"a": state.level} | ({"b": state.trend} if has_trend else {})
    if has_season:
        parts |= {f"s{i}": term for i, term in enumerate(state.season, start=1)}
    return Vector(np.array(list(parts.values())), names=list(parts))
