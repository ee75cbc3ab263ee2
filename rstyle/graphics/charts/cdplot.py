"""The conditional density plot: a factor's shares along a numeric variable."""

import functools
from typing import Any

import numpy as np

from rstyle.base.arguments import doubles, like_inputs, number, text_vector
from rstyle.errors import RError
from rstyle.formulas.frame import formula_data
from rstyle.formulas.notation import is_formula
from rstyle.graphics.charts.plot_default import for_frame, plot_xy, refuse_unknown, with_defaults
from rstyle.graphics.colours.col2rgb import ColourLike
from rstyle.graphics.colours.palettes import gray_colors
from rstyle.graphics.elements.axis import axis, box
from rstyle.graphics.elements.polygon import polygon
from rstyle.graphics.labels import LabelLike, as_texts
from rstyle.graphics.page.invisible import invisible
from rstyle.graphics.page.settings import inline_only
from rstyle.graphics.page.style import nth, recyclable
from rstyle.objects import Factor, RList, Vector, as_r
from rstyle.smoothing.density import density
from rstyle.smoothing.xy_coords import XY, refuse_data, two_variables
from rstyle.syntax.caller import call_site
from rstyle.typing import DataLike, FormulaLike, NumberLike, VectorLike


def cdplot(
    x: VectorLike | FormulaLike,
    y: VectorLike | None = None,
    plot: bool = True,
    tol_ylab: NumberLike = 0.05,
    ylevels: VectorLike | None = None,
    bw: NumberLike | str = "nrd0",
    n: NumberLike = 512,
    from_: NumberLike | None = None,
    to: NumberLike | None = None,
    col: ColourLike | None = None,
    border: ColourLike | None = 1,
    *,
    yaxlabels: LabelLike | None = None,
    data: DataLike | None = None,
    subset: VectorLike | None = None,
    **pars: Any,
) -> RList:
    """The smoothed shares of the factor `y` along `x`.

    Parameters
    ----------
    x : vector or formula
        The predictor, or "y ~ x".
    y : factor
        The response.
    plot : bool
        Whether to draw, or only to return the result.
    tol_ylab : float
        The least thickness of a layer that is named beside it.
    ylevels : vector
        The levels of `y` from the bottom up; by default the first is at the top.
    bw, n, from_, to
        As in `density`.
    col, border : colours
        The fill and the outline.
    yaxlabels : vector
        Other names for the levels.
    data : frame
        Where a formula's variables are.
    subset : str or vector
        The rows of `data` to use.
    **pars
        Titles, limits and the other arguments of `plot`, and graphical parameters.

    Returns
    -------
    RList
        For each level but the top one, a function that gives the share at or below it.

    Examples
    --------
    >>> shares = cdplot("Species ~ Sepal.Length", data=data("iris"))
    >>> round(shares["virginica"](6), 3)
    0.387
    """
    site = call_site(cdplot)
    xlab, ylab = site.axis_label("x", x) or "x", site.axis_label("y", y) or "y"
    if is_formula(x):
        (ylab, y), (xlab, x) = two_variables(x, formula_data(y, data), subset)
    else:
        refuse_data(data, subset)
    values, layers, levels = _from_bottom(x, y, ylevels)
    whole = density(values, bw, n=n, from_=from_, to=to)
    grid = whole.x.values
    totals = []
    for layer in range(len(levels) - 1):
        below = values[layers <= layer]
        part = (
            density(below, whole.bw, n=n, from_=grid[0], to=grid[-1]).y.values if len(below) else 0
        )
        with np.errstate(all="ignore"):
            totals.append(part / whole.y.values * len(below) / len(values))
    curves = RList([functools.partial(_share, grid, total) for total in totals], levels[:-1])
    refuse_unknown(pars, plot_xy)
    if not plot:
        return curves
    inside = (grid >= values.min()) & (grid <= values.max())
    across = np.concatenate([[values.min()], grid[inside], [values.max()]])
    edges = np.array([0 * across, *(np.interp(across, grid, t) for t in totals), 0 * across + 1])
    frame: dict[str, Any] = with_defaults(pars, xaxs="i", yaxs="i") | {"axes": False}
    plot_xy(XY(across, np.array([0.0, 1.0]), xlab, ylab), "n", **frame)
    fills = recyclable(gray_colors(len(levels)) if col is None else col, "col")
    for layer in range(len(levels)):
        outline = np.append(across, across[::-1]), np.append(edges[layer], edges[layer + 1][::-1])
        polygon(*outline, col=nth(fills, layer), border=border)
    if pars.get("axes", True):
        names = levels if yaxlabels is None else as_texts(yaxlabels, "yaxlabels")[::-1]
        _draw_axes(edges[:, 0], names, number(tol_ylab, "tol_ylab"), for_frame(inline_only(pars)))
    return invisible(curves)


def _from_bottom(x: object, y: object, ylevels: object) -> tuple[np.ndarray, np.ndarray, list[str]]:
    """The complete cases, with each one's level counted from the bottom, and those levels."""
    values, factor = doubles(x), as_r(y)
    if not isinstance(factor, Factor) or len(factor) != len(values):
        raise RError("dependent variable should be a factor, as long as 'x'")
    levels = factor.levels[::-1]
    if ylevels is not None:
        chosen = as_r(ylevels)
        by_number = getattr(chosen, "kind", "") in ("integer", "double")
        levels = as_texts(text_vector(factor.levels).r[chosen] if by_number else chosen)
        if sorted(levels) != sorted(factor.levels):
            raise RError("'ylevels' must hold each level of 'y' once")
    known = ~np.isnan(values) & (factor.codes >= 0)
    layers = np.array([levels.index(level) for level in factor.levels])
    return values[known], layers[factor.codes[known]], levels


def _share(grid: np.ndarray, totals: np.ndarray, v: object) -> Vector | float:
    return like_inputs(Vector(np.interp(doubles(v, "v"), grid, totals)), v)


def _draw_axes(cuts: np.ndarray, names: list[str], tolerance: float, pars: dict[str, Any]) -> None:
    """Each level is named beside its layer, unless some layer is too thin there."""
    if not (np.diff(cuts) >= tolerance).all():
        cuts = np.linspace(0, 1, len(cuts))
    axis(1, **pars)
    axis(2, (cuts[1:] + cuts[:-1]) / 2, names, tick=False, **pars)
    axis(4, **pars)
    box(**pars)
