"""Cleveland's dot plot."""

from typing import Any

import numpy as np

from rstyle.base.arguments import doubles
from rstyle.errors import RError
from rstyle.graphics.charts.plot_default import plot_xy, with_defaults
from rstyle.graphics.colours.col2rgb import ColourLike
from rstyle.graphics.elements.lines import points
from rstyle.graphics.elements.shapes import abline
from rstyle.graphics.elements.title import mtext
from rstyle.graphics.labels import LabelLike, as_texts
from rstyle.graphics.page.par import par
from rstyle.graphics.page.settings import inline_only
from rstyle.graphics.page.style import Style, nth, recyclable, text_points
from rstyle.objects import Factor, Matrix, as_r
from rstyle.objects.convert import as_factor, as_vector
from rstyle.smoothing.xy_coords import XY
from rstyle.typing import MatrixLike, VectorLike


def dotchart(
    x: MatrixLike,
    labels: LabelLike | None = None,
    groups: VectorLike | None = None,
    gdata: VectorLike | None = None,
    *,
    cex: VectorLike = 1,
    pt_cex: VectorLike | None = None,
    pch: VectorLike = 21,
    gpch: VectorLike = 21,
    bg: ColourLike | None = None,
    color: ColourLike | None = None,
    col: ColourLike | None = None,
    gcolor: ColourLike | None = None,
    lcolor: ColourLike = "gray",
    **pars: Any,
) -> None:
    """Cleveland's dot plot: each value on a labelled line of its own.

    Parameters
    ----------
    x : vector or matrix
        The values. A matrix's columns are groups.
    labels, groups : vector
        Each value's label and group.
    gdata : vector
        A value to show for each group, such as its mean.
    cex, pt_cex : float
        The size of labels and points, and of the points alone.
    pch, gpch : vector
        The symbols of the values and of the groups.
    bg, color, col, gcolor, lcolor : colours
        The symbols' fill; the values' colour, under either name; the groups'; and the lines'.
    **pars
        Titles, limits and the other arguments of `plot`, and graphical parameters.

    Examples
    --------
    >>> dotchart(c(tea=3, coffee=5), xlab="cups")
    """
    if "y" in pars.get("log", ""):
        raise RError("a dot chart's values run along x, so 'log' can only be \"x\"")
    values, (names, factor) = doubles(x), _labels_and_groups(x, labels, groups)
    style = Style(cex=cex, **inline_only(pars))
    rows, heading_rows = line_heights(len(values), factor)
    headings = [] if factor is None else as_texts(list(factor.levels))
    (font,) = style.fonts(1)
    indent = 1.0 if headings else 0.0
    widths = [text_points(name, font)[0] / style.line for name in (*names, *headings)]
    margins, reach = np.array(style["mar"]), max(widths, default=0) + indent + 0.5
    margins[1] = max(margins[1], reach + 1)
    top = max(rows.max(initial=0), heading_rows.max(initial=0)) + 1
    old = par(mar=margins)
    try:
        plot_xy(XY(values, rows), "n", **with_defaults(pars, ylim=(0, top), yaxt="n", yaxs="i"))
    finally:
        par(old)
    colours = next(colour for colour in (color, col, style["fg"]) if colour is not None)
    fill, size = style["bg"] if bg is None else bg, cex if pt_cex is None else pt_cex
    place = {
        "side": 2,
        "las": 1,
        "cex": style.sizes[0] / style["ps"],
        **style.only("family", "font"),
    }
    abline(h=rows, col=lcolor, lty="dotted")
    points(values, rows, pch=pch, col=colours, bg=fill, cex=size)
    if names:
        mtext([nth(names, i) for i in range(len(rows))], at=rows, line=0.5, col=colours, **place)
    mtext(headings, at=heading_rows if headings else np.nan, line=reach, adj=0, col=gcolor, **place)
    if gdata is not None:
        centres = np.resize(recyclable(gdata, "gdata"), len(heading_rows))
        abline(h=heading_rows, lty="dotted")
        points(centres, heading_rows, pch=gpch, col=gcolor, bg=fill, cex=size)


def _labels_and_groups(
    x: object, labels: object, groups: object
) -> tuple[list[str], Factor | None]:
    """A matrix's rows give the labels, and its columns the groups."""
    value = as_r(x)
    names = value.dimnames[0] if isinstance(value, Matrix) else as_vector(value).names
    factor = None if groups is None else as_factor(groups)
    if factor is None and isinstance(value, Matrix) and value.ndim == 2:
        rows, columns = value.shape
        levels = as_texts(
            np.arange(1, columns + 1) if value.dimnames[1] is None else value.dimnames[1]
        )
        factor = Factor.of(np.arange(columns).repeat(rows), levels)
    return as_texts(names if labels is None else labels), factor


def line_heights(count: int, groups: Factor | None) -> tuple[np.ndarray, np.ndarray]:
    """The height of each value's line and of each group's heading, the first at the top."""
    if groups is None:
        return np.arange(1.0, count + 1), np.empty(0)
    if len(groups) != count or (groups.codes < 0).any():
        raise RError(f"'groups' must name a group for each of the {count} values")
    from_bottom = len(groups.levels) - 1 - groups.codes.astype(np.intp)
    places = np.argsort(np.argsort(from_bottom, kind="stable"))
    sizes = np.bincount(from_bottom, minlength=len(groups.levels))
    return 1.0 + places + 2 * from_bottom, ((sizes + 2.0).cumsum() - 1)[::-1]
