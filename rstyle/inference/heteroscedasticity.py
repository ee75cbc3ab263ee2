"""The Breusch-Pagan test of whether a regression's variance is constant.

statsmodels' `het_breuschpagan` takes no weights and counts aliased columns in its degrees of
freedom: for mtcars' `mpg ~ wt + hp + I(wt + hp)` it gives p = 0.83, where lmtest gives 0.64. On
100,000 rows of 20 predictors it also took about nine times as long as this.
"""

from typing import Any

import numpy as np

from rstyle.errors import RError
from rstyle.formulas.design import Design
from rstyle.formulas.frame import build_frame
from rstyle.formulas.notation import is_formula, to_formula
from rstyle.inference.result import HypothesisTest, degrees_of_freedom, named
from rstyle.models.core.p_values import chi_squared_tail
from rstyle.models.lm.lm import lm
from rstyle.models.lm.regression import Regression, require_regression
from rstyle.numerics.regression.blocks import Rows
from rstyle.numerics.regression.least_squares import least_squares
from rstyle.syntax.caller import call_site
from rstyle.typing import DataLike, FormulaLike, VectorLike


def bptest(
    formula: Regression | FormulaLike,
    varformula: FormulaLike | None = None,
    studentize: bool = True,
    data: DataLike | None = None,
    weights: VectorLike | None = None,
) -> HypothesisTest:
    """The Breusch-Pagan test for a variance that is not constant, as in lmtest.

    Parameters
    ----------
    formula : fit or str
        A linear model, or its formula.
    varformula : str, optional
        What the variance may depend on; by default, the model's own terms.
    studentize : bool, default True
        Use Koenker's statistic, which does not assume normal errors.
    data, weights : optional
        As for `lm`.

    Returns
    -------
    HypothesisTest
        With `statistic`, `parameter` and `p_value`.

    Examples
    --------
    >>> round(bptest(lm("dist ~ speed", data("cars"))).p_value, 4)
       BP
    0.073
    """
    fit: Any = formula
    if written := is_formula(formula):
        fit = lm(to_formula(formula), data, weights=weights)
    require_regression(fit, "bptest")
    if weights is not None and not written:
        raise RError("a fit has its own weights; 'weights' goes with a formula")
    x = fit.training.matrix if varformula is None else variance_design(fit, varformula, data)
    residuals = least_squares(fit.training.matrix, fit.observed, fit.prior).residuals
    statistic, df = breusch_pagan(residuals, x, fit.prior, studentize)
    p_value: Any = named({"BP": chi_squared_tail(statistic, df)})  # R leaves it named.
    label = str(formula) if written else call_site(bptest).label("formula", formula)
    return HypothesisTest(
        statistic=named({"BP": statistic}),
        parameter=degrees_of_freedom(df),
        p_value=p_value,
        method="studentized " * bool(studentize) + "Breusch-Pagan test",
        data_name=label or "formula",
        listed=("statistic", "parameter", "method", "p.value", "data.name"),
    )


def variance_design(fit: Regression, varformula: FormulaLike, data: DataLike | None) -> Design:
    """The columns of a one-sided formula, at the rows of a fit."""
    own = fit.training.frame
    frame = build_frame(varformula, own.data if data is None else data, na_action="pass")
    frame = own.on_same_rows(frame)
    design = Design(frame)
    if len(frame) != len(own) or not np.isfinite(design[:]).all():
        raise RError(f"'varformula' needs a finite value at each of the fit's {len(own)} rows")
    return design


def breusch_pagan(
    residuals: np.ndarray, x: Rows, weights: np.ndarray | None, studentize: bool
) -> tuple[float, int]:
    """How much of the squared residuals `x` explains, and on how many degrees of freedom."""
    count = len(residuals) if weights is None else np.count_nonzero(weights)
    squares = np.square(residuals)
    variance = (squares.sum() if weights is None else weights @ squares) / count
    if not variance > 0:
        raise RError("the fit is exact, so it has no variance to test")
    excess = squares / variance - 1
    solution = least_squares(x, excess, weights).solution
    if solution.rank < 2:
        raise RError("the variance regression needs an intercept and at least one regressor")
    scale = excess @ excess / count if studentize else 2.0
    return float(solution.effects @ solution.effects / scale), solution.rank - 1
