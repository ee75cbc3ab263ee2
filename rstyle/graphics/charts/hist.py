"""Histograms, and the plot of a density."""

from typing import Any

import numpy as np

from rstyle.errors import RError, warn
from rstyle.format.numbers import format_number
from rstyle.generics import plot, text
from rstyle.graphics.charts.histogram_bins import Histogram, histogram
from rstyle.graphics.charts.plot_default import (
    annotate,
    for_frame,
    plot_xy,
    refuse_unknown,
    with_defaults,
)
from rstyle.graphics.elements.axis import axis
from rstyle.graphics.elements.lines import lines
from rstyle.graphics.elements.plot_window import limits, start_panel
from rstyle.graphics.elements.shapes import abline, rect
from rstyle.graphics.page.invisible import invisible
from rstyle.graphics.page.style import Style
from rstyle.smoothing.density import Density
from rstyle.smoothing.xy_coords import XY
from rstyle.syntax.caller import call_site


def hist(
    x: Any,
    breaks: Any = "Sturges",
    freq: bool | None = None,
    probability: bool | None = None,
    include_lowest: bool = True,
    right: bool = True,
    *,
    plot: bool = True,
    nclass: Any = None,
    prob: bool | None = None,
    **pars: Any,
) -> Histogram:
    """Count `x` in cells, and draw them. `breaks` is a number of cells, their edges, or a rule.

    It also takes col, border, density, angle, main, xlab, ylab, xlim, ylim, axes, labels and add.

    >>> hist(data("cars").dist, col="wheat").counts
    [1] 10 18 11  6  4  1
    """
    if (probability := prob if probability is None else probability) is not None:
        if freq is not None and bool(freq) == bool(probability):
            raise RError("'probability' is an alias for 'not freq', however they differ")
        freq = not probability
    xname = call_site(hist).label("x", x) or "x"
    cells = histogram(x, xname, breaks if nclass is None else nclass, include_lowest, right)
    if plot:
        _plot_histogram(cells, freq, **pars)
        return invisible(cells)
    refuse_unknown(pars, _plot_histogram)
    if pars:
        warn(f"not made use of without a plot: {', '.join(pars)}")
    return cells


@plot.register
def _plot_histogram(
    x: Histogram,
    freq: bool | None = None,
    density: Any = None,
    angle: Any = 45,
    col: Any = "lightgray",
    border: Any = None,
    lty: Any = None,
    main: Any = ...,
    sub: Any = None,
    xlab: Any = ...,
    ylab: Any = ...,
    xlim: Any = None,
    ylim: Any = None,
    *,
    axes: bool = True,
    labels: Any = False,
    add: bool = False,
    **pars: Any,
) -> None:
    if pars.get("log"):
        raise RError("a histogram has no 'log' axes: draw hist(log(x)), or barplot its counts")
    style, freq = Style(**pars), x.equidist if freq is None else freq
    if freq and not x.equidist:
        warn("the AREAS in the plot are wrong -- rather use 'freq=False'")
    edges, heights = x.breaks.values, (x.counts if freq else x.density).values
    if not add:
        start_panel(limits(xlim, edges, "x"), limits(ylim, np.append(heights, 0), "y"), style)
        annotate(
            style,
            f"Histogram of {x.xname}" if main is ... else main,
            sub,
            x.xname if xlab is ... else xlab,
            ("Frequency" if freq else "Density") if ylab is ... else ylab,
        )
        for side in (1, 2) if axes else ():
            axis(side, **for_frame(pars, "lwd"))
    rect(edges[:-1], 0, edges[1:], heights, density, angle, col, border, lty=lty)
    if labels is not False:
        text(x.mids, heights, heights.round(3) if labels is True else labels, pos=3, offset=0.3)


@lines.register
def _lines(x: Histogram, **pars: Any) -> None:
    _plot_histogram(x, add=True, **pars)


@plot.register
def _plot_density(x: Density, *, type: str = "l", zero_line: bool = True, **pars: Any) -> None:
    size = f"N = {x.n}   Bandwidth = {format_number(x.bw, 4)}"
    main = str(x.call).replace("density.default", "density", 1)
    plot_xy(XY(x.x.values, x.y.values, size, "Density"), type, **with_defaults(pars, main=main))
    if zero_line:
        abline(h=0, lwd=0.25, col="gray")
