"""The printout, summary and tables of a parametric survival model."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from rstyle.base.arguments import flag
from rstyle.format.numbers import format_number, format_rounded, format_significant
from rstyle.format.p_values import format_p_values
from rstyle.format.settings import settings
from rstyle.format.statistics import statistics_lines
from rstyle.generics import AIC, BIC, glance, logLik, summary, tidy
from rstyle.models.core import Call
from rstyle.models.core.confint import wald_intervals
from rstyle.models.core.p_values import chi_squared_tail, two_sided
from rstyle.models.core.tidying import one_row
from rstyle.models.survival.survreg_result import SurvregFit
from rstyle.objects import Matrix, Vector, report
from rstyle.objects.labels import label_texts
from rstyle.results import Result

_COLUMNS = ["Value", "Std. Error", "z", "p"]


@dataclass(frozen=True, repr=False, eq=False)
class SurvregSummary(Result):
    """`table` tests each parameter, and `chi` is the likelihood ratio statistic of the model."""

    _fit: SurvregFit
    call: Call
    df: int
    loglik: Vector
    iter: int
    idf: int
    scale: float
    coefficients: Vector
    var: Matrix
    table: Matrix
    n: int
    chi: float

    r_class = "summary.survreg"


@summary.register
def _summary(object: SurvregFit) -> SurvregSummary:
    """A z test of each parameter."""
    shared = ("call", "df", "loglik", "iter", "idf", "scale", "coefficients", "var")
    return SurvregSummary(
        object,
        **{name: object[name] for name in shared},
        table=_table(object),
        n=len(object.training),
        chi=_likelihood_ratio(object)[0],
    )


def _table(fit: SurvregFit) -> Matrix:
    values, errors = fit.parameters.values, np.sqrt(fit.var.values.diagonal())
    z = values / np.where(errors > 0, errors, 1)
    cells = np.column_stack([values, errors, z, two_sided(z, np.inf)])
    return Matrix(cells, "double", [fit.parameters.names, _COLUMNS])


def _likelihood_ratio(fit: SurvregFit) -> tuple[float, int, float]:
    """The statistic against an intercept alone, its degrees of freedom and its p-value."""
    statistic, df = 2 * (fit.estimate.loglik - fit.null.loglik), fit.df - fit.idf
    return statistic, df, float(chi_squared_tail(max(statistic, 0), df))


def _scale_line(fit: SurvregFit, digits: int | None) -> str:
    verb = " fixed at" if fit.settings.fixed_scale else "="
    return f"\nScale{verb} {format_number(fit.scale, digits)} \n"


def _likelihood_lines(fit: SurvregFit, p_text: Callable[[float], str]) -> list[str]:
    null, final = (format_rounded(each, 1) for each in fit.loglik.values)
    lines = [f"Loglik(model)= {final}   Loglik(intercept only)= {null}"]
    statistic, df, p = _likelihood_ratio(fit)
    if df > 0:
        shown = p_text(p)
        lines += [
            f"\tChisq= {format_rounded(statistic, 2)} on {df} degrees of freedom, p= {shown} "
        ]
    return lines


def _size_line(fit: SurvregFit) -> str:
    size, omitted = len(fit.training), fit.training.omitted
    return f"n= {size} " if omitted is None else f"n={size} ({omitted.message})"


@report.register
def _report(x: SurvregFit, digits: int | None = None) -> str:
    aliased = np.isnan(x.coefficients.values).sum()
    note = f" ({aliased} not defined because of singularities)" if aliased else ""
    lines = [
        f"Call:\n{x.call}\n\nCoefficients:{note}",
        report(x.coefficients, digits),
        _scale_line(x, None),
        *_likelihood_lines(x, lambda p: format_p_values([p], 3)[0]),
        _size_line(x),
    ]
    return "\n".join(lines)


@report.register
def _summary_report(
    x: SurvregSummary, digits: int | None = None, *, signif_stars: bool = False
) -> str:
    fit, digits = x._fit, max(settings.digits - 4, 3) if digits is None else digits
    rows = label_texts(x.table.dimnames[0])
    lines = [
        f"\nCall:\n{x.call}",
        *statistics_lines(
            x.table.values,
            rows,
            _COLUMNS,
            digits,
            estimates=[0, 1],
            tests=[2],
            signif_stars=signif_stars,
        ),
        _scale_line(fit, digits),
        f"{fit.distribution.title} distribution",
        *_likelihood_lines(fit, lambda p: format_significant(p, 2)),
        f"Number of Newton-Raphson Iterations: {x.iter} ",
        _size_line(fit) + "\n",
    ]
    return "\n".join(lines)


@tidy.register
def _tidy(x: SurvregFit, conf_level: float = 0.95, conf_int: bool = False) -> pd.DataFrame:
    table = pd.DataFrame(
        _table(x).values, columns=["estimate", "std.error", "statistic", "p.value"]
    )
    table.insert(0, "term", label_texts(x.parameters.names))
    if flag(conf_int, "conf_int"):
        limits = wald_intervals(x.coefficients, x.var, None, conf_level, np.inf).values
        table[["conf.low", "conf.high"]] = pd.DataFrame(limits)  # The scale has none.
    return table


@glance.register
def _glance(x: SurvregFit) -> pd.DataFrame:
    statistic, _, p = _likelihood_ratio(x)
    criteria = {"logLik": float(logLik(x)), "AIC": AIC(x), "BIC": BIC(x)}
    sizes = {"df.residual": x.df_residual, "nobs": len(x.training)}
    return one_row(iter=x.iter, df=x.df, statistic=statistic, **criteria, **sizes, **{"p.value": p})
