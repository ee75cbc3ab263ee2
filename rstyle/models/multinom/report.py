"""The printout and summary of a multinomial fit."""

from dataclasses import dataclass

import numpy as np

from rstyle.base.arguments import flag
from rstyle.format.nan import quotient
from rstyle.format.numbers import format_number
from rstyle.format.settings import settings
from rstyle.generics import coef, summary
from rstyle.models.core.correlations import correlation_lines
from rstyle.models.core.fit_summary import FitSummary
from rstyle.models.multinom.result import MultinomialFit
from rstyle.objects import Matrix, Vector, report


@dataclass(frozen=True, repr=False, eq=False)
class MultinomialSummary(FitSummary[MultinomialFit]):
    """The standard errors and the Wald ratios are laid out as the coefficients are."""

    is_binomial: bool
    digits: int
    coefficients: Vector | Matrix
    standard_errors: Vector | Matrix
    Wald_ratios: Vector | Matrix | None
    correlation: Matrix | None

    r_class = "summary.multinom"


@summary.register
def _summary(
    object: MultinomialFit,
    correlation: bool = False,
    digits: int | None = None,
    Wald_ratios: bool = False,
) -> MultinomialSummary:
    """The coefficients and their standard errors.

    correlation, Wald_ratios : bool
        Whether to add the coefficients' correlations, and their ratios to their standard errors.
    """
    errors = object.std_errors
    ratios = object.per_coefficient(quotient(object.beta, errors))
    correlations = object.per_coefficient_pair(
        quotient(object.covariance, np.outer(errors, errors))
    )
    return MultinomialSummary(
        object,
        object.network.outputs == 1,
        settings.digits if digits is None else digits,
        object.coefficients,
        object.per_coefficient(errors),
        ratios if flag(Wald_ratios, "Wald_ratios") else None,
        correlations if flag(correlation, "correlation") else None,
    )


@coef.register
def _coef(object: MultinomialSummary) -> Vector | Matrix:
    return object.coefficients


@report.register
def _report(x: MultinomialFit, digits: int | None = None) -> str:
    return _framed(x, report(x.coefficients, digits))


@report.register
def _summary_report(x: MultinomialSummary, digits: int | None = None) -> str:
    digits = x.digits if digits is None else digits
    parts = [x.coefficients, x.standard_errors, *([] if x.Wald_ratios is None else [x.Wald_ratios])]
    if isinstance(x.coefficients, Matrix):
        titles = "", "\n\nStd. Errors:\n", "\n\nValue/SE (Wald statistics):\n"
        tables = "".join(title + report(part, digits) for title, part in zip(titles, parts))
    else:
        labels = [x.coefficients.names, ["Values", "Std. Err.", "Value/SE"][: len(parts)]]
        tables = report(Matrix(np.transpose([part.values for part in parts]), None, labels), digits)
    return "\n".join([_framed(x._fit, tables), *correlation_lines(x.correlation, digits)])


def _framed(fit: MultinomialFit, tables: str) -> str:
    return (
        f"Call:\n{fit.call}\n\nCoefficients:\n{tables}\n\n"
        f"Residual Deviance: {format_number(fit.deviance)} \nAIC: {format_number(fit.AIC)} "
    )
