"""The printout and summary of a robust linear model."""

from dataclasses import dataclass

import numpy as np

from rstyle.format.numbers import format_significant
from rstyle.format.settings import report_digits
from rstyle.generics import coef, summary, vcov
from rstyle.models.core import Call
from rstyle.models.lm.reports import deleted_lines, residuals_text
from rstyle.models.lm.value_table import value_table, with_decimals
from rstyle.models.rlm.rlm import RobustFit
from rstyle.objects import NA, Matrix, Vector, report
from rstyle.results import Result


@dataclass(frozen=True, repr=False, eq=False)
class RobustSummary(Result):
    """`sigma` is the residuals' scale, and `stddev` what the standard errors rest on."""

    _fit: RobustFit
    call: Call
    residuals: Vector
    coefficients: Matrix
    sigma: float
    stddev: float
    df: Vector

    r_class = "summary.rlm"
    components = (
        *("call", "residuals", "coefficients", "sigma", "stddev", "df", "r.squared"),
        *("cov.unscaled", "terms"),
    )
    r_squared = NA
    cov_unscaled = property(lambda self: summary(self._fit.plain).cov_unscaled)
    terms = property(lambda self: self._fit.terms)


@summary.register
def _summary(object: RobustFit) -> RobustSummary:
    """The coefficients with their standard errors."""
    table = value_table(object.training.names, object.estimate.coefficients, vcov(object).values)
    df = Vector(np.array([object.rank, object.plain.df_residual, object.rank]))
    return RobustSummary(object, object.call, object.wresid, table, object.s, object.stddev, df)


@coef.register
def _coef(object: RobustSummary) -> Matrix:
    return object.coefficients


@report.register
def _report(x: RobustFit, digits: int | None = None) -> str:
    steps = len(x.conv)
    lines = [
        f"Call:\n{x.call}",
        f"Converged in {steps} iterations"
        if x.converged
        else f"Ran {steps} iterations without convergence",
        f"\nCoefficients:\n{report(x.coefficients, digits)}",
        f"\nDegrees of freedom: {len(x.training)} total; {x.plain.df_residual} residual",
        *deleted_lines(x),
        f"Scale estimate: {format_significant(x.s, 3)} ",
    ]
    return "\n".join(lines)


@report.register
def _summary_report(x: RobustSummary, digits: int | None = None) -> str:
    digits, plain = report_digits(digits), x._fit.plain
    lines = [
        f"\nCall: {x.call}",
        f"Residuals:\n{residuals_text(x.residuals, plain, digits, zap=False)}",
        f"\nCoefficients:\n{report(with_decimals(x.coefficients, digits), quote=False)}",
        f"\nResidual standard error: {format_significant(x.sigma, digits)} on {plain.df_residual} "
        "degrees of freedom",
        *deleted_lines(plain),
    ]
    return "\n".join(lines)
