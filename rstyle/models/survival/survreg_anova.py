"""Likelihood ratio tests between parametric survival models."""

import itertools

import numpy as np

from rstyle.errors import RError, match_arg
from rstyle.generics import anova
from rstyle.models.anova.anova import NestedFits
from rstyle.models.anova.table import AnovaTable, anova_table
from rstyle.models.survival.survreg_result import SurvregFit
from rstyle.objects import Frame, as_frame
from rstyle.syntax.deparser import deparse


@anova.register
def _anova(object: SurvregFit, *others: SurvregFit, test: str = "Chisq") -> Frame:
    """The terms of one model in sequence, or several models against one another."""
    match_arg(test, ["Chisq"], "test")
    return _between([object, *others]) if others else _in_sequence(object)


def _in_sequence(fit: SurvregFit) -> AnovaTable:
    training, settings = fit.training, fit.settings
    if not training.has_intercept:
        raise RError("anova() of one survreg fit needs an intercept; compare two fits instead")
    x, terms = training.design.array(), range(1, len(training.labels) + 1)
    stages = [fit.null] + [
        fit.problem.solve(
            x[:, training.assign <= j], fit.null, settings.tolerance, settings.most_steps
        )
        for j in terms
    ]
    columns = _tests(
        [len(training) - len(stage.parameters) for stage in stages],
        [fit.log_likelihood(stage) for stage in stages],
    )
    scale = f"fixed at {fit.scale:g} " if settings.fixed_scale else "estimated"
    heading = (
        "Analysis of Deviance Table\n\n distribution with  link\n\n"
        f"Response: {training.response_name}\n\nScale {scale}\n\n"
        "Terms added sequentially (first to last)"
    )
    order = ("Df", "Deviance", "Resid. Df", "-2*LL", "Pr(>Chi)")
    return anova_table(heading, ["NULL", *training.labels], {name: columns[name] for name in order})


def _between(fits: list[SurvregFit]) -> Frame:
    if not all(isinstance(fit, SurvregFit) for fit in fits):
        raise RError("anova() can compare a fit from survreg() only with others")
    if len({(len(fit.training), fit.training.response_name) for fit in fits}) > 1:
        raise RError("the models must all have the same response and number of rows")
    tests = _tests([fit.df_residual for fit in fits], [fit.loglik.values[1] for fit in fits])
    pairs = itertools.pairwise(fit.training.labels for fit in fits)
    return as_frame(
        {
            "Terms": [deparse(fit.formula.rhs) for fit in fits],
            **{name: tests.pop(name) for name in ("Resid. Df", "-2*LL")},
            "Test": ["", *(_change(*pair, number) for number, pair in enumerate(pairs, start=1))],
            **tests,
        }
    )


def _tests(residual_dfs: list[int], logliks: list[float]) -> dict[str, np.ndarray]:
    """Each model against the one before it, whichever of them is the larger."""
    nested = NestedFits.of(residual_dfs, [-2 * each for each in logliks])
    columns = dict(zip(("Resid. Df", "-2*LL", "Df", "Deviance"), nested))
    return columns | {"Pr(>Chi)": nested.chi_squared_p_values()}


def _change(before: list[str], after: list[str], number: int) -> str:
    if bool(before) != bool(after):
        return ""  # R names no terms beside a model that has none.
    added = "".join(f"+{term}" for term in after if term not in before)
    dropped = "".join(f"-{term}" for term in before if term not in after)
    return f"{number} vs. {number + 1}" if added and dropped else added or dropped or "="
