"""What the generics do with a fit from `loglm`."""

from dataclasses import dataclass

import numpy as np
import scipy

from rstyle.errors import RError, match_arg
from rstyle.format.rounding import round_decimals
from rstyle.formulas.model_terms import Terms
from rstyle.formulas.notation import Formula
from rstyle.generics import anova, coef, fitted, residuals, summary
from rstyle.models.loglin.loglm import LoglinearFit
from rstyle.objects import Matrix, RList, Table, report
from rstyle.results import Result
from rstyle.syntax.deparser import deparse_lines


def _p_values(statistics: np.ndarray, df: np.ndarray | float) -> np.ndarray:
    """One less the lower tail, so that a tiny one prints as R's 0."""
    return np.where(np.greater(df, 0), 1 - scipy.special.chdtr(df, np.maximum(statistics, 0)), 1)


def _tests(fit: LoglinearFit) -> Matrix:
    statistics = np.array([fit.lrt, fit.pearson])
    values = np.column_stack([statistics, [fit.df] * 2, _p_values(statistics, fit.df)])
    return Matrix(values, "double", [["Likelihood Ratio", "Pearson"], ["X^2", "df", "P(> X^2)"]])


@report.register
def _report(x: LoglinearFit, digits: int | None = None) -> str:
    return f"Call:\n{x.call}\n\nStatistics:\n{report(_tests(x), digits)}"


@dataclass(frozen=True, repr=False, eq=False)
class LoglinearSummary(Result):
    """The terms of a log-linear model, and its tests against the saturated one."""

    formula: Terms
    tests: Matrix

    r_class = "summary.loglm"


@summary.register
def _summary(object: LoglinearFit) -> LoglinearSummary:
    """The terms, and the `tests` of fit."""
    return LoglinearSummary(object.terms, _tests(object))


@report.register
def _report_summary(x: LoglinearSummary, digits: int | None = None) -> str:
    return f"Formula:\n{report(x.formula)}\n\nStatistics:\n{report(x.tests, digits)}"


def _announce(fit: LoglinearFit, needed: set[str], purpose: str) -> None:
    """R fits again for what it did not keep, and says so in the script's output."""
    if not needed <= fit.kept:
        print(f"Re-fitting to {purpose}")


@coef.register
def _coef(object: LoglinearFit) -> RList:
    """The parameters of each term, which sum to zero over each of its factors."""
    _announce(object, {"param"}, "calculate missing coefficients")
    return object.param


@fitted.register
def _fitted(object: LoglinearFit) -> Matrix:
    """The table of expected counts."""
    _announce(object, {"fitted"}, "get fitted values")
    return object.fitted


@residuals.register
def _residuals(object: LoglinearFit, type: str = "deviance") -> Matrix:
    """A table of residuals.

    type : {"deviance", "pearson", "response"}
    """
    type = match_arg(type, ["deviance", "pearson", "response"], "type")
    _announce(object, {"fitted", "frequencies"}, "get frequencies and fitted values")
    y, mu = object.model.table.values, object.model.expected
    values = y - mu
    with np.errstate(all="ignore"):
        if type == "pearson":
            values = values / np.sqrt(mu)
        elif type == "deviance":
            values = np.sign(values) * np.sqrt(2 * np.abs(scipy.special.xlogy(y, y / mu) - values))
    table, values = object.model.table, np.where(mu > 0, values, y)
    # R keeps the class of a plain table only, and a table's cells print with the same decimals.
    return (
        table.with_values(values, "double") if table.__class__ is Table else object.per_cell(values)
    )


class LoglinearAnova(Matrix):
    """The deviances of nested log-linear models, which print under their `formulas`."""

    r_class = "anova.loglm"
    formulas: tuple[Formula, ...] = ()


@anova.register
def _anova(object: LoglinearFit, *others: object, test: str = "Chisq") -> Matrix | LoglinearFit:
    """Likelihood ratio tests between nested log-linear models, from the smallest up."""
    match_arg(test, ["Chisq", "chisq", "LR"], "test")
    if not others:
        return object
    fits = [fit for fit in (object, *others) if isinstance(fit, LoglinearFit)]
    if len(fits) <= len(others):
        raise RError("a fit from loglm can be compared only with others from loglm")
    fits.sort(key=lambda fit: -fit.df)
    totals = np.array([*((fit.lrt, fit.df) for fit in fits), (0, 0)])
    drops = totals[:-1] - totals[1:]
    tests = np.column_stack([drops, round_decimals(_p_values(*drops.T), 5)])
    rows = [*(f"Model {i + 1}" for i in range(len(fits))), "Saturated"]
    columns = ["Deviance", "df", "Delta(Dev)", "Delta(df)", "P(> Delta(Dev)"]
    values = np.column_stack([totals, np.vstack([np.full(3, np.nan), tests])])
    table = LoglinearAnova(values, "double", [rows, columns])
    table.formulas = tuple(fit.written for fit in fits)
    return table


@report.register
def _report_anova(x: LoglinearAnova, digits: int | None = None) -> str:
    lines = ["LR tests for hierarchical log-linear models", ""]
    for i, formula in enumerate(x.formulas, start=1):
        lines += [f"Model {i}:", f" {' '.join(deparse_lines(formula.node, 500))} "]
    table = Matrix(x.values, "double", x.dimnames)
    return "\n".join([*lines, "", report(table, digits, na_print="")])
