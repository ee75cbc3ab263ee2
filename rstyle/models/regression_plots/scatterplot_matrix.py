"""car's matrix of scatter plots, with lines, smooths and densities."""

from functools import partial
from typing import Any

import numpy as np

from rstyle.base.arguments import doubles
from rstyle.errors import RError
from rstyle.formulas.notation import is_formula
from rstyle.graphics import lines, pairs, par, points, rug
from rstyle.graphics.colours.col2rgb import ColourLike
from rstyle.graphics.labels import LabelLike
from rstyle.models.regression_plots.panels import LINE_COLOUR, trend
from rstyle.objects import Vector
from rstyle.smoothing import density
from rstyle.typing import DataLike, FormulaLike, MatrixLike


def scatterplotMatrix(
    x: MatrixLike | FormulaLike,
    data: DataLike | None = None,
    *,
    smooth: bool = True,
    regLine: bool = True,
    var_labels: LabelLike | None = None,
    diagonal: bool = True,
    plot_points: bool = True,
    col: ColourLike = LINE_COLOUR,
    **pars: Any,
) -> None:
    """Draw each variable against each other, with its density on the diagonal, as in car.

    Parameters
    ----------
    x, data : matrix, frame or str, and frame
        The variables; or a formula such as "~ a + b", and where to find them.
    smooth, regLine, diagonal, plot_points : bool
        Whether to draw loess curves, least-squares lines, the densities and the points.
    var_labels : vector, optional
        The variables' names.
    col, **pars
        The colour, and the arguments of `pairs`.

    Examples
    --------
    >>> scatterplotMatrix("~ mpg + wt + hp", data("mtcars"))
    """
    if not all(isinstance(each, bool) for each in (smooth, regLine, diagonal)):
        raise RError("'smooth', 'regLine' and 'diagonal' must each be True or False")
    if is_formula(x) and "|" in str(x):
        raise RError("scatterplotMatrix has no groups: use pairs(x, col=groups)")
    panel = partial(_panel, with_points=plot_points, with_line=regLine, with_curve=smooth)
    on_diagonal = _density if diagonal else None
    pairs(x, data=data, labels=var_labels, panel=panel, diag_panel=on_diagonal, col=col, **pars)


def _panel(
    x: Vector, y: Vector, with_points: bool, with_line: bool, with_curve: bool, **pars: Any
) -> None:
    known = np.isfinite(x.values) & np.isfinite(y.values)
    if with_points:
        points(x, y, **pars)
    trend(x.values[known], y.values[known], with_line, with_curve, pars["col"])


def _density(x: Vector, **pars: Any) -> None:
    curve, (bottom, top) = density(x, na_rm=True), doubles(par("usr"))[2:]
    heights = curve.y.values / curve.y.values.max()
    lines(curve.x, bottom + (top - bottom) * (0.04 + 0.7 * heights), col=pars["col"])
    rug(x)
