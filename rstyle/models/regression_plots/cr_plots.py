"""Component-plus-residual plots."""

from typing import Any

import numpy as np

from rstyle.errors import RError
from rstyle.generics import plot, residuals
from rstyle.graphics import abline, lines
from rstyle.graphics.colours.col2rgb import ColourLike
from rstyle.graphics.labels import LabelLike
from rstyle.models.core.confint import chosen_positions
from rstyle.models.lm.regression import Regression, require_regression
from rstyle.models.regression_plots.panels import (
    LINE_COLOUR,
    SMOOTH_COLOUR,
    chosen_terms,
    mark_extremes,
    page_of,
    scatter,
    smooth_curve,
)
from rstyle.objects import Factor, Matrix, as_factor, as_vector
from rstyle.objects.labels import label_texts
from rstyle.typing import FormulaLike, ListLike, VectorLike


def crPlots(
    model: Regression,
    terms: FormulaLike = "~ .",
    layout: VectorLike | None = None,
    ask: bool = False,
    *,
    main: LabelLike = "Component + Residual Plots",
    **options: Any,
) -> None:
    """Draw a `crPlot` for each term, as in car.

    Parameters
    ----------
    model, terms, layout, ask, main
        As for `avPlots`.
    **options
        Passed to `crPlot`.

    Examples
    --------
    >>> crPlots(lm("mpg ~ wt + factor(cyl)", data("mtcars")))
    """
    require_regression(model, "crPlots")
    chosen = chosen_terms(model, terms)
    with page_of(len(chosen), layout, main, ask):
        for j in chosen:
            crPlot(model, model.training.labels[j], **options)


def crPlot(
    model: Regression,
    variable: str,
    id: bool | ListLike = False,
    *,
    line: bool = True,
    smooth: bool = True,
    col_lines: ColourLike = (LINE_COLOUR, SMOOTH_COLOUR),
    lwd: float = 2,
    grid: bool = True,
    **pars: Any,
) -> None:
    """Draw a term's partial residuals against it. A smooth that leaves the line shows curvature.

    Parameters
    ----------
    model : fit
        From `lm` or `glm`, without interactions.
    variable : str
        The term. A factor gets a box for each level.
    line, smooth : bool
        Whether to draw the least-squares line, and a loess curve.
    id, col_lines, lwd, grid, **pars
        As for `avPlot`. A second colour is the curve's.

    Examples
    --------
    >>> crPlot(lm("mpg ~ wt + hp", data("mtcars")), "hp")
    """
    require_regression(model, "crPlot")
    training = model.training
    if max(training.terms.order, default=1) > 1:
        raise RError("C+R plots are not available for models with interactions")
    (j,) = chosen_positions(training.labels, variable, "term")
    y = training.without_padding(residuals(model, type="partial").values)[:, j]
    cells = training.frame.variables[training.terms.terms[j][0]]
    pars = {
        "xlab": training.labels[j],
        "ylab": f"Component+Residual({training.response_name})",
    } | pars
    if isinstance(cells, Factor) or cells.kind == "logical":
        plot(as_factor(cells), y, **pars)
        return
    x = y - model.working_residuals if isinstance(cells, Matrix) else cells.values.astype(float)
    scatter(x, y, grid, **pars)
    colours = list(as_vector(col_lines))
    if line and np.ptp(x):
        abline(np.polyfit(x, y, 1)[::-1], lty=2, col=colours[0], lwd=lwd)
    if smooth and (curve := smooth_curve(x, y)) is not None:
        lines(curve, col=colours[-1], lwd=lwd)
    extremes = [np.abs(model.working_residuals), np.abs(x - x.mean())]
    mark_extremes(x, y, label_texts(training.rows), extremes, id)
