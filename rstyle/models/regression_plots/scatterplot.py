"""car's scatter plot, with a line, a smooth, and boxes in the margins."""

from typing import Any

import numpy as np

from rstyle import graphics
from rstyle.base.arguments import doubles
from rstyle.errors import RError
from rstyle.formulas.conditioning import with_bar_as_plus
from rstyle.formulas.frame import build_frame, formula_data
from rstyle.formulas.notation import is_formula, to_formula
from rstyle.generics import plot
from rstyle.graphics.colours.col2rgb import ColourLike
from rstyle.models.regression_plots.panels import PALETTE, mark_extremes, scatter, trend
from rstyle.objects import Factor, Vector, as_factor, as_vector
from rstyle.objects.labels import label_texts
from rstyle.smoothing.xy_coords import refuse_data
from rstyle.syntax.caller import call_site
from rstyle.typing import DataLike, FormulaLike, ListLike, VectorLike

_BOX_WIDTH = 0.03


def scatterplot(
    x: VectorLike | FormulaLike,
    y: VectorLike | DataLike | None = None,
    boxplots: str | bool | None = None,
    regLine: bool = True,
    legend: bool = True,
    id: bool | ListLike = False,
    *,
    grid: bool = True,
    smooth: bool = True,
    groups: VectorLike | None = None,
    col: ColourLike | None = None,
    data: DataLike | None = None,
    subset: VectorLike | None = None,
    **pars: Any,
) -> Vector | None:
    """Draw one variable against another, with a least-squares line and a smooth, as in car.

    Parameters
    ----------
    x, y : vectors; or a formula, "y ~ x" or "y ~ x | groups", and its data
    boxplots : {"xy", "x", "y", ""}
        The axes that have a box beside them; by default both, unless there are groups.
    regLine, smooth, legend, grid : bool
        Whether to draw each.
    id : bool or dict
        As for `avPlot`.
    groups : factor, optional
        Each has its own colour, symbol and lines.
    col, data, subset, **pars
        The colours, a formula's data and rows, and graphical parameters.

    Returns
    -------
    Vector or None
        The positions of any labelled points.

    Examples
    --------
    >>> scatterplot("mpg ~ wt | cyl", data("mtcars"))
    """
    if is_formula(x):
        formula = to_formula(x)
        if "|" in formula.text:
            formula = with_bar_as_plus(formula, "y ~ x | groups")
        if groups is not None:
            raise RError('with a formula, write the groups as in "y ~ x | groups"')
        frame = build_frame(formula, formula_data(y, data), subset=subset)
        names = list(frame.variables)[1::-1]
    else:
        refuse_data(data)
        given = {"y": y, "x": x} | ({} if groups is None else {"groups": groups})
        frame = build_frame(f"y ~ {' + '.join(list(given)[1:])}", given, subset=subset)
        names = [call_site(scatterplot).label(name, given[name]) or name for name in "xy"]
    if not 2 <= len(frame.variables) <= 3 or frame.response is None:
        raise RError('the formula must be like "y ~ x" or "y ~ x | groups"')
    response, predictor, *by = frame.variables.values()
    pars = dict(zip(("xlab", "ylab"), names)) | pars
    if isinstance(predictor, Factor):
        plot(predictor, response, **pars)
        return None
    across, up = doubles(predictor, "x"), doubles(response, "y")
    classes = as_factor(by[0] if by else np.ones(len(up)))
    count, symbols = len(classes.levels), pars.pop("pch", range(1, 26))
    colours = np.resize(as_vector(PALETTE if col is None else col).values, count)
    symbols = np.resize(as_vector(symbols).values, count)
    scatter(across, up, grid, col=colours[classes.codes], pch=symbols[classes.codes], **pars)
    for code, colour in enumerate(colours):
        members = classes.codes == code
        trend(across[members], up[members], regLine, smooth, colour)
    if by and legend:
        graphics.legend("topleft", legend=classes.levels, col=colours, pch=symbols, bty="n")
    sides = ("" if by else "xy") if boxplots is None else "xy" if boxplots is True else boxplots
    for axis, values in zip("xy", (across, up)):
        if axis in (sides or ""):
            _marginal_box(values, axis)
    centred = np.column_stack([across - across.mean(), up - up.mean()])
    distances = np.einsum("ij,ji->i", centred, np.linalg.pinv(centred))
    labels = label_texts(frame.rows)
    chosen = np.sort(mark_extremes(across, up, labels, [distances], id))
    return Vector(chosen + 1, names=[labels[i] for i in chosen]) if len(chosen) else None


def _marginal_box(values: np.ndarray, axis: str) -> None:
    """Just outside the frame, opposite the axis."""
    usr = doubles(graphics.par("usr"))
    low, high = usr[2:] if axis == "x" else usr[:2]
    near, middle, far = high + (high - low) * _BOX_WIDTH * np.array([0.4, 0.9, 1.4])
    least, first, median, third, most = graphics.boxplot_stats(values)["stats"].values
    along = [least, first, np.nan, third, most, np.nan, median, median, np.nan]
    out = [middle, middle, np.nan, middle, middle, np.nan, near, far, np.nan]
    path = [*along, first, third, third, first, first], [*out, near, near, far, far, near]
    graphics.lines(*path[:: 1 if axis == "x" else -1], xpd=True)
