"""Each group's values as points along a line."""

from typing import Any

import numpy as np

from rstyle.base.arguments import number
from rstyle.distributions.random_continuous import runif
from rstyle.errors import match_arg
from rstyle.graphics.charts.groups import as_groups, frame_groups, group_spots, turned
from rstyle.graphics.charts.plot_default import data_after_formula
from rstyle.graphics.elements.lines import points
from rstyle.graphics.labels import LabelLike, as_texts, as_title
from rstyle.graphics.page.panel import POINTS_PER_INCH, current_panel
from rstyle.graphics.page.style import nth, recyclable


@data_after_formula
def stripchart(
    x: Any,
    method: str = "overplot",
    jitter: Any = 0.1,
    offset: Any = 1 / 3,
    vertical: bool = False,
    group_names: Any = None,
    add: bool = False,
    at: Any = None,
    xlim: Any = None,
    ylim: Any = None,
    ylab: Any = None,
    xlab: Any = None,
    dlab: LabelLike | None = None,
    glab: LabelLike = "",
    log: str = "",
    pch: Any = 0,
    col: Any = None,
    *,
    data: Any = None,
    subset: Any = None,
    **pars: Any,
) -> None:
    """Each group's values along a line; `method` "jitter" or "stack" shows the ties.

    >>> stripchart("Sepal.Length ~ Species", data("iris"), method="jitter")
    """
    groups = as_groups(x, (), data, subset)
    groups = groups._replace(by=as_title(glab, "glab"))
    if dlab is not None:
        groups = groups._replace(of=as_title(dlab, "dlab"))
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
        groups,
        spots,
        span,
        np.concatenate(groups.values),
        not vertical,
        flip=False,
        shared=("lty", "lwd"),
        add=add,
        log=log,
        xlim=xlim,
        ylim=ylim,
        xlab=xlab,
        ylab=ylab,
        **pars,
    )
    step = (
        number(offset, "offset")
        * style.line
        / POINTS_PER_INCH
        * current_panel().units_per_inch(0 if vertical else 1)
    )
    inks = recyclable(style["fg"] if col is None else col, "col")
    for i, values in enumerate(groups.values):
        shifts = np.zeros(len(values))
        if method == "jitter":
            shifts += runif(len(values), -spread, spread).values
        elif method == "stack":
            values = np.sort(values)
            shifts += (np.arange(len(values)) - np.searchsorted(values, values)) * step
        looks = {"pch": nth(recyclable(pch, "pch"), i), "col": nth(inks, i)}
        looks |= {name: nth(style.cells(name), i) for name in style.only("bg", "cex", "lwd")}
        points(*turned(spots[i] + shifts, values, not vertical), **looks)
