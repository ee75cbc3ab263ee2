"""Autocorrelations, autocovariances and partial autocorrelations."""

import math
from dataclasses import dataclass
from statistics import NormalDist
from typing import Any

import numpy as np

from rstyle.base.arguments import count, doubles, non_missing, number, numeric_matrix
from rstyle.base.time_series.series import Timed, TimeSeries, Timing, timed
from rstyle.errors import RError, match_arg
from rstyle.format.numbers import format_numbers
from rstyle.format.rounding import round_decimals
from rstyle.generics import plot as plot_generic
from rstyle.graphics import abline, lines
from rstyle.graphics.charts.plot_default import plot_xy, with_defaults
from rstyle.graphics.colours.col2rgb import ColourLike
from rstyle.graphics.page.invisible import invisible
from rstyle.graphics.page.settings import inline_only
from rstyle.inference.samples import labels
from rstyle.objects import Matrix, Vector, report
from rstyle.results import Result
from rstyle.smoothing.xy_coords import XY
from rstyle.typing import FunctionLike, NumberLike, VectorLike

# For each type: the printout's heading and the axis label.
_TYPES = {
    "correlation": ("Autocorrelations", "ACF"),
    "covariance": ("Autocovariances", "ACF (cov)"),
    "partial": ("Partial autocorrelations", "Partial ACF"),
}


@dataclass(frozen=True, repr=False, eq=False)
class Autocorrelation(Result):
    """`acf` holds the estimate at each `lag`, both as arrays of lags by 1 by 1."""

    acf: Matrix
    type: str
    n_used: int
    lag: Matrix
    series: str
    snames: None = None
    r_class = "acf"


def acf(
    x: VectorLike,
    lag_max: NumberLike | None = None,
    type: str = "correlation",
    plot: bool = True,
    na_action: FunctionLike | None = None,
    demean: bool = True,
    **pars: Any,
) -> Autocorrelation:
    """Estimate and plot how a series is correlated with its own past.

    Parameters
    ----------
    x : vector
        One series.
    lag_max : int
        The greatest lag; by default 10 log10(n).
    type : {"correlation", "covariance", "partial"}
        What to estimate.
    plot : bool
        Whether to draw, or only to return the result.
    na_action : function
        `na_pass` or `na_omit`; otherwise an NA is an error.
    demean : bool
        Whether to subtract the mean first.
    **pars
        ci, ci_col, ci_type and the arguments of `plot`.

    Returns
    -------
    Autocorrelation
        `acf` at each `lag`.

    Examples
    --------
    >>> round(acf(data("cars").dist, plot=False).acf.r[2], 3)
    0.696
    """
    type = match_arg(type, list(_TYPES), "type")
    result = _estimate(_series(x, na_action), lag_max, type, demean, *labels(acf, x=x))
    return invisible(_drawn(result, pars)) if plot else _undrawn(result, pars)


def pacf(
    x: VectorLike,
    lag_max: NumberLike | None = None,
    plot: bool = True,
    na_action: FunctionLike | None = None,
    **pars: Any,
) -> Autocorrelation:
    """Estimate and plot a series' correlation with each lag, given the lags before it.

    Parameters
    ----------
    x : vector
        One series.
    lag_max : int
        The greatest lag; by default 10 log10(n).
    plot : bool
        Whether to draw, or only to return the result.
    na_action : function
        `na_pass` or `na_omit`; otherwise an NA is an error.
    **pars
        ci, ci_col and the arguments of `plot`.

    Returns
    -------
    Autocorrelation
        `acf` at each `lag`.

    Examples
    --------
    >>> pacf(data("cars").dist).n_used
    50
    """
    result = _estimate(_series(x, na_action), lag_max, "partial", True, *labels(pacf, x=x))
    return invisible(_drawn(result, pars)) if plot else _undrawn(result, pars)


def _series(x: object, na_action: FunctionLike | None) -> TimeSeries:
    timing = x.timing if isinstance(x, Timed) else Timing()
    return timed(Vector(_observations(x, na_action)), timing)


def _observations(x: object, na_action: FunctionLike | None) -> np.ndarray:
    cells = numeric_matrix(x)
    if cells.shape[1] != 1:
        raise RError(
            f"'x' must be one series, not {cells.shape[1]}: give its columns one at a time"
        )
    values = doubles(cells)
    if np.isinf(values).any():
        raise RError("'x' has infinite values")
    if not np.isnan(values).any():
        return values
    action = getattr(na_action, "__name__", str(na_action)).replace("_", ".").removeprefix("na.")
    if action not in ("pass", "omit"):
        raise RError("missing values in object; na_action=na_pass uses the pairs that are complete")
    if action == "pass":
        return values
    if (np.diff(np.flatnonzero(~np.isnan(values))) > 1).any():
        raise RError("time series contains internal NAs; na_action=na_pass keeps the lags right")
    return non_missing(values)


def _estimate(
    series: TimeSeries, lag_max: object, type: str, demean: bool, name: str
) -> Autocorrelation:
    x = series.values
    first, n = int(type == "partial"), len(x)
    if len(non_missing(x)) <= first:
        raise RError("not enough 'x' observations")
    last = math.floor(10 * math.log10(n)) if lag_max is None else count(lag_max, "lag_max", first)
    lags, known = np.arange(min(last, n - 1) + 1), ~np.isnan(x)
    centred = np.where(known, x - (x[known].mean() if demean else 0), 0)
    # With gaps, R divides by the complete pairs plus the lag, which statsmodels does not offer.
    pairs = np.array([np.count_nonzero(known[lag:] & known[: n - lag]) for lag in lags])
    sums = np.array([np.einsum("i,i", centred[lag:], centred[: n - lag]) for lag in lags])
    with np.errstate(all="ignore"):
        values = np.where(pairs > 0, sums / (pairs + lags), np.nan)
        if type != "covariance":
            values = (values / values[0]).clip(-1, 1)
        if type == "partial":
            from statsmodels.tsa.stattools import levinson_durbin

            values = levinson_durbin(values, len(lags) - 1, isacov=True)[2]
    times = lags / series.timing.frequency
    estimates, at = (Matrix(each[first:, None, None]) for each in (values, times))
    return Autocorrelation(estimates, type, n, at, name)


def _drawn(result: Autocorrelation, pars: dict[str, Any]) -> Autocorrelation:
    _plot(result, **pars)
    return result


def _undrawn(result: Autocorrelation, pars: dict[str, Any]) -> Autocorrelation:
    if pars:
        raise RError(f"not made use of without a plot: {', '.join(pars)}")
    return result


@report.register
def _report(x: Autocorrelation, digits: int | None = None) -> str:
    shown = 3 if digits is None else digits
    values = doubles(x.acf)
    rounded = values if x.type == "covariance" else round_decimals(values, shown)
    by_lag = Vector(rounded, names=[text.strip() for text in format_numbers(doubles(x.lag), 3)])
    return f"\n{_TYPES[x.type][0]} of series '{x.series}', by lag\n\n{report(by_lag, shown)}"


@plot_generic.register
def _plot(
    x: Autocorrelation,
    ci: NumberLike = 0.95,
    type: str = "h",
    *,
    ci_col: ColourLike = "blue",
    ci_type: str = "white",
    **pars: Any,
) -> None:
    """Autocorrelations by lag, with the limits for white noise.

    ci : float
        The limits' coverage; 0 draws none.
    ci_col : colour
        Their colour.
    ci_type : {"white", "ma"}
        With "ma", the limits at each lag are for a moving average of one lag fewer.
    """
    lags, values, level = doubles(x.lag), doubles(x.acf), number(ci, "ci")
    if not 0 <= level < 1:
        raise RError("'ci' must be from 0 to below 1")
    has_limits = level > 0 and x.type != "covariance"
    widens = match_arg(ci_type, ["white", "ma"], "ci_type") == "ma" and has_limits
    if widens and x.type == "partial":
        raise RError('ci_type="ma" is for autocorrelations, not partial ones')
    reach = np.full(int(has_limits), NormalDist().inv_cdf((1 + level) / 2) / math.sqrt(x.n_used))
    if widens:
        reach = reach * np.sqrt(np.append(1, 1 + 2 * np.cumsum(values[1:] ** 2)))
    frame = XY(lags, np.concatenate([values, reach, -reach]), "Lag", _TYPES[x.type][1])
    plot_xy(frame, "n", **with_defaults(pars, main=f"Series  {x.series}"))
    lines(lags, values, type, **inline_only(pars))
    abline(h=0)
    for limit in (reach, -reach):
        if widens:
            lines(lags[1:], limit[:-1], col=ci_col, lty=2)
        else:
            abline(h=limit, col=ci_col, lty=2)
