"""R's printout of a linear model and of its summary."""

import math

import numpy as np

from rstyle.base.statistics.quantiles import quantile
from rstyle.format.layout import named_vector_lines
from rstyle.format.numbers import format_number, format_numbers, format_significant
from rstyle.format.p_values import format_p_values
from rstyle.format.rounding import zap_small
from rstyle.format.settings import report_digits
from rstyle.format.statistics import QUARTILE_NAMES, statistics_lines
from rstyle.models.core.correlations import correlation_lines
from rstyle.models.core.p_values import f_tail
from rstyle.models.lm.coefficient_fit import CoefficientFit
from rstyle.models.lm.regression import DesignFit, Regression
from rstyle.models.lm.result import LinearFit
from rstyle.models.lm.summary import LinearSummary, Summary
from rstyle.objects import Vector, report
from rstyle.objects.labels import label_texts

_MOST_DF_TO_LIST_RESIDUALS = 5


@report.register
def _linear_fit(x: LinearFit, digits: int | None = None) -> str:
    return "\n".join(
        ["", "Call:", str(x.call), "", *coefficient_lines(x, report_digits(digits)), ""]
    )


@report.register
def _linear_summary(
    x: LinearSummary, digits: int | None = None, *, signif_stars: bool | None = None
) -> str:
    digits, fit = report_digits(digits), x.regression
    lines = [
        f"\nCall:\n{x.call}\n",
        *residual_lines(x, digits),
        *table_lines(x, digits, signif_stars),
        "",
        f"Residual standard error: {format_significant(x.sigma, digits)} on {fit.df_residual} "
        "degrees of freedom",
        *deleted_lines(fit),
        *_overall_test(x, digits),
        *correlation_lines(x.correlation, digits, decimals=2),
    ]
    return "\n".join([*lines, ""])


def coefficient_lines(fit: Regression | CoefficientFit, digits: int) -> list[str]:
    if not len(fit.beta):
        return ["No coefficients"]
    cells = format_numbers(fit.coefficients.values, digits)
    return ["Coefficients:", *named_vector_lines(cells, label_texts(fit.training.names), gap=2)]


def residual_lines(x: LinearSummary, digits: int) -> list[str]:
    fit = x.regression
    weighted = bool(fit.prior is not None and np.ptp(fit.prior) > 0)
    return ["Weighted " * weighted + "Residuals:", residuals_text(x.residuals, fit, digits), ""]


def residuals_text(
    residuals: Vector, fit: Regression, digits: int, gap: int = 1, zap: bool = True
) -> str:
    if not fit.df_residual:
        return f"ALL {fit.rank} residuals are 0: no residual degrees of freedom!"
    if fit.df_residual > _MOST_DF_TO_LIST_RESIDUALS:
        quartiles = quantile(residuals, names=False).values
        residuals = Vector(
            zap_small(quartiles, digits + 1) if zap else quartiles, "double", QUARTILE_NAMES
        )
    return report(residuals, digits, print_gap=gap)


def table_lines(x: Summary, digits: int, signif_stars: bool | None) -> list[str]:
    """The coefficient table, with a row of NA for each aliased coefficient."""
    fit = x.regression
    if not len(fit.beta):
        return ["No Coefficients"]
    values = np.full((len(fit.beta), 4), np.nan)
    values[fit.solution.kept] = x.coefficients.values
    aliased = len(fit.beta) - fit.rank
    lines = statistics_lines(
        values,
        label_texts(fit.training.names),
        label_texts(x.coefficients.dimnames[1]),
        digits,
        estimates=[0, 1],
        tests=[2],
        signif_stars=signif_stars,
    )
    note = f" ({aliased} not defined because of singularities)" if aliased else ""
    return ["Coefficients:" + note, *lines]


def _overall_test(x: LinearSummary, digits: int) -> list[str]:
    if x.fstatistic is None:
        return []
    return [
        f"Multiple R-squared:  {general_number(x.r_squared, digits)},\t"
        f"Adjusted R-squared:  {general_number(x.adj_r_squared, digits)} ",
        f_test_line(x.fstatistic, digits),
    ]


def f_test_line(fstatistic: Vector, digits: int) -> str:
    value, model_df, residual_df = fstatistic.values
    (p_value,) = format_p_values([float(f_tail(value, model_df, residual_df))], digits)
    return (
        f"F-statistic: {general_number(value, digits)} on {format_number(model_df)} and "
        f"{format_number(residual_df)} DF,  p-value: {p_value}"
    )


def missingness(fit: DesignFit) -> list[str]:
    """The line on rows lost to NA, if any were."""
    omitted = fit.training.omitted
    return [] if omitted is None else [omitted.message]


def deleted_lines(fit: DesignFit) -> list[str]:
    return [f"  ({line})" for line in missingness(fit)]


def general_number(value: float, digits: int) -> str:
    """R's `formatC(value, digits=digits)`."""
    text = f"{value:.{digits}g}" if math.isfinite(value) else format_number(value)
    return text.rjust(digits + 1)
