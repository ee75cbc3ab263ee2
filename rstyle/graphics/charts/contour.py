"""Heights over a grid, as contour lines."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import numpy as np

from rstyle.base.arguments import doubles
from rstyle.errors import RError, match_arg, warn
from rstyle.format.numbers import number_label
from rstyle.graphics.charts.plot_default import plot_xy
from rstyle.graphics.charts.surface import as_surface
from rstyle.graphics.colours.col2rgb import ColourLike
from rstyle.graphics.labels import LabelLike, always_parsed, as_texts, content
from rstyle.graphics.page.panel import current_panel
from rstyle.graphics.page.style import LAYER, Style, nth
from rstyle.graphics.pretty import pretty
from rstyle.smoothing.xy_coords import XY
from rstyle.typing import MatrixLike, NumberLike, VectorLike

if TYPE_CHECKING:
    from matplotlib.contour import ContourSet

_FACES = ["plain", "bold", "italic", "bold italic"]
_LABEL_INCHES = 0.25


def contour(
    x: MatrixLike | None = None,
    y: VectorLike | None = None,
    z: MatrixLike | None = None,
    nlevels: NumberLike = 10,
    levels: VectorLike | None = None,
    labels: LabelLike | None = None,
    *,
    zlim: VectorLike | None = None,
    labcex: NumberLike = 0.6,
    drawlabels: bool = True,
    method: str = "flattest",
    vfont: VectorLike | None = None,
    col: ColourLike | None = None,
    lty: VectorLike | None = None,
    lwd: VectorLike | None = None,
    add: bool = False,
    **pars: Any,
) -> None:
    """Draw the lines along which `z` is at each of the `levels`.

    Labels go where a line is "flattest", or near its end: in a gap ("edge") or over it ("simple").
    `vfont` is their typeface and style, as in `c("serif", "bold")`.

    Parameters
    ----------
    x, y : vector
        The grid, in increasing order. `x` alone may be `z`, or a list of all three.
    z : matrix
        The heights, with a row for each `x` and a column for each `y`.
    nlevels : int
        About how many levels to choose.
    levels, labels : vector
        The heights of the lines, and their labels.
    zlim : two numbers
        The range from which levels are chosen.
    labcex : float
        The labels' size.
    drawlabels : bool
        Whether to label the lines.
    method : {"flattest", "edge", "simple"}
        Where the labels go.
    vfont : two strings
        Their typeface and style.
    col, lty, lwd : vector
        Each line's colour, type and width.
    add : bool
        Whether to draw on the current panel.
    **pars
        Titles, limits and the other arguments of `plot`, and graphical parameters.

    Examples
    --------
    >>> x = seq(-2, 2, length_out=20)
    >>> contour(x, x, outer(x, x), levels=c(-1, 1), lty=c(2, 1))
    """
    surface, style = as_surface(x, y, z), Style(col=col, lty=lty, lwd=lwd, **(pars if add else {}))
    if min(surface.z.shape) < 2:
        raise RError("no proper 'z' matrix specified: it needs two rows and two columns")
    method = match_arg(method, ["simple", "edge", "flattest"], "method")
    (font,) = style.but(cex=labcex, **_typeface(vfont)).fonts(1)
    if add and np.isnan(surface.z).all():
        warn("all z values are NA")
        return
    span = surface.heights(zlim)
    asked = pretty(span, nlevels).values if levels is None else doubles(levels, "levels")
    if not len(asked) or not np.isfinite(asked).all():
        raise RError("'levels' must be finite numbers")
    if not add:
        plot_xy(XY(surface.x[[0, -1]], surface.y[[0, -1]]), "n", **pars)
    heights, order = np.unique(asked, return_index=True)
    pens = [style.pen(i) for i in order]
    drawn = current_panel().axes.contour(
        surface.x,
        surface.y,
        np.ma.masked_invalid(surface.z.T),
        levels=heights,
        colors=[pen["color"] for pen in pens],
        linewidths=[pen["linewidth"] for pen in pens],
        linestyles=[pen["linestyle"] if pen["linewidth"] else "solid" for pen in pens],
        zorder=LAYER,
    )
    drawn.set_capstyle("round")
    if drawlabels:
        texts = list(map(number_label, asked)) if labels is None else as_texts(labels)
        _label(drawn, {height: nth(texts, i) for height, i in zip(heights, order)}, font, method)


def _typeface(vfont: object) -> dict[str, Any]:
    """The parameters that come nearest to one of R's Hershey fonts."""
    if vfont is None:
        return {}
    if len(words := as_texts(vfont, "vfont")) != 2:
        raise RError("'vfont' must be a typeface and a style")
    family = match_arg(words[0], ["serif", "sans serif"], "vfont").split()[0]
    return {"family": family, "font": _FACES.index(match_arg(words[1], _FACES, "vfont")) + 1}


def _label(contours: Any, texts: dict[float, str], font: dict[str, Any], method: str) -> None:
    places = None if method == "flattest" else list(_near_ends(contours))
    if places == []:
        return
    originals = {always_parsed(text): text for text in texts.values()}
    for label in contours.clabel(
        fmt={height: always_parsed(text) for height, text in texts.items()},
        fontsize=font["size"],
        inline=method != "simple",
        inline_spacing=3,
        manual=places or False,
    ):
        label.set(**content(originals[label.get_text()]), **font | {"color": label.get_color()})


def _near_ends(contours: "ContourSet") -> Iterator[tuple[float, ...]]:
    """A point a little way along each line that is long enough for a label."""
    for line in (line for level in contours.allsegs for line in level if len(line) > 1):
        steps = np.hypot(*np.diff(current_panel().to_inches(line), axis=0).T)
        travelled = np.append(0, steps.cumsum())
        if travelled[-1] > 2 * _LABEL_INCHES:
            yield tuple(np.interp(_LABEL_INCHES, travelled, values) for values in line.T)
