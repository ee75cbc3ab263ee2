"""Counts as areas: mosaic plots."""

from typing import Any, cast

import numpy as np

from rstyle.base.arguments import doubles
from rstyle.errors import RError
from rstyle.formulas.frame import build_frame
from rstyle.formulas.notation import is_formula
from rstyle.frames.tables.table import as_table, cross_tabulate
from rstyle.generics import text
from rstyle.graphics.charts.mosaic_shading import Shading
from rstyle.graphics.charts.plot_default import annotate
from rstyle.graphics.colours.col2rgb import ColourLike
from rstyle.graphics.colours.palettes import gray_colors
from rstyle.graphics.elements.plot_window import start_panel
from rstyle.graphics.elements.polygon import rect
from rstyle.graphics.labels import LabelLike
from rstyle.graphics.page.panel import POINTS_PER_INCH, current_panel
from rstyle.graphics.page.style import Style, recyclable
from rstyle.objects import Frame, as_r
from rstyle.objects.convert import as_factor
from rstyle.syntax.caller import call_site
from rstyle.typing import DataLike, FormulaLike, MatrixLike, NumberLike, VectorLike

_GAP = 0.02


def mosaicplot(
    x: MatrixLike,
    main: LabelLike | None = None,
    sub: LabelLike | None = None,
    xlab: LabelLike | None = None,
    ylab: LabelLike | None = None,
    *,
    data: DataLike | None = None,
    color: ColourLike | None = None,
    col: ColourLike | None = None,
    shade: VectorLike = False,
    margin: VectorLike | None = None,
    border: ColourLike | None = None,
    cex_axis: NumberLike = 0.66,
    **pars: Any,
) -> None:
    """A table as tiles, cut in proportion to its counts across and down by turns.

    `shade` colours them by their Pearson residuals from independence, or from the log-linear model
    that fits each `margin`; it is True, or the residuals' cut points.

    Parameters
    ----------
    x : table or formula
        The counts, or "~ a + b".
    main, sub, xlab, ylab : str or expression
        Titles and axis labels.
    data : frame
        Where a formula's variables are.
    color, col : colours or bool
        The fills of the last way's levels, under either name; True gives greys.
    shade : bool or vector
        Whether to colour by residuals, or their cut points.
    margin : list
        The margins that the model for `shade` fits.
    border : colour
        The tiles' outline.
    cex_axis : float
        The size of the levels' names.
    **pars
        Graphical parameters, as in `par`.

    Examples
    --------
    >>> mtcars = data("mtcars")
    >>> mosaicplot(table(mtcars.cyl, mtcars.am), color=True)
    """
    cex_axis = pars.pop("cex", cex_axis)  # R takes it for an abbreviation.
    if is_formula(x):
        if data is None and isinstance(as_r(main), Frame):  # The second argument is then the data.
            data, main = main, None
        main = call_site(mosaicplot).label("data", data) if main is None else main
        variables = build_frame(cast("FormulaLike", x), data).variables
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


def _split(tiles: np.ndarray, counts: np.ndarray, way: int) -> np.ndarray:
    """Cut each tile, whose last axes are corner and dimension, across or down by its counts."""
    shares = np.apply_along_axis(
        lambda row: proportional_pieces(row, 2 * _GAP / (1 + way % 2)).T, -1, counts
    )
    parts = np.repeat(tiles[..., None, :, :], counts.shape[-1], axis=-3)
    sides = parts[..., way % 2]
    parts[..., way % 2] = sides[..., :1] + shares * np.diff(sides)
    return parts


def _name_tiles(
    names: object, middles: np.ndarray, dimension: int, away: float, style: Style
) -> None:
    """Write a way's levels above the mosaic, or to its left, `away` lines of their size from it."""
    size = style["cex"] * style.line / POINTS_PER_INCH
    edge = -away * size * abs(current_panel().units_per_inch(1 - dimension))
    level = dimension and style["las"] in (1, 2)
    turn = {"adj": 1} if level else {"adj": (0.5, 0), "srt": 90 * dimension}
    text(*(middles, edge)[:: -1 if dimension else 1], names, cex=style["cex"], xpd=True, **turn)


def proportional_pieces(counts: np.ndarray, gap: float) -> np.ndarray:
    """The starts and the ends of pieces of the unit interval, in proportion to the counts."""
    gap = min(gap, 0.5 / len(counts))
    shares = counts / counts.sum() if counts.any() else np.full(len(counts), 1 / len(counts))
    lengths = shares * (1 - gap * (len(counts) - 1))
    ends = np.cumsum(lengths + gap) - gap
    return np.array([ends - lengths, ends])
