"""`alias`: how the columns that have no coefficient follow from the others."""

from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from rstyle.base.arguments import wrong_type
from rstyle.format.layout import matrix_lines
from rstyle.format.text import pad_all
from rstyle.formulas.accessors import formula
from rstyle.formulas.notation import Formula, is_formula, to_formula
from rstyle.models.lm.lm import lm
from rstyle.models.lm.regression import Regression, available_components
from rstyle.objects import Matrix, report
from rstyle.objects.labels import label_texts
from rstyle.results import Result
from rstyle.typing import DataLike, FormulaLike

_ROUNDING_ERROR = 1e-6


@dataclass(frozen=True, repr=False, eq=False)
class Aliases(Result):
    """A row of `Complete` gives an aliased column as a sum of multiples of the others."""

    Model: Formula
    Complete: Matrix | None

    r_class = "listof"

    def component_names(self) -> tuple[str, ...]:
        return available_components(self, "Model Complete?")


def alias(object: Regression | FormulaLike, data: DataLike | None = None) -> Aliases:
    """The linear dependencies among a model's columns.

    Parameters
    ----------
    object, data : fit or str, and frame
        A fit from `lm`, `aov` or `glm`; or a formula and its data.

    Returns
    -------
    Aliases
        With `Complete`, which is None if no coefficient is NA.

    Examples
    --------
    >>> round(alias(lm("mpg ~ wt + I(2 * wt)", data("mtcars"))).Complete)
              (Intercept) wt
    I(2 * wt)           0  2
    """
    fit = lm(to_formula(object), data) if is_formula(object) else object
    if not isinstance(fit, Regression):
        raise wrong_type(object, "object", "a fit from lm, aov or glm, or a formula")
    solution, names = fit.solution, fit.training.names
    if not solution.aliased.any():
        return Aliases(formula(fit), None)
    multiples = (solution.inverse @ solution.rotated[: fit.rank, :-1][:, solution.aliased]).T
    sizes = np.abs(multiples) * np.linalg.norm(solution.upper, axis=0)
    multiples[sizes <= _ROUNDING_ERROR * sizes.max(axis=1, keepdims=True)] = 0
    return Aliases(
        formula(fit), Matrix(multiples, None, [names[solution.aliased], names[solution.kept]])
    )


@report.register
def _report(x: Aliases, digits: int | None = None) -> str:
    lines = [f"Model :\n{x.Model}\n"]
    if x.Complete is not None:
        texts = pad_all(
            [str(Fraction(v).limit_denominator(10**7)) for v in x.Complete.values.T.flat], "right"
        )
        columns = np.reshape(texts, x.Complete.shape[::-1]).tolist()
        table = matrix_lines(columns, *map(label_texts, x.Complete.dimnames), right=False)
        lines += ["Complete :", *table, ""]
    return "\n".join(lines)
