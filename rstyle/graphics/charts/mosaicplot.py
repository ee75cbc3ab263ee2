"""Counts as areas: mosaic plots and spine plots."""

from typing import Any

import numpy as np

from rstyle.base.arguments import doubles, number
from rstyle.base.factors.intervals import cut
from rstyle.errors import RError
from rstyle.formulas.frame import build_frame
from rstyle.formulas.notation import is_formula
from rstyle.frames.tables.counting import as_table, cross_tabulate
from rstyle.generics import text
from rstyle.graphics.charts.histogram_bins import histogram
from rstyle.graphics.charts.mosaic_shading import Shading
from rstyle.graphics.charts.plot_default import annotate, for_frame, with_defaults
from rstyle.graphics.colours.palettes import gray_colors
from rstyle.graphics.elements.axis import axis
from rstyle.graphics.elements.plot_window import start_panel
from rstyle.graphics.elements.shapes import rect
from rstyle.graphics.page.invisible import invisible
from rstyle.graphics.page.panel import POINTS_PER_INCH, current_panel
from rstyle.graphics.page.style import Style, recyclable
from rstyle.objects import Factor, Table, as_r
from rstyle.objects.convert import as_factor, as_vector
from rstyle.objects.labels import label_texts
from rstyle.smoothing.xy_coords import as_texts, two_variables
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
    shade: Any = False,
    margin: Any = None,
    border: Any = None,
    cex_axis: Any = 0.66,
    **pars: Any,
) -> None:
    """A table as tiles, cut in proportion to its counts across and down by turns.

    `shade` colours them by their Pearson residuals from independence, or from the log-linear model
    that fits each `margin`; it is True, or the residuals' cut points.

    >>> mtcars = data("mtcars")
    >>> mosaicplot(table(mtcars.cyl, mtcars.am), color=True)
    """
    if is_formula(x):
        main = call_site(mosaicplot).label("data", data) if main is None else main
        variables = build_frame(x, data).variables
        table = cross_tabulate([as_factor(cells) for cells in variables.values()], list(variables))
    else:
        main, table = call_site(mosaicplot).label("x", x) if main is None else main, as_table(x)
    if not 2 <= table.ndim <= 4:
        raise RError("mosaicplot draws tables of two to four ways; see margin_table")
    counts, style = doubles(table).reshape(table.shape[::-1]).T, Style(**pars)
    if not (counts >= 0).all() or not counts.any():
        raise RError("the table's counts must not be missing or negative, nor all zero")
    fills = col if color is None else color
    if fills is None or isinstance(fills, bool):
        fills = gray_colors(counts.shape[-1]) if fills else "grey"
    shading = None if shade is False else Shading.of(counts, shade, margin)
    start_panel((-0.04, 1 if shading is None else 1.22), (1, -0.04), style.but(xaxs="i", yaxs="i"))
    tiles = np.array([[0.0, 0.0], [1.0, 1.0]])
    for way, names in enumerate(table.dimnames):
        tiles = _split(tiles, counts.sum(axis=tuple(range(way + 1, counts.ndim))), way)
        middles = tiles[(0,) * way][..., way % 2].mean(axis=1)
        # The names of the first two ways stand outside those of any others.
        _name_tiles(names, middles, way % 2, 0.3 + (way + 2 < counts.ndim), style.but(cex=cex_axis))
    paint = {"col": np.resize(recyclable(fills, "color"), counts.shape[-1])}
    if shading is not None:
        paint = shading.paint(shading.classes)
        shading.add_key(cex_axis)
    left, top, right, bottom = tiles.reshape(-1, 4).T
    rect(left, bottom, right, top, border=border, xpd=True, **paint)
    across, up = (table.titles or ("", ""))[:2]
    labels = across if xlab is None else xlab, up if ylab is None else ylab
    annotate(style.but(mgp=(1, 1, 0)), main, sub, *labels)


def spineplot(x: Any, y: Any = None, *, data: Any = None, **pars: Any) -> Any:
    """The shares of the factor `y` along `x`, or of a formula's response along its predictor.

    `x` may also be a two-way table. It returns the table that it draws.

    >>> spineplot("Species ~ Sepal.Length", data=data("iris"))
    """
    site = call_site(spineplot)
    labels = site.label("x", x) or "x", site.label("y", y) or "y"
    if is_formula(x):
        (ylab, y), (xlab, x) = two_variables(x, y if data is None else data)
        labels = xlab, ylab
    elif y is None:
        table = as_table(x)
        if table.ndim != 2:
            raise RError("give 'x' and 'y', a formula, or a table of two ways")
        _draw_spines(table, None, **pars)
        return invisible(table)
    pars = with_defaults(pars, xlab=labels[0], ylab=labels[1])
    return invisible(plot_spines(as_r(x), as_factor(y), **pars))


def plot_spines(
    x: Any, y: Factor, *, breaks: Any = "Sturges", ylevels: Any = None, **pars: Any
) -> Table:
    """The shares of `y`'s levels at each level or interval of `x`, whose counts set the widths."""
    edges = None if isinstance(x, Factor) else histogram(x, "x", breaks).breaks
    groups = x if edges is None else cut(x, edges, include_lowest=True)
    titles = ["".join(as_texts(pars.get(name))) for name in ("xlab", "ylab")]
    table = cross_tabulate([groups, y], titles)
    if ylevels is not None:
        table = table.r(drop=False)[:, as_vector(ylevels, "ylevels")]
    _draw_spines(table, edges, **pars)
    return table


def _draw_spines(
    table: Table,
    edges: Any,
    *,
    off: Any = 100 * _GAP,
    col: Any = None,
    main: Any = None,
    xlab: Any = None,
    ylab: Any = None,
    **pars: Any,
) -> None:
    """A bar for each row, with the first column at the top."""
    counts, style = table.values[:, ::-1], Style(**pars)
    groups, levels = map(label_texts, table.dimnames)
    left, right = _cuts(counts.sum(axis=1), number(off, "off") / 100 if edges is None else 0)
    fills = gray_colors(len(levels)) if col is None else col
    start_panel((0, 1), (0, 1), style.but(xaxs="i", yaxs="i"))
    for i in np.flatnonzero(counts.any(axis=1)):
        bottom, top = _cuts(counts[i], 0)
        rect(left[i], bottom, right[i], top, col=fills, xpd=True)
    if edges is None:
        axis(1, (left + right) / 2, groups, tick=False, **for_frame(pars))
    else:
        axis(1, np.append(left, 1), as_texts(edges), **for_frame(pars))
    first = counts[0] if counts[0].all() else np.ones(len(levels))
    axis(2, _cuts(first, 0).mean(axis=0), levels[::-1], tick=False, **for_frame(pars))
    axis(4, **for_frame(pars))
    across, up = table.titles or ("", "")
    annotate(style, main, None, across if xlab is None else xlab, up if ylab is None else ylab)


def _split(tiles: np.ndarray, counts: np.ndarray, way: int) -> np.ndarray:
    """Cut each tile, whose last axes are corner and dimension, across or down by its counts."""
    shares = np.apply_along_axis(lambda row: _cuts(row, 2 * _GAP / (1 + way % 2)).T, -1, counts)
    parts = np.repeat(tiles[..., None, :, :], counts.shape[-1], axis=-3)
    sides = parts[..., way % 2]
    parts[..., way % 2] = sides[..., :1] + shares * np.diff(sides)
    return parts


def _name_tiles(names: Any, middles: Any, dimension: int, away: float, style: Style) -> None:
    """Write a way's levels above the mosaic, or to its left, `away` lines of their size from it."""
    size = style["cex"] * style.line / POINTS_PER_INCH
    edge = -away * size * abs(current_panel().units_per_inch(1 - dimension))
    level = dimension and style["las"] in (1, 2)
    turn = {"adj": 1} if level else {"adj": (0.5, 0), "srt": 90 * dimension}
    text(*(middles, edge)[:: -1 if dimension else 1], names, cex=style["cex"], xpd=True, **turn)


def _cuts(counts: np.ndarray, gap: float) -> np.ndarray:
    """The starts and the ends of pieces of the unit interval, in proportion to the counts."""
    gap = min(gap, 0.5 / len(counts))
    shares = counts / counts.sum() if counts.any() else np.full(len(counts), 1 / len(counts))
    lengths = shares * (1 - gap * (len(counts) - 1))
    ends = np.cumsum(lengths + gap) - gap
    return np.array([ends - lengths, ends])
