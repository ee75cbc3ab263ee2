"""The likelihood, the summary and the printout of a fit from `gls`."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from rstyle.base import abbreviate, cov2cor
from rstyle.format.numbers import format_number
from rstyle.format.rounding import round_decimals, zap_small
from rstyle.format.settings import settings
from rstyle.frames import as_data_frame, data_frame
from rstyle.generics import AIC, BIC, coef, confint, glance, logLik, summary, tidy, vcov
from rstyle.models.core import Call
from rstyle.models.core.confint import wald_intervals
from rstyle.models.core.correlations import correlation_lines
from rstyle.models.core.fit_summary import FitSummary
from rstyle.models.core.loglik import LogLik
from rstyle.models.core.tidying import one_row, tidy_coefficients
from rstyle.models.gls.gls import GlsFit
from rstyle.models.lm.extractors import sigma
from rstyle.models.lm.summary import coefficient_table
from rstyle.objects import Matrix, Vector, report
from rstyle.objects.labels import label_texts
from rstyle.syntax import nodes as n
from rstyle.syntax.deparser import deparse, deparse_lines
from rstyle.typing import VectorLike


@logLik.register
def _loglik(object: GlsFit) -> LogLik:
    """The restricted one, if the fit is by REML."""
    has_phi = object.structure is not None and not object.structure.fixed
    return LogLik(object.logLik, len(object.beta) + 1 + has_phi, object.estimate.rows)


@vcov.register
def _vcov(object: GlsFit) -> Matrix:
    return object.varBeta


@sigma.register
def _sigma(object: GlsFit) -> float:
    return object.sigma


@confint.register
def _confint(object: GlsFit, parm: VectorLike | None = None, level: float = 0.95) -> Matrix:
    """Normal intervals."""
    return wald_intervals(coef(object), object.varBeta, parm, level, np.inf)


@dataclass(frozen=True, repr=False, eq=False)
class GlsSummary(FitSummary[GlsFit]):
    """The fit, with the tests of its coefficients."""

    corBeta: Matrix
    tTable: Matrix
    BIC: float
    AIC: float

    r_class = ("summary.gls", "gls")


@summary.register
def _summary(object: GlsFit) -> GlsSummary:
    """The coefficients' tests as `tTable`, and their correlations as `corBeta`."""
    names, std_errors = object.training.names, np.sqrt(object.varBeta.values.diagonal())
    tests = coefficient_table(names, object.beta, std_errors, object.df_residual).values
    table = Matrix(tests, "double", [names, ["Value", "Std.Error", "t-value", "p-value"]])
    return GlsSummary(object, cov2cor(object.varBeta), table, BIC(object), AIC(object))


@coef.register
def _coef_of_summary(object: GlsSummary) -> Matrix:
    return object.tTable


def _heading_lines(fit: GlsFit) -> list[str]:
    given = fit.call.arguments
    is_written = isinstance(given.get("model"), n.Binary)
    model = " ".join(deparse_lines(given["model"] if is_written else fit.formula.node))
    method = "REML" if fit.method == "REML" else "maximum likelihood"
    return [
        f"Generalized least squares fit by {method}",
        f"  Model: {model} ",
        *source_lines(fit.call),
    ]


def _structure_lines(fit: GlsFit, digits: int | None) -> list[str]:
    """With gaps in time, nlme names the same model otherwise."""
    if fit.structure is None:
        return []
    kind, name = ("ARMA(1,0)", "Phi1") if fit.skips else ("AR(1)", "Phi")
    return [
        f"Correlation Structure: {kind}",
        f" Formula: {fit.structure.form} ",
        " Parameter estimate(s):",
        report(Vector(np.array([fit.estimate.phi]), "double", [name]), digits),
    ]


def _size_lines(fit: GlsFit) -> list[str]:
    return [
        f"Degrees of freedom: {len(fit.training)} total; {fit.df_residual} residual",
        f"Residual standard error: {format_number(fit.sigma)} ",
    ]


@report.register
def _report(x: GlsFit, digits: int | None = None) -> str:
    restricted = "restricted-" * (x.method == "REML")
    lines = [
        *_heading_lines(x),
        f"  Log-{restricted}likelihood: {format_number(x.logLik)}",
        f"\nCoefficients:\n{report(x.coefficients, digits)}\n",
    ]
    return "\n".join([*lines, *_structure_lines(x, digits), *_size_lines(x)])


@report.register
def _report_summary(x: GlsSummary, digits: int | None = None) -> str:
    fit = x._fit
    criteria = data_frame(AIC=x.AIC, BIC=x.BIC, logLik=fit.logLik, row_names=" ")
    lines = [*_heading_lines(fit), report(criteria, digits)]
    if fit.structure is not None:
        lines += ["", *_structure_lines(fit, digits)]
    lines += ["", "Coefficients:", t_table_text(x.tTable, digits)]
    if correlations := correlation_table(x.corBeta):
        lines += ["", *correlations]
    errors = fit.training.without_padding(fit.residuals.values) / fit.sigma
    lines += ["", "Standardized residuals:", *quartile_lines(errors, digits)]
    return "\n".join([*lines, *_size_lines(fit)[::-1]])


def source_lines(call: Call) -> list[str]:
    """The data and the subset, as nlme names them."""
    given = call.arguments
    return [
        f"  Data: {deparse(given['data']) if 'data' in given else 'NULL'} ",
        *([f"  Subset: {deparse(given['subset'])} "] if "subset" in given else []),
    ]


def t_table_text(table: Matrix, digits: int | None) -> str:
    """nlme's table of tests, whose last column has the p-values."""
    *estimates, p_values = table.values.T
    columns = [
        *(zap_small(each, settings.digits) for each in estimates),
        round_decimals(p_values, 4),
    ]
    return report(as_data_frame(table.with_values(np.column_stack(columns), "double")), digits)


def correlation_table(correlations: Matrix) -> list[str]:
    """nlme's triangle of the coefficients' correlations; nothing for a single coefficient."""
    if len(names := label_texts(correlations.dimnames[0])) < 2:
        return []
    rounded = round_decimals(correlations.values, 3)
    table = Matrix(rounded, "double", [names, list(abbreviate(names, 6))])
    return [" Correlation: ", *correlation_lines(table, None)[2:]]


def quartile_lines(errors: np.ndarray, digits: int | None) -> list[str]:
    quartiles = np.quantile(errors, np.linspace(0, 1, 5))
    return [report(Vector(quartiles, "double", ["Min", "Q1", "Med", "Q3", "Max"]), digits), ""]


@tidy.register
def _tidy(x: GlsFit) -> pd.DataFrame:
    """A row for each coefficient."""
    return tidy_coefficients(x.training.names, summary(x).tTable.values)


@glance.register
def _glance(x: GlsFit) -> pd.DataFrame:
    """The errors' size and correlation, and the likelihood."""
    criteria = {"logLik": x.logLik, "AIC": AIC(x), "BIC": BIC(x)}
    return one_row(sigma=x.sigma, phi=x.estimate.phi, **criteria, nobs=len(x.training))
