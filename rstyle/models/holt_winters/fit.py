"""The result of `HoltWinters`, and its printout."""

from dataclasses import dataclass

from rstyle.base.time_series.series import MultipleSeries, TimeSeries, timed
from rstyle.format.numbers import format_number
from rstyle.generics import fitted, residuals
from rstyle.models.core import Updatable
from rstyle.objects import Matrix, Vector, report
from rstyle.typing import NumberLike


@dataclass(frozen=True, repr=False, eq=False, kw_only=True)
class HoltWintersFit(Updatable):
    """`fitted` has the one-step predictions and their parts, and `coefficients` the last state."""

    components = (
        "fitted",
        "x",
        "alpha",
        "beta",
        "gamma",
        "coefficients",
        "seasonal",
        "SSE",
        "call",
    )
    r_class = "HoltWinters"

    fitted: MultipleSeries
    x: TimeSeries
    alpha: NumberLike
    beta: NumberLike
    gamma: NumberLike
    coefficients: Vector
    seasonal: str
    SSE: float


@fitted.register
def _fitted(object: HoltWintersFit) -> MultipleSeries:
    return object.fitted


@residuals.register
def _residuals(object: HoltWintersFit) -> TimeSeries:
    path = object.fitted
    return timed(Vector(object.x.values[-len(path) :] - path.values[:, 0]), path.timing)


@report.register
def _report(x: HoltWintersFit, digits: int | None = None) -> str:
    trend = "without" if x.beta is False else "with"
    season = "without" if x.gamma is False else "with " * (x.beta is False) + x.seasonal
    weights = [f" {name:5}: {_weight_text(x[name], digits)}" for name in ("alpha", "beta", "gamma")]
    state = Matrix(x.coefficients.values[:, None], dimnames=[x.coefficients.names, None])
    lines = [
        f"Holt-Winters exponential smoothing {trend} trend and {season} seasonal component.",
        f"\nCall:\n{x.call}\n\nSmoothing parameters:",
        *weights,
        f"\nCoefficients:\n{report(state, digits)}",
    ]
    return "\n".join(lines)


def _weight_text(weight: NumberLike, digits: int | None) -> str:
    return str(weight).upper() if isinstance(weight, bool) else format_number(float(weight), digits)
