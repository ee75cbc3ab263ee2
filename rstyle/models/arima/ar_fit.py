"""The result of `ar`, and its printout."""

from dataclasses import dataclass

from rstyle.base.arguments import doubles
from rstyle.base.time_series.series import TimeSeries
from rstyle.format.numbers import format_number
from rstyle.format.rounding import round_decimals
from rstyle.models.core import Updatable
from rstyle.objects import Matrix, RList, Vector, report

_DIGITS = 4


@dataclass(frozen=True, repr=False, eq=False, kw_only=True)
class ArFit(Updatable):
    """`ar` has the coefficients, and `aic` each order's AIC less the lowest."""

    r_class = "ar"

    order: int
    ar: Vector | Matrix
    var_pred: float
    x_mean: float
    x_intercept: float
    aic: Vector
    order_max: int
    partialacf: Matrix | None = None
    resid: Vector
    method: str
    series: str
    asy_var_coef: Matrix | None = None
    asy_se_coef: RList | None = None
    x: TimeSeries

    def component_names(self) -> tuple[str, ...]:
        """Least squares has an intercept and standard errors, and Yule-Walker a covariance."""
        is_ols = self.asy_se_coef is not None
        return (
            "order", "ar", "var.pred", "x.mean", *["x.intercept"] * is_ols, "aic", "n.used",
            "n.obs", "order.max", "partialacf", "resid", "method", "series", "frequency", "call",
            *(["asy.se.coef"] if is_ols else ["asy.var.coef"] * (self.order > 0)),
        )  # fmt: skip

    @property
    def n_used(self) -> int:
        """The length of the series."""
        return len(self.x)

    n_obs = n_used

    @property
    def frequency(self) -> float:
        """That of the series."""
        return self.x.timing.frequency


@report.register
def _report(x: ArFit, digits: int | None = None) -> str:
    digits = _DIGITS if digits is None else digits
    lines = ["", "Call:", str(x.call), ""]
    if x.order:
        lags = [str(lag + 1) for lag in range(x.order)]
        rounded = Vector(round_decimals(doubles(x.ar), digits), names=lags)
        lines += ["Coefficients:", report(rounded, print_gap=2)]
    if x.asy_se_coef is not None and (error := x.asy_se_coef["x.mean"]):
        estimate, error = (format_number(each, digits) for each in (x.x_intercept, error))
        lines.append(f"\nIntercept: {estimate} ({error}) ")
    variance = format_number(x.var_pred, digits)
    return "\n".join([*lines, f"\nOrder selected {x.order}  sigma^2 estimated as  {variance}"])
