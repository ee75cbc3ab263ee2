"""car's matrix of scatter plots, with lines, smooths and densities."""

from functools import partial
from typing import Any

import numpy as np

from rstyle.base.arguments import doubles
from rstyle.errors import RError
from rstyle.formulas.accessors import model_frame
from rstyle.formulas.conditioning import with_bar_as_plus
from rstyle.formulas.notation import is_formula, to_formula
from rstyle.graphics import lines, pairs, par, points, rug
from rstyle.graphics.colours.col2rgb import ColourLike
from rstyle.graphics.labels import LabelLike
from rstyle.models.regression_plots.panels import PALETTE, trend
from rstyle.objects import Vector, as_factor, as_vector
from rstyle.smoothing import density
from rstyle.typing import DataLike, FormulaLike, MatrixLike

_Pen = tuple[np.ndarray | slice, str]
"""A group's rows, and its colour."""


def scatterplotMatrix(
    x: MatrixLike | FormulaLike,
    data: DataLike | None = None,
    *,
    smooth: bool = True,
    regLine: bool = True,
    var_labels: LabelLike | None = None,
    diagonal: bool = True,
    plot_points: bool = True,
    col: ColourLike | None = None,
    **pars: Any,
) -> None:
    """Draw each variable against each other, with its density on the diagonal, as in car.

    Parameters
    ----------
    x, data : matrix, frame or str, and frame
        The variables; or a formula such as "~ a + b" or "~ a + b | groups", and where to find them.
    smooth, regLine, diagonal, plot_points : bool
        Whether to draw loess curves, least-squares lines, the densities and the points.
    var_labels : vector, optional
        The variables' names.
    col, **pars
        Each group's colour, and the arguments of `pairs`.

    Examples
    --------
    >>> scatterplotMatrix("~ mpg + wt + hp", data("mtcars"))
    """
    if not all(isinstance(each, bool) for each in (smooth, regLine, diagonal)):
        raise RError("'smooth', 'regLine' and 'diagonal' must each be True or False")
    groups = None
    if is_formula(x) and "|" in (formula := to_formula(x)).text:
        frame = model_frame(with_bar_as_plus(formula, "~ a + b | groups"), data)
        groups = as_factor(frame.vector(frame.shape[1] - 1))
        x, data = frame.r(drop=False)[:, -frame.shape[1]], None
    count = 1 if groups is None else len(groups.levels)
    colours = np.resize(as_vector(PALETTE if col is None else col).values, count).tolist()
    members = [slice(None)] if groups is None else [groups.codes == i for i in range(count)]
    pens = list(zip(members, colours))
    panel = partial(
        _panel, pens=pens, with_points=plot_points, with_line=regLine, with_curve=smooth
    )
    on_diagonal = partial(_densities, pens=pens) if diagonal else None
    pairs(x, data=data, labels=var_labels, panel=panel, diag_panel=on_diagonal, **pars)


def _panel(
    x: Vector,
    y: Vector,
    pens: list[_Pen],
    with_points: bool,
    with_line: bool,
    with_curve: bool,
    **pars: Any,
) -> None:
    for rows, colour in pens:
        across, up = x.values[rows], y.values[rows]
        if with_points:
            points(across, up, col=colour, **pars)
        known = np.isfinite(across) & np.isfinite(up)
        trend(across[known], up[known], with_line, with_curve, colour)


def _densities(x: Vector, pens: list[_Pen], **pars: Any) -> None:
    drawn = [
        (density(x.values[rows], na_rm=True), c) for rows, c in pens if len(x.values[rows]) > 1
    ]
    peak, (bottom, top) = max(curve.y.values.max() for curve, _ in drawn), doubles(par("usr"))[2:]
    for curve, colour in drawn:
        lines(curve.x, bottom + (top - bottom) * (0.04 + 0.7 * curve.y.values / peak), col=colour)
    rug(x)
