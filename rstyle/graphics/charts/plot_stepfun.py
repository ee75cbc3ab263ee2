"""The plots of step functions and of empirical distribution functions."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from rstyle.base.arguments import doubles
from rstyle.base.statistics.quantiles import EmpiricalCDF, knots
from rstyle.distributions.step_function import StepFunction
from rstyle.generics import plot, summary
from rstyle.graphics.charts.plot_default import plot_xy, refuse_unknown, with_defaults
from rstyle.graphics.colours.col2rgb import ColourLike
from rstyle.graphics.elements.lines import lines, points
from rstyle.graphics.elements.shapes import abline, segments
from rstyle.graphics.page.panel import current_panel
from rstyle.graphics.page.settings import inline_only
from rstyle.graphics.page.style import Style
from rstyle.objects import Vector
from rstyle.objects.protocol import Reported, report
from rstyle.smoothing.xy_coords import XY
from rstyle.typing import NumberLike

_MOST_POINTS = 1000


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
def _plot_stepfun(
    x: StepFunction,
    *,
    verticals: bool = True,
    do_points: bool | None = None,
    add: bool = False,
    col_points: ColourLike | None = None,
    cex_points: NumberLike | None = None,
    col_hor: ColourLike | None = None,
    col_vert: ColourLike | None = None,
    **pars: Any,
) -> None:
    """A step function's levels, with a point at each knot.

    verticals, do_points : bool
        Whether to draw the risers, and the points (by default, if there are fewer than 1,000).
    add : bool
        Whether to draw on the current panel.
    col_points, col_hor, col_vert, cex_points : vector, optional
        The parts' own colours and size, in place of `col` and `cex`.
    """
    steps, style = np.unique(x.knots), Style(**inline_only(pars))
    room = abs(steps[0]) / 16
    if len(steps) > 1:
        room = max(0.08 * np.ptp(steps), np.median(np.diff(steps)))
    span = steps[[0, -1]] + [-room, room]
    middles = np.concatenate([[-np.inf], (steps[1:] + steps[:-1]) / 2, [np.inf]])
    heights, at_steps = doubles(x(middles)), doubles(x(steps))
    if add:
        refuse_unknown(pars, plot_xy)
    else:
        frame = XY(span, np.append(heights, at_steps), "x", "f(x)")
        plot_xy(frame, "n", **with_defaults(pars, main=x.call))
    col_points, col_hor, col_vert = (
        style["col"] if own is None else own for own in (col_points, col_hor, col_vert)
    )
    reach = np.append(current_panel().limits(0), span)
    ends, pen = np.concatenate([[reach.min()], steps, [reach.max()]]), style.only("lty", "lwd")
    segments(ends[:-1], heights, ends[1:], heights, col=col_hor, **pen)
    if verticals:
        segments(steps, heights[:-1], steps, heights[1:], col=col_vert, **pen)
    if len(steps) < _MOST_POINTS if do_points is None else do_points:
        size = pars.get("cex") if cex_points is None else cex_points
        points(steps, at_steps, col=col_points, cex=size, **style.only("pch", "bg"))


@plot.register
def _plot_ecdf(
    x: EmpiricalCDF, *, verticals: bool = False, col_01line: ColourLike = "gray70", **pars: Any
) -> None:
    """An empirical distribution function, with the arguments of a step function's plot.

    col_01line : colour
        That of the dashed lines at 0 and 1.
    """
    steps = np.unique(x.sample)
    shares = np.append(0, doubles(x(steps)))
    function = StepFunction(steps, shares, 0.0, False, f"ecdf({x.label})")
    own = {} if pars.get("add") else {"ylab": "Fn(x)"}
    _plot_stepfun(function, verticals=verticals, **with_defaults(pars, pch=19, **own))
    abline(h=[0, 1], col=col_01line, lty=2)


@lines.register
def _lines(x: StepFunction | EmpiricalCDF, **pars: Any) -> None:
    plot(x, add=True, **pars)
