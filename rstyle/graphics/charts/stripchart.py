"""Values as points along lines: strip charts and dot charts."""

from typing import Any

import numpy as np

from rstyle.base.arguments import doubles, number
from rstyle.distributions.random_continuous import runif
from rstyle.errors import match_arg
from rstyle.graphics.charts.groups import as_groups, frame_groups, group_spots, turned
from rstyle.graphics.charts.plot_default import plot_xy, with_defaults
from rstyle.graphics.elements.axis import axis
from rstyle.graphics.elements.lines import points
from rstyle.graphics.elements.shapes import abline
from rstyle.graphics.page.panel import POINTS_PER_INCH, current_panel
from rstyle.graphics.page.par import par
from rstyle.graphics.page.style import Style, nth, recyclable, text_points
from rstyle.objects.convert import as_vector
from rstyle.smoothing.xy_coords import XY, as_texts


def stripchart(
    x: Any,
    data: Any = None,
    *,
    subset: Any = None,
    method: str = "overplot",
    jitter: Any = 0.1,
    offset: Any = 1 / 3,
    vertical: bool = False,
    group_names: Any = None,
    at: Any = None,
    pch: Any = 0,
    col: Any = None,
    **pars: Any,
) -> None:
    """Each group's values along a line; `method` "jitter" or "stack" shows the ties.

    >>> stripchart("Sepal.Length ~ Species", data("iris"), method="jitter")
    """
    groups = as_groups(x, (), data, subset)._replace(by="")
    if group_names is not None:
        groups = groups._replace(names=as_texts(group_names, "group_names"))
    method, spots = (
        match_arg(method, ["overplot", "jitter", "stack"], "method"),
        group_spots(at, groups),
    )
    spread = number(jitter, "jitter")
    room = {"overplot": (0, 0), "jitter": (-2 * spread, 2 * spread), "stack": (0, 0.5)}[method]
    span = np.array([spots.min(), spots.max()]) + (room if len(spots) > 1 else 0)
    style = frame_groups(
        groups, spots, span, np.concatenate(groups.values), not vertical, flip=False, **pars
    )
    line = style.line / POINTS_PER_INCH * current_panel().units_per_inch(0 if vertical else 1)
    inks = recyclable(style["fg"] if col is None else col, "col")
    for i, values in enumerate(groups.values):
        shifts = np.zeros(len(values))
        if method == "jitter":
            shifts += runif(len(values), -spread, spread).values
        elif method == "stack":
            values = np.sort(values)
            shifts += (np.arange(len(values)) - np.searchsorted(values, values)) * offset * line
        looks = {"pch": nth(recyclable(pch, "pch"), i), "col": nth(inks, i)}
        looks |= {name: pars.get(name) for name in ("cex", "bg")}
        points(*turned(spots[i] + shifts, values, not vertical), **looks)


def dotchart(x: Any, labels: Any = None, *, color: Any = None, pch: Any = 21, **pars: Any) -> None:
    """Cleveland's dot plot: each value on a labelled line of its own.

    >>> dotchart(c(tea=3, coffee=5), xlab="cups")
    """
    values, style = doubles(x), Style(cex_axis=pars.pop("cex", None))
    names = as_texts(as_vector(x).names if labels is None else labels)
    rows, margins = np.arange(1.0, len(values) + 1), np.array(style["mar"])
    widest = max((text_points(name, style.font("axis"))[0] for name in names), default=0)
    margins[1] = max(margins[1], widest / style.line + 1.5)
    old = par(mar=margins)
    try:
        frame = with_defaults(pars, ylim=(0, len(rows) + 1), yaxt="n", yaxs="i")
        plot_xy(XY(values, rows), "n", **frame)
    finally:
        par(old)
    abline(h=rows, col="gray", lty="dotted")
    if names:
        axis(2, rows, names, tick=False, las=1, mgp=(3, 0.5, 0), **style.given)
    points(values, rows, pch=pch, col=color, bg=pars.get("bg", style["bg"]), cex=style["cex_axis"])
