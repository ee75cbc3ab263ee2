"""Polygons and rectangles, with their fills and borders."""

from typing import Any

import numpy as np

from rstyle.graphics.colours.col2rgb import ColourLike, rgba
from rstyle.graphics.page.panel import current_panel
from rstyle.graphics.page.style import Style, nth, recyclable
from rstyle.smoothing.xy_coords import recycled, xy_coords
from rstyle.typing import VectorLike

_MOST_PATCHES = 500  # Beyond this, shapes are one collection, which is far quicker.
_HATCHES = "-/|\\"


def polygon(
    x: VectorLike,
    y: VectorLike | None = None,
    density: VectorLike | None = None,
    angle: VectorLike = 45,
    border: ColourLike | None = None,
    col: ColourLike | None = None,
    **pars: Any,
) -> None:
    """Add a polygon, or several with an NA between them.

    Parameters
    ----------
    x, y : vector
        The corners.
    density, angle : numbers
        Hatching in place of a fill: lines to the inch, and their slope in degrees.
    col, border : colours
        The fill and the outline.
    **pars
        Graphical parameters, as in `par`.

    Examples
    --------
    >>> plot(seq(1, 3))
    >>> polygon(c(1, 2, 3), c(1, 3, 1), col="gray")
    """
    from matplotlib.patches import Polygon

    panel, xy = current_panel(), xy_coords(x, y)
    corners = np.column_stack([xy.x, xy.y])
    present = np.isfinite(corners).all(axis=1)
    parts = np.split(corners[present], np.cumsum(present)[~present])
    paint = Paint(col, border, Style(**pars), density, angle)
    for index, part in enumerate(part for part in parts if len(part) > 1):
        for layer in paint.layers(index):
            panel.axes.add_artist(Polygon(part, **layer))


def rect(
    xleft: VectorLike,
    ybottom: VectorLike,
    xright: VectorLike,
    ytop: VectorLike,
    density: VectorLike | None = None,
    angle: VectorLike = 45,
    col: ColourLike | None = None,
    border: ColourLike | None = None,
    **pars: Any,
) -> None:
    """Add rectangles.

    Parameters
    ----------
    xleft, ybottom, xright, ytop : vector
        The sides, recycled.
    density, angle : numbers
        Hatching in place of a fill: lines to the inch, and their slope in degrees.
    col, border : colours
        The fill and the outline.
    **pars
        Graphical parameters, as in `par`.

    Examples
    --------
    >>> plot(seq(1, 3))
    >>> rect(1, 1, 2, 2, col="lightblue")
    """
    from matplotlib.collections import PolyCollection
    from matplotlib.patches import Rectangle

    panel, paint = current_panel(), Paint(col, border, Style(**pars), density, angle)
    left, bottom, right, top = recycled(xleft=xleft, ybottom=ybottom, xright=xright, ytop=ytop)
    if len(left) > _MOST_PATCHES and density is None:
        corners = np.column_stack([left, bottom, right, bottom, right, top, left, top])
        shapes = PolyCollection(
            list(corners.reshape(-1, 4, 2)), facecolors=paint.fills, **paint.pens
        )
        panel.axes.add_collection(shapes, autolim=False)
        return
    for i in np.flatnonzero(np.isfinite([left, bottom, right, top]).all(axis=0)).tolist():
        sides = right[i] - left[i], top[i] - bottom[i]
        for layer in paint.layers(i):
            panel.axes.add_artist(Rectangle((left[i], bottom[i]), *sides, **layer))


class Paint:
    """The fills and borders of shapes, recycled. With a `density`, `col` colours the hatching."""

    def __init__(
        self, col: object, border: object, style: Style, density: object = None, angle: object = 45
    ) -> None:
        self._has_own_border = border is not None
        if border is None or isinstance(border, bool):
            border = "transparent" if border is False else style["fg"]
        self._style = style.but(col=border)
        self.pens = self._style.pens()
        self.fills = rgba(style["fg"] if col is None and density is not None else col)
        self._densities = recyclable(np.nan if density is None else density, "density")
        self._angles = recyclable(angle, "angle")

    def layers(self, index: int) -> list[dict[str, Any]]:
        """One shape's patches: matplotlib hatches in the outline's colour, so it may take two."""
        patch = self.nth(index)
        if "hatch" not in patch or not self._has_own_border:
            return [patch]
        outline = {"hatch": None, "edgecolor": tuple(nth(self.pens["edgecolors"], index))}
        return [patch | {"linewidth": 0}, patch | outline]

    def nth(self, index: int) -> dict[str, Any]:
        """The properties of one patch."""
        fill, density = tuple(nth(self.fills, index)), nth(self._densities, index)
        patch = self._style.placing | {
            "facecolor": fill,
            "edgecolor": tuple(nth(self.pens["edgecolors"], index)),
            "linewidth": nth(self.pens["linewidths"], index),
            "linestyle": nth(self.pens["linestyles"], index),
            "joinstyle": "round",
        }
        if not density >= 0:
            return patch
        # matplotlib hatches at multiples of 45 degrees, with about six lines an inch a stroke.
        strokes = _HATCHES[round(nth(self._angles, index) / 45) % 4] * int(np.ceil(density / 6))
        return patch | {"facecolor": "none", "hatch": strokes, "edgecolor": fill}
