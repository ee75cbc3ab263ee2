"""Marginal model plots (Cook and Weisberg, 1997)."""

from typing import Any

from rstyle.base.arguments import doubles
from rstyle.graphics import legend, lines
from rstyle.graphics.labels import LabelLike
from rstyle.models.lm.regression import Regression, require_regression
from rstyle.models.regression_plots.panels import (
    fitted_label,
    main_effects,
    page_of,
    scatter,
    smooth_curve,
)
from rstyle.objects import Vector
from rstyle.syntax.caller import call_site
from rstyle.typing import FormulaLike, VectorLike


def mmps(
    model: Regression,
    terms: FormulaLike = "~ .",
    fitted: bool = True,
    layout: VectorLike | None = None,
    ask: bool = False,
    *,
    main: LabelLike = "Marginal Model Plots",
    key: bool = True,
    grid: bool = True,
    **pars: Any,
) -> None:
    """Smooth both the response and the fitted values against each numeric predictor, as in car.

    Where the model is adequate, the two curves agree.

    Parameters
    ----------
    model, terms, layout, ask, main, grid, **pars
        As for `avPlots`.
    fitted, key : bool
        Whether the linear predictor has a panel, and whether the panels have a legend.

    Examples
    --------
    >>> mmps(lm("mpg ~ wt + hp", data("mtcars")))
    """
    require_regression(model, "mmps")
    panels = {
        label: cells.values.astype(float)
        for label, cells in main_effects(model, terms).items()
        if isinstance(cells, Vector) and cells.kind != "logical"
    }
    if fitted:
        panels[fitted_label(model)] = model.eta
    with page_of(len(panels), layout, main, ask):
        for label, x in panels.items():
            mmp(model, x, key=key, grid=grid, **{"xlab": label} | pars)


def mmp(
    model: Regression,
    variable: VectorLike | None = None,
    *,
    key: bool = True,
    grid: bool = True,
    **pars: Any,
) -> None:
    """Draw one panel of `mmps`.

    Parameters
    ----------
    model, key, grid, **pars
        As for `mmps`.
    variable : vector, optional
        A value for each row; by default, the linear predictor.

    Examples
    --------
    >>> mtcars = data("mtcars")
    >>> mmp(lm("mpg ~ wt", mtcars), mtcars.hp)
    """
    require_regression(model, "mmp")
    x, label = model.eta, fitted_label(model)
    if variable is not None:
        x, label = doubles(variable, "variable"), call_site(mmp).label("variable", variable) or ""
    scatter(x, model.observed, grid, **{"xlab": label, "ylab": model.training.response_name} | pars)
    for y, colour, dashes in ((model.observed, "blue", 1), (model.mu, "red", 2)):
        if (curve := smooth_curve(x, y, robust=False)) is not None:
            lines(curve, col=colour, lty=dashes, lwd=2)
    if key:
        legend(
            "top", legend=["Data", "Model"], col=["blue", "red"], lty=[1, 2], horiz=True, bty="n"
        )
