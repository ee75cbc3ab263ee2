"""Heights over a grid, as contours or as colours."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from rstyle.base.arguments import doubles, numeric_matrix
from rstyle.errors import RError, match_arg
from rstyle.format.numbers import number_label
from rstyle.graphics.charts.plot_default import plot_xy, with_defaults
from rstyle.graphics.colours.col2rgb import rgba
from rstyle.graphics.elements.symbols import DENSE
from rstyle.graphics.page.panel import current_panel
from rstyle.graphics.page.style import LAYER, Style, nth
from rstyle.graphics.pretty import pretty
from rstyle.objects import RList, as_r
from rstyle.smoothing.xy_coords import XY, as_texts, positions
from rstyle.syntax.caller import call_site

# R's hcl.colors(12, "YlOrRd", rev = TRUE).
_HEAT = "FFFFC8 FFF4B7 FBE49A F8D074 F7BA3C F5A100 F28400 ED6200 E13C00 C32200 A20706 7D0025"
_FACES = ["plain", "bold", "italic", "bold italic"]
_LABEL_INCHES = 0.25


class Surface(NamedTuple):
    """`z` has a row for each x and a column for each y."""

    x: np.ndarray
    y: np.ndarray
    z: np.ndarray

    def heights(self, zlim: Any) -> np.ndarray:
        """The limits given, or else the range of z."""
        values = self.z[np.isfinite(self.z)] if zlim is None else doubles(zlim, "zlim")
        if not len(values) or not np.isfinite(values).all():
            raise RError("'z' and 'zlim' must have finite values")
        return np.array([values.min(), values.max()])


def as_surface(x: Any, y: Any, z: Any, spare: int = 0) -> Surface:
    """From x, y and z, a list of them, or z alone. x and y may each be `spare` longer than z."""
    if z is None and isinstance(value := as_r(x), RList):
        x, y, z = value["x"], value["y"], value["z"]
    elif z is None:
        x, z = None, x
    if z is None:
        raise RError("no 'z' matrix specified")
    cells = numeric_matrix(z, "z").values.astype(np.float64)
    grid = []
    for name, given, size in zip("xy", (x, y), cells.shape):
        at = np.linspace(0, 1, size) if given is None else positions(given, name)
        if not 0 <= len(at) - size <= spare:
            rows, columns = cells.shape
            raise RError(
                f"dimensions do not match: 'z' is {rows} by {columns}, '{name}' has {len(at)}"
            )
        if not (np.isfinite(at).all() and (np.diff(at) > 0).all()):
            raise RError(f"increasing and finite '{name}' values expected")
        grid.append(at)
    return Surface(grid[0], grid[1], cells)


def contour(
    x: Any = None,
    y: Any = None,
    z: Any = None,
    nlevels: Any = 10,
    levels: Any = None,
    labels: Any = None,
    *,
    zlim: Any = None,
    labcex: Any = 0.6,
    drawlabels: bool = True,
    method: str = "flattest",
    vfont: Any = None,
    col: Any = None,
    lty: Any = None,
    lwd: Any = None,
    add: bool = False,
    **pars: Any,
) -> None:
    """Draw the lines along which `z` is at each of the `levels`.

    Labels go where a line is "flattest", or near its end: in a gap ("edge") or over it ("simple").
    `vfont` is their typeface and style, as in `c("serif", "bold")`.

    >>> x = seq(-2, 2, length_out=20)
    >>> contour(x, x, outer(x, x), levels=c(-1, 1), lty=c(2, 1))
    """
    surface, style = as_surface(x, y, z), Style(col=col, lty=lty, lwd=lwd, **(pars if add else {}))
    if min(surface.z.shape) < 2:
        raise RError("no proper 'z' matrix specified: it needs two rows and two columns")
    method = match_arg(method, ["simple", "edge", "flattest"], "method")
    (font,) = style.but(cex=labcex, **_typeface(vfont)).fonts(1)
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


def _typeface(vfont: Any) -> dict[str, Any]:
    """The parameters that come nearest to one of R's Hershey fonts."""
    if vfont is None:
        return {}
    if len(words := as_texts(vfont, "vfont")) != 2:
        raise RError("'vfont' must be a typeface and a style")
    family = match_arg(words[0], ["serif", "sans serif"], "vfont").split()[0]
    return {"family": family, "font": _FACES.index(match_arg(words[1], _FACES, "vfont")) + 1}


def _label(contours: Any, texts: dict[float, str], font: dict[str, Any], method: str) -> None:
    spots = None if method == "flattest" else list(_near_ends(contours))
    if spots == []:
        return
    for label in contours.clabel(
        fmt={height: text.replace("$", r"\$") for height, text in texts.items()},
        fontsize=font["size"],
        inline=method != "simple",
        inline_spacing=3,
        manual=spots or False,
    ):
        label.set(text=label.get_text().replace(r"\$", "$"), **font | {"color": label.get_color()})


def _near_ends(contours: Any) -> Iterator[tuple[float, ...]]:
    """A point a little way along each line that is long enough for a label."""
    for line in (line for level in contours.allsegs for line in level if len(line) > 1):
        steps = np.hypot(*np.diff(current_panel().to_inches(line), axis=0).T)
        travelled = np.append(0, steps.cumsum())
        if travelled[-1] > 2 * _LABEL_INCHES:
            yield tuple(np.interp(_LABEL_INCHES, travelled, values) for values in line.T)


def image(
    x: Any = None,
    y: Any = None,
    z: Any = None,
    zlim: Any = None,
    *,
    col: Any = None,
    add: bool = False,
    breaks: Any = None,
    useRaster: bool | None = None,
    **pars: Any,
) -> None:
    """Colour each cell by `z`. x and y are the cells' middles or, if one longer, their edges.

    >>> image(outer(seq(1, 5), seq(1, 4)), col=heat_colors(10))
    """
    from matplotlib.colors import ListedColormap

    surface = as_surface(x, y, z, spare=1)
    colours = rgba([f"#{code}" for code in _HEAT.split()] if col is None else col)
    shades = _shades(surface, len(colours), zlim, breaks)
    across, up = (_cell_edges(at, size) for at, size in zip(surface[:2], surface.z.shape))
    if not add:
        site = call_site(image)
        xlab, ylab = (
            "" if z is None or v is None else site.label(k, v) or k for k, v in (("x", x), ("y", y))
        )
        frame = XY(across[[0, -1]], up[[0, -1]], xlab, ylab)
        plot_xy(frame, "n", **with_defaults(pars, xaxs="i", yaxs="i"))
    current_panel().axes.pcolormesh(
        across,
        up,
        shades.T,
        cmap=ListedColormap(colours),
        vmin=-0.5,
        vmax=len(colours) - 0.5,
        shading="flat",
        rasterized=shades.size > DENSE if useRaster is None else useRaster,
        **Style(**(pars if add else {})).placing,
    )


def _shades(surface: Surface, colours: int, zlim: Any, breaks: Any) -> np.ndarray:
    """Each cell's colour from 0, masked where z is missing or beyond the limits."""
    z = surface.z
    if breaks is None:
        low, high = surface.heights(zlim)
        shares = (z - low) / (high - low) if high > low else z - low + 0.5
        shades = np.floor((colours - 1e-5) * shares + 1e-7)
    else:
        edges = np.sort(doubles(breaks, "breaks"))
        if len(edges) != colours + 1:
            raise RError("must have one more break than colour")
        low, high, shades = edges[0], edges[-1], np.searchsorted(edges[1:], z)
    return np.ma.masked_where(~((z >= low) & (z <= high)), shades)


def _cell_edges(at: np.ndarray, cells: int) -> np.ndarray:
    if len(at) > cells:
        return at
    halves = np.diff(at) / 2 if cells > 1 else np.array([0.5])
    return np.concatenate([at[:1] - halves[0], at[:-1] + halves[: cells - 1], at[-1:] + halves[-1]])
