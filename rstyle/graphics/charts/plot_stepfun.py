"""The steps of an empirical distribution function, drawn and summarised."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from rstyle.base.statistics.quantiles import EmpiricalCDF, knots
from rstyle.generics import plot, summary
from rstyle.graphics.charts.plot_default import plot_xy, with_defaults
from rstyle.graphics.elements.lines import points
from rstyle.graphics.elements.shapes import abline, segments
from rstyle.objects import Vector
from rstyle.objects.protocol import Reported, report
from rstyle.smoothing.xy_coords import XY


@dataclass(frozen=True, repr=False, eq=False)
class StepSummary(Reported):
    """The places at which a distribution function steps, which print as their summary."""

    knots: Vector
    r_class = "summary.ecdf"


@summary.register
def _summary(object: EmpiricalCDF) -> StepSummary:
    return StepSummary(knots(object))


@report.register
def _report(x: StepSummary, digits: int | None = None) -> str:
    heading = f"Empirical CDF:\t  {len(x.knots)} unique values with summary"
    return f"{heading}\n{report(summary(x.knots), digits)}"


@plot.register
def _plot_ecdf(
    x: EmpiricalCDF,
    *,
    verticals: bool = False,
    do_points: bool | None = None,
    add: bool = False,
    pch: Any = 19,
    col_points: Any = None,
    col_hor: Any = None,
    col_vert: Any = None,
    col_01line: Any = "gray70",
    **pars: Any,
) -> None:
    steps = np.unique(x.sample)
    heights = np.append(0, np.searchsorted(x.sample, steps, side="right") / len(x.sample))
    room = max(0.08 * np.ptp(steps), np.median(np.diff(steps))) if len(steps) > 1 else 1
    if not add:
        frame = XY(steps[[0, -1]] + [-room, room], np.array([0.0, 1.0]), "x", "Fn(x)")
        plot_xy(frame, "n", **with_defaults(pars, main=f"ecdf({x.label})"))
    pen = {name: pars.get(name) for name in ("lty", "lwd")}
    col_points, col_hor, col_vert = (
        pars.get("col") if own is None else own for own in (col_points, col_hor, col_vert)
    )
    ends = np.concatenate([steps[:1] - 100 * room, steps, steps[-1:] + 100 * room])
    segments(ends[:-1], heights, ends[1:], heights, col=col_hor, **pen)
    if verticals:
        segments(steps, heights[:-1], steps, heights[1:], col=col_vert, **pen)
    if len(steps) < 1000 if do_points is None else do_points:
        points(steps, heights[1:], pch=pch, col=col_points, cex=pars.get("cex"))
    abline(h=[0, 1], col=col_01line, lty=2)
