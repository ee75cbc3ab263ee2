"""Circles, squares and rectangles whose sizes show a third variable."""

from typing import Any

import numpy as np

from rstyle.base.arguments import doubles, number, numeric_matrix
from rstyle.errors import RError
from rstyle.graphics.charts.plot_default import plot_xy, with_defaults
from rstyle.graphics.colours.col2rgb import ColourLike
from rstyle.graphics.elements.polygon import polygon
from rstyle.graphics.page.panel import current_panel
from rstyle.graphics.page.settings import inline_only
from rstyle.smoothing.xy_coords import xy_coords
from rstyle.syntax.caller import call_site
from rstyle.typing import MatrixLike, NumberLike, VectorLike

_TURN = np.linspace(0, 2 * np.pi, 100, endpoint=False)
_CIRCLE = np.column_stack([np.cos(_TURN), np.sin(_TURN)])
_SQUARE = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]]) / 2


def symbols(
    x: MatrixLike,
    y: VectorLike | None = None,
    circles: VectorLike | None = None,
    squares: VectorLike | None = None,
    rectangles: MatrixLike | None = None,
    *,
    inches: bool | NumberLike = True,
    add: bool = False,
    fg: ColourLike | None = None,
    bg: ColourLike | None = None,
    **pars: Any,
) -> None:
    """Draw a shape of a given size at each point.

    Parameters
    ----------
    x, y : vector
        The centres.
    circles, squares, rectangles : vector, vector or matrix
        One of: the radii, the sides, or a column of widths and one of heights.
    inches : bool or float
        The largest size, in inches. With False the sizes are in the axes' units, and those of
        circles and squares in the units of x.
    add : bool
        Whether to draw on the current panel.
    fg, bg : colours
        The outlines and the fills.
    **pars
        The titles and the limits, and graphical parameters.

    Examples
    --------
    >>> trees = data("trees")
    >>> symbols(trees.Height, trees.Volume, circles=trees.Girth, inches=0.2)
    """
    site = call_site(symbols)
    xy = xy_coords(x, y, site.axis_label("x", x) or "x", site.axis_label("y", y) or "y")
    if sum(each is not None for each in (circles, squares, rectangles)) != 1:
        raise RError("give exactly one of 'circles', 'squares' and 'rectangles'")
    if rectangles is None:
        sizes = doubles(squares if circles is None else circles, "the sizes")[:, None]
    else:
        sizes = numeric_matrix(rectangles, "rectangles").values
    if len(sizes) not in (1, len(xy.x)) or sizes.shape[1] != 1 + (rectangles is not None):
        raise RError("there must be a size for each point, or for a rectangle two")
    largest, most = np.nanmax(sizes), number(inches, "inches")
    if not add:
        xlim, ylim = (
            np.array([np.nanmin(at), np.nanmax(at)])
            + np.array([-1, 1]) * (0.1 * (np.nanmax(at) - np.nanmin(at)) if most else largest)
            for at in (xy.x, xy.y)
        )
        plot_xy(xy, "n", **with_defaults(pars, xlim=xlim, ylim=ylim))
    panel = current_panel()
    per_inch = np.array([panel.units_per_inch(0), panel.units_per_inch(1)])
    lengths = sizes * most / largest if most else sizes / np.abs(per_inch[: sizes.shape[1]])
    shape = np.vstack([_SQUARE if circles is None else _CIRCLE, [np.nan, np.nan]])
    corners = panel.to_inches(np.column_stack([xy.x, xy.y]))[:, None] + lengths[:, None] * shape
    outlines = panel.from_inches(corners.reshape(-1, 2))
    look: dict[str, Any] = inline_only(pars) | {"col": bg, "border": fg}
    polygon(outlines, **look)
