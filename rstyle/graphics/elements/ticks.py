"""Where an axis has its ticks, and the grid that follows them."""

from collections.abc import Iterable, Sequence
from types import EllipsisType
from typing import Any

import numpy as np

from rstyle.base.arguments import count, doubles
from rstyle.errors import RError
from rstyle.graphics.colours.col2rgb import ColourLike
from rstyle.graphics.elements.shapes import abline, check_side
from rstyle.graphics.page.invisible import invisible
from rstyle.graphics.page.panel import Panel, current_panel
from rstyle.graphics.page.settings import checked
from rstyle.graphics.page.style import Style, nth, recyclable
from rstyle.graphics.pretty import linear_ticks, log_ticks, tick_range
from rstyle.objects import RList, Vector
from rstyle.smoothing.xy_coords import positions
from rstyle.typing import NumberLike, VectorLike


def axTicks(
    side: NumberLike,
    axp: VectorLike | None = None,
    usr: VectorLike | None = None,
    log: bool | None = None,
    nintLog: VectorLike | None = None,
) -> Vector:
    """Where `axis` would put its ticks, with the panel's `xaxp`, `usr` and `xlog` or with others.

    Parameters
    ----------
    side : {1, 2, 3, 4}
        Below, left, above or right.
    axp, usr, log
        What to use in place of the panel's `xaxp`, `usr` and `xlog`.
    nintLog : int
        About how many intervals a logarithmic axis has.

    Returns
    -------
    Vector
        The ticks' positions.

    Examples
    --------
    >>> plot(c(0, 97))
    >>> axTicks(2)
    [1]   0  20  40  60  80 100
    """
    dimension = (check_side(side) - 1) % 2
    log = current_panel().is_log(dimension) if log is None else log
    ends = current_panel().usr(dimension) if usr is None else doubles(usr, "usr")
    if len(ends) != 2 or not np.isfinite(ends).all():
        raise RError("'usr' must be two finite numbers")
    asked = None if axp is None else checked("xaxp", axp)
    return Vector(_ticks(10**ends if log else ends, log, Style()["lab"][dimension], asked, nintLog))


def grid(
    nx: NumberLike | None = None,
    ny: NumberLike | EllipsisType | None = ...,
    col: ColourLike | None = "lightgray",
    lty: VectorLike = "dotted",
    lwd: VectorLike | None = None,
    equilogs: bool = True,
    nintLog: VectorLike | None = None,
    **pars: Any,
) -> RList:
    """Add a grid at the ticks, or of `nx` by `ny` cells. NA leaves out one direction.

    With `equilogs`, a logarithmic axis has lines only at the powers of ten.

    Parameters
    ----------
    nx, ny : int
        How many cells there are across and up; by default the lines are at the ticks.
    col, lty, lwd
        The lines' colour, type and width.
    equilogs : bool
        Whether a logarithmic axis has lines only at powers of ten.
    nintLog : int
        About how many intervals a logarithmic axis has.
    **pars
        Graphical parameters, as in `par`.

    Returns
    -------
    RList
        The lines' places, atx and aty.

    Examples
    --------
    >>> plot(seq(1, 3))
    >>> grid()
    """
    decades = [None] if nintLog is None else recyclable(nintLog, "nintLog")
    v, h = (
        _grid_lines(current_panel(), dimension, cells, equilogs, nth(decades, dimension))
        for dimension, cells in enumerate((nx, nx if ny is ... else ny))
    )
    abline(h=h, v=v, col=col, lty=lty, lwd=lwd, **pars)
    return invisible(RList({"atx": Vector(v), "aty": Vector(h)}))


def tick_positions(panel: Panel, dimension: int, style: Style) -> np.ndarray:
    """R's ticks for the panel's limits."""
    asked = style["xy"[dimension] + "axp"]
    return _ticks(panel.limits(dimension), panel.is_log(dimension), style["lab"][dimension], asked)


def _ticks(
    limits: Iterable[float],
    log: bool,
    lab: float,
    axp: Sequence[float] | None,
    nintLog: object = None,
) -> np.ndarray:
    (low, high), intervals = sorted(limits), max(1, int(lab))
    usual = tick_range(low, high, intervals, log)
    if log and (axp or usual)[2] > 0:
        decades = intervals if nintLog is None else doubles(nintLog, "nintLog").max(initial=1)
        return log_ticks(low, high, axp or usual, decades)
    if axp is None:
        return linear_ticks(low, high, intervals)
    return np.linspace(axp[0], axp[1], count(abs(axp[2]), "the intervals") + 1)


def _grid_lines(
    panel: Panel, dimension: int, cells: object, equilogs: bool, nintLog: object
) -> np.ndarray:
    limits, log, lab = panel.limits(dimension), panel.is_log(dimension), Style()["lab"][dimension]
    if cells is None:
        first, last, kind = tick_range(min(limits), max(limits), int(lab), log)
        powers = (first, last, 1) if log and equilogs and kind > 0 else None
        return _ticks(limits, log, lab, powers, nintLog)
    if np.isnan(positions(cells, "nx")).all():
        return np.empty(0)
    return (np.geomspace if log else np.linspace)(*limits, count(cells, "nx") + 1)[1:-1]
