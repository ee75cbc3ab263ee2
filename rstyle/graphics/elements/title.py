"""Text in the margins, whose distance from the panel is counted in lines."""

from typing import TYPE_CHECKING, Any, Literal

import numpy as np

from rstyle.base.arguments import doubles, number
from rstyle.graphics.elements.shapes import along, check_side
from rstyle.graphics.labels import LabelLike, as_texts, as_title, content
from rstyle.graphics.page.devices import current_device
from rstyle.graphics.page.panel import Panel, current_panel, inner_region
from rstyle.graphics.page.style import Style, nth, recyclable
from rstyle.typing import NumberLike, VectorLike

if TYPE_CHECKING:
    from matplotlib.transforms import Transform

_DESCENT = 0.2  # The share of a line that lies below its baseline.


def title(
    main: LabelLike | None = None,
    sub: LabelLike | None = None,
    xlab: LabelLike | None = None,
    ylab: LabelLike | None = None,
    line: NumberLike | None = None,
    outer: bool = False,
    **pars: Any,
) -> None:
    """Add a title above, a subtitle below, or the labels of the axes.

    Parameters
    ----------
    main, sub, xlab, ylab : str or expression
        Titles and axis labels.
    line : float
        The line of the margin, in place of the usual one.
    outer : bool
        Whether to write in the page's outer margin.
    **pars
        Graphical parameters, as in `par`.

    Examples
    --------
    >>> plot(seq(1, 3), ann=False)
    >>> title("Growth", xlab="Year")
    """
    add_titles(current_panel(), Style(**pars), main, sub, xlab, ylab, line, outer)


def add_titles(
    panel: Panel,
    style: Style,
    main: LabelLike | None = None,
    sub: LabelLike | None = None,
    xlab: LabelLike | None = None,
    ylab: LabelLike | None = None,
    line: NumberLike | None = None,
    outer: bool = False,
) -> None:
    """`title`, which uses the Axes' own title and labels wherever they are still empty."""
    axes, share, label_line = panel.axes, style.cells("adj")[0], style["mgp"][0]
    places = [
        (main, "main", 3, style["oma" if outer else "mar"][2] / 2, axes.title),
        (sub, "sub", 1, label_line + 1, None),
        (xlab, "lab", 1, label_line, axes.xaxis.label),
        (ylab, "lab", 2, label_line, axes.yaxis.label),
    ]
    for label, part, side, usual_line, own in places:
        if not (text := as_title(label, part)):
            continue
        lines = usual_line if line is None else number(line, "line")
        place = margin_place(panel, side, lines, style.line, share, outer=outer)
        if part == "main" and line is None:
            place = margin_place(panel, side, lines - _DESCENT, style.line, share, outer=outer)
            place["verticalalignment"] = "center"
        if own is None or own.get_text() or outer:
            own = axes.text(0, 0, "")
        # Placing them once, as a user would, stops matplotlib from moving them at each drawing.
        elif own is axes.title:
            axes.set_title("", loc="center", y=1)
        else:
            (axes.xaxis if side == 1 else axes.yaxis).set_label_coords(0, 0)
        own.set(**content(text), **place, **style.font(part))


def mtext(
    text: LabelLike,
    side: VectorLike = 3,
    line: VectorLike = 0,
    outer: bool = False,
    at: VectorLike = np.nan,
    adj: VectorLike = np.nan,
    padj: VectorLike = np.nan,
    cex: VectorLike = 1,
    **pars: Any,
) -> None:
    """Write in a margin of the panel or, with `outer`, of the page.

    Parameters
    ----------
    text : vector or expression
        What to write.
    side : {1, 2, 3, 4}
        Below, left, above or right.
    line, at : vector
        The line of the margin, and the coordinate along it.
    outer : bool
        Whether to write in the page's outer margin.
    adj, padj : vector
        The anchor, along and across the direction of reading.
    cex : vector
        The size, which `par("cex")` does not scale.
    **pars
        Graphical parameters, as in `par`.

    Examples
    --------
    >>> plot(seq(1, 3))
    >>> mtext("a note", side=4, line=0.5)
    """
    panel, style, texts = current_panel(), Style(**pars), as_texts(text, "text")
    given = {"side": side, "line": line, "at": at, "adj": adj, "padj": padj}
    columns = [recyclable(doubles(value, name), name) for name, value in given.items()]
    count = max(len(texts), *map(len, columns)) if texts else 0
    # Alone among R's functions, this one does not scale `cex` by the device's.
    fonts = style.but(cex=doubles(cex, "cex") / style["cex"]).fonts(count)
    for i in range(count):
        edge, lines, where, share, rise = (nth(column, i) for column in columns)
        edge, anchor = check_side(edge), 0.5 if np.isnan(share) else share
        across = is_across(edge, style["las"])
        place = margin_place(panel, edge, lines, style.line, anchor, where, across, outer)
        if not np.isnan(share):
            place["horizontalalignment"] = alignment(share)
        if not np.isnan(rise):
            place["verticalalignment"] = vertical_alignment(rise)
        panel.axes.text(s="", **place, **fonts[i]).set(**content(nth(texts, i)))


def is_across(side: int, las: float) -> bool:
    """Whether text stands at right angles to a side."""
    return las == 2 or las == (3 if side % 2 else 1)


def margin_points(side: int, lines: float, line: float, across: bool) -> float:
    """The distance from a side to a text's baseline or, if it stands across, to its near end."""
    return line * (lines + (0 if across else _DESCENT if side in (2, 3) else 1 - _DESCENT))


def margin_alignment(side: int, across: bool, share: float = 0.5) -> dict[str, Any]:
    """The rotation and the anchor of a text in a margin."""
    return {
        "rotation": 90 if (side % 2 == 0) != across else 0,
        "rotation_mode": "anchor",
        "horizontalalignment": alignment(float(side < 3) if across else share),
        "verticalalignment": "center_baseline" if across else "baseline",
    }


def nearest_anchor(share: float) -> float:
    """matplotlib anchors a text only at 0, 0.5 or 1 of the way along it."""
    return 0 if share < 0.25 else 1 if share > 0.75 else 0.5


def alignment(share: float) -> Literal["left", "center", "right"]:
    """matplotlib's word for the nearest anchor along a text."""
    anchor = nearest_anchor(share)
    return "left" if anchor == 0 else "right" if anchor == 1 else "center"


def vertical_alignment(share: float) -> str:
    """The same for the height of a text."""
    return {0: "baseline", 0.5: "center_baseline", 1: "top"}[nearest_anchor(share)]


def margin_place(
    panel: Panel,
    side: int,
    lines: float,
    line: float,
    share: float,
    at: float = np.nan,
    across: bool = False,
    outer: bool = False,
) -> dict[str, Any]:
    """The properties that put a text `share` of the way along a side, or else `at` a value."""
    dimension, far = (side - 1) % 2, side > 2
    if outer:
        frame = _inner_transform(panel)
    else:
        frame = panel.axes.transAxes if np.isnan(at) else along(panel, dimension)
    order = -1 if dimension else 1
    x, y = (share if np.isnan(at) else at, float(far))[::order]
    shift = (0, margin_points(side, lines, line, across) * (1 if far else -1))[::order]
    place = {"x": x, "y": y, "transform": panel.shifted(frame, *shift), "clip_on": False}
    return place | margin_alignment(side, across, share)


def _inner_transform(panel: Panel) -> "Transform":
    from matplotlib.transforms import Bbox, BboxTransformTo

    corners = inner_region(current_device()).reshape(2, 2).T
    return BboxTransformTo(Bbox(corners)) + panel.axes.figure.dpi_scale_trans
