"""The legend."""

from typing import Any

import numpy as np

from rstyle.base.arguments import count, doubles, number
from rstyle.errors import RError, match_arg
from rstyle.graphics.elements.shapes import Paint
from rstyle.graphics.elements.symbols import outline, symbol_looks
from rstyle.graphics.labels import as_texts, as_title, content
from rstyle.graphics.page.invisible import invisible
from rstyle.graphics.page.panel import POINTS_PER_INCH, Panel, current_panel
from rstyle.graphics.page.style import LAYER, Style, nth, recyclable, text_points
from rstyle.objects import RList
from rstyle.smoothing.xy_coords import positions, xy_coords

# Where each keyword puts the legend, as shares of the panel and of the legend itself.
_CORNERS = {
    "bottomright": (1, 0),
    "bottom": (0.5, 0),
    "bottomleft": (0, 0),
    "left": (0, 0.5),
    "topleft": (0, 1),
    "top": (0.5, 1),
    "topright": (1, 1),
    "right": (1, 0.5),
    "center": (0.5, 0.5),
}
_CHARACTER = 0.9  # R's character width, in font sizes.


def legend(
    x: Any,
    y: Any = None,
    legend: Any = None,
    fill: Any = None,
    col: Any = None,
    border: Any = "black",
    lty: Any = None,
    lwd: Any = None,
    pch: Any = None,
    angle: Any = 45,
    density: Any = None,
    bty: str = "o",
    bg: Any = None,
    box_lwd: Any = None,
    box_lty: Any = None,
    box_col: Any = None,
    pt_bg: Any = None,
    cex: Any = 1,
    pt_cex: Any = None,
    pt_lwd: Any = None,
    xjust: Any = 0,
    yjust: Any = 1,
    x_intersp: Any = 1,
    y_intersp: Any = 1,
    *,
    text_width: Any = None,
    text_col: Any = None,
    text_font: Any = None,
    merge: bool = True,
    plot: bool = True,
    ncol: Any = 1,
    horiz: bool = False,
    title: Any = None,
    inset: Any = 0,
    xpd: Any = None,
    title_col: Any = None,
    title_cex: Any = None,
    title_font: Any = None,
    seg_len: Any = 2,
) -> Any:
    """Add a legend at a keyword such as "topright", or with its top left corner at x and y.

    `text_width` is each column's, in the units of x; NA fits each column to its own labels.

    >>> plot(seq(1, 3), col=seq(1, 3))
    >>> legend("topleft", legend=c("a", "b", "c"), col=seq(1, 3), pch=1)
    """
    from matplotlib.legend import Legend
    from matplotlib.legend_handler import HandlerTuple

    if legend is None:
        y, legend = None, y
    panel, texts = current_panel(), as_texts(legend, "legend")
    if not texts:
        raise RError("'legend' is of length 0")
    style = Style(cex=cex, col=text_col, font=text_font, xpd=xpd)
    fonts = style.fonts(len(texts))
    has_lines = lty is not None or lwd is not None
    layers = []
    if fill is not None or density is not None:
        layers.append(_swatches(Paint(fill, border, Style(), density, angle), len(texts)))
    if has_lines:
        layers.append(_strokes(Style(col=col, lty=lty, lwd=lwd), len(texts)))
    if pch is not None:
        sizes, widths = cex if pt_cex is None else pt_cex, lwd if pt_lwd is None else pt_lwd
        symbols = Style(col=col, pch=pch, bg=pt_bg, cex=sizes, lwd=widths)
        layers.append(_markers(symbols, len(texts)))
    key = Legend(
        panel.axes,
        list(zip(*layers or [_strokes(Style(lty=0), len(texts))])),
        ["key"] * len(texts),  # matplotlib would drop a label that starts with an underscore.
        handler_map={tuple: HandlerTuple(1 if merge else None)},
        fontsize=fonts[0]["size"],
        ncols=len(texts) if horiz else count(ncol, "ncol", least=1),
        handlelength=_CHARACTER * (number(seg_len, "seg_len") if has_lines else 0.8 * bool(layers)),
        handletextpad=0.65 * number(x_intersp, "x_intersp"),
        labelspacing=1.2 * number(y_intersp, "y_intersp") - 1,
        frameon=match_arg(bty, ["o", "n"], "bty") == "o",
        **_PLAIN,
        **_place(panel, x, y, (xjust, yjust), inset),
    )
    for label, text, font in zip(key.get_texts(), texts, fonts):
        label.set(**content(text), **font)
    _widen(key, panel, [text_points(*pair)[0] for pair in zip(texts, fonts)], text_width)
    if title is not None:
        key.set_title(heading_text := as_title(title, "title"))
        own = {"cex": title_cex, "col": title_col, "font": title_font}
        heading = style.but(**{name: value for name, value in own.items() if value is not None})
        key.get_title().set(**content(heading_text), **heading.fonts(1)[0])
    frame = Paint(Style()["bg"] if bg is None else bg, box_col, Style(lwd=box_lwd, lty=box_lty))
    key.get_frame().set(alpha=None, **frame.nth(0))
    if plot:
        _attach(panel, key)
    return invisible(RList({"rect": _extent(panel, key)}))


_PLAIN: dict[str, Any] = {
    "borderpad": 0.6,
    "borderaxespad": 0,
    "columnspacing": _CHARACTER,
    "handleheight": 0.7,
    "numpoints": 1,
    "markerscale": 1,
    "fancybox": False,
    "shadow": False,
}


def _swatches(paint: Paint, entries: int) -> list[Any]:
    from matplotlib.patches import Patch

    return [Patch(**paint.nth(i)) for i in range(entries)]


def _strokes(style: Style, entries: int) -> list[Any]:
    from matplotlib.lines import Line2D

    return [Line2D([], [], marker="", **style.pen(i)) for i in range(entries)]


def _markers(style: Style, entries: int) -> list[Any]:
    from matplotlib.lines import Line2D

    looks, markers = symbol_looks(style, entries), []
    for i in range(entries):
        code, radius, face, edge, width = (nth(values, i) for values in looks.values())
        path = outline(int(code))
        # matplotlib scales a marker so that its farthest corner is half its size away.
        reach = np.abs(path.vertices).max()
        marker = Line2D([], [], linestyle="none", marker=path if reach else "")
        marker.set(ms=2 * radius * reach, mfc=tuple(face), mec=tuple(edge), mew=width)
        markers.append(marker)
    return markers


def _widen(key: Any, panel: Panel, widths: list[float], text_width: Any) -> None:
    """Pad each label to its column's width, which by default is that of the widest label of all."""
    from matplotlib.offsetbox import DrawingArea, HPacker

    wanted = np.array([max(widths)])
    if text_width is not None:
        given = doubles(recyclable(text_width, "text_width"), "text_width")
        if (given < 0).any():
            raise RError("'text_width' must not be negative")
        wanted = given * POINTS_PER_INCH / abs(panel.units_per_inch(0))
    remaining = iter(widths)
    *_, table = key.findobj(HPacker)  # Boxes are listed after those that they hold.
    for j, column in enumerate(table.get_children()):
        for entry, width in zip(column.get_children(), remaining):
            if not np.isnan(spare := nth(wanted, j) - width):
                padding = DrawingArea(spare - entry.sep, 0)
                padding.set_figure(panel.axes.figure)
                entry.get_children().append(padding)


def _place(panel: Panel, x: Any, y: Any, justified: tuple[Any, Any], inset: Any) -> dict[str, Any]:
    if isinstance(x, str):
        anchor = np.array(_CORNERS[match_arg(x, list(_CORNERS), "x")])
        at = anchor + np.resize(doubles(inset, "inset"), 2) * (1 - 2 * anchor)
        transform = panel.axes.transAxes
    else:
        anchor = np.array([number(share, "xjust and yjust") for share in justified])
        across, up = xy_coords(x)[:2] if y is None else (positions(x, "x"), positions(y, "y"))
        at, transform = np.array([across.min(), up.max()]), panel.axes.transData
    column, row = np.rint(2 * anchor.clip(0, 1)).astype(int)
    words = ("lower", "center", "upper")[row], ("left", "center", "right")[column]
    return {
        "loc": " ".join(dict.fromkeys(words)),
        "bbox_to_anchor": tuple(at),
        "bbox_transform": transform,
    }


def _attach(panel: Panel, key: Any) -> None:
    """An Axes has one legend of its own; any further one is an ordinary artist."""
    key.set_zorder(LAYER + 1)
    if panel.axes.get_legend() is None:
        panel.axes.legend_ = key
    else:
        panel.axes.add_artist(key).set_clip_on(False)


def _extent(panel: Panel, key: Any) -> RList:
    corners = key.get_window_extent().get_points() / panel.axes.figure.dpi
    (left, bottom), (right, top) = panel.from_inches(corners).tolist()
    return RList({"w": right - left, "h": top - bottom, "left": left, "top": top})
