"""Star plots and segment diagrams."""

import math
from types import EllipsisType
from typing import Any, NamedTuple

import numpy as np

from rstyle.base.arguments import count, doubles, flag, has_columns, number, numeric_matrix
from rstyle.errors import RError
from rstyle.generics import text
from rstyle.graphics.charts.plot_default import plot_xy, with_defaults
from rstyle.graphics.colours.col2rgb import ColourLike
from rstyle.graphics.elements.polygon import polygon
from rstyle.graphics.elements.shapes import segments
from rstyle.graphics.labels import LabelLike, as_texts
from rstyle.graphics.page.invisible import invisible
from rstyle.graphics.page.par import par
from rstyle.graphics.page.style import nth, recyclable
from rstyle.objects import Frame, Matrix, as_frame
from rstyle.smoothing.xy_coords import XY
from rstyle.typing import MatrixLike, NumberLike, VectorLike

_ARC_POINTS = 30


class _Glyph(NamedTuple):
    """How a row is drawn. Points in the plane are complex numbers."""

    angles: np.ndarray  # where each variable starts, and where the last segment ends
    fills: np.ndarray | None  # of the segments; None for a star
    has_radii: bool
    lines: dict[str, Any]

    def draw(
        self, centre: complex, radii: np.ndarray, fill: ColourLike | None, border: ColourLike | None
    ) -> None:
        if self.fills is None:
            tips = centre + radii * np.exp(1j * self.angles[:-1])
            polygon(tips.real, tips.imag, col=fill, border=border, **self.lines)
            if self.has_radii:
                segments(centre.real, centre.imag, tips.real, tips.imag, **self.lines)
            return
        for j, radius in enumerate(radii):
            arc = np.linspace(self.angles[j], self.angles[j + 1], _ARC_POINTS)
            rim = centre + np.append(radius * np.exp(1j * arc), 0)
            polygon(rim.real, rim.imag, col=nth(self.fills, j), **self.lines)

    def draw_key(self, centre: complex, size: float, names: list[str], cex: NumberLike) -> None:
        starts = self.angles[:-1]
        self._replace(lines=self.lines | {"xpd": True}).draw(
            centre, np.full(len(starts), size), None, None
        )
        middles = starts if self.fills is None else (starts + self.angles[1:]) / 2
        for name, direction in zip(names, np.exp(1j * middles)):
            at = centre + 1.1 * size * direction
            adj = (1 - np.sign(np.round([direction.real, direction.imag], 1))) / 2
            text(at.real, at.imag, name, adj=adj, cex=cex, xpd=True)


def stars(
    x: MatrixLike,
    full: bool = True,
    scale: bool = True,
    radius: bool = True,
    labels: LabelLike | EllipsisType | None = ...,
    locations: MatrixLike | None = None,
    nrow: NumberLike | None = None,
    ncol: NumberLike | None = None,
    len: NumberLike = 1,
    key_loc: VectorLike | None = None,
    key_labels: LabelLike | None = None,
    *,
    flip_labels: bool | None = None,
    draw_segments: bool = False,
    col_segments: ColourLike | None = None,
    col_stars: ColourLike | None = None,
    col_lines: ColourLike | None = None,
    axes: bool = False,
    cex: NumberLike = 0.8,
    lwd: NumberLike = 0.25,
    lty: VectorLike = 1,
    plot: bool = True,
    **pars: Any,
) -> Frame | Matrix:
    """A star for each row, with a ray for each column, anticlockwise from the right.

    Parameters
    ----------
    x : matrix or frame
        An NA has a ray of no length.
    full, scale, radius : bool
        Whether to use the whole circle, to scale each column to [0, 1], and to draw the rays.
    labels, key_labels : vector
        By default the names of the rows, and of the columns. `labels=None` draws none.
    locations : matrix or two numbers, optional
        Each star's centre, or one centre for all; by default a grid of `nrow` by `ncol`.
    len : float
        The length of a ray of 1.
    key_loc : two numbers, optional
        Where to draw a key.
    flip_labels : bool, optional
        Whether neighbours' labels are at different heights; by default, if they are long.
    draw_segments : bool
        Whether to draw sectors, in `col_segments`, instead of stars.
    col_stars, col_lines : colours
        Each star's fill and outline.
    axes, plot : bool
        Whether to draw axes, and whether to draw at all.
    cex, lwd, lty, **pars
        The titles and the limits, and graphical parameters.

    Returns
    -------
    Frame or Matrix
        The centres.

    Examples
    --------
    >>> stars(head(data("mtcars"), 7), key_loc=c(7, 2), draw_segments=True)
    """
    table, size = numeric_matrix(x), number(len, "len")
    rows, columns = table.shape
    if not has_columns(x) or not rows * columns:
        raise RError("'x' must be a matrix or a frame, with a row for each star")
    if labels is ...:
        labels = x.index if isinstance(x, Frame) else table.dimnames[0]
    names = [] if labels is None else as_texts(labels)
    places = _grid(rows, nrow, ncol, bool(names)) if locations is None else _given(locations, rows)
    if not flag(plot, "plot"):
        return places
    across, up = numeric_matrix(places).values.T
    radii = size * _lengths(table.values.astype(np.float64), flag(scale, "scale"))
    reach, turn = radii.max(), np.pi * (1 + flag(full, "full"))
    fills = recyclable(np.arange(1, columns + 1) if col_segments is None else col_segments, "col")
    # In half a circle, a star's last ray lies on the diameter.
    steps = columns if full or draw_segments else max(columns - 1, 1)
    glyph = _Glyph(
        np.arange(columns + 1) * turn / steps,
        fills if flag(draw_segments, "draw_segments") else None,
        flag(radius, "radius"),
        {"lwd": lwd, "lty": lty},
    )
    xlim, ylim = ((at.min() - reach, at.max() + reach) for at in (across, up))
    _start_plot(flag(axes, "axes"), with_defaults(pars, xlim=xlim, ylim=ylim, xlab="", ylab=""))
    for i, centre in enumerate(across + 1j * up):
        fill, border = (
            None if colours is None else nth(recyclable(colours, "col"), i)
            for colours in (col_stars, col_lines)
        )
        glyph.draw(centre, radii[i], fill, border)
    if names:
        drop = np.full(rows, reach * (1 if full else 0.2))
        if flip_labels is None:
            flip_labels = locations is None and _are_crowded(names, np.unique(across).size)
        if flip_labels:
            drop += 0.2 * reach * np.where(np.arange(rows) % 2, -0.5, 0.5)
        text(across, up - drop, names, cex=cex, adj=(0.5, 1), xpd=True)
    if key_loc is not None:
        key_labels = table.dimnames[1] if key_labels is None else key_labels
        key = [] if key_labels is None else as_texts(key_labels)
        glyph.draw_key(complex(*_given(key_loc, 1).values[0]), size, key, cex)
    return invisible(places)


def _grid(stars: int, nrow: NumberLike | None, ncol: NumberLike | None, has_labels: bool) -> Frame:
    """The centres, row by row from the top left."""
    columns = None if ncol is None else count(ncol, "ncol", least=1)
    usual_rows = math.ceil(stars / columns if columns else math.sqrt(stars))
    rows = usual_rows if nrow is None else count(nrow, "nrow", least=1)
    columns = columns or math.ceil(stars / rows)
    if rows * columns < stars:
        raise RError(f"a grid of {rows} by {columns} cannot hold {stars} stars")
    row, column = np.divmod(np.arange(stars), columns)
    gap = 2.3 if has_labels else 2.1
    return as_frame({"Var1": gap * (column + 1), "Var2": gap * (rows - row)})


def _given(locations: MatrixLike, stars: int) -> Matrix:
    if not has_columns(locations) and len(point := doubles(locations, "a location")) == 2:
        return Matrix(np.tile(point, (stars, 1)))
    places = numeric_matrix(locations, "locations")
    if places.shape != (stars, 2):
        raise RError("a location must be two numbers, or a row of two for each star")
    return places.copy()


def _lengths(values: np.ndarray, scale: bool) -> np.ndarray:
    if scale:
        low, high = np.fmin.reduce(values), np.fmax.reduce(values)
        values = (values - low) / np.where(high > low, high - low, 1)
    return np.nan_to_num(values)


def _are_crowded(names: list[str], columns: int) -> bool:
    return columns * max(map(len, names)) > 30


def _start_plot(axes: bool, pars: dict[str, Any]) -> None:
    """An empty panel with narrow margins."""
    titled = np.array([pars[name] != "" for name in ("xlab", "ylab")])
    old = par(mar=np.minimum(doubles(par("mar")), 1.1 + np.append(2 * axes + titled, [1, 0])))
    try:
        plot_xy(XY(np.zeros(1), np.zeros(1)), "n", axes=axes, **with_defaults(pars, asp=1))
    finally:
        par(old)
