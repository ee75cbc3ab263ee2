"""A scatter plot that shows how many points coincide."""

from typing import Any

import numpy as np

from rstyle.base.arguments import count, doubles
from rstyle.base.arguments import number as one_number
from rstyle.errors import RError
from rstyle.format.rounding import round_significant
from rstyle.generics import plot
from rstyle.graphics.charts.plot_default import with_defaults
from rstyle.graphics.colours.col2rgb import ColourLike
from rstyle.graphics.elements.lines import points
from rstyle.graphics.elements.shapes import segments
from rstyle.graphics.page.par import par
from rstyle.smoothing.xy_coords import xy_coords
from rstyle.syntax.caller import call_site
from rstyle.typing import FormulaLike, MatrixLike, NumberLike, VectorLike


def sunflowerplot(
    x: MatrixLike | FormulaLike,
    y: VectorLike | None = None,
    number: VectorLike | None = None,
    *,
    digits: NumberLike = 6,
    add: bool = False,
    pch: VectorLike = 16,
    cex: NumberLike = 0.8,
    col: ColourLike = "black",
    size: NumberLike = 1 / 8,
    seg_col: ColourLike = 2,
    seg_lwd: NumberLike = 1.5,
    data: MatrixLike | None = None,
    **pars: Any,
) -> None:
    """Plot points, with a petal for each of those that share a place.

    Parameters
    ----------
    x, y, data
        The points, as for `plot`.
    number : vector, optional
        How many each point stands for.
    digits : int
        The significant digits to which points must agree.
    add, pch, cex, col
        Whether to draw on the current plot, and the points' look.
    size, seg_col, seg_lwd
        The petals' length in inches, and their look.
    **pars
        Passed to `plot`.

    Examples
    --------
    >>> sunflowerplot(data("iris").r[:, 3:4])
    """
    site = call_site(sunflowerplot)
    titles = site.axis_label("x", x) or "x", site.axis_label("y", y) or "y"
    xy = xy_coords(x, y if data is None else data, *titles)
    weights = np.ones(len(xy.x)) if number is None else doubles(number, "number")
    if len(weights) != len(xy.x):
        raise RError("'number' must have a count for each point")
    known = ~np.isnan(xy.x + xy.y) & (weights > 0)
    rounded = round_significant(np.column_stack([xy.x, xy.y])[known], count(digits, "digits"))
    places, owners = np.unique(rounded, axis=0, return_inverse=True)
    petals = np.bincount(owners.ravel(), weights[known]).astype(int)
    if pars.get("log"):
        raise RError("sunflowerplot() has no logarithmic axes; plot the logarithms")
    if not add:
        plot(*places.T, type="n", **with_defaults(pars, xlab=xy.xlab, ylab=xy.ylab))
    points(*places.T, pch=pch, col=col, cex=one_number(cex, "cex") / np.where(petals > 1, 1.5, 1))
    flowers = np.repeat(np.arange(len(places)), np.where(petals > 1, petals, 0))
    turns = (
        2 * np.pi * (np.arange(len(flowers)) - np.searchsorted(flowers, flowers)) / petals[flowers]
    )
    reach = one_number(size, "size") * np.diff(doubles(par("usr")))[::2] / doubles(par("pin"))
    tips = places[flowers] + reach * np.column_stack([np.sin(turns), np.cos(turns)])
    if len(flowers):
        segments(*places[flowers].T, *tips.T, col=seg_col, lwd=seg_lwd)
