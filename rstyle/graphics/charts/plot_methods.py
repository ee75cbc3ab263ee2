"""What `plot` draws for each kind of data."""

from typing import Any

from rstyle.errors import RError
from rstyle.formulas.notation import is_formula
from rstyle.frames.tables.table import cross_tabulate
from rstyle.generics import plot
from rstyle.graphics.charts.barplot import barplot
from rstyle.graphics.charts.boxplot import plot_boxes
from rstyle.graphics.charts.curve import curve
from rstyle.graphics.charts.groups import split_groups
from rstyle.graphics.charts.mosaicplot import mosaicplot
from rstyle.graphics.charts.pairs import pairs
from rstyle.graphics.charts.plot_default import for_frame, plot_xy, with_defaults
from rstyle.graphics.charts.spineplot import plot_spines
from rstyle.graphics.charts.stripchart import stripchart
from rstyle.graphics.elements.axis import axis
from rstyle.graphics.elements.formulas import drawn_frame, on_rows
from rstyle.graphics.labels import as_texts
from rstyle.graphics.page.settings import inline_only
from rstyle.objects import Factor, Frame, RList, Table, as_r
from rstyle.objects.convert import as_cells, as_factor
from rstyle.objects.labels import label_texts
from rstyle.results import Result
from rstyle.smoothing.xy_coords import xy_coords
from rstyle.syntax.caller import call_site
from rstyle.typing import FunctionLike, VectorLike


@plot.register(object)
def _plot_data(x: object, y: object = None, *args: Any, **pars: Any) -> None:
    """Data: x and y, a formula, a factor, a table, a frame or a function.

    y : vector, optional
        The y coordinates or, after a formula, its data.
    type : str
        "p" points, "l" lines, "b" or "o" both, "h" spikes, "s" or "S" steps, or "n" nothing.
    xlim, ylim, log, asp
        The limits, which axes are logarithmic ("x", "y" or "xy"), and a y unit's length in x units.
    main, sub, xlab, ylab : str or expression
        Titles and axis labels.
    axes, frame_plot : bool
        Whether to draw the axes, and the box.
    panel_first, panel_last : function
        What to draw before and after the points, as in `lambda: grid()`.
    **pars
        Graphical parameters, as in `par`, such as col, pch, cex, lty and lwd.
    """
    site = call_site(plot)
    xlab, ylab = site.axis_label("x", x) or "x", site.axis_label("y", y) or "y"
    if is_formula(x):
        _plot_formula(x, pars.pop("data", y), *args, **pars)
    elif callable(x):
        start = pars.pop("from_", y)
        curve(x, start, *args, **with_defaults(pars, ylab=xlab))
    elif isinstance(frame := as_r(x), Frame) and frame.shape[1] > 2 and y is not None:
        pairs(frame, as_texts(y), **pars)  # As in R, these become the labels.
    elif y is not None:
        _plot_pair(as_r(x), as_r(y), xlab, ylab, *args, **pars)
    elif isinstance(value := as_r(x), Frame):
        _plot_columns(RList([cells for _, cells in value.vectors()], value.columns), **pars)
    elif isinstance(value, Factor):
        barplot(cross_tabulate([value], [""]), **pars)
    elif isinstance(value, Table):
        _plot_table(value, xlab, **pars)
    elif isinstance(value, Result) and "y" not in value.component_names():
        raise RError(f"plot() has no method for a {type(value).__name__}")
    else:
        plot_xy(xy_coords(value, None, xlab), *args, **pars)


def _plot_pair(x: object, y: object, across: str, up: str, /, *args: Any, **pars: Any) -> None:
    xy = xy_coords(x, y, across, up)
    if not isinstance(x, Factor):
        plot_xy(xy, *args, **pars)
    elif isinstance(y, Factor):
        plot_spines(x, y, **with_defaults(pars, xlab=across, ylab=up))
    else:
        plot_boxes(split_groups(xy.y, {across: x}, up), **pars)


def _plot_formula(
    formula: object,
    data: object,
    *args: Any,
    subset: VectorLike | None = None,
    na_action: FunctionLike | None = None,
    ask: bool = False,
    **pars: Any,
) -> None:
    """A plot of the response against each predictor in turn. Like `par`'s, `ask` never pauses."""
    frame = drawn_frame(formula, data, subset, na_action)
    y, ylab, pars = frame.response, frame.terms.response, on_rows(pars, frame)
    if ylab is None:
        _plot_columns(RList(dict(frame.predictors)), **pars)
        return
    if not frame.predictors:
        plot_xy(xy_coords(y, None, ylab), *args, **pars)
    for xlab, x in frame.predictors.items():
        if isinstance(y, Factor):
            plot_spines(x, y, **with_defaults(pars, xlab=xlab, ylab=ylab))
        else:
            _plot_pair(x, y, xlab, ylab, *args, **pars)


def _plot_columns(columns: RList, **pars: Any) -> None:
    if len(columns) > 2:
        pairs(columns, **pars)
        return
    cells = [as_cells(column) for column in columns]
    cells = [as_factor(c) if getattr(c, "kind", "") == "character" else c for c in cells]
    if len(cells) == 2:
        _plot_pair(cells[0], cells[1], *columns.keys(), **pars)
    elif not cells:
        raise RError("there are no columns to plot")
    else:
        (plot if isinstance(cells[0], Factor) else stripchart)(cells[0], **pars)


def _plot_table(table: Table, label: str, type: str = "h", lwd: object = 2, **pars: Any) -> None:
    if table.ndim > 1:
        mosaicplot(table, **with_defaults(pars, main=label))
        return
    xy = xy_coords(table, None, label)._replace(xlab=table.titles[0] if table.titles else "")
    ylim = None if "y" in pars.get("log", "") else (0, xy.y.max(initial=0))
    own = with_defaults({**pars, "xaxt": "n"}, ylim=ylim)
    plot_xy(xy, type, lwd=lwd, **own)
    if pars.get("axes", True) and table.dimnames[0] is not None:
        axis(1, xy.x, label_texts(table.dimnames[0]), **for_frame(inline_only(pars)))
