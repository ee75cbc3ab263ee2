"""The shares of a factor along another variable, as stacked bars."""

from typing import Any

import numpy as np

from rstyle.base.arguments import number
from rstyle.base.factors.cut import cut
from rstyle.errors import RError
from rstyle.formulas.frame import formula_data
from rstyle.formulas.notation import is_formula
from rstyle.frames.tables.table import as_table, cross_tabulate
from rstyle.graphics.charts.histogram_bins import histogram
from rstyle.graphics.charts.mosaicplot import proportional_pieces
from rstyle.graphics.charts.plot_default import annotate, for_frame, with_defaults
from rstyle.graphics.colours.col2rgb import ColourLike
from rstyle.graphics.colours.palettes import gray_colors
from rstyle.graphics.elements.axis import axis
from rstyle.graphics.elements.plot_window import start_panel
from rstyle.graphics.elements.polygon import rect
from rstyle.graphics.labels import LabelLike, as_texts
from rstyle.graphics.page.invisible import invisible
from rstyle.graphics.page.style import Style
from rstyle.objects import Factor, Table, as_r
from rstyle.objects.convert import as_factor, as_vector
from rstyle.objects.labels import label_texts
from rstyle.smoothing.xy_coords import two_variables
from rstyle.syntax.caller import call_site
from rstyle.typing import DataLike, MatrixLike, NumberLike, VectorLike


def spineplot(
    x: MatrixLike, y: VectorLike | None = None, *, data: DataLike | None = None, **pars: Any
) -> Table:
    """The shares of the factor `y` along `x`, or of a formula's response along its predictor.

    `x` may also be a two-way table. It returns the table that it draws.

    Parameters
    ----------
    x : vector, table or formula
        The predictor, a two-way table, or "y ~ x".
    y : factor
        The response.
    data : frame
        Where a formula's variables are.
    **pars
        breaks, ylevels, off, col, axes, the titles and the limits, and graphical parameters.

    Returns
    -------
    Table
        The counts that are drawn.

    Examples
    --------
    >>> spineplot("Species ~ Sepal.Length", data=data("iris"))
    """
    site = call_site(spineplot)
    labels = site.axis_label("x", x) or "x", site.axis_label("y", y) or "y"
    if is_formula(x):
        (ylab, y), (xlab, x) = two_variables(x, formula_data(y, data))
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
    x: VectorLike,
    y: Factor,
    *,
    breaks: VectorLike = "Sturges",
    ylevels: VectorLike | None = None,
    **pars: Any,
) -> Table:
    """The shares of `y`'s levels at each level or interval of `x`, whose counts set the widths."""
    edges = None if isinstance(x, Factor) else histogram(x, "x", breaks).breaks
    groups = as_factor(x) if edges is None else cut(x, edges, include_lowest=True)
    titles = ["".join(as_texts(pars.get(name))) for name in ("xlab", "ylab")]
    table = cross_tabulate([groups, y], titles)
    if ylevels is not None:
        table = table.r(drop=False)[:, as_vector(ylevels, "ylevels")]
    _draw_spines(table, edges, **pars)
    return table


def _draw_spines(
    table: Table,
    edges: object,
    *,
    off: NumberLike = 2,
    col: ColourLike | None = None,
    main: LabelLike | None = None,
    xlab: LabelLike | None = None,
    ylab: LabelLike | None = None,
    sub: LabelLike | None = None,
    xlim: VectorLike = (0, 1),
    ylim: VectorLike = (0, 1),
    axes: bool = True,
    **pars: Any,
) -> None:
    """A bar for each row, with the first column at the top."""
    counts, style = table.values[:, ::-1], Style(**pars)
    groups, levels = map(label_texts, table.dimnames)
    left, right = proportional_pieces(
        counts.sum(axis=1), number(off, "off") / 100 if edges is None else 0
    )
    fills = gray_colors(len(levels)) if col is None else col
    start_panel(xlim, ylim, style.but(xaxs="i", yaxs="i"))
    for i in np.flatnonzero(counts.any(axis=1)):
        bottom, top = proportional_pieces(counts[i], 0)
        rect(left[i], bottom, right[i], top, col=fills, **style.only("lty", "lwd"), xpd=True)
    across, up = table.titles or ("", "")
    annotate(style, main, sub, across if xlab is None else xlab, up if ylab is None else ylab)
    if not axes:
        return
    if edges is None:
        axis(1, (left + right) / 2, groups, tick=False, **for_frame(pars))
    else:
        axis(1, np.append(left, 1), as_texts(edges), **for_frame(pars))
    first = counts[0] if counts[0].all() else np.ones(len(levels))
    axis(2, proportional_pieces(first, 0).mean(axis=0), levels[::-1], tick=False, **for_frame(pars))
    axis(4, **for_frame(pars))
