"""Histograms, and the plot of a density."""

from dataclasses import replace
from types import EllipsisType
from typing import Any

import numpy as np

from rstyle.base.dates.as_date import is_date
from rstyle.errors import RError, warn
from rstyle.format.numbers import format_number
from rstyle.generics import plot, text
from rstyle.graphics.charts.histogram_bins import Histogram, date_histogram, histogram
from rstyle.graphics.charts.plot_default import (
    annotate,
    for_frame,
    plot_xy,
    refuse_unknown,
    with_defaults,
)
from rstyle.graphics.colours.col2rgb import ColourLike
from rstyle.graphics.elements.axis import axis, date_axis
from rstyle.graphics.elements.lines import lines
from rstyle.graphics.elements.plot_window import limits, start_panel
from rstyle.graphics.elements.polygon import rect
from rstyle.graphics.elements.shapes import abline
from rstyle.graphics.labels import LabelLike
from rstyle.graphics.page.invisible import invisible
from rstyle.graphics.page.style import Style
from rstyle.objects import as_vector
from rstyle.smoothing.density import Density
from rstyle.smoothing.xy_coords import XY
from rstyle.syntax.caller import call_site
from rstyle.typing import FunctionLike, VectorLike


def hist(
    x: VectorLike,
    breaks: VectorLike | FunctionLike = "Sturges",
    freq: bool | None = None,
    probability: bool | None = None,
    include_lowest: bool = True,
    right: bool = True,
    *,
    plot: bool = True,
    nclass: VectorLike | None = None,
    prob: bool | None = None,
    **pars: Any,
) -> Histogram:
    """Count `x` in bins, and draw them.

    Parameters
    ----------
    x : vector
        The sample.
    breaks : int, vector, str or function
        About how many bins, their edges, or a rule: "Sturges", "Scott" or "FD". For dates and
        times, also a step such as "months".
    freq, probability, prob : bool
        Whether the heights are counts (`freq`) or densities. By default they are counts if the bins
        are equally wide.
    include_lowest, right : bool
        Whether the outermost edge counts, and whether bins are closed on the right.
    plot : bool
        Whether to draw, or only to return the result.
    nclass : int
        Another name for a number of `breaks`.
    **pars
        col, border, density, angle, labels, axes, add, the titles and the limits, and graphical
        parameters.

    Returns
    -------
    Histogram
        breaks, counts, density and mids.

    Examples
    --------
    >>> hist(data("cars").dist, col="wheat").counts
    [1] 10 18 11  6  4  1
    """
    if (probability := prob if probability is None else probability) is not None:
        if freq is not None and bool(freq) == bool(probability):
            raise RError("'probability' is an alias for 'not freq', however they differ")
        freq = not probability
    site = call_site(hist)
    xname = site.label("x", x) or "x"
    breaks = breaks if nclass is None else nclass
    if is_date(x):
        cells = date_histogram(as_vector(x), xname, breaks, include_lowest, right)
    else:
        cells = histogram(x, xname, breaks, include_lowest, right)
    if plot:
        _plot_histogram(replace(cells, xname=site.axis_label("x", x) or "x"), freq, **pars)
        return invisible(cells)
    refuse_unknown(pars, _plot_histogram)
    if pars:
        warn(f"not made use of without a plot: {', '.join(pars)}")
    return cells


@plot.register
def _plot_histogram(
    x: Histogram,
    freq: bool | None = None,
    density: VectorLike | None = None,
    angle: VectorLike = 45,
    col: ColourLike | None = "lightgray",
    border: ColourLike | None = None,
    lty: VectorLike | None = None,
    main: LabelLike | EllipsisType | None = ...,
    sub: LabelLike | None = None,
    xlab: LabelLike | EllipsisType | None = ...,
    ylab: LabelLike | EllipsisType | None = ...,
    xlim: VectorLike | None = None,
    ylim: VectorLike | None = None,
    *,
    axes: bool = True,
    labels: LabelLike = False,
    add: bool = False,
    **pars: Any,
) -> None:
    """The result of `hist`, with the same arguments for its drawing."""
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
        if axes:
            date_axis(1, x.date_kind, **for_frame(pars, "lwd"))
            axis(2, **for_frame(pars, "lwd"))
    rect(edges[:-1], 0, edges[1:], heights, density, angle, col, border, lty=lty)
    if labels is not False:
        text(x.mids, heights, heights.round(3) if labels is True else labels, pos=3, offset=0.3)


@lines.register
def _lines(x: Histogram, **pars: Any) -> None:
    _plot_histogram(x, add=True, **pars)


@plot.register
def _plot_density(x: Density, *, type: str = "l", zero_line: bool = True, **pars: Any) -> None:
    """A density estimate as a line; `zero_line` adds a grey one at zero."""
    size = f"N = {x.n}   Bandwidth = {format_number(x.bw, 4)}"
    main = str(x.call).replace("density.default", "density", 1)
    plot_xy(XY(x.x.values, x.y.values, size, "Density"), type, **with_defaults(pars, main=main))
    if zero_line:
        abline(h=0, lwd=0.25, col="gray")
