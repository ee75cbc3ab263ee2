"""The printout and summary of a fit to an ordered response."""

from dataclasses import dataclass

import numpy as np

from rstyle.base import cov2cor, seq_len
from rstyle.base.arguments import flag
from rstyle.format.numbers import format_number
from rstyle.format.settings import report_digits
from rstyle.generics import coef, summary, vcov
from rstyle.models.core.correlations import correlation_lines
from rstyle.models.core.fit_summary import FitSummary
from rstyle.models.lm.reports import deleted_lines
from rstyle.models.lm.value_table import value_table, with_decimals
from rstyle.models.polr.result import OrdinalFit
from rstyle.objects import Matrix, report


@dataclass(frozen=True, repr=False, eq=False)
class OrdinalSummary(FitSummary[OrdinalFit]):
    """The first `pc` rows of `coefficients` are slopes, and the rest intercepts."""

    coefficients: Matrix
    pc: int
    digits: int
    correlation: Matrix | None

    r_class = "summary.polr"

    def component_names(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(super().component_names()))

    def __getitem__(self, name: str) -> object:
        return self.coefficients if "coefficients".startswith(name) else super().__getitem__(name)


@summary.register
def _summary(
    object: OrdinalFit, digits: int | None = None, correlation: bool = False
) -> OrdinalSummary:
    """The coefficients and intercepts, with their standard errors.

    correlation : bool
        Whether to add their correlations.
    """
    return OrdinalSummary(
        object,
        value_table(object.parameter_names, np.concatenate(object.estimates), object.covariance),
        len(object.columns),
        report_digits(digits),
        cov2cor(vcov(object)) if flag(correlation, "correlation") else None,
    )


@coef.register
def _coef(object: OrdinalSummary) -> Matrix:
    return object.coefficients


@report.register
def _report(x: OrdinalFit, digits: int | None = None) -> str:
    text = _framed(x, report(x.coefficients, digits), report(x.zeta, digits))
    return text + "\nWarning: did not converge as iteration limit reached" * (x.convergence > 0)


@report.register
def _summary_report(x: OrdinalSummary, digits: int | None = None) -> str:
    digits, table = x.digits if digits is None else digits, x.coefficients
    slopes = report(table.r(drop=False)[seq_len(x.pc), :], digits)
    rounded = with_decimals(table, digits)
    intercepts = report(rounded.r(drop=False)[x.pc + 1 : len(table), :], quote=False)
    triangle = (
        [] if x.correlation is None else correlation_lines(round(x.correlation, digits), None)
    )
    return "\n".join([_framed(x._fit, slopes, intercepts), *triangle])


def _framed(fit: OrdinalFit, slopes: str, intercepts: str) -> str:
    deviance, aic = (format_number(fit.deviance + extra, nsmall=2) for extra in (0, 2 * fit.edf))
    lines = [
        f"Call:\n{fit.call}\n",
        f"Coefficients:\n{slopes}" if len(fit.columns) else "No coefficients",
        f"\nIntercepts:\n{intercepts}\n\nResidual Deviance: {deviance} \nAIC: {aic} ",
        *map(str.strip, deleted_lines(fit)),
    ]
    return "\n".join(lines)
