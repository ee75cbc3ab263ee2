"""Leverage plots (Sall, 1990): added-variable plots for terms of any number of columns."""

from typing import Any

import numpy as np

from rstyle.base.arguments import wrong_type
from rstyle.graphics import abline
from rstyle.graphics.colours.col2rgb import ColourLike
from rstyle.graphics.labels import LabelLike
from rstyle.models.core.confint import chosen_positions
from rstyle.models.lm.result import LinearFit
from rstyle.models.regression_plots.panels import (
    LINE_COLOUR,
    chosen_terms,
    mark_extremes,
    page_of,
    scatter,
)
from rstyle.numerics.regression.least_squares import least_squares
from rstyle.objects.labels import label_texts
from rstyle.typing import FormulaLike, ListLike, VectorLike


def leveragePlots(
    model: LinearFit,
    terms: FormulaLike = "~ .",
    layout: VectorLike | None = None,
    ask: bool = False,
    *,
    main: LabelLike = "Leverage Plots",
    **options: Any,
) -> None:
    """Draw a `leveragePlot` for each term, as in car.

    Parameters
    ----------
    model, terms, layout, ask, main, **options
        As for `avPlots`, but only for an `lm`.

    Examples
    --------
    >>> leveragePlots(lm("mpg ~ wt + factor(cyl)", data("mtcars")))
    """
    _require_linear(model)
    labels = [model.training.labels[j] for j in chosen_terms(model, terms)]
    with page_of(len(labels), layout, main, ask):
        for label in labels:
            leveragePlot(model, label, main="", **options)


def leveragePlot(
    model: LinearFit,
    term_name: str,
    id: bool | ListLike = True,
    *,
    col_lines: ColourLike = LINE_COLOUR,
    lwd: float = 2,
    grid: bool = True,
    **pars: Any,
) -> None:
    """Draw the residuals of the model without a term against what that term adds to the fit.

    Parameters
    ----------
    model : fit
        From `lm`.
    term_name : str
    id, col_lines, lwd, grid, **pars
        As for `avPlot`.

    Examples
    --------
    >>> leveragePlot(lm("mpg ~ wt + hp", data("mtcars")), "hp")
    """
    _require_linear(model)
    training = model.training
    (term,) = chosen_positions(training.labels, term_name, "term")
    others = training.matrix[:][:, training.assign != term + 1]
    y = least_squares(others, model.working_response(), model.prior).residuals
    x = y - model.working_residuals
    own = {"xlab": f"{term_name} | others", "ylab": f"{training.response_name} | others"}
    scatter(x, y, grid, **own | {"main": "Leverage Plot"} | pars)
    abline(0, 1, col=col_lines, lwd=lwd)
    mark_extremes(x, y, label_texts(training.rows), [np.abs(y - x), np.abs(x - x.mean())], id)


def _require_linear(model: object) -> None:
    if not isinstance(model, LinearFit):
        raise wrong_type(model, "model", "a fit from lm; for a glm, see avPlots")
