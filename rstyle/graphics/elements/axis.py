"""Axes and the box."""

import functools
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from rstyle.base.arguments import as_kind, number
from rstyle.base.dates.calendar_steps import pretty_dates
from rstyle.base.dates.strftime import strftime
from rstyle.errors import RError, match_arg
from rstyle.format.kinds import Kind
from rstyle.format.numbers import format_numbers
from rstyle.graphics.colours.col2rgb import ColourLike, one_colour
from rstyle.graphics.elements.polygon import rect
from rstyle.graphics.elements.shapes import check_side
from rstyle.graphics.elements.ticks import tick_positions
from rstyle.graphics.elements.title import (
    alignment,
    is_across,
    margin_alignment,
    margin_points,
    vertical_alignment,
)
from rstyle.graphics.labels import LabelLike, always_parsed, as_texts, has_mathematics
from rstyle.graphics.page.devices import Device, current_device
from rstyle.graphics.page.invisible import invisible
from rstyle.graphics.page.panel import (
    POINTS_PER_INCH,
    Panel,
    current_panel,
    figure_region,
    inner_region,
    page_inches,
)
from rstyle.graphics.page.style import Style, text_points
from rstyle.objects import Vector
from rstyle.objects.storage import coerce
from rstyle.smoothing.xy_coords import positions
from rstyle.typing import NumberLike, VectorLike

if TYPE_CHECKING:
    from matplotlib.axis import Axis
    from matplotlib.spines import Spine

_EDGES: dict[int, Any] = {1: "bottom", 2: "left", 3: "top", 4: "right"}
_REGIONS: dict[str, Callable[[Device], np.ndarray]] = {
    "figure": figure_region,
    "inner": inner_region,
    "outer": lambda device: np.insert(page_inches(device), [0, 1], 0),
}
_BOX_SIDES = {"o": "1234", "l": "12", "7": "34", "c": "123", "[": "123", "u": "124", "]": "134"}


class _LabelStyle(NamedTuple):
    """How an axis's labels are set: their properties, their least gap, and any move outwards."""

    font: dict[str, Any]
    place: dict[str, Any]
    across: bool
    gap: float
    shift: float


def axis(
    side: NumberLike,
    at: VectorLike | None = None,
    labels: LabelLike = True,
    tick: bool = True,
    line: NumberLike | None = None,
    pos: NumberLike | None = None,
    *,
    lty: VectorLike = "solid",
    lwd: VectorLike = 1,
    lwd_ticks: NumberLike | None = None,
    col: ColourLike | None = None,
    col_ticks: ColourLike | None = None,
    hadj: NumberLike | None = None,
    padj: NumberLike | None = None,
    gap_axis: NumberLike | None = None,
    **pars: Any,
) -> Vector:
    """Add an axis below (1), left (2), above (3) or right (4).

    A label is left out if it would come within `gap_axis` letters of the one before it.

    Parameters
    ----------
    side : {1, 2, 3, 4}
        Below, left, above or right.
    at, labels : vector
        The ticks' positions and their labels; False gives none.
    tick : bool
        Whether to draw the line and its ticks.
    line, pos : float
        Where the axis stands: lines into the margin, or a coordinate.
    lty, lwd, lwd_ticks, col, col_ticks
        The look of the line, and of the ticks if that differs.
    hadj, padj : float
        The labels' anchor, along and across their direction of reading.
    gap_axis : float
        The least gap between labels, in letters.
    **pars
        Graphical parameters, as in `par`.

    Returns
    -------
    Vector
        The ticks' positions.

    Examples
    --------
    >>> plot(seq(1, 3), xaxt="n")
    >>> axis(1, at=seq(1, 3), labels=c("low", "middle", "high"))
    """
    panel, side, style = current_panel(), check_side(side), Style(**pars)
    dimension = (side - 1) % 2
    ticks = tick_positions(panel, dimension, style) if at is None else positions(at, "at")
    texts = _given_labels(labels, ticks, at is not None)
    if style["xy"[dimension] + "axt"] == "n":
        return invisible(Vector(ticks))
    pen = style.but(col=style["fg"] if col is None else col, lty=lty, lwd=lwd if tick else 0)
    marks = pen.but(
        **{k: v for k, v in {"col": col_ticks, "lwd": lwd_ticks}.items() if v is not None}
    )
    lines = style["mgp"][2] if line is None else number(line, "line")
    edge = _edge(panel, side, lines * style.line, pos)
    mpl_axis = _unused_axis(panel, side, edge)
    label_style = _label_style(side, style, hadj, padj, gap_axis)
    _style_ticks(panel, mpl_axis, side, marks, label_style.shift)
    spine = _axis_line(panel, side, edge, pen)
    mark = functools.partial(_mark, panel, mpl_axis, spine, side, label_style)
    mark(ticks, texts)
    if at is None and texts is None:
        # Limits that matplotlib changes, as in zooming, get ticks of their own.
        panel.axes.callbacks.connect(
            "xy"[dimension] + "lim_changed",
            lambda _: mark(tick_positions(panel, dimension, style), None),
        )
    return invisible(Vector(ticks))


def date_axis(side: int, kind: Kind | None, labels: bool = True, **pars: Any) -> None:
    """An axis for R's numbers of dates or times, with ticks at even steps; or a plain one."""
    if kind is None:
        axis(side, labels=labels, **pars)
        return
    limits = np.sort(current_panel().limits((side - 1) % 2))
    ticks, format = pretty_dates(Vector(coerce(limits, "double", kind), kind))
    axis(side, as_kind(ticks, "double"), labels and strftime(ticks, format), **pars)


def box(which: str = "plot", lty: VectorLike = "solid", **pars: Any) -> None:
    """Draw a box round the "plot", in the shape of the character `bty`, or round a larger region.

    Parameters
    ----------
    which : {"plot", "figure", "inner", "outer"}
        What to frame. The last two are the page, without and with its outer margins.
    lty : str or int
        The line's type.
    **pars
        Graphical parameters, as in `par`.

    Examples
    --------
    >>> plot(seq(1, 3), axes=False)
    >>> box(bty="l")
    """
    panel, style = current_panel(), Style(lty=lty, **pars)
    style = style.but(col=style.given.get("col", style.given.get("fg")))
    if (which := match_arg(which, ["plot", *_REGIONS], "which")) != "plot":
        corners = panel.from_inches(_REGIONS[which](current_device()).reshape(2, 2).T)
        (left, bottom), (right, top) = corners
        rect(left, bottom, right, top, border=style["col"], lty=lty, lwd=style["lwd"], xpd=True)
        return
    for side in _BOX_SIDES.get(style["bty"].lower(), ""):
        panel.axes.spines[_EDGES[int(side)]].set(visible=True, **_spine_pen(style))


def _given_labels(labels: object, ticks: np.ndarray, placed: bool) -> list[str] | None:
    """The text of each tick, or None where it is to be the tick's value."""
    if labels is None or labels is True:
        return None
    texts = as_texts(labels)
    if labels is False or texts == [""]:
        return [""] * len(ticks)
    if not placed:
        raise RError("'labels' is supplied and not 'at'")
    if len(texts) != len(ticks):
        raise RError(f"'at' and 'labels' lengths differ, {len(ticks)} != {len(texts)}")
    return texts


def _label_style(side: int, style: Style, *adjustments: NumberLike | None) -> _LabelStyle:
    hadj, padj, gap = (
        np.append(positions(value, name), np.nan)[0]
        for value, name in zip(adjustments, ("hadj", "padj", "gap_axis"))
    )
    if "font" in style.given:
        style = style.but(font_axis=style.numbers("font")[0])
    font, across = style.font("axis"), is_across(side, style["las"])
    place, letter, shift = margin_alignment(side, across), text_points("m", font), 0.0
    if np.isfinite(hadj):
        place["horizontalalignment"] = alignment(hadj)
    if np.isfinite(padj) and across:
        place["verticalalignment"] = vertical_alignment(padj)
    elif np.isfinite(padj):
        shift = padj * letter[1] * (-1 if side in (2, 3) else 1)
    if not np.isfinite(gap):
        gap = 0.25 if across else 1
    return _LabelStyle(font, place, across, gap * letter[across], shift)


def _edge(panel: Panel, side: int, points_out: float, pos: object) -> float:
    """Where an axis crosses the other dimension, as a share of the panel."""
    other = side % 2
    if pos is not None:
        at = np.full(2, number(pos, "pos"))
        return float((panel.axes.transScale + panel.axes.transLimits).transform(at)[other])
    out = points_out / POINTS_PER_INCH / panel.inches[other]
    return float(-out if side < 3 else 1 + out)


def _unused_axis(panel: Panel, side: int, edge: float) -> "Axis":
    """The Axes' own axis if it is unused and in its usual place; otherwise a further one."""
    own = panel.axes.xaxis if side % 2 else panel.axes.yaxis
    if edge == (side > 2) and not len(own.get_majorticklocs()):
        own.set_ticks_position(_EDGES[side])
        return own
    extra = (panel.axes.secondary_xaxis if side % 2 else panel.axes.secondary_yaxis)(edge)
    extra.set_alignment(_EDGES[side])
    extra.spines[:].set_visible(False)
    return extra.xaxis if side % 2 else extra.yaxis


def _style_ticks(panel: Panel, mpl_axis: "Axis", side: int, style: Style, shift: float) -> None:
    reach = -style["tcl"] * style.line
    if not np.isnan(style["tck"]):
        span = panel.inches[side % 2] if style["tck"] >= 0.5 else panel.inches.min()
        reach = -style["tck"] * span * POINTS_PER_INCH
    width = style.pen()["linewidth"]
    away = margin_points(side, style["mgp"][1], style.line, is_across(side, style["las"]))
    mpl_axis.set_tick_params(
        direction="out" if reach >= 0 else "in",
        length=abs(reach),
        width=width,
        color=one_colour(style["col"]),
        pad=away + shift - max(reach, 0),
        **{_EDGES[side]: width > 0, "label" + _EDGES[side]: True},
    )


def _axis_line(panel: Panel, side: int, edge: float, style: Style) -> "Spine":
    """The line from the first tick to the last. The Axes' own spines are kept for the box."""
    from matplotlib.spines import Spine

    spine = Spine.linear_spine(panel.axes, _EDGES[side])
    spine.set(position=("axes", edge), **_spine_pen(style))
    panel.axes.spines[f"axis {len(panel.axes.spines)}"] = spine
    return spine


def _spine_pen(style: Style) -> dict[str, Any]:
    pen = style.pen()
    return {name: pen[name] for name in ("color", "linewidth", "linestyle")} | {
        "capstyle": pen["solid_capstyle"]
    }


def _mark(
    panel: Panel,
    mpl_axis: "Axis",
    spine: "Spine",
    side: int,
    label_style: _LabelStyle,
    ticks: np.ndarray,
    texts: list[str] | None,
) -> None:
    """Put the ticks that are within the limits on a matplotlib axis, with their labels."""
    from matplotlib.ticker import FixedLocator

    dimension = (side - 1) % 2
    if texts is None:
        texts = [text.strip() for text in format_numbers(ticks, 7)]
    low, high = sorted(panel.limits(dimension))
    finite = ticks[np.isfinite(ticks)].clip(low, high)
    spine.set_bounds(finite.min(initial=high), finite.max(initial=low))
    spine.set_visible(len(finite) > 0)
    slack = 1e-10 * (high - low)
    inside = np.flatnonzero((ticks >= low - slack) & (ticks <= high + slack))
    inside = inside[np.argsort(ticks[inside], kind="stable")]
    on_edge = np.full((len(inside), 2), panel.limits(1 - dimension)[0])
    on_edge[:, dimension] = ticks[inside]
    places = panel.to_inches(on_edge)[:, dimension] * POINTS_PER_INCH
    shown = _without_overlaps([texts[i] for i in inside], places, label_style)
    mpl_axis.set_major_locator(FixedLocator(ticks[inside].tolist()))
    mpl_axis.set_minor_locator(FixedLocator([]))
    if is_math := has_mathematics(shown):
        shown = list(map(always_parsed, shown))
    mpl_axis.set_ticklabels(shown, parse_math=is_math, **label_style.font, **label_style.place)


def fitting_labels(side: int, texts: list[str], places: np.ndarray, style: Style) -> list[str]:
    """The labels at these places along a side, in points, with "" for each that has no room."""
    return _without_overlaps(texts, places, _label_style(side, style, None, None, None))


def _without_overlaps(texts: list[str], places: np.ndarray, label_style: _LabelStyle) -> list[str]:
    """As in R, a label that would come too near to the one before it is left out."""
    shown, last_spot, last_reach = [], -np.inf, 0.0
    for text, spot in zip(texts, places):
        reach = text_points(text, label_style.font)[label_style.across] / 2
        fits = abs(spot - last_spot) >= last_reach + label_style.gap + reach
        shown.append(text if fits else "")
        if fits and text:
            last_spot, last_reach = spot, reach
    return shown
