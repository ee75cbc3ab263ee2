"""The printouts of a mixed model and of its summary."""

import textwrap

import numpy as np

from rstyle.base import abbreviate, quantile
from rstyle.base.arguments import flag
from rstyle.format.layout import named_vector_lines
from rstyle.format.numbers import format_numbers, format_rounded
from rstyle.format.rounding import round_decimals, zap_small
from rstyle.format.settings import report_digits, settings
from rstyle.format.statistics import QUARTILE_NAMES, statistics_lines
from rstyle.models.core.correlations import correlation_lines
from rstyle.models.lmer.result import SINGULAR, GlmerFit, MixedFit
from rstyle.models.lmer.summary import MixedSummary, criteria
from rstyle.models.lmer.var_corr import VarCorr
from rstyle.objects import Matrix, Vector, report
from rstyle.objects.labels import label_texts
from rstyle.syntax.deparser import deparse_lines


@report.register
def _report(x: MixedFit, digits: int | None = None) -> str:
    digits, fixed = report_digits(digits), ["No fixed effect coefficients"]
    if len(x.columns):
        cells = format_numbers(x.estimate.beta, digits)
        fixed = ["Fixed Effects:", *named_vector_lines(cells, x.fixed_names, gap=2)]
    lines = [
        *_heading(x, ["formula", "data", "weights", "offset", "subset"]),
        _criteria_text(x, 4),
        *_random_lines(x, digits, ["Std.Dev."]),
        *fixed,
        *_notes(x),
    ]
    if problems := _problems(x):
        lines.append(f"{_outcome(x)} ; 0 optimizer warnings; {len(problems)} lme4 warnings ")
    return "\n".join(lines)


@report.register
def _summary_report(
    x: MixedSummary,
    digits: int | None = None,
    *,
    correlation: bool | None = None,
    signif_stars: bool | None = None,
    corr: bool | None = None,
) -> str:
    """`corr` is how scripts usually shorten `correlation`."""
    correlation = corr if correlation is None else correlation
    fit, digits = x._fit, report_digits(digits)
    quartiles = zap_small(quantile(x.residuals, na_rm=True, names=False).values, digits + 1)
    lines = [
        *_heading(fit, ["formula", "data", "weights", "offset", "control", "subset"]),
        f"\n{_criteria_text(fit, 1)}\n",
        f"Scaled residuals: \n{report(Vector(quartiles, names=QUARTILE_NAMES), digits)}\n",
        *_random_lines(fit, digits, ["Variance", "Std.Dev."]),
    ]
    if len(fit.columns):
        lines += ["", "Fixed effects:"]
        lines += statistics_lines(
            x.coefficients.values,
            fit.fixed_names,
            label_texts(x.coefficients.dimnames[1]),
            digits,
            estimates=[0, 1],
            tests=[2],
            signif_stars=signif_stars,
        )
    wanted = x._shows_correlation if correlation is None else flag(correlation, "correlation")
    if wanted and len(fit.columns) > 1:
        lines += correlation_lines(_correlation(fit), None, 3, of="Fixed Effects")
    lines += _notes(fit)
    if problems := _problems(fit):
        lines += [_outcome(fit), *problems, ""]
    return "\n".join(lines)


def _heading(fit: MixedFit, arguments: list[str]) -> list[str]:
    """The kind of model, and those of these arguments that the call has."""
    if isinstance(fit, GlmerFit):
        method = (
            "Laplace Approximation" if fit.nAGQ else "Adaptive Gauss-Hermite Quadrature, nAGQ = 0"
        )
        title = f"Generalized linear mixed model fit by maximum likelihood ({method}) [glmerMod]"
        width = int(0.9 * settings.width) - 1
        lines = textwrap.wrap(title, width, subsequent_indent="  ", break_on_hyphens=False)
        lines.append(f" Family: {fit.family.family}  ( {fit.family.link} )")
    else:
        lines = [
            f"Linear mixed model fit by {'REML' if fit.reml else 'maximum likelihood '} ['lmerMod']"
        ]
    for name in filter(fit.call.arguments.__contains__, arguments):
        lines.append(f"{name.capitalize():>7}:")
        for piece in deparse_lines(fit.call.arguments[name]):
            lines[-1] += " "
            if len(lines[-1]) + len(piece) >= settings.width:
                lines.append("")
            lines[-1] += piece
    return lines


def _criteria_text(fit: MixedFit, decimals: int) -> str:
    if fit.reml:
        return f"REML criterion at convergence: {format_rounded(fit.minus_two_loglik, decimals)}"
    table = criteria(fit)
    cells = [*format_numbers(round_decimals(table.values[:-1], decimals)), str(fit.df_residual)]
    return "\n".join(named_vector_lines(cells, label_texts(table.names)))


def _random_lines(fit: MixedFit, digits: int, scales: list[str]) -> list[str]:
    groups = "; ".join(f"{group}, {size}" for group, size in fit.group_sizes.items())
    table = report(VarCorr(fit), digits, comp=scales)
    return ["Random effects:", table, f"Number of obs: {len(fit.training)}, groups:  {groups}"]


def _correlation(fit: MixedFit) -> Matrix:
    spreads = np.sqrt(fit.covariance.diagonal())
    rows = abbreviate(fit.fixed_names, 11, named=False)
    names = [each.values.tolist() for each in (rows, abbreviate(rows, 6, named=False))]
    return Matrix(fit.covariance / np.outer(spreads, spreads), "double", names)


def _notes(fit: MixedFit) -> list[str]:
    return ["fit warnings:", *fit.notes] if fit.notes else []


def _problems(fit: MixedFit) -> list[str]:
    is_singular = fit.is_singular() and fit.control.check_conv_singular != "ignore"
    return [SINGULAR] * is_singular + ["Model failed to converge"] * (not fit.estimate.converged)


def _outcome(fit: MixedFit) -> str:
    code = "0 (OK)" if fit.estimate.converged else "1"
    return f"optimizer ({fit.control.optimizer}) convergence code: {code}"
