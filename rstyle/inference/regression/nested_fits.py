"""lmtest's likelihood-ratio and Wald tests between nested fits."""

from collections.abc import Callable, Sequence
from itertools import pairwise

import numpy as np

from rstyle.base.arguments import wrong_type
from rstyle.errors import RError
from rstyle.formulas.accessors import formula
from rstyle.formulas.notation import is_formula
from rstyle.generics import logLik, update
from rstyle.inference.regression.wald import (
    CovarianceLike,
    Estimates,
    chosen_test,
    statistic_columns,
)
from rstyle.models.anova.anova import with_same_response
from rstyle.models.anova.table import AnovaTable, anova_table
from rstyle.models.core import Fit, FormulaData
from rstyle.models.core.confint import chosen_positions
from rstyle.models.lm.regression import Regression
from rstyle.objects import as_vector
from rstyle.syntax.deparser import deparse_lines
from rstyle.typing import FormulaLike, VectorLike

Step = Fit | FormulaLike | VectorLike
"""The next fit; or how to change the one before, by a formula or by the terms to drop."""


def lrtest(object: Fit, *others: Step, name: Callable[[Fit], str] | None = None) -> AnovaTable:
    """The likelihood-ratio test of each fit against the one before, as in lmtest.

    Parameters
    ----------
    object : fit
        Any fit that has a `logLik`.
    *others : fit, formula or vector
        Further fits, updates such as ". ~ . - x", or the names or numbers of terms to drop. By
        default, the model with only an intercept.
    name : function, optional
        Gives the text that describes a fit; by default its formula.

    Returns
    -------
    AnovaTable

    Examples
    --------
    >>> round(lrtest(lm("mpg ~ wt + hp", data("mtcars")), "hp").Chisq, 3)
    [1]     NA 11.377
    """
    fits = _sequence(object, others)
    likelihoods = [logLik(fit) for fit in fits]
    sizes, values = np.array([[each.df, float(each)] for each in likelihoods]).T
    df, gains = np.diff([sizes, values], prepend=np.nan)
    columns = {"#Df": sizes, "LogLik": values, "Df": df}
    columns |= statistic_columns("Chisq", 2 * np.abs(gains), np.abs(df), np.inf)
    return _table("Likelihood ratio test", fits, name, columns)


def waldtest(
    object: Fit,
    *others: Step,
    vcov: CovarianceLike | None = None,
    test: str | None = None,
    name: Callable[[Fit], str] | None = None,
) -> AnovaTable:
    """Wald's test of the coefficients that each fit has or lacks beside the one before.

    Parameters
    ----------
    object : fit
        Any fit that has `coef`, `vcov` and `df_residual`.
    *others, name
        As for `lrtest`.
    vcov : matrix or function, optional
        The covariance of the larger fit's coefficients, or a function such as `vcovHC`.
    test : {"F", "Chisq"}
        By default "F" for an lm or a glm, and else "Chisq".

    Returns
    -------
    AnovaTable

    Examples
    --------
    >>> round(waldtest(lm("mpg ~ wt + hp", data("mtcars")), "hp").F, 3)
    [1]     NA 12.381
    """
    fits = _sequence(object, others)
    if len(fits) > 2 and not (vcov is None or callable(vcov)):
        raise RError("to compare more than two models, 'vcov' must be a function")
    residual_df = np.array([fit["df.residual"] for fit in fits], dtype=float)
    df = -np.diff(residual_df, prepend=np.nan)
    statistics = np.array([np.nan, *(_wald(pair, vcov) for pair in pairwise(fits))])
    test = chosen_test(test, "F" if isinstance(object, Regression) else "Chisq")
    of_larger = np.fmin(residual_df, residual_df + df)
    columns = {"Res.Df": residual_df, "Df": df}
    columns |= statistic_columns(test, statistics, np.abs(df), of_larger)
    return _table("Wald test", fits, name, columns)


def _sequence(first: Fit, steps: Sequence[Step]) -> list[Fit]:
    if not isinstance(first, Fit):
        raise wrong_type(first, "object", "a fitted model")
    fits = [first]
    for step in steps or [". ~ 1"]:
        fits.append(step if isinstance(step, Fit) else _changed(fits[-1], step))
    return with_same_response(fits)


def _changed(fit: Fit, step: FormulaLike | VectorLike) -> Fit:
    """Another formula on the fit's own rows, so that dropping a term brings back no row."""
    if not isinstance(training := fit.training, FormulaData):
        raise RError("this model was fitted without a formula: give the other fit itself")
    if not is_formula(step):
        labels, step = list(training.terms.labels), as_vector(step)
        step = " - ".join([". ~ .", *(labels[i] for i in chosen_positions(labels, step, "term"))])
    return fit.refit(training.with_terms(update(formula(fit), step)))


def _wald(pair: tuple[Fit, Fit], vcov: CovarianceLike | None) -> float:
    larger, smaller = sorted(pair, key=lambda fit: fit["df.residual"])
    estimates, kept = Estimates.of(larger, vcov), Estimates.of(smaller, None).names
    if not set(kept) < set(estimates.names):
        raise RError("models are not nested: one must have all the other's coefficients, and more")
    return estimates.against_zero(~np.isin(estimates.names, kept))


def _table(
    title: str, fits: list[Fit], name: Callable[[Fit], str] | None, columns: dict[str, np.ndarray]
) -> AnovaTable:
    numbers = [str(i + 1) for i in range(len(fits))]
    models = [f"Model {i}: {(name or _formula_text)(fit)}" for i, fit in zip(numbers, fits)]
    return anova_table("\n".join([f"{title}\n", *models]), numbers, columns)


def _formula_text(fit: Fit) -> str:
    return "\n".join(deparse_lines(formula(fit).node, 60))
