"""`aov`: a linear model that reports by term rather than by coefficient."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from rstyle.errors import RError
from rstyle.format.layout import matrix_lines
from rstyle.format.numbers import format_number, format_numbers
from rstyle.format.rounding import zap_small
from rstyle.format.settings import report_digits, settings
from rstyle.generics import summary
from rstyle.models.linear.anova_table import AnovaTable
from rstyle.models.linear.linear_fit import LinearFit
from rstyle.models.linear.reports import missingness
from rstyle.models.linear.summaries import LinearSummary, summarise_linear
from rstyle.models.linear.variance_analysis import sequential_table, term_squares
from rstyle.objects import RList, report

_ORTHOGONAL = np.sqrt(np.finfo(float).eps)


@dataclass(frozen=True, repr=False, eq=False, kw_only=True)
class AovFit(LinearFit):
    """The result of `aov`."""

    r_class = ("aov", "lm")
    lists_aliased = False


class AovSummary(RList):
    """A list of one table, as in R."""

    _notes: list[str]


@summary.register
def _summary(object: AovFit, intercept: bool = False) -> AovSummary:
    table = sequential_table(object, "", intercept)
    if not object.df_residual:
        table = AnovaTable(table.iloc[:-1, :3])
    # R reserves the width of the intercept's label even when it leaves that row out.
    width = len("(Intercept)") if object.spec.intercept else 0
    table.index = table.index.map(lambda label: label.ljust(width))
    result = AovSummary([table])
    result._notes = missingness(object)
    return result


def summary_lm(object: Any, correlation: bool = False) -> LinearSummary:
    """The summary by coefficient, even for a fit from `aov`.

    >>> round(summary_lm(aov("breaks ~ wool", data("warpbreaks"))).r_squared, 4)
    0.0488
    """
    if not isinstance(object, LinearFit):
        raise RError("summary_lm() needs a fit from lm or aov")
    return summarise_linear(object, correlation)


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
