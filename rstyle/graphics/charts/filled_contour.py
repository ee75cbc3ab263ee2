"""Heights over a grid, as coloured bands with a key."""

from collections.abc import Callable
from typing import Any

import numpy as np

from rstyle.base.arguments import doubles
from rstyle.errors import RError
from rstyle.graphics.charts.surface import as_surface
from rstyle.graphics.colours.col2rgb import ColourLike, rgba
from rstyle.graphics.colours.palettes import yellow_to_red
from rstyle.graphics.elements.axis import axis, box
from rstyle.graphics.elements.plot_window import limits, start_panel
from rstyle.graphics.elements.polygon import rect
from rstyle.graphics.elements.title import title
from rstyle.graphics.page.devices import current_device
from rstyle.graphics.page.panel import LINE_SPACING, POINTS_PER_INCH, inner_region
from rstyle.graphics.page.par import layout, par
from rstyle.graphics.page.settings import inline_only
from rstyle.graphics.page.style import LAYER, Style
from rstyle.graphics.pretty import pretty
from rstyle.objects import Matrix
from rstyle.typing import MatrixLike, NumberLike, VectorLike

_Step = Callable[[], object] | None


def filled_contour(
    x: MatrixLike | None = None,
    y: VectorLike | None = None,
    z: MatrixLike | None = None,
    xlim: VectorLike | None = None,
    ylim: VectorLike | None = None,
    zlim: VectorLike | None = None,
    levels: VectorLike | None = None,
    nlevels: NumberLike = 20,
    color_palette: Callable[[int], ColourLike] = yellow_to_red,
    col: ColourLike | None = None,
    plot_title: _Step = None,
    plot_axes: _Step = None,
    key_title: _Step = None,
    key_axes: _Step = None,
    key_border: ColourLike | None = None,
    asp: NumberLike | None = None,
    xaxs: str = "i",
    yaxs: str = "i",
    las: NumberLike = 1,
    axes: bool = True,
    frame_plot: bool | None = None,
    **pars: Any,
) -> None:
    """Colour the bands between the contours of `z`, on a page of its own with a key.

    Parameters
    ----------
    x, y : vector
        The grid, in increasing order. `x` alone may be `z`, or a list of all three.
    z : matrix
        The heights, with a row for each `x` and a column for each `y`.
    xlim, ylim, zlim : two numbers
        The limits of the axes.
    levels : vector
        The edges of the bands.
    nlevels : int
        About how many levels to choose.
    color_palette, col : function or colours
        What gives n colours, or the colours themselves.
    plot_title, plot_axes, key_title, key_axes : function
        What draws that part in place of the usual, as in `lambda: axis(1)`.
    key_border : colour
        The outline of the key's boxes.
    asp : float
        The length of a y unit, in x units.
    xaxs, yaxs, las
        As in `par`.
    axes, frame_plot : bool
        Whether to draw the axes, and the box.
    **pars
        The arguments of `title`.

    Examples
    --------
    >>> filled_contour(data("volcano"), color_palette=terrain_colors, main="Maunga Whau")
    """
    surface = as_surface(x, y, z)
    cuts = pretty(surface.heights(zlim), nlevels).values if levels is None else doubles(levels)
    if len(cuts) < 2 or not (np.isfinite(cuts).all() and (np.diff(cuts) > 0).all()):
        raise RError("'levels' must be two or more increasing, finite numbers")
    if min(surface.z.shape) < 2:
        raise RError("no proper 'z' matrix specified: it needs two rows and two columns")
    steps = {"plot_title": plot_title, "plot_axes": plot_axes}
    for name, step in (steps | {"key_title": key_title, "key_axes": key_axes}).items():
        if not (step is None or callable(step)):
            raise RError(f"'{name}' must be a function, as in lambda: axis(1)")
    fills = color_palette(len(cuts) - 1) if col is None else col
    style, old = Style(**inline_only(pars), xaxs=xaxs, yaxs=yaxs), par("mar", "las", "mfrow")
    bottom, left, top, _ = style["mar"]
    try:
        _divide_page(key_lines=3 + left, style=style)
        par(las=las, mar=(bottom, 1, top, left))
        start_panel((0, 1), cuts[[0, -1]], Style(xaxs="i", yaxs="i"))
        rect(0, cuts[:-1], 1, cuts[1:], col=fills, border=key_border)
        (key_axes or (lambda: axes and axis(4)))()
        box()
        if key_title is not None:
            key_title()
        par(mar=(bottom, left, top, 1))
        spans = limits(xlim, surface.x, "x"), limits(ylim, surface.y, "y")
        start_panel(*spans, style, asp=asp).axes.contourf(
            surface.x,
            surface.y,
            np.ma.masked_invalid(surface.z.T),
            levels=cuts,
            colors=np.resize(rgba(fills), (len(cuts) - 1, 4)),
            zorder=LAYER,
        )
        (plot_axes or (lambda: axes and (axis(1), axis(2))))()
        if axes if frame_plot is None else frame_plot:
            box()
        (plot_title or (lambda: title(**pars)))()
    finally:
        par(old)


def _divide_page(key_lines: float, style: Style) -> None:
    """The key, drawn first, takes so many lines at the right of the page."""
    left, right = inner_region(current_device())[:2]
    key = key_lines * LINE_SPACING * style["ps"] / POINTS_PER_INCH
    if key >= right - left:
        raise RError("figure margins too large: use a larger device, or smaller par(mar=)")
    layout(Matrix(np.array([[2.0, 1.0]])), widths=(float(right - left - key), float(key)))
