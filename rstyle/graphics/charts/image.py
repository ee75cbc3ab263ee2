"""Heights over a grid, as coloured cells."""

from typing import Any

import numpy as np

from rstyle.base.arguments import doubles
from rstyle.errors import RError
from rstyle.graphics.charts.plot_default import plot_xy, with_defaults
from rstyle.graphics.charts.surface import Surface, as_surface
from rstyle.graphics.colours.col2rgb import ColourLike, rgba
from rstyle.graphics.colours.palettes import yellow_to_red
from rstyle.graphics.elements.symbols import DENSE
from rstyle.graphics.page.panel import current_panel
from rstyle.graphics.page.style import Style
from rstyle.smoothing.xy_coords import XY
from rstyle.syntax.caller import call_site
from rstyle.typing import MatrixLike, VectorLike


def image(
    x: MatrixLike | None = None,
    y: VectorLike | None = None,
    z: MatrixLike | None = None,
    zlim: VectorLike | None = None,
    *,
    col: ColourLike | None = None,
    add: bool = False,
    breaks: VectorLike | None = None,
    useRaster: bool | None = None,
    **pars: Any,
) -> None:
    """Colour each cell by `z`. x and y are the cells' middles or, if one longer, their edges.

    Parameters
    ----------
    x, y : vector
        The grid, in increasing order. `x` alone may be `z`, or a list of all three.
    z : matrix
        The heights, with a row for each `x` and a column for each `y`.
    zlim : two numbers
        The range that the colours span.
    col, breaks : vector
        The colours from low to high, and the edges between them.
    add : bool
        Whether to draw on the current panel.
    useRaster : bool
        Whether a PDF or an SVG holds pixels; by default it does for many cells.
    **pars
        Titles, limits and the other arguments of `plot`, and graphical parameters.

    Examples
    --------
    >>> image(outer(seq(1, 5), seq(1, 4)), col=heat_colors(10))
    """
    from matplotlib.colors import ListedColormap

    surface = as_surface(x, y, z, spare=1)
    colours = rgba(yellow_to_red(12) if col is None else col)
    shades = _shades(surface, len(colours), zlim, breaks)
    across, up = (_cell_edges(at, size) for at, size in zip(surface[:2], surface.z.shape))
    if not add:
        site = call_site(image)
        xlab, ylab = (
            "" if z is None or v is None else site.axis_label(k, v) or k
            for k, v in (("x", x), ("y", y))
        )
        frame = XY(across[[0, -1]], up[[0, -1]], xlab, ylab)
        plot_xy(frame, "n", **with_defaults(pars, xaxs="i", yaxs="i"))
    current_panel().axes.pcolormesh(
        across,
        up,
        shades.T,
        cmap=ListedColormap(colours),
        vmin=-0.5,
        vmax=len(colours) - 0.5,
        shading="flat",
        rasterized=shades.size > DENSE if useRaster is None else useRaster,
        **Style(**(pars if add else {})).placing,
    )


def _shades(surface: Surface, colours: int, zlim: VectorLike | None, breaks: object) -> np.ndarray:
    """Each cell's colour from 0, masked where z is missing or beyond the limits."""
    z = surface.z
    if breaks is None:
        low, high = surface.heights(zlim)
        shares = (z - low) / (high - low) if high > low else z - low + 0.5
        shades = np.floor((colours - 1e-5) * shares + 1e-7)
    else:
        edges = np.sort(doubles(breaks, "breaks"))
        if len(edges) != colours + 1:
            raise RError("must have one more break than colour")
        low, high, shades = edges[0], edges[-1], np.searchsorted(edges[1:], z)
    return np.ma.masked_where(~((z >= low) & (z <= high)), shades)


def _cell_edges(at: np.ndarray, cells: int) -> np.ndarray:
    if len(at) > cells:
        return at
    halves = np.diff(at) / 2 if cells > 1 else np.array([0.5])
    return np.concatenate([at[:1] - halves[0], at[:-1] + halves[: cells - 1], at[-1:] + halves[-1]])
