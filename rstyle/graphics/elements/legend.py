"""The legend."""

from typing import TYPE_CHECKING, Any

import numpy as np

from rstyle.base.arguments import count, doubles, number, string
from rstyle.errors import RError, match_arg
from rstyle.graphics.colours.col2rgb import ColourLike
from rstyle.graphics.elements.polygon import Paint
from rstyle.graphics.elements.symbols import outline, symbol_styles
from rstyle.graphics.elements.title import alignment
from rstyle.graphics.labels import LabelLike, as_texts, as_title, content
from rstyle.graphics.page.invisible import invisible
from rstyle.graphics.page.panel import POINTS_PER_INCH, Panel, current_panel
from rstyle.graphics.page.style import LAYER, Style, nth, recyclable, text_points
from rstyle.objects import RList
from rstyle.smoothing.xy_coords import positions, xy_coords
from rstyle.typing import NumberLike, VectorLike

if TYPE_CHECKING:
    from matplotlib.artist import Artist
    from matplotlib.legend import Legend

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
    x: VectorLike,
    y: VectorLike | None = None,
    legend: LabelLike | None = None,
    fill: ColourLike | None = None,
    col: ColourLike | None = None,
    border: ColourLike | None = "black",
    lty: VectorLike | None = None,
    lwd: VectorLike | None = None,
    pch: VectorLike | None = None,
    angle: VectorLike = 45,
    density: VectorLike | None = None,
    bty: str = "o",
    bg: ColourLike | None = None,
    box_lwd: VectorLike | None = None,
    box_lty: VectorLike | None = None,
    box_col: ColourLike | None = None,
    pt_bg: ColourLike | None = None,
    cex: VectorLike = 1,
    pt_cex: VectorLike | None = None,
    pt_lwd: VectorLike | None = None,
    xjust: NumberLike = 0,
    yjust: NumberLike = 1,
    x_intersp: NumberLike = 1,
    y_intersp: NumberLike = 1,
    adj: VectorLike = 0,
    text_width: VectorLike | None = None,
    text_col: ColourLike | None = None,
    text_font: VectorLike | None = None,
    merge: bool = True,
    *,
    plot: bool = True,
    ncol: NumberLike = 1,
    horiz: bool = False,
    title: LabelLike | None = None,
    inset: VectorLike = 0,
    xpd: bool | NumberLike | None = None,
    title_col: ColourLike | None = None,
    title_adj: NumberLike = 0.5,
    title_cex: NumberLike | None = None,
    title_font: NumberLike | None = None,
    seg_len: NumberLike = 2,
) -> RList:
    """Add a legend at a keyword such as "topright", or with its top left corner at x and y.

    `text_width` is each column's, in the units of x; NA fits each column to its own labels.

    Parameters
    ----------
    x, y : str or float
        A keyword, or the coordinates of the top left corner.
    legend : vector or expression
        The labels.
    fill, border, angle, density : vector
        Each entry's box, as in `rect`.
    col, lty, lwd, pch, pt_bg, pt_cex, pt_lwd : vector
        Each entry's line and symbol.
    bty, bg, box_lwd, box_lty, box_col
        The frame: "o" or "n", its fill and its line.
    cex, text_col, text_font : vector
        The labels' size, colour and face.
    xjust, yjust : float
        Which point of the legend is at x and y, from 0 to 1.
    x_intersp, y_intersp, seg_len : float
        The gaps across and down, and the lines' length, in characters.
    adj : float
        The labels' anchor: 0 for their left end, and more to move them left.
    text_width : vector
        Each column's width, in the units of x.
    merge : bool
        Whether symbols lie on their lines.
    plot : bool
        Whether to draw, or only to return the result.
    ncol, horiz : int or bool
        How many columns there are, or whether each entry has its own.
    title, title_col, title_adj, title_cex, title_font
        A heading, and its colour, side (0 left, 1 right), size and face.
    inset : one or two numbers
        A keyword's distance from the edges, as a share of the panel.
    xpd : bool
        As in `par`.

    Returns
    -------
    RList
        rect, which has the legend's w, h, left and top.

    Examples
    --------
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
        frameon=string(bty, "bty") != "n",
        alignment=alignment(number(title_adj, "title_adj")),
        **_PLAIN,
        **_place(panel, x, y, (xjust, yjust), inset),
    )
    for label, text, font in zip(key.get_texts(), texts, fonts):
        label.set(**content(text), **font)
        if share := doubles(adj, "adj")[0]:
            label.set_x(
                -share * text_points(text, font)[0] * panel.axes.figure.dpi / POINTS_PER_INCH
            )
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


def _swatches(paint: Paint, entries: int) -> list["Artist"]:
    from matplotlib.patches import Patch

    return [Patch(**paint.nth(i)) for i in range(entries)]


def _strokes(style: Style, entries: int) -> list["Artist"]:
    from matplotlib.lines import Line2D

    return [Line2D([], [], marker="", **style.pen(i)) for i in range(entries)]


def _markers(style: Style, entries: int) -> list["Artist"]:
    from matplotlib.lines import Line2D

    styles, markers = symbol_styles(style, entries), list["Artist"]()
    for i in range(entries):
        code, radius, face, edge, width = (nth(values, i) for values in styles.values())
        path = outline(int(code))
        # matplotlib scales a marker so that its farthest corner is half its size away.
        reach = np.abs(path.vertices).max()
        marker = Line2D([], [], linestyle="none", marker=path if reach else "")
        marker.set(ms=2 * radius * reach, mfc=tuple(face), mec=tuple(edge), mew=width)
        markers.append(marker)
    return markers


def _widen(key: Any, panel: Panel, widths: list[float], text_width: VectorLike | None) -> None:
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


def _place(
    panel: Panel, x: object, y: object, justified: tuple[NumberLike, NumberLike], inset: object
) -> dict[str, Any]:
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


def _attach(panel: Panel, key: "Legend") -> None:
    """An Axes has one legend of its own; any further one is an ordinary artist."""
    key.set_zorder(LAYER + 1)
    if panel.axes.get_legend() is None:
        panel.axes.legend_ = key
    else:
        panel.axes.add_artist(key).set_clip_on(False)


def _extent(panel: Panel, key: "Legend") -> RList:
    corners = key.get_window_extent().get_points() / panel.axes.figure.dpi
    (left, bottom), (right, top) = panel.from_inches(corners).tolist()
    return RList({"w": right - left, "h": top - bottom, "left": left, "top": top})
