"""The result of `arima`, its printout and its generics."""

import math
from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from rstyle.base.time_series.series import TimeSeries
from rstyle.errors import RError
from rstyle.format.numbers import format_number, format_rounded
from rstyle.format.rounding import round_decimals
from rstyle.generics import AIC, BIC, coef, confint, fitted, logLik, nobs, residuals, vcov
from rstyle.models.core import Updatable
from rstyle.models.core.confint import wald_intervals
from rstyle.models.core.loglik import LogLik
from rstyle.numerics.time_series.arima import Orders
from rstyle.numerics.time_series.kalman import StateSpace
from rstyle.objects import NA, Matrix, Vector, report
from rstyle.typing import VectorLike

_DIGITS = 4


@dataclass(frozen=True, repr=False, eq=False, kw_only=True)
class ArimaFit(Updatable):
    """`mask` marks the coefficients that were estimated, and `var_coef` is their covariance."""

    components: ClassVar[tuple[str, ...]] = (
        "coef", "sigma2", "var.coef", "mask", "loglik", "aic", "arma", "residuals", "call",
        "series", "code", "n.cond", "nobs",
    )  # fmt: skip
    r_class: ClassVar[tuple[str, ...]] = ("Arima",)

    coef: Vector
    sigma2: float
    var_coef: Matrix
    mask: Vector
    loglik: float
    aic: float
    arma: Vector
    residuals: TimeSeries
    series: str
    code: int
    n_cond: int
    nobs: int
    x: TimeSeries
    has_mean: bool
    state: StateSpace

    @property
    def orders(self) -> Orders:
        """`arma`, by name."""
        return Orders(*map(int, self.arma.values))

    @property
    def is_conditional(self) -> bool:
        """Whether it minimised a sum of squares, and so has no likelihood to compare."""
        return math.isnan(self.aic)

    def variances(self, of_fixed: float) -> np.ndarray:
        """One for every coefficient."""
        variances = np.full(len(self.coef), of_fixed)
        variances[self.mask.values.astype(bool)] = self.var_coef.values.diagonal()
        return variances


@coef.register
def _coef(object: ArimaFit) -> Vector:
    return object.coef


@vcov.register
def _vcov(object: ArimaFit) -> Matrix:
    return object.var_coef


@residuals.register
def _residuals(object: ArimaFit) -> TimeSeries:
    return object.residuals


@fitted.register
def _fitted(object: ArimaFit) -> Vector:
    """The series less its residuals, as in the forecast package. R itself gives NULL."""
    return object.x.with_values(object.x.values - object.residuals.values)


@nobs.register
def _nobs(object: ArimaFit) -> int:
    return object.nobs


@confint.register
@np.errstate(invalid="ignore")
def _confint(object: ArimaFit, parm: VectorLike | None = None, level: float = 0.95) -> Matrix:
    if not len(object.coef):
        raise RError("the model has no coefficients")
    covariance = Matrix(np.diag(object.variances(np.nan)))
    return wald_intervals(object.coef, covariance, parm, level, np.inf)


@logLik.register
def _log_likelihood(object: ArimaFit) -> LogLik:
    value = NA if object.is_conditional else object.loglik
    return LogLik(value, len(object.var_coef) + 1, object.nobs)


for _criterion in (AIC, BIC):
    _criterion.register(ArimaFit)(_criterion.dispatch(LogLik))


@report.register
def _report(x: ArimaFit, digits: int | None = None, *, se: bool = True) -> str:
    digits = _DIGITS if digits is None else digits
    lines = ["", "Call:", *x.call.lines(75), ""]
    if len(x.coef):
        lines += ["Coefficients:", report(coefficient_table(x, digits, se), print_gap=2)]
    likelihood = f"log likelihood = {format_rounded(x.loglik, 2)}"
    ending = (
        f"part {likelihood}"
        if x.is_conditional
        else f"{likelihood},  aic = {format_rounded(x.aic, 2)}"
    )
    return "\n".join(
        [*lines, f"\nsigma^2 estimated as {format_number(x.sigma2, digits)}:  {ending}"]
    )


@np.errstate(invalid="ignore")
def coefficient_table(fit: ArimaFit, digits: int, se: bool) -> Vector | Matrix:
    """The coefficients as they print, above their standard errors if `se`."""
    if not (se and len(fit.var_coef)):
        return fit.coef.with_values(round_decimals(fit.coef.values, digits))
    rows = round_decimals(np.array([fit.coef.values, np.sqrt(fit.variances(0.0))]), digits)
    return Matrix(rows, dimnames=[["", "s.e."], fit.coef.names])
