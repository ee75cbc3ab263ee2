"""`corrplot`: a correlation matrix as a grid of shapes."""

from typing import Any

import numpy as np

from rstyle.base import eigen
from rstyle.base import order as order_of
from rstyle.base.arguments import count, doubles, numeric_matrix
from rstyle.errors import RError, match_arg
from rstyle.generics import text
from rstyle.graphics import (
    brewer_pal,
    colorRampPalette,
    points,
    rect,
    strwidth,
)
from rstyle.graphics import title as draw_title
from rstyle.graphics.charts.plot_default import with_defaults
from rstyle.graphics.colours.col2rgb import ColourLike
from rstyle.graphics.labels import LabelLike
from rstyle.graphics.page.invisible import invisible
from rstyle.models.corrplot.glyphs import METHODS, draw_glyphs, draw_key
from rstyle.models.corrplot.layout import draw_labels, margins, open_panel
from rstyle.models.hclust import as_dist, cutree, hclust
from rstyle.objects import Frame, Matrix, RList, Vector, as_vector
from rstyle.objects.labels import label_texts, row_numbers
from rstyle.typing import MatrixLike, VectorLike

_LABEL_PLACES = {"full": "lt", "lower": "ld", "upper": "td"}
_ORDERS = ["original", "AOE", "FPC", "hclust", "alphabet"]
_SHADES = 200


def corrplot(
    corr: MatrixLike,
    method: str = "circle",
    type: str = "full",
    col: ColourLike | None = None,
    col_lim: VectorLike | None = None,
    is_corr: bool = True,
    bg: ColourLike = "white",
    title: LabelLike = "",
    add: bool = False,
    diag: bool = True,
    outline: bool | ColourLike = False,
    mar: VectorLike = (0, 0, 0, 0),
    addgrid_col: ColourLike | None = None,
    addCoef_col: ColourLike | None = None,
    addCoefasPercent: bool = False,
    order: str = "original",
    hclust_method: str = "complete",
    addrect: int | None = None,
    rect_col: ColourLike = "black",
    rect_lwd: float = 2,
    tl_pos: str | bool | None = None,
    tl_cex: float = 1,
    tl_col: ColourLike = "red",
    tl_offset: float = 0.4,
    tl_srt: float = 90,
    cl_pos: str | bool | None = None,
    *,
    cl_cex: float = 0.8,
    cl_ratio: float = 0.15,
    number_cex: float = 1,
    number_font: int = 2,
    number_digits: int | None = None,
    p_mat: MatrixLike | None = None,
    sig_level: float = 0.05,
    insig: str = "pch",
    na_label: str = "?",
    **pars: Any,
) -> RList:
    """Draw each correlation as a shape whose size and colour show its strength and sign.

    Parameters
    ----------
    corr : matrix
        The correlations; or with `is_corr=False`, any numbers.
    method : {"circle", "square", "ellipse", "number", "shade", "color", "pie"}
        The shape.
    type, diag : {"full", "lower", "upper"} and bool
        The part of the matrix to draw, and whether with its diagonal.
    col, col_lim, is_corr
        The colours, the values at their two ends, and whether those default to -1 and 1.
    bg, outline, addgrid_col
        The colours of the cells, of the shapes' edges and of the grid.
    title, mar, add, **pars
        The title, the margins, whether to draw on the last plot, and the title's parameters.
    addCoef_col, addCoefasPercent, number_cex, number_font, number_digits
        A colour in which to write the numbers over the shapes, and how to write them.
    order, hclust_method : {"original", "AOE", "FPC", "hclust", "alphabet"} and str
        How to order the variables, and the linkage for "hclust".
    addrect, rect_col, rect_lwd
        With `order="hclust"`, how many clusters to frame, and how.
    tl_pos, tl_cex, tl_col, tl_offset, tl_srt
        The labels' place ("lt", "ld", "td", "l", "d" or "n"), size, colour, gap and angle.
    cl_pos, cl_cex, cl_ratio
        The key's place ("r", "b" or "n"), the size of its numbers, and its share of the width.
    p_mat, sig_level, insig
        P-values, and how to mark those above the level: "pch" for a cross, "blank" or "n".
    na_label : str
        What stands for NA.

    Returns
    -------
    list
        The ordered matrix `corr`, the place of each cell as `corrPos`, and `arg`.

    Examples
    --------
    >>> colnames(corrplot(cor(data("USArrests")), order="hclust").corr)
    [1] "UrbanPop" "Rape"     "Murder"   "Assault"
    """
    method, type = (
        match_arg(method, METHODS, "method"),
        match_arg(type, list(_LABEL_PLACES), "type"),
    )
    matrix, order = numeric_matrix(corr, "corr"), match_arg(order, _ORDERS, "order")
    limits = _limits(matrix.values, col_lim, is_corr)
    is_doubtful = _above_level(p_mat, sig_level, matrix.shape)
    if order != "original":
        ranked = _ranking(matrix, order, hclust_method)
        matrix = matrix.r(drop=False)[ranked + 1, ranked + 1]
        is_doubtful = is_doubtful[np.ix_(ranked, ranked)]
    height, width = matrix.shape
    row_names, column_names = (
        np.array(label_texts(row_numbers(size) if names is None else names), dtype=object)
        for names, size in zip(matrix.dimnames, matrix.shape)
    )
    j, i = np.indices((width, height)).reshape(2, -1)
    shown = {"full": i >= 0, "lower": i >= j, "upper": i <= j}[type] & (bool(diag) | (i != j))
    if not shown.any():
        raise RError("'corr' has no cells to draw")
    i, j = i[shown], j[shown]
    values, x, y = matrix.values[i, j].astype(float), j + 1.0, height - i + 0.0
    label_place = _place(tl_pos, _LABEL_PLACES[type], ["lt", "ld", "td", "l", "d", "n"], "tl_pos")
    key_place = _place(cl_pos, "b" if type == "lower" else "r", ["r", "b", "n"], "cl_pos")
    palette, key_width = _palette(col, limits), cl_ratio * max(height, width)
    colours = palette.at(_shades(values, limits, len(palette)))

    if not add:
        inches = [
            doubles(strwidth(names, "inches", cex=tl_cex)).max()
            for names in (row_names, column_names)
        ]
        open_panel(x, y, inches, label_place, tl_srt, key_place, key_width, mar)
    cell = x - 0.5, y - 0.5, x + 0.5, y + 0.5
    rect(*cell, col=bg, border=bg)
    insig = match_arg(insig, ["pch", "blank", "n"], "insig")
    drawn = np.flatnonzero(~np.isnan(values) & ~(is_doubtful[i, j] & (insig == "blank")))
    if method != "number":
        edge = "black" if outline is True else None if outline is False else outline
        sizes = np.clip(values[drawn] / np.abs(limits).max(), -1, 1)
        draw_glyphs(method, (x + 1j * y)[drawn], sizes, colours.at(drawn), edge)
    if len(drawn) and (method == "number" or addCoef_col is not None):
        decimals = 2 * (not addCoefasPercent) if number_digits is None else number_digits
        scale, decimals = 100 if addCoefasPercent else 1, count(decimals, "number_digits")
        numbers = [f"{scale * value:.{decimals}f}" for value in values[drawn]]
        ink = colours.at(drawn) if addCoef_col is None else addCoef_col
        text(x[drawn], y[drawn], numbers, col=ink, cex=number_cex, font=number_font)
    if (missing := np.isnan(values)).any():
        text(x[missing], y[missing], na_label, cex=number_cex)
    if insig == "pch" and (crossed := is_doubtful[i, j]).any():
        points(x[crossed], y[crossed], pch=4, cex=3, lwd=2)
    if addgrid_col is not None or method not in ("color", "shade"):
        rect(*cell, border="grey" if addgrid_col is None else addgrid_col)
    if addrect is not None and order == "hclust":
        _frame_clusters(matrix, hclust_method, addrect, border=rect_col, lwd=rect_lwd)
    font = {"col": tl_col, "cex": tl_cex, "xpd": True}
    draw_labels(label_place, x, y, row_names[i], column_names[j], tl_offset, tl_srt, font)
    if key_place == "r":
        corner = complex(x.max() + 0.5 + key_width / 8, y.min() - 0.5)
        draw_key(palette, limits, corner, np.ptp(y) + 1, key_width * 0.9, True, cl_cex)
    elif key_place == "b":
        corner = complex(x.min() - 0.5, y.min() - 0.5 - key_width / 8)
        draw_key(palette, limits, corner, np.ptp(x) + 1, key_width * 0.9, False, cl_cex)
    with margins(mar):
        draw_title(**with_defaults(pars, main=title))
    names = {"xName": as_vector(list(column_names[j])), "yName": as_vector(list(row_names[i]))}
    places = names | {"x": Vector(x), "y": Vector(y), "corr": Vector(values)}
    positions = Frame.of(places, row_numbers(len(x)))
    return invisible(RList({"corr": matrix, "corrPos": positions, "arg": RList({"type": type})}))


def _limits(values: np.ndarray, given: VectorLike | None, is_corr: bool) -> np.ndarray:
    """The values of the first and last colours."""
    if not len(known := values[~np.isnan(values)]):
        raise RError("'corr' has no numbers")
    own = np.array([-1.0, 1.0] if is_corr else [known.min(), known.max()], dtype=float)
    limits = own if given is None else doubles(given, "col_lim")
    if len(limits) != 2 or not -np.inf < limits[0] < limits[1] < np.inf:
        raise RError("the colours need two finite limits, the lower first: see 'col_lim'")
    if known.min() < limits[0] - 1e-12 or known.max() > limits[1] + 1e-12:
        raise RError(
            f"the matrix is not in [{limits[0]:g}, {limits[1]:g}]: give cor(x), or is_corr=False"
        )
    return limits


def _above_level(p_mat: MatrixLike | None, level: float, shape: tuple[int, ...]) -> np.ndarray:
    p = np.zeros(shape) if p_mat is None else numeric_matrix(p_mat, "p_mat").values
    if p.shape != shape:
        raise RError("'p_mat' must have the shape of 'corr'")
    return p > level


def _ranking(matrix: Matrix, order: str, linkage: str) -> np.ndarray:
    if matrix.shape[0] != matrix.shape[1]:
        raise RError("only a square matrix can be put in order")
    if order == "alphabet":
        names = matrix.dimnames[0]
        return np.arange(len(matrix)) if names is None else order_of(list(names)).values - 1
    if order == "hclust":
        return hclust(as_dist(1 - matrix), linkage).order.values - 1
    first, second = eigen(matrix)["vectors"].values.T[:2]
    if order == "FPC":
        return np.argsort(first, kind="stable")
    return np.argsort(np.arctan(second / first) + np.pi * (first <= 0), kind="stable")


def _place(given: str | bool | None, usual: str, choices: list[str], argument: str) -> str:
    if given is None or isinstance(given, bool):
        return "n" if given is False else usual
    return match_arg(given, choices, argument)


def _palette(col: ColourLike | None, limits: np.ndarray) -> Vector:
    if col is not None:
        return as_vector(col)
    if limits[0] >= 0 or limits[1] <= 0:
        return colorRampPalette(brewer_pal(9, "YlOrBr"))(_SHADES)
    anchors = list(brewer_pal(11, "RdBu"))
    return colorRampPalette([*anchors[:5], "#FFFFFF", *anchors[6:]])(_SHADES)


def _shades(values: np.ndarray, limits: np.ndarray, shades: int) -> np.ndarray:
    shares = np.nan_to_num((values - limits[0]) / (limits[1] - limits[0]))
    return np.clip(shares * shades, 0, shades - 1).astype(np.intp)


def _frame_clusters(matrix: Matrix, linkage: str, clusters: int, **pars: Any) -> None:
    groups = cutree(hclust(as_dist(1 - matrix), linkage), clusters).values
    edges = np.flatnonzero(np.diff(groups, prepend=0, append=0)) + 0.5
    rect(edges[:-1], len(matrix) + 1 - edges[1:], edges[1:], len(matrix) + 1 - edges[:-1], **pars)
