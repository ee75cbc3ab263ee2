"""The graph of a function."""

from typing import Any

import numpy as np

from rstyle.base.arguments import count, number
from rstyle.errors import RError
from rstyle.formulas.evaluation import evaluate
from rstyle.graphics.charts.plot_default import plot_xy
from rstyle.graphics.elements.lines import lines
from rstyle.graphics.labels import LabelLike
from rstyle.graphics.page.invisible import invisible
from rstyle.graphics.page.panel import Panel, current_panel, existing_panel
from rstyle.graphics.page.style import Style
from rstyle.objects import RList, Vector
from rstyle.smoothing.xy_coords import XY, positions
from rstyle.syntax.caller import call_site
from rstyle.syntax.names import is_syntactic
from rstyle.typing import FunctionLike, NumberLike, VectorLike


def curve(
    expr: FunctionLike,
    from_: NumberLike | None = None,
    to: NumberLike | None = None,
    n: NumberLike = 101,
    add: bool | NumberLike = False,
    type: str = "l",
    xname: str = "x",
    xlab: LabelLike | None = None,
    ylab: LabelLike | None = None,
    log: str | None = None,
    xlim: VectorLike | None = None,
    **pars: Any,
) -> RList:
    """Draw a function, or R code in `x` given as text.

    With `add=NA`, a new panel takes its x axis from the one before it.

    Parameters
    ----------
    expr : function or str
        A function of a vector, or R code in `xname`.
    from_, to : float
        The range; by default that of `xlim`, or of the last panel.
    n : int
        How many points to join.
    add : bool
        Whether to draw on the current panel.
    type : str
        "p" points, "l" lines, "b" or "o" both, "c" gapped lines, "h" spikes, "s" or "S" steps, or
        "n" nothing.
    xname : str
        The variable's name.
    xlab, ylab : str or expression
        Titles and axis labels.
    log : {"", "x", "y", "xy"}
        Which axes are logarithmic.
    xlim : two numbers
        The limits of the x axis.
    **pars
        Titles, limits and the other arguments of `plot`, and graphical parameters.

    Returns
    -------
    RList
        x and y.

    Examples
    --------
    >>> curve(lambda x: x**2, -1, 1)
    >>> curve("abs(x)", add=True, col="red")
    """
    follows = np.isnan(positions(add, "add")).all()
    add = not follows and bool(add)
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


def _curve_span(panel: Panel | None, add: bool) -> Any:
    """Without limits of its own, a curve spans the data of the panel before it."""
    if panel is None:
        return 0.0, 1.0
    usr = panel.usr(0)
    if Style()["xaxs"] == "r":
        usr = usr + np.diff(usr) / 27 * [1, -1]
    return 10**usr if panel.is_log(0) else usr


def _evaluated(expr: object, xname: str, x: Vector) -> object:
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
