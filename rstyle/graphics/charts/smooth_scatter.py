"""A scatter plot of many points, as their density."""

from collections.abc import Callable
from typing import Any

import numpy as np

from rstyle.base.arguments import count, counts
from rstyle.errors import RError
from rstyle.graphics.charts.image import image
from rstyle.graphics.charts.plot_default import with_defaults
from rstyle.graphics.colours.col2rgb import ColourLike
from rstyle.graphics.colours.palettes import brewer_pal
from rstyle.graphics.colours.rgb import colorRampPalette
from rstyle.graphics.elements.lines import points
from rstyle.smoothing.xy_coords import xy_coords
from rstyle.syntax.caller import call_site
from rstyle.typing import MatrixLike, NumberLike, VectorLike

_SHADES = 256
_BANDWIDTHS_IN_SPREAD = 25


def smoothScatter(
    x: MatrixLike,
    y: VectorLike | None = None,
    nbin: VectorLike = 128,
    *,
    colramp: Callable[[int], ColourLike] | None = None,
    nrpoints: NumberLike = 100,
    pch: VectorLike = ".",
    cex: VectorLike = 1,
    col: ColourLike = "black",
    **pars: Any,
) -> None:
    """Shade the plane by the fourth root of a kernel density, and mark the loneliest points.

    Parameters
    ----------
    x, y : vector
        The coordinates.
    nbin : one or two ints
        The size of the grid.
    colramp : function
        Gives so many colours; by default from white to blue.
    nrpoints, pch, cex, col
        How many points to mark, and their look.
    **pars
        The titles and the limits, and graphical parameters.

    Examples
    --------
    >>> smoothScatter(data("faithful"))
    """
    from scipy.ndimage import gaussian_filter

    site = call_site(smoothScatter)
    xy = xy_coords(x, y, site.axis_label("x", x) or "x", site.axis_label("y", y) or "y")
    at = np.column_stack([xy.x, xy.y])
    if not len(at := at[np.isfinite(at).all(axis=1)]):
        raise RError("there are no points to draw")
    spread = np.ptp(np.quantile(at, [0.05, 0.95], axis=0), axis=0)
    widths = np.where(spread > 0, spread / _BANDWIDTHS_IN_SPREAD, 1)
    low, high = at.min(axis=0) - 1.5 * widths, at.max(axis=0) + 1.5 * widths
    sizes = np.resize(counts(nbin, "nbin"), 2)
    tally, edges = np.histogramdd(at, sizes, list(zip(low, high)))
    heights = gaussian_filter(tally, widths * sizes / (high - low), mode="constant")
    ramp = colramp or colorRampPalette(["white", *brewer_pal(9, "Blues")])
    titles = with_defaults(pars, xlab=xy.xlab, ylab=xy.ylab, xaxs="r", yaxs="r")
    image(edges[0], edges[1], heights**0.25, col=ramp(_SHADES), **titles)
    own = heights[tuple(np.digitize(column, ends) - 1 for column, ends in zip(at.T, edges))]
    most = count(min(float(nrpoints), len(at)), "nrpoints")
    points(*at[np.argsort(own, kind="stable")[:most]].T, pch=pch, cex=cex, col=col)
