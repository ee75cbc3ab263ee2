"""Residuals against each predictor, with tests for curvature."""

from typing import Any

import numpy as np

from rstyle.errors import match_arg
from rstyle.format.statistics import statistics_lines
from rstyle.generics import plot as draw
from rstyle.graphics import abline, lines
from rstyle.graphics.labels import LabelLike
from rstyle.graphics.page.invisible import invisible
from rstyle.models.core.p_values import chi_squared_tail, two_sided
from rstyle.models.glm.result import GlmFit
from rstyle.models.lm.regression import Regression, require_regression
from rstyle.models.regression_plots.panels import (
    LINE_COLOUR,
    SMOOTH_COLOUR,
    fitted_label,
    main_effects,
    mark_extremes,
    page_of,
    scatter,
    smooth_curve,
)
from rstyle.numerics.regression.least_squares import least_squares
from rstyle.objects import Factor, Matrix, Vector, as_factor
from rstyle.objects.labels import label_texts
from rstyle.typing import FormulaLike, ListLike, VectorLike

_COLUMNS = ["Test stat", "Pr(>|Test stat|)"]


def residualPlots(
    model: Regression,
    terms: FormulaLike = "~ .",
    layout: VectorLike | None = None,
    ask: bool = False,
    *,
    main: LabelLike = "",
    fitted: bool = True,
    plot: bool = True,
    tests: bool = True,
    id: bool | ListLike = False,
    grid: bool = True,
    **pars: Any,
) -> Matrix | None:
    """Draw Pearson residuals against each main effect, and test for adding its square, as in car.

    Parameters
    ----------
    model, terms, layout, ask, main
        As for `avPlots`.
    fitted : bool
        Whether to add a panel for the fitted values; for an lm, its test is Tukey's.
    plot, tests : bool
        Whether to draw, and whether to print the tests.
    id, grid, **pars
        As for `avPlot`.

    Returns
    -------
    Matrix
        The tests: t for an lm, and the likelihood ratio for a glm. A factor has none.

    Examples
    --------
    >>> found = residualPlots(lm("dist ~ speed", data("cars")))
               Test stat Pr(>|Test stat|)
    speed         1.5153           0.1364
    Tukey test    1.5153           0.1297
    """
    require_regression(model, "residualPlots")
    panels = main_effects(model, terms)
    if plot:
        last = {fitted_label(model): Vector(model.eta)} if fitted else {}
        with page_of(len(panels | last), layout, main, ask):
            for label, cells in (panels | last).items():
                _panel(model, label, cells, id, grid, pars)
    found = {label: _curvature(model, cells) for label, cells in panels.items()}
    if fitted and not isinstance(model, GlmFit):
        statistic, _ = _curvature(model, Vector(model.eta))
        found["Tukey test"] = statistic, float(two_sided(statistic, np.inf))
    if not (tests and found):
        return None
    table = np.array(list(found.values()))
    print("\n".join(statistics_lines(table, list(found), _COLUMNS, 5, tests=[0], na="")))
    return invisible(Matrix(table, dimnames=[list(found), _COLUMNS]))


def residualPlot(
    model: Regression,
    variable: str = "fitted",
    *,
    id: bool | ListLike = False,
    grid: bool = True,
    **pars: Any,
) -> None:
    """Draw one panel of `residualPlots`.

    Parameters
    ----------
    model, id, grid, **pars
        As for `residualPlots`.
    variable : str
        A main effect, or "fitted".

    Examples
    --------
    >>> residualPlot(lm("dist ~ speed", data("cars")))
    """
    require_regression(model, "residualPlot")
    panels = main_effects(model, "~ .") | {"fitted": Vector(model.eta)}
    name = match_arg(variable, list(panels), "variable")
    _panel(model, fitted_label(model) if name == "fitted" else name, panels[name], id, grid, pars)


def _curvature(fit: Regression, cells: Vector | Factor | Matrix) -> tuple[float, float]:
    """The test for adding a variable's square to the fit, and its p-value."""
    if not isinstance(cells, Vector) or cells.kind == "logical":
        return np.nan, np.nan
    x = np.column_stack([fit.training.matrix[:], np.square(cells.values.astype(float))])
    if isinstance(fit, GlmFit):
        larger = fit.irls.run(x=x)
        gain = (fit.deviance - larger.deviance) / fit.dispersion
        is_new = larger.solution.rank > fit.rank
        return (gain, float(chi_squared_tail(gain, 1))) if is_new else (np.nan, np.nan)
    solution, df = least_squares(x, fit.working_response(), fit.prior).solution, fit.df_residual - 1
    if solution.rank == fit.rank or df < 1:
        return np.nan, np.nan
    effect = solution.effects[-1] * np.sign(solution.upper[-1, -1])
    statistic = effect / np.sqrt(solution.residual_squares / df)
    return statistic, float(two_sided(statistic, df))


def _panel(
    fit: Regression,
    label: str,
    cells: Vector | Factor | Matrix,
    id: bool | ListLike,
    grid: bool,
    pars: dict[str, Any],
) -> None:
    y, pars = fit.pearson_residuals(), {"xlab": label, "ylab": "Pearson residuals"} | pars
    if isinstance(cells, Factor) or cells.kind == "logical":
        draw(as_factor(cells), y, **pars)
    else:
        x = cells.values.astype(float).reshape(len(y), -1)[:, 0]
        scatter(x, y, grid, **pars)
        mark_extremes(x, y, label_texts(fit.training.rows), [np.abs(y)], id)
        if isinstance(fit, GlmFit):
            if (curve := smooth_curve(x, y)) is not None:
                lines(curve, col=SMOOTH_COLOUR, lwd=2)
        elif len(np.unique(x)) > 2:
            lines(*np.polynomial.Polynomial.fit(x, y, 2).linspace(), col=LINE_COLOUR)
    abline(h=0, lty=2)
