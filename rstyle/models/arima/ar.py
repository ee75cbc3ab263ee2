"""Autoregressions whose order is chosen by AIC."""

import math
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from rstyle.base.arguments import count, flag
from rstyle.base.time_series.series import Timed
from rstyle.base.time_series.ts import one_series
from rstyle.errors import RError, match_arg, warn
from rstyle.models.arima.ar_fit import ArFit
from rstyle.models.core import Call, fitting_function, match_call
from rstyle.numerics.regression.solution import solve
from rstyle.numerics.regression.triangle import householder
from rstyle.numerics.summation import refined_means
from rstyle.numerics.time_series.covariances import lagged_covariances
from rstyle.objects import Matrix, RList, Vector
from rstyle.syntax.deparser import deparse
from rstyle.typing import NumberLike, VectorLike

_TOLERANCE = 1e-7


@fitting_function
def ar(
    x: VectorLike,
    aic: bool = True,
    order_max: NumberLike | None = None,
    method: str = "yule-walker",
    *,
    demean: bool = True,
    intercept: bool | None = None,
) -> ArFit:
    """Fit an autoregression.

    Parameters
    ----------
    x : time series or vector
        One series, without NA.
    aic : bool
        Whether to choose the order by AIC, or to take `order_max`.
    order_max : int, optional
        The highest order; by default 10 log10(n).
    method : {"yule-walker", "yw", "ols"}
        Whether to match the autocorrelations, or to regress on the lags.
    demean : bool
        Whether to subtract the mean first.
    intercept : bool, optional
        Whether "ols" has an intercept as well; by default, if `demean`.

    Returns
    -------
    ArFit
        With `order`, `ar`, `var_pred`, `x_mean`, `aic` and `resid`.

    Examples
    --------
    >>> round(ar(data("lh")).ar, 3)
    [1]  0.653 -0.064 -0.227
    """
    method = match_arg(method, ["yule-walker", "burg", "ols", "mle", "yw"], "method")
    if method in ("burg", "mle"):
        raise RError(f'method "{method}" is not part of rstyle; use "yw", "ols" or arima()')
    if method != "ols" and intercept is not None:
        raise RError("'intercept' is only for method \"ols\"")
    return _fit(x, aic, order_max, method == "ols", demean, intercept, match_call())


@fitting_function
def ar_yw(
    x: VectorLike, aic: bool = True, order_max: NumberLike | None = None, *, demean: bool = True
) -> ArFit:
    """`ar` by the Yule-Walker equations.

    Parameters
    ----------
    x, aic, order_max, demean
        As for `ar`.

    Examples
    --------
    >>> ar_yw(data("lh")).order
    3
    """
    call = replace(match_call(), function="ar.yw.default")
    return _fit(x, aic, order_max, False, demean, None, call)


@fitting_function
def ar_ols(
    x: VectorLike,
    aic: bool = True,
    order_max: NumberLike | None = None,
    *,
    demean: bool = True,
    intercept: bool | None = None,
) -> ArFit:
    """`ar` by least squares.

    Parameters
    ----------
    x, aic, order_max, demean, intercept
        As for `ar`.

    Examples
    --------
    >>> ar_ols(data("lh")).order
    1
    """
    return _fit(x, aic, order_max, True, demean, intercept, match_call())


class _Estimate(NamedTuple):
    """The chosen order's model, the AIC of each order, and the components of one method alone."""

    phi: np.ndarray
    intercept: float
    variance: float
    criteria: dict[int, float]
    partialacf: Matrix | None = None
    asy_var_coef: Matrix | None = None
    asy_se_coef: RList | None = None


def _fit(
    x: VectorLike,
    aic: bool,
    order_max: NumberLike | None,
    is_ols: bool,
    demean: bool,
    intercept: bool | None,
    call: Call,
) -> ArFit:
    series, chooses = one_series(x), flag(aic, "aic")
    if (n := len(series)) < 2 or not np.ptp(series.values):
        raise RError("zero-variance series: 'x' must have values that differ")
    default = min(n - 1, math.floor(10 * math.log10(n)))
    highest = default if order_max is None else count(order_max, "order_max", int(not is_ols))
    if highest >= n:
        raise RError(f"'order_max' must be less than the {n} observations")
    mean = float(refined_means(series.values)) if flag(demean, "demean") else 0.0
    centred = series.values - mean
    if is_ols:
        has_intercept = flag(demean if intercept is None else intercept, "intercept")
        orders = range(0 if chooses else highest, highest + 1)
        found = _least_squares(centred, orders, has_intercept)
    else:
        found = _yule_walker(centred, highest, chooses)
    errors = np.convolve(centred, np.append(1, -found.phi))[:n] - found.intercept
    errors[: len(found.phi)] = np.nan
    criteria = np.array(list(found.criteria.values()))
    with np.errstate(invalid="ignore"):  # An exact fit has an AIC of -Inf.
        excess = np.where(criteria == criteria.min(), 0, criteria - criteria.min())
    return ArFit(
        call=call,
        order=len(found.phi),
        ar=Matrix(found.phi[:, None, None]) if is_ols else Vector(found.phi),
        var_pred=float(found.variance),
        x_mean=mean,
        x_intercept=float(found.intercept),
        aic=Vector(excess, names=list(map(str, found.criteria))),
        order_max=highest,
        resid=series.with_values(errors) if isinstance(x, Timed) else Vector(errors),
        method="Unconstrained LS" if is_ols else "Yule-Walker",
        series=deparse(call.arguments["x"]),
        x=series,
        partialacf=found.partialacf,
        asy_var_coef=found.asy_var_coef,
        asy_se_coef=found.asy_se_coef,
    )


def _yule_walker(x: np.ndarray, highest: int, chooses: bool) -> _Estimate:
    from statsmodels.tsa.stattools import levinson_durbin

    n, covariances = len(x), lagged_covariances(x, x, highest)
    _, _, partial, variances, by_order = levinson_durbin(covariances, highest, isacov=True)
    variances[0] = covariances[0]
    criteria = n * np.log(variances) + 2 * np.arange(highest + 1)
    order = int(criteria.argmin()) if chooses else highest
    variance = variances[order] * n / (n - order - 1) if order < n - 1 else math.inf
    lags = np.arange(order)
    spread = np.linalg.inv(covariances[np.abs(lags - lags[:, None])]) * variance / n
    phi, pacf = by_order[1 : order + 1, order], Matrix(partial[1:, None, None])
    return _Estimate(phi, 0, variance, dict(enumerate(criteria)), pacf, Matrix(spread))


def _least_squares(x: np.ndarray, orders: range, has_intercept: bool) -> _Estimate:
    """Each order has every row that its lags allow, so the lower orders have more."""
    n, scale, first, fits = len(x), x.std(ddof=1), int(has_intercept), {}
    criteria = dict.fromkeys(orders, math.inf)
    # Row t has 1, the values before t from the latest back, and the value at t.
    padded = np.append(np.zeros(orders[-1]), x / scale)
    windows = np.lib.stride_tricks.sliding_window_view(padded, orders[-1] + 1)
    rows = np.column_stack([np.ones((n, first)), windows[:, -2::-1], windows[:, -1]])
    shared = householder(rows[orders[-1] :])
    for order in orders:
        columns = np.append(np.arange(first + order), -1)
        triangle = householder(np.concatenate([shared, rows[order : orders[-1]]])[:, columns])
        if (fit := solve(triangle, _TOLERANCE)).rank < first + order:
            warn(f"singularities at order {order}; results are only valid up to order {order - 1}")
            break
        fits[order] = fit
        with np.errstate(divide="ignore"):
            criteria[order] = n * np.log(fit.residual_squares / (n - order)) + 2 * (first + order)
    if not fits:
        raise RError("the lags of 'x' are collinear, or too few rows are left: lower 'order_max'")
    order = min(fits, key=criteria.__getitem__)
    fit = fits[order]
    beta, variance = fit.coefficients(), fit.residual_squares / (n - order)
    errors = np.sqrt(variance * fit.unscaled_covariance.diagonal())
    se = RList({"x.mean": float(errors[:first].sum() * scale), "ar": Vector(errors[first:])})
    intercept = beta[:first].sum() * scale
    return _Estimate(beta[first:], intercept, variance * scale**2, criteria, asy_se_coef=se)
