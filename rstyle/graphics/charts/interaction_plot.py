"""The mean response for each pair of levels of two factors."""

from collections.abc import Callable
from typing import Any

import numpy as np

from rstyle.base import match_fun, mean, tapply
from rstyle.errors import match_arg
from rstyle.graphics.charts.matplot import matplot
from rstyle.graphics.charts.plot_default import with_defaults
from rstyle.graphics.colours.col2rgb import ColourLike
from rstyle.graphics.elements.axis import axis
from rstyle.graphics.elements.legend import legend as draw_legend
from rstyle.graphics.labels import LabelLike
from rstyle.objects import RList, as_factor, as_vector
from rstyle.syntax.caller import call_site
from rstyle.typing import VectorLike

_SYMBOLS = list("1234567890abcdefghijklmnopqrstuvwxyz")


def interaction_plot(
    x_factor: VectorLike,
    trace_factor: VectorLike,
    response: VectorLike,
    fun: Callable[..., float] | str = mean,
    type: str = "l",
    legend: bool = True,
    trace_label: LabelLike | None = None,
    fixed: bool = False,
    *,
    lty: VectorLike | None = None,
    col: ColourLike = 1,
    pch: VectorLike | None = None,
    leg_bg: ColourLike | None = None,
    leg_bty: str = "n",
    xtick: bool = False,
    **pars: Any,
) -> None:
    """Draw a line across the levels of one factor for each level of another.

    Parameters
    ----------
    x_factor, trace_factor : factor or vector
        The factor along the axis, and the one that has a line for each level.
    response : vector
        The numbers.
    fun : function
        What to show of each cell's numbers.
    type : {"l", "p", "b", "o", "c"}
        Lines, points or both.
    legend, trace_label, leg_bg, leg_bty
        Whether to draw a legend, and its title, background and box.
    fixed : bool
        Whether the legend keeps the levels' order, rather than that of the lines' ends.
    lty, col, pch : vector
        For each line.
    xtick : bool
        Whether the x axis has ticks.
    **pars
        Graphical parameters.

    Examples
    --------
    >>> teeth = data("ToothGrowth")
    >>> interaction_plot(teeth.dose, teeth.supp, teeth["len"])
    """
    type, fun = match_arg(type, list("lpboc"), "type"), match_fun(fun, argument="fun")
    site, given = call_site(interaction_plot), (x_factor, trace_factor, response)
    xlab, title, ylab = (
        site.axis_label(name, value) or name
        for name, value in zip(("x_factor", "trace_factor", "response"), given)
    )
    across, traces = as_factor(x_factor), as_factor(trace_factor)
    cells = tapply(response, RList([across, traces]), fun).values.astype(float)
    places, lines = np.arange(1, len(cells) + 1), len(traces.levels)
    styles: dict[str, Any] = {
        "lty": np.arange(lines, 0, -1) if lty is None else lty,
        "col": col,
        "pch": _SYMBOLS if pch is None else pch,
    }
    room = (0.2 if legend else 0.02) * len(places)
    own: dict[str, Any] = {
        "xlab": xlab,
        "ylab": f"{fun.__name__.rstrip('_')} of {ylab}",
        "xlim": (1 - 0.02 * len(places), len(places) + room),
    }
    matplot(places, cells, type, **styles, **with_defaults(pars | {"xaxt": "n"}, **own))
    if pars.get("axes", True) and pars.get("xaxt") != "n":
        axis(1, places, across.levels, tick=xtick)
    if legend:
        order = np.arange(lines) if fixed else np.argsort(-cells[-1], kind="stable")
        unused = {"l": "pch", "c": "pch", "p": "lty"}.get(type)
        keys = {
            name: (values := as_vector(value)).at(order % len(values))
            for name, value in styles.items()
            if name != unused
        }
        names = [traces.levels[i] for i in order]
        heading = title if trace_label is None else trace_label
        draw_legend("topright", legend=names, title=heading, bty=leg_bty, bg=leg_bg, **keys)
