"""Counts as areas: mosaic plots and spine plots."""

from typing import Any

import numpy as np

from rstyle.base.arguments import doubles
from rstyle.base.factors.intervals import cut
from rstyle.errors import RError
from rstyle.formulas.frame import build_frame
from rstyle.formulas.notation import is_formula
from rstyle.frames.tables.counting import as_table, cross_tabulate
from rstyle.generics import text
from rstyle.graphics.charts.scatter import annotate, for_frame
from rstyle.graphics.colours.palettes import gray_colors
from rstyle.graphics.elements.axes import axis
from rstyle.graphics.elements.coordinates import as_texts
from rstyle.graphics.elements.shapes import rect
from rstyle.graphics.elements.window import start_panel
from rstyle.graphics.estimates.bins import histogram
from rstyle.graphics.page.style import Style, recyclable
from rstyle.objects import Factor
from rstyle.objects.convert import as_factor
from rstyle.syntax.caller import call_site

_GAP = 0.02


def mosaicplot(
    x: Any,
    main: Any = None,
    sub: Any = None,
    xlab: Any = None,
    ylab: Any = None,
    *,
    data: Any = None,
    color: Any = None,
    col: Any = None,
    border: Any = None,
    cex_axis: Any = 0.66,
    **pars: Any,
) -> None:
    """A two-way table as tiles: a column for each of its rows, cut in proportion to the counts.

    >>> mtcars = data("mtcars")
    >>> mosaicplot(table(mtcars.cyl, mtcars.am), color=True)
    """
    if is_formula(x):
        main = call_site(mosaicplot).label("data", data) if main is None else main
        variables = build_frame(x, data).variables
        table = cross_tabulate([as_factor(cells) for cells in variables.values()], list(variables))
    else:
        main, table = call_site(mosaicplot).label("x", x) if main is None else main, as_table(x)
    if table.ndim != 2:
        raise RError("mosaicplot draws a two-way table; sum out the rest with margin_table")
    counts, style = doubles(table).reshape(table.shape[::-1]).T, Style(**pars)
    if not (counts >= 0).all() or not counts.any():
        raise RError("the table's counts must not be missing or negative, nor all zero")
    color = col if color is None else color
    fills = (
        gray_colors(counts.shape[1])
        if color is True
        else "grey"
        if color is None or color is False
        else color
    )
    start_panel((-0.04, 1), (0, 1.04), style.but(xaxs="i", yaxs="i"))
    left, right = _cuts(counts.sum(axis=1), 2 * _GAP)
    for i, row in enumerate(counts):
        top, bottom = 1 - _cuts(row, _GAP)
        rect(left[i], bottom, right[i], top, col=fills, border=border, xpd=True)
    names = {"cex": cex_axis, "xpd": True}
    text((left + right) / 2, 1.015, table.dimnames[0], adj=(0.5, 0), **names)
    middles = 1 - _cuts(counts[0], _GAP).mean(axis=0)
    level = {"adj": 1} if style["las"] in (1, 2) else {"srt": 90, "adj": (0.5, 0)}
    text(-0.015, middles, table.dimnames[1], **level, **names)
    across, up = table.titles or ("", "")
    labels = across if xlab is None else xlab, up if ylab is None else ylab
    annotate(style.but(mgp=(1, 1, 0)), main, sub, *labels)


def plot_spines(
    x: Any,
    y: Factor,
    *,
    breaks: Any = "Sturges",
    col: Any = None,
    main: Any = None,
    xlab: Any = None,
    ylab: Any = None,
    **pars: Any,
) -> None:
    """The shares of `y`'s levels at each level or interval of `x`, whose counts set the widths."""
    edges = None if isinstance(x, Factor) else histogram(x, "x", breaks).breaks
    groups = x if edges is None else cut(x, edges, include_lowest=True)
    counts, style = cross_tabulate([groups, y], ["x", "y"]).values[:, ::-1], Style(**pars)
    left, right = _cuts(counts.sum(axis=1), _GAP if edges is None else 0)
    fills = np.resize(
        recyclable(gray_colors(len(y.levels)) if col is None else col, "col"), len(y.levels)
    )
    start_panel((0, 1), (0, 1), style.but(xaxs="i", yaxs="i"))
    for i in np.flatnonzero(counts.any(axis=1)):
        bottom, top = _cuts(counts[i], 0)
        rect(left[i], bottom, right[i], top, col=fills, xpd=True)
    if edges is None:
        axis(1, (left + right) / 2, x.levels, tick=False, **for_frame(pars))
    else:
        axis(1, np.append(left, 1), as_texts(edges), **for_frame(pars))
    first = counts[0] if counts[0].all() else np.ones(len(y.levels))
    axis(2, _cuts(first, 0).mean(axis=0), y.levels[::-1], tick=False, **for_frame(pars))
    axis(4, **for_frame(pars))
    annotate(style, main, None, xlab, ylab)


def _cuts(counts: np.ndarray, gap: float) -> np.ndarray:
    """The starts and the ends of pieces of the unit interval, in proportion to the counts."""
    gap = min(gap, 0.5 / len(counts))
    shares = counts / counts.sum() if counts.any() else np.full(len(counts), 1 / len(counts))
    lengths = shares * (1 - gap * (len(counts) - 1))
    ends = np.cumsum(lengths + gap) - gap
    return np.array([ends - lengths, ends])
