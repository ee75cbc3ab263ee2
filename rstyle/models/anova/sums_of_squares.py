"""What each term of a linear model explains after those before it, and `aov`'s views of that."""

from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np

from rstyle.format.layout import matrix_lines
from rstyle.format.nan import NaN, quotient
from rstyle.format.numbers import format_number, format_numbers
from rstyle.format.rounding import zap_small
from rstyle.format.settings import report_digits, settings
from rstyle.format.text import pad
from rstyle.models.anova.table import AnovaTable, anova_table
from rstyle.models.core.p_values import f_tail
from rstyle.models.lm.regression import Regression
from rstyle.numerics.regression.solution import Solution
from rstyle.numerics.summation import column_sums
from rstyle.objects import RList, report

_ORTHOGONAL = np.sqrt(np.finfo(float).eps)


class SumsOfSquares(NamedTuple):
    """A label, degrees of freedom and a sum for each estimable term, and last for the residuals."""

    labels: list[str]
    df: np.ndarray
    squares: np.ndarray
    solution: Solution

    @classmethod
    def of(
        cls,
        solution: Solution,
        assign: np.ndarray,
        labels: Sequence[str],
        observations: int,
        intercept: bool = False,
    ) -> "SumsOfSquares":
        """`assign` gives the term of each column, counted from 1 among the `labels`."""
        owners = assign[solution.kept]
        terms = np.unique(owners if intercept else owners[owners > 0])
        squares = [column_sums(np.square(solution.effects[owners == term])) for term in terms]
        return cls(
            [*(["(Intercept)", *labels][term] for term in terms), "Residuals"],
            np.append(np.bincount(owners)[terms], observations - solution.rank),
            np.append(squares, solution.residual_squares),
            solution,
        )

    @classmethod
    def of_fit(cls, fit: Regression, intercept: bool = False) -> "SumsOfSquares":
        training = fit.training
        sums = cls.of(fit.solution, training.assign, training.labels, fit.observations, intercept)
        df, squares = np.append(sums.df[:-1], fit.df_residual), sums.squares[:-1]
        return sums._replace(df=df, squares=np.append(squares, fit.deviance))

    def table(self, heading: str = "") -> AnovaTable:
        """The analysis of variance."""
        means = quotient(self.squares, self.df)
        f = np.append(quotient(means[:-1], means[-1] if self.df[-1] else NaN), np.nan)
        columns = {"Df": self.df, "Sum Sq": self.squares, "Mean Sq": means, "F value": f}
        return anova_table(
            heading, self.labels, columns | {"Pr(>F)": f_tail(f, self.df, self.df[-1])}
        )

    def lines(
        self, digits: int | None, responses: dict[str, np.ndarray] | None = None
    ) -> list[str]:
        """The printout of a fit. Several `responses` each have their own sums."""
        rows = responses or {"Sum of Squares": self.squares}
        shown, solution = len(self.labels) - (not self.df[-1]), self.solution
        sums = zap_small(np.array([each[:shown] for each in rows.values()]), settings.digits)
        texts = zip(*(format_numbers(each, digits) for each in sums))
        columns = [[*column, str(count)] for column, count in zip(texts, self.df)]
        lines = [
            "Terms:",
            *matrix_lines(columns, [*rows, "Deg. of Freedom"], self.labels[:shown]),
            "",
        ]
        if self.df[-1]:
            errors = [format_number(np.sqrt(x[-1] / self.df[-1]), digits) for x in rows.values()]
            lines.append(f"Residual standard error{'s' * (len(errors) > 1)}: {' '.join(errors)}")
        if aliased := solution.columns - solution.rank:
            lines.append(f"{aliased} out of {solution.columns} effects not estimable")
        if len(self.labels) > 1:
            upper = np.abs(solution.upper)
            is_balanced = np.triu(upper, 1).sum() <= _ORTHOGONAL * upper.trace()
            lines.append(
                f"Estimated effects {'are balanced' if is_balanced else 'may be unbalanced'}"
            )
        return lines


class AovSummary(RList):
    """A list with a table for each response, as in R."""

    r_class = ("summary.aov", "listof")

    _notes: Sequence[str] = ()

    @classmethod
    def of(cls, sums: SumsOfSquares, has_intercept: bool = False) -> Self:
        table = sums.table() if sums.df[-1] else AnovaTable(sums.table().iloc[:-1, :3])
        # R reserves the width of the intercept's label even when it leaves that row out.
        width = len("(Intercept)") if has_intercept else 0
        table.index = table.index.map(lambda label: pad(label, width, "left"))
        return cls([table])


@report.register
def _report(x: AovSummary, digits: int | None = None, *, signif_stars: bool | None = None) -> str:
    if len(x) == 1:
        tables = [report(x[0], report_digits(digits), signif_stars=signif_stars)]
    else:
        tables = [f"{k} :\n{report(v, digits, signif_stars=signif_stars)}\n" for k, v in x.items()]
    return "\n".join([*tables, *x._notes])
