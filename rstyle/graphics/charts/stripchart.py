"""Each group's values as points along a line."""

from typing import Any

import numpy as np

from rstyle.base.arguments import number
from rstyle.distributions.random_continuous import runif
from rstyle.errors import match_arg
from rstyle.graphics.charts.groups import as_groups, frame_groups, group_positions, xy_order
from rstyle.graphics.charts.plot_default import data_after_formula
from rstyle.graphics.colours.col2rgb import ColourLike
from rstyle.graphics.elements.lines import points
from rstyle.graphics.labels import LabelLike, as_texts, as_title
from rstyle.graphics.page.panel import POINTS_PER_INCH, current_panel
from rstyle.graphics.page.style import nth, recyclable
from rstyle.typing import DataLike, FormulaLike, NumberLike, VectorLike


@data_after_formula
def stripchart(
    x: VectorLike | FormulaLike,
    method: str = "overplot",
    jitter: NumberLike = 0.1,
    offset: NumberLike = 1 / 3,
    vertical: bool = False,
    group_names: LabelLike | None = None,
    add: bool = False,
    at: VectorLike | None = None,
    xlim: VectorLike | None = None,
    ylim: VectorLike | None = None,
    ylab: LabelLike | None = None,
    xlab: LabelLike | None = None,
    dlab: LabelLike | None = None,
    glab: LabelLike = "",
    log: str = "",
    pch: VectorLike = 0,
    col: ColourLike | None = None,
    *,
    data: DataLike | None = None,
    subset: VectorLike | None = None,
    **pars: Any,
) -> None:
    """Each group's values along a line; `method` "jitter" or "stack" shows the ties.

    Parameters
    ----------
    x : vector, frame, list or formula
        The groups. After a formula, the second argument is its `data`.
    method : {"overplot", "jitter", "stack"}
        How equal values are told apart.
    jitter, offset : float
        How far they are jittered, or stacked in lines.
    vertical : bool
        Whether the values run up the page.
    group_names, at : vector
        The groups' labels and positions.
    add : bool
        Whether to draw on the current panel.
    xlim, ylim : two numbers
        The limits of the axes.
    ylab, xlab : str or expression
        Titles and axis labels.
    dlab, glab : str or expression
        The labels of the values' axis and of the groups'.
    log : {"", "x", "y", "xy"}
        Which axes are logarithmic.
    pch, col : vector
        Each group's symbol and colour.
    data : frame
        Where a formula's variables are.
    subset : str or vector
        The rows of `data` to use.
    **pars
        Graphical parameters, as in `par`.

    Examples
    --------
    >>> stripchart("Sepal.Length ~ Species", data("iris"), method="jitter")
    """
    groups = as_groups(x, (), data, subset)
    groups = groups._replace(by=as_title(glab, "glab"))
    if dlab is not None:
        groups = groups._replace(of=as_title(dlab, "dlab"))
    if group_names is not None:
        groups = groups._replace(names=as_texts(group_names, "group_names"))
    method, places = (
        match_arg(method, ["overplot", "jitter", "stack"], "method"),
        group_positions(at, groups),
    )
    spread = number(jitter, "jitter")
    room = {"overplot": (0, 0), "jitter": (-2 * spread, 2 * spread), "stack": (0, 0.5)}[method]
    span = np.array([places.min(), places.max()]) + (room if len(places) > 1 else 0)
    style = frame_groups(
        groups,
        places,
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
    colours = recyclable(style["fg"] if col is None else col, "col")
    for i, values in enumerate(groups.values):
        shifts = np.zeros(len(values))
        if method == "jitter":
            shifts += runif(len(values), -spread, spread).values
        elif method == "stack":
            values = np.sort(values)
            shifts += (np.arange(len(values)) - np.searchsorted(values, values)) * step
        styles = {"pch": nth(recyclable(pch, "pch"), i), "col": nth(colours, i)}
        styles |= {name: nth(style.cells(name), i) for name in style.only("bg", "cex", "lwd")}
        points(*xy_order(places[i] + shifts, values, not vertical), **styles)
