"""`aov`: a linear model that reports by term rather than by coefficient."""

from dataclasses import dataclass

from rstyle.base.arguments import wrong_type
from rstyle.errors import RError
from rstyle.formulas.data import DataColumns
from rstyle.formulas.model_terms import terms_of, update_formula
from rstyle.formulas.notation import is_formula
from rstyle.generics import summary
from rstyle.models.anova.strata import StratifiedFit, split_error, stratify
from rstyle.models.anova.sums_of_squares import AovSummary, SumsOfSquares
from rstyle.models.core import fitting_function, match_call
from rstyle.models.lm.data import read_regression
from rstyle.models.lm.mlm import MultivariateFit
from rstyle.models.lm.reports import missingness
from rstyle.models.lm.result import LinearFit
from rstyle.numerics.parallel import on_one_team
from rstyle.objects import report
from rstyle.syntax.deparser import deparse
from rstyle.typing import DataLike, FormulaLike, FunctionLike, ListLike, VectorLike


@dataclass(frozen=True, repr=False, eq=False, kw_only=True)
class AovFit(LinearFit):
    """The result of `aov`."""

    r_class = ("aov", "lm")
    reports_aliased = False


@fitting_function
@on_one_team
def aov(
    formula: FormulaLike | LinearFit,
    data: DataLike | None = None,
    *,
    contrasts: ListLike | None = None,
    subset: VectorLike | None = None,
    weights: VectorLike | None = None,
    na_action: FunctionLike | None = None,
    offset: VectorLike | None = None,
) -> AovFit | StratifiedFit:
    """Fit a linear model whose summary is its analysis of variance.

    Parameters
    ----------
    formula : str or LinearFit
        The model, as in "y ~ a * b", or a fit from `lm`. A term such as `Error(subject/a)` asks for
        an analysis within each stratum, which can be printed and summarised.
    data, contrasts, subset, weights, na_action, offset : optional
        As for `lm`.

    Returns
    -------
    AovFit
        A `LinearFit` that prints by term. `TukeyHSD` compares its levels.

    Examples
    --------
    >>> summary(aov("breaks ~ wool", data("warpbreaks")))
                Df Sum Sq Mean Sq F value Pr(>F)
    wool         1    451   450.7   2.668  0.108
    Residuals   52   8782   168.9
    """
    strata = None
    if not isinstance(formula, LinearFit) and is_formula(formula) and "Error(" in str(formula):
        strata = split_error(terms_of(formula, DataColumns(data).names))
    if strata is not None:  # The rows are those that have the variables of both models.
        formula = update_formula(strata[0], f". ~ . + {deparse(strata[1])}")
    training = read_regression(
        formula,
        contrasts,
        data=data,
        subset=subset,
        na_action=na_action,
        weights=weights,
        offset=offset,
    )
    if training.has_many_responses:
        raise RError("aov() takes a response of one column; for several, use manova()")
    if strata is None:
        return AovFit.of(match_call(), training, tol=1e-7)
    errors = update_formula(strata[0], f". ~ {deparse(strata[1])}")
    return stratify(match_call(), training.with_terms(strata[0]), training.with_terms(errors))


@summary.register(AovFit)
def summary_aov(object: LinearFit | MultivariateFit, intercept: bool = False) -> AovSummary:
    """The analysis of variance table, in a list. Under this name it also takes `lm` and `manova`.

    intercept : bool
        Whether the intercept has a row.

    >>> summary_aov(lm("dist ~ speed", data("cars")))[0].Df
    [1]  1 48
    """
    if isinstance(object, MultivariateFit):
        names = [f" Response {name or i}" for i, name in enumerate(object.responses, start=1)]
        result = AovSummary([summary_aov(part, intercept)[0] for part in object.parts], names)
        object = object.parts[0]
    elif isinstance(object, LinearFit):
        sums = SumsOfSquares.of_fit(object, intercept)
        result = AovSummary.of(sums, object.training.has_intercept)
    else:
        raise wrong_type(object, "object", "a fit from lm, aov or manova")
    result._notes = missingness(object)
    return result


@report.register
def _report(x: AovFit, digits: int | None = None) -> str:
    terms = SumsOfSquares.of_fit(x).lines(digits)
    return "\n".join(["Call:", f"   {x.call}", "", *terms, *missingness(x)])
