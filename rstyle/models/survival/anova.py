"""Likelihood ratio tests between Cox models."""

import numpy as np

from rstyle.errors import RError, match_arg
from rstyle.generics import anova
from rstyle.models.anova.table import AnovaTable, anova_table
from rstyle.models.core.p_values import chi_squared_tail
from rstyle.models.survival.cox_result import CoxFit, as_cox
from rstyle.numerics.progress import with_progress
from rstyle.syntax.deparser import deparse


@anova.register
def _anova(object: CoxFit, *others: CoxFit, test: str | None = "Chisq") -> AnovaTable:
    """The terms of one model in sequence, or several models against one another."""
    fits = [as_cox(fit, "anova") for fit in (object, *others)]
    if any(fit.robust for fit in fits):
        raise RError("Can't do anova tables with robust variances")
    if len({(fit.n, fit.method, fit.training.terms.response) for fit in fits}) > 1:
        raise RError("the models must all have the same response, number of rows and ties")
    if len({tuple(fit.training.specials("strata")) for fit in fits}) > 1:
        raise RError("the models must all have the same strata")
    response = object.training.terms.response
    if others:
        rows = [str(i) for i in range(1, len(fits) + 1)]
        models = (f" Model {i}: ~ {deparse(fit.formula.rhs)}" for i, fit in zip(rows, fits))
        heading = "\n".join([f" {response}", *models])
        stages = [(fit.maximum.logliks[1], fit.rank) for fit in fits]
    else:
        rows = ["NULL", *object.training.term_columns]
        heading = f"{response}\nTerms added sequentially (first to last)\n"
        stages = _in_sequence(object)
    loglik, rank = np.array(stages).T
    statistic, df = (np.abs(np.diff(each, prepend=np.nan)) for each in (2 * loglik, rank))
    columns = {"loglik": loglik, "Chisq": statistic, "Df": df}
    if test is not None and match_arg(test, ["Chisq", "LRT"], "test"):
        columns["Pr(>|Chi|)"] = chi_squared_tail(statistic, df)
    title = "Analysis of Deviance Table\n Cox model: response is "
    return anova_table(title + heading, rows, columns)


def _in_sequence(fit: CoxFit) -> list[tuple[float, int]]:
    widths = [0, *(columns[-1] + 1 for columns in fit.training.term_columns.values())]
    smaller = (fit.problem.solve(np.zeros(width)) for width in with_progress(widths[:-1], "terms"))
    return [
        (each.logliks[1], int(np.count_nonzero(each.covariance.diagonal())))
        for each in (*smaller, fit.maximum)
    ]
