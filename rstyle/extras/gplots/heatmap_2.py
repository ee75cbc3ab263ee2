"""`heatmap` with a colour key and trace lines."""

from collections.abc import Callable
from typing import Any

import numpy as np

from rstyle.base.arguments import doubles, flag, numeric_matrix
from rstyle.errors import RError, match_arg
from rstyle.graphics import axis, heat_colors, image, lines, mtext, par
from rstyle.graphics.colours.col2rgb import ColourLike
from rstyle.graphics.page.invisible import invisible
from rstyle.models.hclust import dist, hclust
from rstyle.models.hclust.dendrogram import Dendrogram
from rstyle.models.hclust.fit import HclustFit
from rstyle.models.hclust.heatmap import draw_heatmap, margins_of, standardised
from rstyle.objects import NA, Positions, RList, Vector, as_vector
from rstyle.typing import MatrixLike, VectorLike

_USUAL_COLOURS = 15
_TREES = {"both": (1, 1), "row": (1, 0), "column": (0, 1), "none": (0, 0)}


def heatmap_2(
    x: MatrixLike,
    Rowv: Dendrogram | VectorLike | None = True,
    Colv: Dendrogram | VectorLike | None = None,
    distfun: Callable[..., object] = dist,
    hclustfun: Callable[..., HclustFit] = hclust,
    dendrogram: str = "both",
    *,
    symm: bool = False,
    scale: str = "none",
    revC: bool | None = None,
    breaks: VectorLike | None = None,
    symbreaks: bool | None = None,
    col: ColourLike | Callable[..., ColourLike] = heat_colors,
    trace: str = "column",
    tracecol: ColourLike = "cyan",
    key: bool = True,
    density_info: str = "histogram",
    symkey: bool | None = None,
    **style: Any,
) -> RList:
    """Draw a matrix as coloured cells, in the order of its clusters, with a key to the colours.

    Parameters
    ----------
    x, Rowv, Colv, distfun, hclustfun, symm, scale, revC
        As for `heatmap`, but False keeps the given order, with the first row on top.
    dendrogram : {"both", "row", "column", "none"}
        Which trees to draw. It leaves the order alone.
    breaks, symbreaks : optional
        The colours' bounds or how many there are, and whether they centre on zero.
    col : colours, or a function of their number
    trace, tracecol : {"column", "row", "both", "none"} and colour
        Lines whose distance from the middle of each cell shows its value.
    key, density_info, symkey : bool, {"histogram", "density", "none"} and bool
        Whether to draw the key, whether with a histogram, and whether centred on zero.
    **style
        The margins, side colours, labels and titles of `heatmap`.

    Returns
    -------
    list
        The orders `rowInd` and `colInd`, and `breaks` and `col`.

    Examples
    --------
    >>> heatmap_2(as_matrix(data("USArrests")), scale="column", trace="none").colInd
    [1] 1 4 3 2
    """
    matrix = numeric_matrix(x)
    as_rows = Colv == "Rowv" if isinstance(Colv, str) else Colv is None and flag(symm, "symm")
    weights = _as_in_heatmap(False if Rowv is None else Rowv), _as_in_heatmap(Colv)
    rows, columns = margins_of(matrix, *weights, as_rows, distfun, hclustfun)
    if rows.tree is None:
        rows = rows._replace(order=rows.order[::-1])
    values = standardised(matrix.values.astype(float), scale)
    is_signed = bool((values < 0).any()) if symbreaks is None else flag(symbreaks, "symbreaks")
    bounds = _bounds(values, breaks, col, is_signed)
    colours = as_vector(col(len(bounds) - 1) if callable(col) else col, "col")
    shown = _TREES[match_arg(dendrogram, list(_TREES), "dendrogram")]
    traced = _TREES[match_arg(trace, list(_TREES), "trace")]
    has_counts = match_arg(density_info, ["histogram", "density", "none"], "density_info") != "none"

    def draw_key() -> None:
        reach = np.abs(bounds).max()
        ends = (-reach, reach) if (is_signed if symkey is None else symkey) else bounds[[0, -1]]
        _draw_key(values if has_counts else values[:0], bounds, colours, ends, tracecol)

    draw_heatmap(
        values.clip(bounds[0], bounds[-1]),
        *(each if show else each._replace(tree=None) for each, show in zip((rows, columns), shown)),
        is_flipped=as_rows if revC is None else flag(revC, "revC"),
        overlay=lambda cells: _draw_traces(cells, bounds, traced, tracecol),
        key=draw_key if flag(key, "key") else None,
        col=colours,
        breaks=bounds,
        **style,
    )
    orders = {"rowInd": Positions(rows.order + 1), "colInd": Positions(columns.order + 1)}
    return invisible(RList({**orders, "breaks": Vector(bounds), "col": colours}))


def _as_in_heatmap(given: Dendrogram | VectorLike | None) -> Dendrogram | VectorLike | None:
    return None if given is True else NA if given is False else given


def _bounds(
    values: np.ndarray, breaks: VectorLike | None, col: object, is_signed: bool
) -> np.ndarray:
    if breaks is None:
        breaks = 1 + (_USUAL_COLOURS if callable(col) else len(as_vector(col, "col")))
    if len(given := doubles(breaks, "breaks")) > 1:
        return np.sort(given)
    reach = np.nanmax(np.abs(values))
    low, high = (-reach, reach) if is_signed else (np.nanmin(values), np.nanmax(values))
    if not low < high:
        raise RError("'x' must hold some different numbers")
    return np.linspace(low, high, int(given[0]))


def _draw_traces(
    cells: np.ndarray, bounds: np.ndarray, traced: tuple[int, int], col: ColourLike
) -> None:
    offsets = (cells - bounds[0]) / np.ptp(bounds) - 0.5
    for is_of_rows, table in ((True, offsets), (False, offsets.T)):
        along = np.repeat(np.arange(table.shape[1] + 1) + 0.5, 2)[1:-1]
        for place, each in enumerate(table if traced[not is_of_rows] else (), start=1):
            across = place + np.repeat(each, 2)
            lines(*((along, across) if is_of_rows else (across, along)), col=col)


def _draw_key(
    values: np.ndarray, bounds: np.ndarray, colours: Vector, ends: VectorLike, line: ColourLike
) -> None:
    par(mar=(3, 1.5, 2, 1))
    strip = np.arange(len(colours))[:, None]
    image(bounds, [0, 1], strip, col=colours, xlim=ends, axes=False, xlab="", ylab="")
    axis(1, cex_axis=0.8)
    mtext("Color Key", line=0.3, font=2, cex=0.7)
    if (counts := np.histogram(values[~np.isnan(values)], bounds)[0]).any():
        lines(np.repeat(bounds, 2)[1:-1], np.repeat(0.95 * counts / counts.max(), 2), col=line)
