"""Added-variable plots."""

from typing import Any

import numpy as np

from rstyle.errors import RError
from rstyle.graphics import abline
from rstyle.graphics.colours.col2rgb import ColourLike
from rstyle.graphics.labels import LabelLike
from rstyle.graphics.page.invisible import invisible
from rstyle.models.core.confint import chosen_positions
from rstyle.models.glm.result import GlmFit
from rstyle.models.lm.regression import Regression, require_regression
from rstyle.models.regression_plots.panels import (
    LINE_COLOUR,
    chosen_terms,
    mark_extremes,
    page_of,
    scatter,
)
from rstyle.objects import Matrix, RList
from rstyle.objects.labels import label_texts
from rstyle.typing import FormulaLike, ListLike, VectorLike


def avPlots(
    model: Regression,
    terms: FormulaLike = "~ .",
    intercept: bool = False,
    layout: VectorLike | None = None,
    ask: bool = False,
    *,
    main: LabelLike = "Added-Variable Plots",
    **options: Any,
) -> RList:
    """Draw an `avPlot` for each coefficient, as in car.

    Parameters
    ----------
    model : fit
        From `lm` or `glm`.
    terms : str
        The terms to draw, as in "~ . - x".
    intercept : bool
        Whether the intercept has a panel.
    layout, main : vector and str
        The rows and columns of panels on a page, and its title.
    ask : bool
        Passed to `par`, for a pause between pages.
    **options
        Passed to `avPlot`.

    Returns
    -------
    list
        The points of each panel.

    Examples
    --------
    >>> names(avPlots(lm("mpg ~ wt + hp", data("mtcars"))))
    [1] "wt" "hp"
    """
    require_regression(model, "avPlots")
    wanted = [0] * bool(intercept) + [j + 1 for j in chosen_terms(model, terms)]
    is_drawn = np.isin(model.training.assign, wanted) & ~model.solution.aliased
    names = label_texts(model.training.names[is_drawn])
    with page_of(len(names), layout, main, ask):
        drawn = {name: avPlot(model, name, main="", **options) for name in names}
    return invisible(RList(drawn))


def avPlot(
    model: Regression,
    variable: str,
    id: bool | ListLike = True,
    *,
    col_lines: ColourLike = LINE_COLOUR,
    lwd: float = 2,
    grid: bool = True,
    **pars: Any,
) -> Matrix:
    """Draw the response against one column, each less what the other columns explain.

    For an lm, the line's slope is that column's coefficient. A glm shows Pearson residuals.

    Parameters
    ----------
    model : fit
        From `lm` or `glm`.
    variable : str
        The coefficient's name.
    id : bool or dict
        Whether to label the most extreme points; or `n`, `labels`, `cex` and `col` for that.
    col_lines, lwd, grid, **pars
        The line's colour and width, whether to draw a grid, and graphical parameters.

    Returns
    -------
    Matrix
        The points.

    Examples
    --------
    >>> dim(avPlot(lm("mpg ~ wt + hp", data("mtcars")), "hp"))
    [1] 32  2
    """
    require_regression(model, "avPlot")
    training, solution = model.training, model.solution
    (column,) = chosen_positions(label_texts(training.names), variable, "coefficient")
    if solution.aliased[column]:
        raise RError(f"{variable} is aliased, so the other columns leave nothing of it")
    # A column of the inverse of X'X holds the regression of that column on the others.
    direction = solution.to_basis @ solution.to_basis[column]
    x = training.matrix[:] @ direction / direction[column]
    if isinstance(model, GlmFit):
        y = _pearson_residuals_without(model, column)
    else:
        y = model.working_residuals + model.beta[column] * x
    weights = np.ones(len(x)) if model.working_weights is None else model.working_weights
    slope, intercept = np.polyfit(x, y, 1, w=np.sqrt(weights))
    names = [training.names[column], training.response_name]
    own = {"main": f"Added-Variable Plot: {names[0]}"}
    own |= {"xlab": f"{names[0]} | others", "ylab": f"{names[1]} | others"}
    scatter(x, y, grid, **own | pars)
    abline(intercept, slope, col=col_lines, lwd=lwd)
    extremes = [np.abs(y - intercept - slope * x), np.abs(x - x.mean())]
    mark_extremes(x, y, label_texts(training.rows), extremes, id)
    return invisible(Matrix(np.column_stack([x, y]), dimnames=[training.rows, names]))


def _pearson_residuals_without(fit: GlmFit, column: int) -> np.ndarray:
    others = fit.solution.kept[fit.solution.kept != column]
    return GlmFit.at(fit.call, fit.irls, fit.irls.on_columns(others)).pearson_residuals()
