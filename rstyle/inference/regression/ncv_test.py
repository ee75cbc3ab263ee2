"""car's score test for a variance that is not constant."""

from dataclasses import dataclass

import numpy as np

from rstyle.base.arguments import wrong_type
from rstyle.format.numbers import format_number
from rstyle.format.p_values import format_p_values
from rstyle.format.settings import settings
from rstyle.formulas.notation import Formula, to_formula
from rstyle.inference.heteroscedasticity import breusch_pagan, variance_design
from rstyle.models.core.p_values import chi_squared_tail
from rstyle.models.lm.result import LinearFit
from rstyle.objects import report
from rstyle.results import Result
from rstyle.syntax.deparser import deparse
from rstyle.typing import DataLike, FormulaLike


@dataclass(frozen=True, repr=False, eq=False)
class ScoreTest(Result):
    """The result of `ncvTest`."""

    formula: Formula
    formula_name: str
    ChiSquare: float
    Df: int
    p: float
    test: str

    r_class = "chisqTest"


def ncvTest(
    model: LinearFit, var_formula: FormulaLike | None = None, *, data: DataLike | None = None
) -> ScoreTest:
    """Test whether the variance changes with the fitted values, or with other variables.

    Parameters
    ----------
    model : fit
        From `lm`.
    var_formula : str, optional
        What the variance may depend on, as in "~ a + b".
    data : DataFrame, optional
        Where to find those variables; by default the fit's own data.

    Returns
    -------
    ScoreTest
        With `ChiSquare`, `Df` and `p`.

    Examples
    --------
    >>> ncvTest(lm("dist ~ speed", data("cars")))
    Non-constant Variance Score Test
    Variance formula: ~ fitted.values
    Chisquare = 4.650233, Df = 1, p = 0.031049
    """
    if not isinstance(model, LinearFit):
        raise wrong_type(model, "model", "a fit from lm")
    if var_formula is None:
        var_formula, x = "~ fitted.values", np.column_stack([np.ones(len(model.mu)), model.mu])
    else:
        x = variance_design(model, var_formula, data)[:]
    used = slice(None) if model.prior is None else model.prior > 0
    statistic, df = breusch_pagan(model.pearson_residuals()[used], x[used], None, studentize=False)
    p, title = float(chi_squared_tail(statistic, df)), "Non-constant Variance Score Test"
    return ScoreTest(to_formula(var_formula), "Variance", statistic, df, p, title)


@report.register
def _report(x: ScoreTest, digits: int | None = None) -> str:
    (p,) = format_p_values([x.p], max(1, settings.digits - 2))
    return (
        f"{x.test} \n{x.formula_name} formula: ~ {deparse(x.formula.rhs)} \n"
        f"Chisquare = {format_number(x.ChiSquare, digits)}, Df = {x.Df}, p = {p}"
    )
