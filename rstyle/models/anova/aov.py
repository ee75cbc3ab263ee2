"""`aov`: a linear model that reports by term rather than by coefficient."""

from dataclasses import dataclass

import numpy as np

from rstyle.base.arguments import wrong_type
from rstyle.errors import RError
from rstyle.format.layout import matrix_lines
from rstyle.format.numbers import format_number, format_numbers
from rstyle.format.rounding import zap_small
from rstyle.format.settings import report_digits, settings
from rstyle.formulas.notation import is_formula
from rstyle.generics import summary
from rstyle.models.anova.anova import sequential_table, term_squares
from rstyle.models.anova.table import AnovaTable
from rstyle.models.core import fitting_function, match_call
from rstyle.models.lm.data import read_regression
from rstyle.models.lm.reports import missingness
from rstyle.models.lm.result import LinearFit
from rstyle.numerics.parallel import on_one_team
from rstyle.objects import RList, report
from rstyle.typing import DataLike, FormulaLike, FunctionLike, ListLike, VectorLike

_ORTHOGONAL = np.sqrt(np.finfo(float).eps)


@dataclass(frozen=True, repr=False, eq=False, kw_only=True)
class AovFit(LinearFit):
    """The result of `aov`."""

    r_class = ("aov", "lm")
    reports_aliased = False


class AovSummary(RList):
    """A list of one table, as in R."""

    r_class = ("summary.aov", "listof")

    _notes: list[str]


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
) -> AovFit:
    """Fit a linear model whose summary is its analysis of variance.

    Parameters
    ----------
    formula : str or LinearFit
        The model, as in "y ~ a * b", or a fit from `lm`.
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
    if is_formula(formula) and "Error(" in str(formula):
        raise RError("aov() does not support Error() strata")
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
        raise RError("aov() takes a response of one column")
    return AovFit.of(match_call(), training, tol=1e-7)


@summary.register(AovFit)
def summary_aov(object: LinearFit, intercept: bool = False) -> AovSummary:
    """The analysis of variance table, in a list. Under this name it also takes an `lm`.

    intercept : bool
        Whether the intercept has a row.

    >>> summary_aov(lm("dist ~ speed", data("cars")))[0].Df
    [1]  1 48
    """
    if not isinstance(object, LinearFit):
        raise wrong_type(object, "object", "a fit from lm or aov")
    table = sequential_table(object, "", intercept)
    if not object.df_residual:
        table = AnovaTable(table.iloc[:-1, :3])
    # R reserves the width of the intercept's label even when it leaves that row out.
    width = len("(Intercept)") if object.training.has_intercept else 0
    table.index = table.index.map(lambda label: label.ljust(width))
    result = AovSummary([table])
    result._notes = missingness(object)
    return result


@report.register
def _report_summary(
    x: AovSummary, digits: int | None = None, *, signif_stars: bool | None = None
) -> str:
    return "\n".join([report(x[0], report_digits(digits), signif_stars=signif_stars), *x._notes])


@report.register
def _report(x: AovFit, digits: int | None = None) -> str:
    labels, df, squares = term_squares(x)
    shown = len(labels) - (not x.df_residual)
    sums = format_numbers(zap_small(squares[:shown], settings.digits), digits)
    columns = [[text, str(count)] for text, count in zip(sums, df)]
    lines = ["Call:", f"   {x.call}", "", "Terms:"]
    lines += [*matrix_lines(columns, ["Sum of Squares", "Deg. of Freedom"], labels[:shown]), ""]
    if x.df_residual:
        lines.append(f"Residual standard error: {format_number(np.sqrt(x.dispersion), digits)}")
    if x.rank < len(x.beta):
        lines.append(f"{len(x.beta) - x.rank} out of {len(x.beta)} effects not estimable")
    if len(labels) > 1:
        lines.append(
            f"Estimated effects {'are balanced' if _is_balanced(x) else 'may be unbalanced'}"
        )
    return "\n".join(lines + missingness(x))


def _is_balanced(fit: AovFit) -> bool:
    """Whether the columns of the design are orthogonal."""
    upper = np.abs(fit.solution.upper)
    return np.triu(upper, 1).sum() <= _ORTHOGONAL * upper.trace()
