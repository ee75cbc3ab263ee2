"""Estimates and their intervals, each on a line of its own."""

import numpy as np

from rstyle.base.text.paste import as_strings
from rstyle.emmeans.result import EmmGrid, EmmList, families, first_grid
from rstyle.generics import plot, summary
from rstyle.graphics import dotchart, points, segments
from rstyle.graphics.charts.dotchart import line_heights
from rstyle.objects import Factor
from rstyle.typing import NumberLike, VectorLike


@plot.register(EmmGrid)
@plot.register(EmmList)
def _plot(
    x: EmmGrid | EmmList,
    *,
    type: str | None = None,
    int_adjust: str = "none",
    level: NumberLike | None = None,
    by: VectorLike | None = None,
    xlab: str | None = None,
    ylab: str = "",
    main: str | None = None,
) -> None:
    """Each estimate with its interval, which `int_adjust` may adjust as `summary` does."""
    grid = first_grid(x, "plot").regrouped(... if by is None else by)
    table = summary(grid, infer=(True, False), level=level, adjust=int_adjust, type=type)
    cells = dict(table.vectors())
    estimates, _, _, lower, upper = (each.values for each in [*cells.values()][len(grid.labels) :])
    labels = zip(*(as_strings(cells[name]) for name in grid.labels if name not in grid.by))
    codes, titles = np.zeros(len(table), dtype=np.intp), []
    for code, rows in enumerate(families(cells, grid.by, sort=True)):
        codes[rows] = code
        titles.append(", ".join(f"{name}: {as_strings(cells[name])[rows[0]]}" for name in grid.by))
    groups = Factor.of(codes, titles) if grid.by else None
    ends = np.concatenate([lower, estimates, upper])
    xlim = ends[np.isfinite(ends)].min(), ends[np.isfinite(ends)].max()
    names, xlab = list(map(" ".join, labels)), xlab or table.layout.estimate
    dotchart(estimates, names, groups, pch=18, xlim=xlim, xlab=xlab, ylab=ylab, main=main)
    heights, _ = line_heights(len(table), groups)
    left, right = np.clip([lower, upper], *xlim)
    segments(left, heights, right, heights, col="powderblue", lwd=8, lend="butt")
    points(estimates, heights, pch=18, cex=1.5)
