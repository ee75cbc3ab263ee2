"""Straight lines, segments, arrows and rugs."""

from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from rstyle.base.arguments import doubles, number
from rstyle.errors import RError, warn
from rstyle.generics import coef as coefficients_of
from rstyle.graphics.elements.lines import as_segments, draw_segments
from rstyle.graphics.page.panel import POINTS_PER_INCH, Panel, current_panel
from rstyle.graphics.page.style import Style
from rstyle.objects import RList
from rstyle.results import Result
from rstyle.smoothing.xy_coords import positions, recycled
from rstyle.typing import NumberLike, VectorLike

if TYPE_CHECKING:
    from matplotlib.transforms import Transform

_CURVE_POINTS = 101


def abline(
    a: VectorLike | Result | None = None,
    b: VectorLike | None = None,
    h: VectorLike | None = None,
    v: VectorLike | None = None,
    reg: Result | None = None,
    coef: VectorLike | None = None,
    untf: bool = False,
    **pars: Any,
) -> None:
    """Add lines across the panel: by intercept and slope, of a fit, horizontal or vertical.

    Parameters
    ----------
    a, b : float
        The intercept and the slope. `a` alone may be both, or a fit.
    h, v : vector
        The heights of horizontal lines, and the places of vertical ones.
    reg, coef : fit or vector
        A fit, or an intercept and a slope.
    untf : bool
        On logarithmic axes, draw the line that is straight in the data's own units.
    **pars
        Graphical parameters, as in `par`.

    Examples
    --------
    >>> plot(data("cars"))
    >>> abline(-17.6, 3.9, col="red")
    >>> abline(h=c(20, 40), lty=3)
    """
    from matplotlib.lines import Line2D

    panel, style = current_panel(), Style(**pars)
    across, up = panel.limits(0), panel.limits(1)
    line = next((given for given in (reg, coef, a) if given is not None), None)
    ends: list[tuple[ArrayLike, ArrayLike]] = []
    if line is not None:
        intercept, slope = _intercept_and_slope(line, b)
        if untf and (panel.is_log(0) or panel.is_log(1)):
            along = (np.geomspace if panel.is_log(0) else np.linspace)(*across, _CURVE_POINTS)
            ends.append((along, intercept + slope * along))
        else:
            heights = intercept + slope * panel.usr(0)
            ends.append((across, 10**heights if panel.is_log(1) else heights))
    ends += [(across, (y, y)) for y in positions(h, "h")]
    ends += [((x, x), up) for x in positions(v, "v")]
    for index, (x, y) in enumerate(ends):
        panel.axes.add_line(Line2D(x, y, marker="", **style.pen(index)))


def segments(
    x0: VectorLike,
    y0: VectorLike,
    x1: VectorLike | None = None,
    y1: VectorLike | None = None,
    **pars: Any,
) -> None:
    """Add lines between pairs of points.

    Parameters
    ----------
    x0, y0, x1, y1 : vector
        The starts and the ends, recycled. One of `x1` and `y1` may be left out.
    **pars
        Graphical parameters, as in `par`.

    Examples
    --------
    >>> plot(seq(1, 3))
    >>> segments(seq(1, 3), 1, y1=seq(1, 3))
    """
    draw_segments(current_panel(), _ends(x0, y0, x1, y1), Style(**pars))


def arrows(
    x0: VectorLike,
    y0: VectorLike,
    x1: VectorLike | None = None,
    y1: VectorLike | None = None,
    length: NumberLike = 0.25,
    angle: VectorLike = 30,
    code: NumberLike = 2,
    **pars: Any,
) -> None:
    """Add arrows. `code` 1 puts a head of `length` inches at the start, 2 at the end, 3 at both.

    Parameters
    ----------
    x0, y0, x1, y1 : vector
        The starts and the ends, recycled. One of `x1` and `y1` may be left out.
    length, angle : float
        The length of a head's edges in inches, and their angle to the shaft.
    code : {1, 2, 3}
        Whether the head is at the start, the end or both.
    **pars
        Graphical parameters, as in `par`.

    Examples
    --------
    >>> plot(seq(1, 3))
    >>> arrows(2, 1.5, 2, 2.5, angle=90, code=3, length=0.1)
    """
    panel, style, shafts = current_panel(), Style(**pars), _ends(x0, y0, x1, y1)
    barbs = number(length, "length") * np.exp(
        1j * np.radians(number(angle, "angle")) * np.r_[1, -1]
    )
    heads = int(number(code, "code"))
    draw_segments(panel, shafts, style)
    ends = panel.to_inches(shafts.reshape(-1, 2)).reshape(-1, 2, 2) @ [1, 1j]
    for end in (end for end in (0, 1) if heads & (end + 1)):
        tip, back = ends[:, end], ends[:, 1 - end] - ends[:, end]
        with np.errstate(invalid="ignore"):
            head = (tip[:, None] + np.outer(back / np.abs(back), [barbs[0], 0, barbs[1]])).ravel()
        corners = panel.from_inches(np.column_stack([head.real, head.imag]))
        draw_segments(panel, corners.reshape(-1, 3, 2), style)


def rug(
    x: VectorLike,
    ticksize: NumberLike = 0.03,
    side: NumberLike = 1,
    lwd: VectorLike = 0.5,
    *,
    quiet: bool = False,
    **pars: Any,
) -> None:
    """Mark each value with a short line on one side of the panel.

    Parameters
    ----------
    x : vector
        The values.
    ticksize : float
        The marks' length, as a share of the panel.
    side : {1, 2, 3, 4}
        Below, left, above or right.
    lwd : float
        Their width.
    quiet : bool
        Whether to keep silent about values beyond the axis.
    **pars
        Graphical parameters, as in `par`.

    Examples
    --------
    >>> cars = data("cars")
    >>> plot(cars)
    >>> rug(cars.speed)
    """
    panel, at, side = current_panel(), positions(x, "x"), check_side(side)
    dimension = (side - 1) % 2
    low, high = sorted(panel.limits(dimension))
    if not quiet and ((at < low) | (at > high)).any():
        warn("some values will be clipped")
    style = Style(lwd=lwd, **pars)
    if style["xy"[dimension] + "axt"] == "n":
        return
    inches = style.given.get("tck", number(ticksize, "ticksize")) * panel.inches.min()
    if "tcl" in style.given:
        inches = style["tcl"] * style.line / POINTS_PER_INCH
    reach = inches / panel.inches[1 - dimension]
    marks = as_segments(at, 0, at, reach) if side < 3 else as_segments(at, 1, at, 1 - reach)
    draw_segments(
        panel, marks[..., ::-1] if dimension else marks, style, transform=along(panel, dimension)
    )


def check_side(side: object) -> int:
    """One of R's sides of a panel."""
    if (value := number(side, "side")) not in (1, 2, 3, 4):
        raise RError("'side' must be 1 (below), 2 (left), 3 (above) or 4 (right)")
    return int(value)


def along(panel: Panel, dimension: int) -> "Transform":
    """The transform that takes data in one dimension, and shares of the panel in the other."""
    return panel.axes.get_yaxis_transform() if dimension else panel.axes.get_xaxis_transform()


def _ends(x0: object, y0: object, x1: object, y1: object) -> np.ndarray:
    if x1 is None and y1 is None:
        raise RError("one of 'x1' and 'y1' must be given")
    return as_segments(
        *recycled(x0=x0, y0=y0, x1=x0 if x1 is None else x1, y1=y0 if y1 is None else y1)
    )


def _intercept_and_slope(line: object, slope: object) -> tuple[float, float]:
    is_fit = isinstance(line, Result | RList)
    values = doubles(coefficients_of(line) if is_fit else line, "a")
    if slope is not None and is_fit:
        warn("'b' is not used when 'a' is a fit; give a colour as col=")
        slope = None
    if slope is not None:
        values = np.append(values[:1], doubles(slope, "b")[:1])
    elif is_fit and len(values) == 1:
        names = coefficients_of(line).names
        is_level = names is not None and names[0] == "(Intercept)"
        values = np.append(values, 0) if is_level else np.append(0, values)
    if len(values) < 2 or not np.isfinite(values[:2]).all():
        raise RError("a line needs a finite intercept 'a' and slope 'b'")
    if len(values) > 2:
        warn(f"only using the first two of {len(values)} regression coefficients")
    return values[0], values[1]
