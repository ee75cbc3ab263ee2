"""Autocorrelations, autocovariances, partial autocorrelations and cross-correlations."""

import math
from dataclasses import dataclass
from statistics import NormalDist
from typing import Any

import numpy as np

from rstyle.base.arguments import count, doubles, non_missing, number
from rstyle.base.time_series.series import TimeSeries, on_common_times, timed
from rstyle.base.time_series.ts import one_series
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
from rstyle.numerics.time_series.covariances import centred, lagged_covariances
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
    snames: str | None = None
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
    return invisible(drawn(result, pars)) if plot else undrawn(result, pars)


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
    return invisible(drawn(result, pars)) if plot else undrawn(result, pars)


def ccf(
    x: VectorLike,
    y: VectorLike,
    lag_max: NumberLike | None = None,
    type: str = "correlation",
    plot: bool = True,
    na_action: FunctionLike | None = None,
    **pars: Any,
) -> Autocorrelation:
    """Estimate and plot how `x`, some periods later or earlier, is correlated with `y`.

    Parameters
    ----------
    x, y : time series or vector
        They are paired by time.
    lag_max : int
        The greatest lag in each direction; by default 10 log10(n / 2).
    type, plot, na_action, **pars
        As for `acf`, but with no partial correlations.

    Returns
    -------
    Autocorrelation
        `acf` at each `lag`. A peak at a negative lag means that `x` leads.

    Examples
    --------
    >>> round(ccf(data("mdeaths"), data("fdeaths"), 1, plot=False).acf.r[2], 3)
    0.976
    """
    type = match_arg(type, ["correlation", "covariance"], "type")
    given = [one_series(x, allow_na=True), one_series(y, "y", allow_na=True)]
    shared = on_common_times(given, union=False)
    pairs = np.column_stack([each.values for each in shared])
    first, second = map(centred, _usable(pairs, na_action).T)
    if (n := len(first)) < 2:
        raise RError("not enough observations at the times that 'x' and 'y' share")
    last = math.floor(10 * math.log10(n / 2)) if lag_max is None else count(lag_max, "lag_max")
    last = min(last, n - 1)
    earlier = lagged_covariances(second, first, last)[:0:-1]
    values = np.append(earlier, lagged_covariances(first, second, last))
    if type == "correlation":
        with np.errstate(all="ignore"):
            values = (values / np.nanstd(first) / np.nanstd(second)).clip(-1, 1)
    times = np.arange(-last, last + 1) / shared[0].timing.frequency
    estimates, at = (Matrix(each[:, None, None]) for each in (values, times))
    result = Autocorrelation(estimates, type, n, at, "X", " & ".join(labels(ccf, x=x, y=y)))
    return invisible(drawn(result, pars)) if plot else undrawn(result, pars)


def _series(x: object, na_action: FunctionLike | None) -> TimeSeries:
    series = one_series(x, allow_na=True)
    return timed(Vector(_usable(series.values[:, None], na_action)[:, 0]), series.timing)


def _usable(values: np.ndarray, na_action: FunctionLike | None) -> np.ndarray:
    """The rows of some series that `na_action` keeps."""
    if (complete := ~np.isnan(values).any(axis=1)).all():
        return values
    action = getattr(na_action, "__name__", str(na_action)).replace("_", ".").removeprefix("na.")
    if action not in ("pass", "omit"):
        raise RError("missing values in object; na_action=na_pass uses the pairs that are complete")
    if action == "pass":
        return values
    if (np.diff(np.flatnonzero(complete)) > 1).any():
        raise RError("time series contains internal NAs; na_action=na_pass keeps the lags right")
    return values[complete]


def _estimate(
    series: TimeSeries, lag_max: object, type: str, demean: bool, name: str
) -> Autocorrelation:
    x = series.values
    first, n = int(type == "partial"), len(x)
    if len(non_missing(x)) <= first:
        raise RError("not enough 'x' observations")
    last = math.floor(10 * math.log10(n)) if lag_max is None else count(lag_max, "lag_max", first)
    lags, x = np.arange(min(last, n - 1) + 1), centred(x) if demean else x
    values = lagged_covariances(x, x, lags[-1])
    with np.errstate(all="ignore"):
        if type != "covariance":
            values = (values / values[0]).clip(-1, 1)
        if type == "partial":
            from statsmodels.tsa.stattools import levinson_durbin

            values = levinson_durbin(values, len(lags) - 1, isacov=True)[2]
    times = lags / series.timing.frequency
    estimates, at = (Matrix(each[first:, None, None]) for each in (values, times))
    return Autocorrelation(estimates, type, n, at, name)


def drawn(result: Autocorrelation, pars: dict[str, Any]) -> Autocorrelation:
    """The result, once it is plotted."""
    _plot(result, **pars)
    return result


def undrawn(result: Autocorrelation, pars: dict[str, Any]) -> Autocorrelation:
    """The result, if nothing was asked of a plot."""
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
    if widens and (x.type == "partial" or x.snames):
        raise RError('ci_type="ma" is for autocorrelations, not partial or cross ones')
    reach = np.full(int(has_limits), NormalDist().inv_cdf((1 + level) / 2) / math.sqrt(x.n_used))
    if widens:
        reach = reach * np.sqrt(np.append(1, 1 + 2 * np.cumsum(values[1:] ** 2)))
    frame = XY(lags, np.concatenate([values, reach, -reach]), "Lag", _TYPES[x.type][1])
    plot_xy(frame, "n", **with_defaults(pars, main=x.snames or f"Series  {x.series}"))
    lines(lags, values, type, **inline_only(pars))
    abline(h=0)
    for limit in (reach, -reach):
        if widens:
            lines(lags[1:], limit[:-1], col=ci_col, lty=2)
        else:
            abline(h=limit, col=ci_col, lty=2)
