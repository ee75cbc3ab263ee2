"""The printout and summary of a nonlinear least-squares fit."""

from dataclasses import dataclass

import numpy as np

from rstyle.base.arguments import flag
from rstyle.format.numbers import format_number, format_significant
from rstyle.format.settings import report_digits
from rstyle.format.statistics import statistics_lines
from rstyle.formulas.notation import Formula
from rstyle.generics import coef, summary
from rstyle.models.core import Call
from rstyle.models.core.correlations import correlation_lines
from rstyle.models.lm.summary import coefficient_table
from rstyle.models.nls.result import NlsFit
from rstyle.objects import Matrix, RList, Vector, report
from rstyle.objects.labels import label_texts, object_index
from rstyle.results import Result


@dataclass(frozen=True, repr=False, eq=False)
class NlsSummary(Result):
    """`parameters` is another name for the table of `coefficients`."""

    formula: Formula
    residuals: Vector
    sigma: float
    df: Vector
    cov_unscaled: Matrix
    call: Call
    convInfo: RList
    control: RList
    na_action: Vector | None
    coefficients: Matrix
    parameters: Matrix
    correlation: Matrix | None
    _fit: NlsFit

    r_class = "summary.nls"


@summary.register
def _summary(object: NlsFit, correlation: bool = False) -> NlsSummary:
    """The estimates, with the standard errors and t tests of the linear approximation.

    correlation : bool
        Whether to add the estimates' correlations.
    """
    unscaled, df = object.cov_unscaled, object.df_residual
    errors = np.sqrt(unscaled.values.diagonal() * object.variance)
    table = coefficient_table(object_index(object.names), object.estimate.par, errors, df)
    correlations = unscaled.with_values(object.estimate.step.solution.correlation)
    return NlsSummary(
        object.mean.formula,
        Vector(object.weighted_residuals),
        float(np.sqrt(object.variance)),
        Vector(np.array([len(errors), df])),
        unscaled,
        object.call,
        object.convInfo,
        object.control,
        object.na_action,
        table,
        table,
        correlations if flag(correlation, "correlation") else None,
        object,
    )


@coef.register
def _coef(object: NlsSummary) -> Matrix:
    return object.coefficients


@report.register
def _report(x: NlsFit, digits: int | None = None) -> str:
    digits, weights = report_digits(digits), x.training.weights
    weighted = "weighted " * bool(weights is not None and np.ptp(weights))
    return "\n".join([
        "Nonlinear regression model",
        f"  model: {x.mean.formula.text}",
        f"   data: {x.data}",
        report(x.coefficients, digits),
        f" {weighted}residual sum-of-squares: {format_number(x.estimate.deviance, digits)}",
        *_convergence_lines(x, digits),
    ])  # fmt: skip


@report.register
def _summary_report(
    x: NlsSummary, digits: int | None = None, *, signif_stars: bool | None = None
) -> str:
    digits, fit, table = report_digits(digits), x._fit, x.coefficients
    rows, columns = map(label_texts, table.dimnames)
    omitted = fit.training.omitted
    return "\n".join([
        f"\nFormula: {report(x.formula)}\n\nParameters:",
        *statistics_lines(
            table.values, rows, columns, digits, estimates=[0, 1], tests=[2],
            signif_stars=signif_stars,
        ),
        f"\nResidual standard error: {format_significant(x.sigma, digits)} on {fit.df_residual} "
        "degrees of freedom",
        *correlation_lines(x.correlation, digits, decimals=2, of="Parameter Estimates"),
        *_convergence_lines(fit, digits),
        *([] if omitted is None else [f"  ({omitted.message})"]),
        "",
    ])  # fmt: skip


def _convergence_lines(fit: NlsFit, digits: int) -> list[str]:
    estimate = fit.estimate
    if fit.settings.algorithm == "port":
        return [f'\nAlgorithm "port", convergence message: {estimate.message}']
    ending = "till stop" if estimate.stop_code else "to convergence"
    return [
        f"\nNumber of iterations {ending}: {estimate.iterations} ",
        f"Achieved convergence tolerance: {format_number(estimate.relative_offset, digits)}",
        *([f"Reason stopped: {estimate.message}"] if estimate.stop_code else []),
    ]
