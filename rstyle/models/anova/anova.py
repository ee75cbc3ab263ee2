"""`anova`: the terms of one fit in sequence, or several fits side by side."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any, NamedTuple, TypeVar

import numpy as np

from rstyle.errors import RError, match_arg, warn
from rstyle.format.nan import quotient
from rstyle.generics import anova
from rstyle.models.anova.sums_of_squares import SumsOfSquares
from rstyle.models.anova.table import AnovaTable, anova_table
from rstyle.models.core import Fit
from rstyle.models.core.p_values import chi_squared_tail, f_tail
from rstyle.models.glm.families import Family
from rstyle.models.glm.result import GlmFit
from rstyle.models.lm.regression import Regression, require_regression
from rstyle.models.lm.result import LinearFit
from rstyle.models.lm.summary import chosen_dispersion
from rstyle.numerics.regression.blocks import ColumnSubset

AnyFit = TypeVar("AnyFit", bound=Fit)

_TESTS = ["Chisq", "LRT", "Rao", "F", "Cp"]
_NEARLY_PERFECT = 1e-10


class NestedFits(NamedTuple):
    """A sequence of fits, each to be tested against the one before."""

    residual_df: np.ndarray
    deviances: np.ndarray
    df: np.ndarray
    reductions: np.ndarray

    @classmethod
    def of(cls, residual_df: Sequence[float], deviances: Sequence[float]) -> "NestedFits":
        dfs, values = np.array(residual_df, dtype=float), np.array(deviances)
        with np.errstate(invalid="ignore"):
            df, reductions = (np.append(np.nan, -np.diff(each)) for each in (dfs, values))
        return cls(dfs, values, df, reductions)

    def tests(
        self, test: str | None, scale: float, scale_df: float, rows: int
    ) -> dict[str, np.ndarray]:
        if test is None:
            return {}
        if test == "Cp":
            return {"Cp": self.deviances + 2 * scale * (rows - self.residual_df)}
        if test == "F":
            f = quotient(quotient(self.reductions, self.df), scale)
            f[(self.df == 0) | (f < 0)] = np.nan
            return {"F": f, "Pr(>F)": f_tail(f, np.abs(self.df), scale_df)}
        return {"Pr(>Chi)": self.chi_squared_p_values(scale)}

    def chi_squared_p_values(self, scale: float = 1) -> np.ndarray:
        scaled = quotient(self.reductions, scale) * np.sign(self.df)
        return chi_squared_tail(scaled, np.abs(self.df))


@anova.register
def _linear(
    object: LinearFit, *others: Regression, scale: float = 0, test: str | bool = "F"
) -> AnovaTable:
    """Sequential sums of squares, or with further fits a test of each against the one before.

    scale : float, optional
        The residual variance, if it is known.
    test : {"F", "Chisq", "LRT", "Cp"}
        The test between fits.
    """
    fits = _comparable([object, *others])
    if len(fits) == 1:
        effects = object.solution.effects
        if object.deviance < _NEARLY_PERFECT * (effects @ effects):
            warn("ANOVA F-tests on an essentially perfect fit are unreliable")
        heading = f"Analysis of Variance Table\n\nResponse: {object.training.response_name}"
        return SumsOfSquares.of_fit(object).table(heading)
    nested = NestedFits.of([fit.df_residual for fit in fits], [fit.deviance for fit in fits])
    largest = min(fits, key=lambda fit: fit.df_residual)
    chosen = match_arg(test, ["F", "Chisq", "LRT", "Cp"], "test") if test else None
    variance = scale if scale > 0 else largest.dispersion
    columns = dict(zip(("Res.Df", "RSS", "Df", "Sum of Sq"), nested))
    columns |= nested.tests(chosen, variance, largest.df_residual, len(largest.observed))
    return comparison_table("Variance", [fit.training.formula_text for fit in fits], columns)


@anova.register
def _generalised(
    object: GlmFit, *others: GlmFit, dispersion: float | None = None, test: str | bool | None = None
) -> AnovaTable:
    """The deviance that each term removes in turn, or with further fits that between them.

    dispersion : float, optional
        By default, that of the largest model.
    test : {"Chisq", "LRT", "Rao", "F", "Cp", False}, optional
        By default "F" if the dispersion is estimated, and else "Chisq".
    """
    fits: list[Any] = _comparable([object, *others])
    largest = min(fits, key=lambda fit: fit.df_residual)
    scale, scale_df = chosen_dispersion(largest, dispersion)
    test = deviance_test(test, largest.family, scale_df)
    if len(fits) == 1:
        nested, scores = _term_by_term(object, test == "Rao")
        names = ["Df", "Deviance", "Resid. Df", "Resid. Dev"]
        columns = dict(zip(names, (*nested[2:], *nested[:2])))
    else:
        nested = NestedFits.of([fit.df_residual for fit in fits], [fit.deviance for fit in fits])
        scores = [_score_between(*pair) for pair in pairwise(fits) if test == "Rao"]
        columns = dict(zip(("Resid. Df", "Resid. Dev", "Df", "Deviance"), nested))
    if test == "Rao":
        columns["Rao"] = np.array([np.nan, *scores])
        nested = nested._replace(reductions=columns["Rao"])
    columns |= nested.tests(test, scale, scale_df, len(largest.observed))
    if len(fits) > 1:
        return comparison_table("Deviance", [fit.training.formula_text for fit in fits], columns)
    heading = (
        f"Analysis of Deviance Table\n\nModel: {object.family.family}, link: {object.family.link}"
        f"\n\nResponse: {object.training.response_name}"
        "\n\nTerms added sequentially (first to last)\n\n"
    )
    return anova_table(heading, ["NULL", *object.training.labels], columns)


def deviance_test(test: str | bool | None, family: Family, scale_df: float) -> str | None:
    """The test that was asked for, or else the one that suits the dispersion."""
    if test is None:
        return "Chisq" if scale_df == np.inf else "F"
    if test is False:
        return None
    chosen = match_arg(test, _TESTS, "test")
    if chosen == "F" and scale_df == np.inf:
        fixed = (
            f"a {family.family!r} family" if family.has_unit_dispersion else "a fixed dispersion"
        )
        warn(f"using F test with {fixed} is inappropriate")
    return chosen


def _term_by_term(fit: GlmFit, with_scores: bool) -> tuple[NestedFits, list[float]]:
    training = fit.training
    residual_df, deviances, scores = [fit.df_null], [fit.null_deviance], []
    smaller = (
        fit.irls.on_columns(np.flatnonzero(training.assign == 0)) if with_scores else fit.estimate
    )
    for term in range(1, len(training.labels) + 1):
        columns = np.flatnonzero(training.assign <= term)
        if with_scores:
            scores.append(fit.irls.score(smaller, ColumnSubset(training.matrix, columns)))
        smaller = fit.estimate if term == len(training.labels) else fit.irls.on_columns(columns)
        residual_df.append(fit.observations - smaller.solution.rank)
        deviances.append(smaller.deviance)
    nested = NestedFits.of(residual_df, deviances)
    return nested._replace(reductions=np.maximum(nested.reductions, 0.0)), scores


def _score_between(first: GlmFit, second: GlmFit) -> float:
    if first.df_residual > second.df_residual:
        return first.irls.score(first.estimate, second.training.matrix)
    return -second.irls.score(second.estimate, first.training.matrix)


def _comparable(fits: list[Any]) -> list[Any]:
    for fit in fits:
        require_regression(fit, "anova")
    if isinstance(fits[0], GlmFit) and not all(isinstance(fit, GlmFit) for fit in fits):
        raise RError("anova() cannot compare a glm with an lm; fit both with glm")
    return with_same_response(fits)


def with_same_response(fits: Sequence[AnyFit]) -> list[AnyFit]:
    """The fits that share the first one's response. They must have as many rows."""
    responses = [fit.terms and fit.terms.response for fit in fits]
    for name in sorted(map(str, set(responses) - {responses[0]})):
        warn(f"models with response {name!r} removed because response differs from model 1")
    kept = [fit for fit, response in zip(fits, responses) if response == responses[0]]
    sizes = [len(fit.training) for fit in kept]
    if len(set(sizes)) > 1:
        raise RError(
            f"models were not all fitted to the same size of dataset: they have {sizes} rows; "
            "if NAs are the cause, fit them all to na_omit(data)"
        )
    return kept


def comparison_table(
    measure: str, formulas: Sequence[str], columns: dict[str, np.ndarray]
) -> AnovaTable:
    """A row for each model, under a heading that lists their formulas."""
    numbers = [str(i) for i in range(1, len(formulas) + 1)]
    models = [
        f"Model {number:>{len(numbers[-1])}}: {formula}"
        for number, formula in zip(numbers, formulas)
    ]
    return anova_table("\n".join([f"Analysis of {measure} Table\n", *models]), numbers, columns)
