"""Studentised residuals against leverage, in circles whose areas are Cook's distances."""

from typing import Any

import numpy as np

from rstyle.format.numbers import format_number
from rstyle.generics import plot
from rstyle.graphics import abline, adjustcolor, mtext, points
from rstyle.graphics.colours.col2rgb import ColourLike
from rstyle.graphics.labels import LabelLike
from rstyle.graphics.page.settings import inline_only
from rstyle.models.diagnostics import cooks_distance, hatvalues, rstudent
from rstyle.models.lm.regression import Regression, require_regression
from rstyle.models.regression_plots.panels import LINE_COLOUR, mark_extremes
from rstyle.objects import Frame, Vector
from rstyle.objects.labels import label_texts
from rstyle.typing import ListLike


def influencePlot(
    model: Regression,
    scale: float = 10,
    xlab: LabelLike = "Hat-Values",
    ylab: LabelLike = "Studentized Residuals",
    id: bool | ListLike = True,
    fill: bool = True,
    fill_col: ColourLike = LINE_COLOUR,
    fill_alpha: float = 0.5,
    **pars: Any,
) -> Frame | None:
    """Draw each row's residual, leverage and influence, and list the most extreme, as in car.

    Parameters
    ----------
    model : fit
        From `lm` or `glm`.
    scale : float
        The size of the largest circle.
    xlab, ylab, id, **pars
        As for `avPlot`.
    fill, fill_col, fill_alpha
        Whether to shade the circles by Cook's distance, and the deepest shade.

    Returns
    -------
    Frame
        `StudRes`, `Hat` and `CookD` for each labelled row.

    Examples
    --------
    >>> rownames(influencePlot(lm("dist ~ speed", data("cars"))))
    [1] "1"  "2"  "23" "49"
    """
    require_regression(model, "influencePlot")
    measures = {"StudRes": rstudent(model), "Hat": hatvalues(model), "CookD": cooks_distance(model)}
    y, x, cooks = (each.values for each in measures.values())
    rows, shares = measures["Hat"].names, np.nan_to_num(cooks / np.nanmax(cooks))
    plot(x, y, type="n", xlab=xlab, ylab=ylab, **pars)
    abline(v=np.array([2, 3]) * model.rank / model.observations, h=[-2, 0, 2], lty=2)
    shades = [adjustcolor(fill_col, fill_alpha * level / 20) for level in range(21)]
    colours = np.ravel(shades)[np.rint(20 * shares).astype(int)] if fill else None
    points(x, y, **{"pch": 21, "bg": colours, "cex": scale * np.sqrt(shares)} | inline_only(pars))
    mtext(f"Cook's D: 0 to {format_number(np.nanmax(cooks), 3)}", line=0.25)
    chosen = np.sort(mark_extremes(x, y, label_texts(rows), [np.abs(y), x, cooks], id))
    columns = {name: Vector(each.values[chosen]) for name, each in measures.items()}
    return Frame.of(columns, measures["Hat"].at(chosen).names) if len(chosen) else None
