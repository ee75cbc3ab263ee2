"""R's printout of a generalised linear model and of its summary."""

from rstyle.format.numbers import format_number, format_numbers, format_significant
from rstyle.format.settings import report_digits
from rstyle.format.text import pad_all
from rstyle.models.core.correlations import correlation_lines
from rstyle.models.glm.result import GlmFit
from rstyle.models.glm.summary import GlmSummary
from rstyle.models.lm.reports import (
    coefficient_lines,
    deleted_lines,
    residuals_text,
    table_lines,
)
from rstyle.models.lm.summary import Summary
from rstyle.objects import report


@report.register
def _glm_fit(x: GlmFit, digits: int | None = None) -> str:
    digits = report_digits(digits)
    null, residual, aic = (
        format_significant(v, digits) for v in (x.null_deviance, x.deviance, x.aic)
    )
    lines = [
        f"\nCall:  {x.call}\n",
        *coefficient_lines(x, digits),
        "" if len(x.beta) else "\n",
        f"Degrees of Freedom: {x.df_null} Total (i.e. Null);  {x.df_residual} Residual",
        *deleted_lines(x),
        f"Null Deviance:\t    {null} ",
        f"Residual Deviance: {residual} \tAIC: {aic}",
    ]
    return "\n".join(lines)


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
    lines += deviance_residual_lines(fit, digits) if show_residuals else []
    lines += [
        *table_lines(x, digits, signif_stars),
        *deviance_lines(x, digits),
        f"AIC: {format_number(float(fit.aic), max(4, digits + 1))}",
        f"\nNumber of Fisher Scoring iterations: {fit.iter}",
        *correlation_lines(x.correlation, digits, decimals=2),
    ]
    return "\n".join([*lines, ""])


def deviance_residual_lines(fit: GlmFit, digits: int) -> list[str]:
    residuals = fit.named_by_row(fit.deviance_residuals())
    return ["Deviance Residuals: ", residuals_text(residuals, fit, digits, gap=2), ""]


def deviance_lines(x: Summary, digits: int) -> list[str]:
    """The dispersion and the two deviances."""
    fit = x.regression
    deviances = format_numbers([fit.null_deviance, fit.deviance], max(5, digits + 1))
    dfs = pad_all([str(fit.df_null), str(fit.df_residual)], "right")
    return [
        f"\n(Dispersion parameter for {fit.family.family} family taken to be "
        f"{format_number(x.dispersion)})\n",
        *(
            f"{name:>8} deviance: {deviance}  on {df}  degrees of freedom"
            for name, deviance, df in zip(("Null", "Residual"), deviances, dfs)
        ),
        *deleted_lines(fit),
    ]
