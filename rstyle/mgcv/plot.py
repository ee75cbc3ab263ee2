"""A panel for each smooth term of mgcv's `gam`."""

import math
from typing import Any, NamedTuple

import numpy as np

from rstyle.base.arguments import count, flag, number
from rstyle.errors import RError
from rstyle.format.numbers import format_rounded
from rstyle.formulas.algebra import variable_name
from rstyle.generics import plot
from rstyle.graphics import contour, lines, par, points, polygon
from rstyle.graphics import rug as draw_rug
from rstyle.graphics.colours.col2rgb import ColourLike
from rstyle.mgcv.design import Smooth, covariates
from rstyle.mgcv.predict import standard_errors
from rstyle.mgcv.result import MgcvFit
from rstyle.typing import NumberLike

_BAND_WIDTH = 1.96
_MOST_ROWS_FOR_RUG = 10_000


class _Panel(NamedTuple):
    """A smooth's `values` on the grid of its `axes`, and its partial `residuals` at the `data`."""

    title: str
    names: list[str]
    data: np.ndarray
    axes: list[np.ndarray]
    values: np.ndarray
    errors: np.ndarray
    residuals: np.ndarray


@plot.register
def _plot(
    x: MgcvFit,
    residuals: bool = False,
    rug: bool | None = None,
    se: bool | NumberLike = True,
    pages: NumberLike = 0,
    select: NumberLike | None = None,
    scale: NumberLike = -1,
    n: NumberLike = 100,
    n2: NumberLike = 40,
    *,
    too_far: NumberLike = 0.1,
    shade: bool = False,
    shade_col: ColourLike = "gray80",
    shift: NumberLike = 0,
    seWithMean: bool = False,
    scheme: NumberLike = 0,
    **pars: Any,
) -> None:
    """Each smooth term, as a curve or as contours.

    residuals, rug : bool
        Whether to show the partial residuals, and where the data lie.
    se : bool or float
        Whether to show a 95% band, or how many standard errors it reaches.
    pages : int
        Over how many pages to spread the panels. 0 leaves the layout as it is.
    select : int, optional
        The one smooth to draw, counted from 1.
    scale : {-1, 0}
        Whether the curves share their y axis, or each has its own.
    n, n2, too_far
        The points along a curve and along a side of a surface, which is left blank so far from the
        data, as a share of a side.
    shade, shade_col, scheme
        Whether to fill the band, as `scheme=1` also does, and with what colour.
    shift : float
        A number to add to each smooth.
    seWithMean : bool
        Whether the band includes the uncertainty of the overall mean.
    """
    smooths = _selected(x, select)
    if count(scheme, "scheme") > all(len(each.spec.variables) == 1 for each in smooths):
        raise RError("'scheme' must be 0, or 1 for curves")
    sizes = count(n, "n", least=2), count(n2, "n2", least=2)
    with_mean, offset = flag(seWithMean, "seWithMean"), number(shift, "shift")
    panels = {each: _panel(x, each, sizes, with_mean, offset) for each in x.design.smooths}
    reach = _BAND_WIDTH if se is True else max(number(se, "se"), 0.0)
    with_residuals = flag(residuals, "residuals")
    with_rug = len(x.training) <= _MOST_ROWS_FOR_RUG if rug is None else flag(rug, "rug")
    fill = shade_col if flag(shade, "shade") or scheme else None
    layout = par(mfrow=_layout(len(smooths), pages)) if count(pages, "pages") else None
    for panel in map(panels.__getitem__, smooths):
        if len(panel.axes) == 2:
            _draw_surface(panel, bool(reach), with_rug, number(too_far, "too_far"), pars)
            continue
        peers = [each for each in panels.values() if len(each.axes) == 1]
        limits = _limits(peers if number(scale, "scale") else [panel], reach, with_residuals)
        _draw_curve(panel, reach, fill, {"ylim": limits} | pars)
        if with_residuals:
            style = {name: pars[name] for name in ("pch", "cex", "col") if name in pars}
            points(panel.data[:, 0], panel.residuals, **{"pch": "."} | style)
        if with_rug:
            draw_rug(panel.data[:, 0], quiet=True)
    if layout is not None:
        par(layout)


def _selected(fit: MgcvFit, select: NumberLike | None) -> list[Smooth]:
    smooths = fit.design.smooths
    if not smooths:
        raise RError("the model has no smooth terms to plot")
    if select is None:
        return smooths
    if (chosen := count(select, "select", least=1)) > len(smooths):
        raise RError(f"'select' is {chosen}, but the model has {len(smooths)} smooth terms")
    return [smooths[chosen - 1]]


def _layout(panels: int, pages: NumberLike) -> list[int]:
    """The rows and columns of a page, which is as square as can be."""
    per_page = math.ceil(panels / count(pages, "pages"))
    columns = math.ceil(math.sqrt(per_page))
    return [math.ceil(per_page / columns), columns]


def _panel(
    fit: MgcvFit, smooth: Smooth, sizes: tuple[int, int], with_mean: bool, shift: float
) -> _Panel:
    data, own, design = covariates(smooth.spec, fit.training), smooth.columns, fit.criterion.model.x
    axes = [np.linspace(each.min(), each.max(), sizes[data.shape[1] - 1]) for each in data.T]
    basis = smooth.basis(_grid(axes))
    x = np.tile(with_mean * design.mean(axis=0), (len(basis), 1))
    x[:, own] = basis
    weights, rows = np.sqrt(fit.weights.values), smooth.rows_in(fit.training) == 1
    partial = design[:, own] @ fit.beta[own] + fit.residuals.values * weights
    edf, term = format_rounded(fit.edf.values[own].sum(), 2), smooth.spec.label
    return _Panel(
        f"{term[:-1]},{edf}){smooth.label.removeprefix(term)}",
        list(map(variable_name, smooth.spec.variables)),
        data[rows],
        axes,
        basis @ fit.beta[own] + shift,
        standard_errors(fit, x, slice(None)),
        partial[rows] + shift,
    )


def _grid(axes: list[np.ndarray]) -> np.ndarray:
    return np.column_stack([each.ravel() for each in np.meshgrid(*axes, indexing="ij")])


def _limits(panels: list[_Panel], reach: float, with_residuals: bool) -> list[float]:
    shown = [each.values + side * each.errors for each in panels for side in (-reach, reach)]
    values = np.concatenate(shown + [each.residuals for each in panels if with_residuals])
    return [values.min(), values.max()]


def _draw_curve(panel: _Panel, reach: float, fill: ColourLike | None, pars: dict[str, Any]) -> None:
    (x,), y = panel.axes, panel.values
    low, high = y - reach * panel.errors, y + reach * panel.errors
    style = {name: pars[name] for name in ("col", "lwd", "lty") if name in pars}
    plot(x, y, **{"xlab": panel.names[0], "ylab": panel.title} | pars | {"type": "n"})
    if reach and fill is not None:
        polygon(np.append(x, x[::-1]), np.append(low, high[::-1]), col=fill, border=fill)
    elif reach:
        for edge in (low, high):
            lines(x, edge, **{"lty": 2} | style)
    lines(x, y, **style)


def _draw_surface(
    panel: _Panel, with_errors: bool, with_data: bool, too_far: float, pars: dict[str, Any]
) -> None:
    from scipy.spatial import KDTree

    sides, shape = np.ptp(panel.axes, axis=1), list(map(len, panel.axes))
    distances = KDTree(panel.data / sides).query(_grid(panel.axes) / sides)[0]
    heights = np.where(distances > (too_far or np.inf), np.nan, panel.values).reshape(shape)
    labels: dict[str, Any] = dict(zip(("xlab", "ylab", "main"), (*panel.names, panel.title)))
    across, along = panel.axes
    contour(across, along, heights, **labels | pars)
    if with_errors:
        for side, colour in ((-1, 3), (1, 2)):
            edge = heights + side * panel.errors.reshape(shape)
            contour(across, along, edge, add=True, col=colour, lty=colour, drawlabels=False)
    if with_data:
        points(*panel.data.T, pch=".")
