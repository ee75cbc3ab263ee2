"""`Arima`: `arima` with a drift, a transformation, an unbiased variance and more criteria."""

import math
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np

from rstyle.base.arguments import flag
from rstyle.base.time_series.series import TimeSeries
from rstyle.base.time_series.ts import one_series
from rstyle.errors import RError, warn
from rstyle.forecast.box_cox import BoxCox, InvBoxCox, chosen_power
from rstyle.format.numbers import format_number, format_rounded
from rstyle.generics import fitted
from rstyle.models.arima.arima import arima, checked_orders, regression_columns
from rstyle.models.arima.fit import ArimaFit, coefficient_table
from rstyle.models.core import Call, fitting_function, match_call
from rstyle.numerics.time_series.arima import Orders
from rstyle.objects import Matrix, Vector, report
from rstyle.syntax.deparser import deparse
from rstyle.typing import ListLike, MatrixLike, NumberLike, VectorLike


@dataclass(frozen=True, repr=False, eq=False, kw_only=True)
class ForecastArima(ArimaFit):
    """`x` and `fitted` are on the scale of the data, and the rest on that of `lambda_`."""

    components = (*ArimaFit.components, "aicc", "bic", "lambda", "x", "fitted")
    r_class = ("fc_model", "forecast_ARIMA", "ARIMA", "Arima")

    aicc: float
    bic: float
    lambda_: float | None
    fitted: Vector

    @classmethod
    def of(cls, fit: ArimaFit, call: Call, x: TimeSeries, power: float | None) -> Self:
        """Complete a fit to the series `x`, or to its transformation."""
        sigma2 = float(np.nansum(fit.residuals.values**2)) / max(fit.nobs - len(fit.var_coef), 1)
        changes = {"call": call, "series": deparse(call.arguments["y"]), "x": x, "sigma2": sigma2}
        path = fitted(fit) if power is None else InvBoxCox(fitted(fit), power)
        span = int(np.ptp(np.flatnonzero(~np.isnan(x.values)))) + 1  # Here R counts the gaps too.
        found = criteria(fit.aic, len(fit.var_coef) + 1, span - sum(fit.orders.lags()))
        parts: dict[str, Any] = {**vars(fit), **changes, **found}
        return cls(**parts, lambda_=power, fitted=path)


@fitting_function
def Arima(
    y: VectorLike,
    order: VectorLike = (0, 0, 0),
    seasonal: ListLike | VectorLike = (0, 0, 0),
    xreg: MatrixLike | None = None,
    include_mean: bool = True,
    include_drift: bool = False,
    include_constant: bool | None = None,
    lambda_: NumberLike | str | None = None,
    *,
    method: str = "CSS-ML",
    transform_pars: bool = True,
    fixed: VectorLike | None = None,
) -> ForecastArima:
    """Fit an ARIMA model, as `arima` does, whose other arguments it shares.

    Parameters
    ----------
    y : time series or vector
    include_drift : bool
        Whether to add a linear trend, if there is one difference at most.
    include_constant : bool, optional
        Whether to have a mean, or after one difference a drift. It overrides those two.
    lambda_ : float or "auto", optional
        The power of a `BoxCox` transformation, which `forecast` undoes.

    Examples
    --------
    >>> round(Arima(data("Nile"), c(0, 1, 1), include_drift=True).aicc, 2)
    1270.56
    """
    x, call = one_series(y, "y", allow_na=True), match_call()
    differences = len(checked_orders(order, seasonal, x.timing.frequency).lags())
    has_drift = flag(include_drift, "include_drift")
    if include_constant is not None:
        include_mean = flag(include_constant, "include_constant")
        has_drift = include_mean and (has_drift or differences == 1)
    if has_drift and differences > 1:
        warn("no drift term fitted, as the order of difference is 2 or more")
    columns = regressors(xreg, np.arange(len(x)), has_drift and differences < 2)
    series, power = transformed(x, lambda_)
    fit = arima(series, order, seasonal, columns, include_mean, transform_pars, fixed, None, method)
    return ForecastArima.of(fit, call, x, power)


def transformed(x: TimeSeries, given: NumberLike | str | None) -> tuple[TimeSeries, float | None]:
    """The series to model, and the power that made it."""
    if given is None:
        return x, None
    if (power := chosen_power(x, given)) <= 0 and (x.values <= 0).any():
        raise RError(f"'y' must be positive for lambda = {power:g}")
    return one_series(BoxCox(x, power), "y", allow_na=True), power


def regressors(xreg: MatrixLike | None, positions: np.ndarray, has_drift: bool) -> Matrix | None:
    """The named columns for the observations at these positions from 0, with any drift first."""
    values, names = regression_columns(xreg, len(positions), False, "xreg")
    if has_drift:
        values, names = np.column_stack([positions + 1, values]), ["drift", *names]
    return Matrix(values, dimnames=[None, names]) if names else None


def criteria(aic: float, parameters: int, n: int) -> dict[str, float]:
    """The AIC, its correction for a small sample, and the BIC."""
    spare = n - parameters - 1
    aicc = aic + 2 * parameters * (parameters + 1) / spare if spare else math.inf
    return {"aic": aic, "aicc": aicc, "bic": aic + parameters * (math.log(n) - 2)}


def regressor_names(fit: ArimaFit) -> list[str]:
    """Those of the coefficients after the ARMA ones and the mean."""
    return _names(fit)[fit.orders.size + fit.has_mean :]


def _names(fit: ArimaFit) -> list[str]:
    return [] if fit.coef.names is None else list(fit.coef.names)


def model_name(orders: Orders, has_mean: bool, names: list[str]) -> str:
    """Such as "ARIMA(0,1,1) with drift", with the blanks that align a trace."""
    p, q, sp, sq, period, d, sd = orders
    season = f"({sp},{sd},{sq})[{period}]" * (period > 1)
    name = f"ARIMA({p},{d},{q}){season if sp + sd + sq else ' ' * len(season)}"
    if names not in ([], ["drift"]):
        return f"Regression with {name} errors"
    mean = "" if d + sd else "with non-zero mean" if has_mean else "with zero mean"
    return f"{name} {'with drift' if names else mean:18}"


def name_of(fit: ArimaFit) -> str:
    """The name of a fit's model."""
    return " ".join(model_name(fit.orders, fit.has_mean, regressor_names(fit)).split())


@fitted.register
def _fitted(object: ForecastArima) -> Vector:
    return object.fitted


@report.register
def _report(x: ForecastArima, digits: int | None = None) -> str:
    digits = 4 if digits is None else digits
    lines = [f"Series: {deparse(x.call.arguments['y'])} ", f"{name_of(x)} "]
    if x.lambda_ is not None:
        lines.append(f"Box Cox transformation: lambda= {format_number(x.lambda_)} ")
    if len(x.coef):
        if x.has_mean and not regressor_names(x):
            x = replace(x, coef=x.coef.with_names([*_names(x)[:-1], "mean"]))
        lines += ["\nCoefficients:", report(coefficient_table(x, digits, True), print_gap=2)]
    likelihood = format_rounded(x.loglik, 2)
    lines.append(f"\nsigma^2 = {format_number(x.sigma2, digits)}:  log likelihood = {likelihood}")
    scores = (f"{name}={format_rounded(x[name.lower()], 2)}" for name in ("AIC", "AICc", "BIC"))
    return "\n".join(lines if x.is_conditional else [*lines, "   ".join(scores)])
