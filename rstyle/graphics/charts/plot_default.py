"""The plot of y against x, on which most other charts are built."""

import inspect
from collections.abc import Callable
from typing import Any

import numpy as np

from rstyle.base.arguments import count, number
from rstyle.errors import RError
from rstyle.formulas.evaluation import evaluate
from rstyle.formulas.frame import ModelFrame
from rstyle.graphics.elements.axis import axis, box, date_axis
from rstyle.graphics.elements.lines import check_type, draw_series, lines
from rstyle.graphics.elements.plot_window import limits, start_panel
from rstyle.graphics.elements.title import add_titles
from rstyle.graphics.page.invisible import invisible
from rstyle.graphics.page.panel import Panel, current_panel, existing_panel
from rstyle.graphics.page.settings import RECYCLED, inline_parameters
from rstyle.graphics.page.style import Style, nth, recyclable
from rstyle.objects import RList, Vector
from rstyle.objects.convert import to_matrix
from rstyle.smoothing.xy_coords import XY, positions
from rstyle.syntax.caller import call_site
from rstyle.syntax.names import is_syntactic


def plot_xy(
    xy: XY,
    type: str = "p",
    xlim: Any = None,
    ylim: Any = None,
    log: str = "",
    main: Any = None,
    sub: Any = None,
    xlab: Any = None,
    ylab: Any = None,
    *,
    axes: bool = True,
    panel_first: Any = None,
    panel_last: Any = None,
    frame_plot: bool | None = None,
    asp: Any = None,
    **pars: Any,
) -> Panel:
    """R's default `plot`."""
    style = Style(**pars)
    check_type(type)
    if not all(hook is None or callable(hook) for hook in (panel_first, panel_last)):
        raise RError("'panel_first' and 'panel_last' must be functions, as in lambda: grid()")
    style.pens()  # A bad colour or line type is refused before a page is started.
    panel = start_panel(limits(xlim, xy.x, "x", log), limits(ylim, xy.y, "y", log), style, log, asp)
    if panel_first is not None:
        panel_first()
    draw_series(panel, xy.x, xy.y, type, style)
    if panel_last is not None:
        panel_last()
    if axes:
        (date_axis if xy.dated else axis)(1, **for_frame(pars))
        axis(2, **for_frame(pars))
    if axes if frame_plot is None else frame_plot:
        box(col=pars.get("fg"), **for_frame(pars))
    annotate(style, main, sub, xy.xlab if xlab is None else xlab, xy.ylab if ylab is None else ylab)
    return panel


def for_frame(pars: dict[str, Any]) -> dict[str, Any]:
    """A chart's parameters less those that describe its data, for its axes and box."""
    return {name: value for name, value in pars.items() if name not in RECYCLED}


def with_defaults(pars: dict[str, Any], **defaults: Any) -> dict[str, Any]:
    """The user's arguments, and a chart's own choices for those that are not given."""
    return defaults | pars


def refuse_unknown(pars: dict[str, Any], drawer: Callable[..., Any]) -> None:
    """Check the arguments for a function that will not be called, as under `plot=False`."""
    known = inspect.signature(drawer).parameters
    inline_parameters({name: value for name, value in pars.items() if name not in known})


def on_rows(pars: dict[str, Any], frame: ModelFrame) -> dict[str, Any]:
    """The parameters, with those that have a value for each row of the data cut to its subset."""
    if frame.positions is None:
        return pars
    cells = {name: recyclable(pars[name], name) for name in RECYCLED if pars.get(name) is not None}
    rows = frame.positions.max(initial=0)
    return pars | {name: v[frame.positions] for name, v in cells.items() if len(v) > rows}


def annotate(style: Style, main: Any, sub: Any, xlab: Any, ylab: Any) -> None:
    """A chart's titles, unless the parameter `ann` is off."""
    if style["ann"]:
        add_titles(current_panel(), style, main, sub, xlab, ylab)


def curve(
    expr: Any,
    from_: Any = None,
    to: Any = None,
    n: Any = 101,
    add: Any = False,
    type: str = "l",
    xname: str = "x",
    xlab: Any = None,
    ylab: Any = None,
    log: str | None = None,
    xlim: Any = None,
    **pars: Any,
) -> Any:
    """Draw a function, or R code in `x` given as text. Returns the points.

    With `add=NA`, a new panel takes its x axis from the one before it.

    >>> curve(lambda x: x**2, -1, 1)
    >>> curve("abs(x)", add=True, col="red")
    """
    follows = np.isnan(positions(add, "add")).all()
    add = not follows and add
    panel = current_panel() if add else existing_panel()
    if log is None:
        log = "x" if (add or follows) and panel is not None and panel.is_log(0) else ""
    span = _curve_span(panel, add) if xlim is None else positions(xlim, "xlim")
    ends = [
        span[i] if end is None else number(end, name)
        for i, name, end in ((0, "from_", from_), (-1, "to", to))
    ]
    if "x" in log and min(ends) <= 0:
        raise RError("'from_' and 'to' must be > 0 with log=\"x\"")
    x = (np.geomspace if "x" in log else np.linspace)(ends[0], ends[1], count(n, "n", least=1))
    y = positions(_evaluated(expr, xname, Vector(x)), "expr")
    if len(y) != len(x):
        raise RError(f"'expr' gave {len(y)} values for {len(x)} values of {xname}")
    if add:
        lines(x, y, type, **pars)
    else:
        source = expr if isinstance(expr, str) else call_site(curve).label("expr", expr)
        label = _curve_label(source or "f", xname)
        plot_xy(XY(x, y, xname, label), type, xlim, log=log, xlab=xlab, ylab=ylab, **pars)
    return invisible(RList({"x": Vector(x), "y": Vector(y)}))


def matplot(
    x: Any,
    y: Any = None,
    type: Any = "p",
    lty: Any = (1, 2, 3, 4, 5),
    lwd: Any = 1,
    lend: Any = None,
    pch: Any = None,
    col: Any = (1, 2, 3, 4, 5, 6),
    cex: Any = 1,
    bg: Any = np.nan,
    add: bool = False,
    **pars: Any,
) -> None:
    """Plot each column of `y` against `x`, or against its own column of `x`.

    >>> matplot(cbind(seq(1, 5), seq(1, 5) ** 2), type="l")
    """
    site = call_site(matplot)
    labels = [site.label("x", x) or "x", site.label("y", y) or "y"]
    if y is None:
        x, y, labels = np.arange(1, to_matrix(x).shape[0] + 1), x, ["", labels[0]]
    across, up = (positions(m, "x and y").reshape(m.shape[::-1]) for m in map(to_matrix, (x, y)))
    if across.shape[1] != up.shape[1]:
        raise RError("'x' and 'y' must have same number of rows")
    if len(across) != len(up) and 1 not in (len(across), len(up)):
        raise RError("'x' and 'y' must have only 1 or the same number of columns")
    given = {"type": type, "lty": lty, "lwd": lwd, "col": col, "cex": cex, "bg": bg}
    given["pch"] = "1234567890abcdefghijklmnopqrstuvwxyz" if pch is None else pch
    given["lend"] = Style()["lend"] if lend is None else lend
    # One string of several letters gives a letter to each column.
    given |= {name: list(given[name]) for name in ("type", "pch") if isinstance(given[name], str)}
    columns = {name: recyclable(value, name) for name, value in given.items()}
    if not add:
        plot_xy(XY(across.ravel(), up.ravel(), *labels), "n", **pars)  # type: ignore[arg-type]
    for j in range(max(len(across), len(up))):
        own = {name: nth(values, j) for name, values in columns.items()}
        lines(nth(across, j), nth(up, j), **own, **(pars if add else {}))


def matlines(x: Any, y: Any = None, type: Any = "l", **pars: Any) -> None:
    """Add a line for each column of `y`.

    >>> plot(seq(1, 3))
    >>> matlines(seq(1, 3), cbind(c(1, 2, 2), c(2, 2, 3)), lty=2)
    """
    matplot(x, y, type, add=True, **pars)


def matpoints(x: Any, y: Any = None, type: Any = "p", **pars: Any) -> None:
    """Add points for each column of `y`.

    >>> plot(seq(1, 3))
    >>> matpoints(seq(1, 3), cbind(c(1, 2, 2), c(2, 2, 3)))
    """
    matplot(x, y, type, add=True, **pars)


def _curve_span(panel: Panel | None, add: bool) -> Any:
    """Without limits of its own, a curve spans the data of the panel before it."""
    if panel is None:
        return 0.0, 1.0
    usr = panel.usr(0)
    if Style()["xaxs"] == "r":
        usr = usr + np.diff(usr) / 27 * [1, -1]
    return 10**usr if panel.is_log(0) else usr


def _evaluated(expr: Any, xname: str, x: Vector) -> Any:
    value = evaluate(expr, extra={xname: x}) if isinstance(expr, str) else expr
    if callable(value):
        return value(x)
    if not isinstance(expr, str):
        raise RError(
            f"'expr' must be a function, as in lambda {xname}: {xname}**2, or R code as text"
        )
    return value


def _curve_label(label: str, xname: str) -> str:
    """The y label for a function's source: a call of it if it is a name, or else its body."""
    if is_syntactic(label) and label != xname:
        return f"{label}({xname})"
    return label.removeprefix(f"function({xname}) ")
