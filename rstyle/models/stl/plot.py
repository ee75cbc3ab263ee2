"""A series above its seasonal part, its trend and the remainder."""

from typing import Any

import numpy as np

from rstyle.generics import plot
from rstyle.graphics import abline, axis, mtext, par, rect, title
from rstyle.graphics.charts.plot_default import plot_xy, with_defaults
from rstyle.graphics.colours.col2rgb import ColourLike
from rstyle.models.stl.stl import PARTS, StlFit
from rstyle.smoothing.xy_coords import XY


@plot.register
def _plot(
    x: StlFit,
    *,
    main: str | None = None,
    range_bars: bool = True,
    col_range: ColourLike = "light gray",
    **pars: Any,
) -> None:
    """A decomposition by `stl`.

    range_bars : bool
        Whether each panel has a bar of the same length, by which to compare their scales.
    col_range : colour
        The bars' colour.
    """
    times, parts = x.time_series.times(), x.time_series.values
    panels = {"data": parts.sum(axis=1)} | dict(zip(PARTS, parts.T))
    bar, margin = min(map(np.ptp, panels.values())), np.ptp(times) / 64
    above = 4 if main is None else 6
    old = par(mfrow=(len(panels), 1), mar=(0, 6, 0, 6), oma=(6, 0, above, 0), tck=-0.01)
    try:
        for place, (name, values) in enumerate(panels.items()):
            look = with_defaults(pars, type="h" if name == "remainder" else "l", xaxt="n", yaxt="n")
            plot_xy(XY(times, values), **look)
            axis(4 if place % 2 else 2)
            mtext(name, side=2, line=3)
            if range_bars:
                left, middle = times[-1] + margin, (values.min() + values.max()) / 2
                rect(left, middle - bar / 2, left + margin * 0.6, middle + bar / 2, col=col_range)
        abline(h=0)
        axis(1)
        mtext("time", side=1, line=3)
        if main is not None:
            title(main, line=2, outer=True)
    finally:
        par(old)
