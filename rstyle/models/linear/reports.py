"""R's printout of linear and generalised linear fits and their summaries."""

import math

import numpy as np

from rstyle.format.layout import matrix_lines, named_vector_lines
from rstyle.format.numbers import format_number, format_numbers
from rstyle.format.p_values import format_p_values
from rstyle.format.rounding import round_decimals, round_significant, zap_small
from rstyle.format.settings import report_digits
from rstyle.format.statistics import statistics_lines
from rstyle.format.text import pad_all
from rstyle.models.linear.generalised_fit import GlmFit
from rstyle.models.linear.linear_fit import LinearFit
from rstyle.models.linear.result import Regression
from rstyle.models.linear.summaries import GlmSummary, LinearSummary, Summary
from rstyle.models.linear.tails import f_tail
from rstyle.objects import Vector, report
from rstyle.objects.labels import label_texts

_QUARTILES = ["Min", "1Q", "Median", "3Q", "Max"]
_MOST_DF_TO_LIST_RESIDUALS = 5


@report.register
def _linear_fit(x: LinearFit, digits: int | None = None) -> str:
    return "\n".join(["", "Call:", str(x.call), "", *_coefficients(x, report_digits(digits)), ""])


@report.register
def _glm_fit(x: GlmFit, digits: int | None = None) -> str:
    digits = report_digits(digits)
    null, residual, aic = (_significant(v, digits) for v in (x.null_deviance, x.deviance, x.aic))
    lines = [
        f"\nCall:  {x.call}\n",
        *_coefficients(x, digits),
        "" if len(x.beta) else "\n",
        f"Degrees of Freedom: {x.df_null} Total (i.e. Null);  {x.df_residual} Residual",
        *_deleted(x),
        f"Null Deviance:\t    {null} ",
        f"Residual Deviance: {residual} \tAIC: {aic}",
    ]
    return "\n".join(lines)


@report.register
def _linear_summary(
    x: LinearSummary, digits: int | None = None, *, signif_stars: bool | None = None
) -> str:
    digits, fit = report_digits(digits), x.regression
    weighted = fit.prior is not None and np.ptp(fit.prior) > 0
    lines = [
        f"\nCall:\n{x.call}\n",
        "Weighted " * bool(weighted) + "Residuals:",
        _residuals(x.residuals, fit, digits),
        "",
        *_table(x, digits, signif_stars),
        "",
        f"Residual standard error: {_significant(x.sigma, digits)} on {fit.df_residual} "
        "degrees of freedom",
        *_deleted(fit),
        *_overall_test(x, digits),
        *_correlations(x, digits),
    ]
    return "\n".join([*lines, ""])


@report.register
def _glm_summary(
    x: GlmSummary,
    digits: int | None = None,
    *,
    signif_stars: bool | None = None,
    show_residuals: bool = False,
) -> str:
    digits, fit = report_digits(digits), x.regression
    lines = [f"\nCall:\n{x.call}\n"]
    if show_residuals:
        residuals = fit.per_row(fit.deviance_residuals())
        lines += ["Deviance Residuals: ", _residuals(residuals, fit, digits, gap=2), ""]
    deviances = format_numbers([fit.null_deviance, fit.deviance], max(5, digits + 1))
    dfs = pad_all([str(fit.df_null), str(fit.df_residual)], "right")
    lines += [
        *_table(x, digits, signif_stars),
        f"\n(Dispersion parameter for {fit.family.family} family taken to be "
        f"{format_number(x.dispersion)})\n",
        *(
            f"{name:>8} deviance: {deviance}  on {df}  degrees of freedom"
            for name, deviance, df in zip(("Null", "Residual"), deviances, dfs)
        ),
        *_deleted(fit),
        f"AIC: {format_number(float(fit.aic), max(4, digits + 1))}",
        f"\nNumber of Fisher Scoring iterations: {fit.iter}",
        *_correlations(x, digits),
    ]
    return "\n".join([*lines, ""])


def _coefficients(fit: Regression, digits: int) -> list[str]:
    if not len(fit.beta):
        return ["No coefficients"]
    cells = format_numbers(fit.coefficients.values, digits)
    return ["Coefficients:", *named_vector_lines(cells, label_texts(fit.spec.names), gap=2)]


def _residuals(residuals: Vector, fit: Regression, digits: int, gap: int = 1) -> str:
    if not fit.df_residual:
        return f"ALL {fit.rank} residuals are 0: no residual degrees of freedom!"
    if fit.df_residual > _MOST_DF_TO_LIST_RESIDUALS:
        quartiles = np.quantile(residuals.values, np.linspace(0, 1, 5))
        residuals = Vector(zap_small(quartiles, digits + 1), "double", _QUARTILES)
    return report(residuals, digits, print_gap=gap)


def _table(x: Summary, digits: int, signif_stars: bool | None) -> list[str]:
    """The coefficient table, with a row of NA for each aliased coefficient."""
    fit = x.regression
    if not len(fit.beta):
        return ["No Coefficients"]
    values = np.full((len(fit.beta), 4), np.nan)
    values[fit.solution.kept] = x.coefficients.values
    aliased = len(fit.beta) - fit.rank
    lines = statistics_lines(
        values,
        label_texts(fit.spec.names),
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
    value, model_df, residual_df = x.fstatistic.values
    (p_value,) = format_p_values([f_tail(value, model_df, residual_df)], digits)
    return [
        f"Multiple R-squared:  {_general(x.r_squared, digits)},\t"
        f"Adjusted R-squared:  {_general(x.adj_r_squared, digits)} ",
        f"F-statistic: {_general(value, digits)} on {format_number(model_df)} and "
        f"{format_number(residual_df)} DF,  p-value: {p_value}",
    ]


def _correlations(x: Summary, digits: int) -> list[str]:
    """The lower triangle."""
    size = x.regression.rank
    if x.correlation is None or size < 2:
        return []
    cells = format_numbers(round_decimals(x.correlation.values, 2), digits, nsmall=2)
    columns = [[cells[j * size + i] * (i > j) for i in range(1, size)] for j in range(size - 1)]
    names = label_texts(x.correlation.dimnames[0])
    table = matrix_lines(columns, names[1:], names[:-1], right=False)
    return ["", "Correlation of Coefficients:", *table]


def missingness(fit: Regression) -> list[str]:
    """The line on rows lost to NA, if any were."""
    omitted = fit.spec.frame.omitted
    return [] if omitted is None else [omitted.message]


def _deleted(fit: Regression) -> list[str]:
    return [f"  ({line})" for line in missingness(fit)]


def _significant(value: float, digits: int) -> str:
    return format_number(round_significant(value, digits))


def _general(value: float, digits: int) -> str:
    """R's `formatC(value, digits=digits)`."""
    text = f"{value:.{digits}g}" if math.isfinite(value) else format_number(value)
    return text.rjust(digits + 1)
