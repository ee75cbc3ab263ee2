"""`heatmap`: a matrix as an image, with its rows and columns in the order of their clusters."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from rstyle.base.arguments import doubles, numeric_matrix
from rstyle.errors import RError, match_arg
from rstyle.generics import plot
from rstyle.graphics import axis, image, layout, mtext, par, plot_new
from rstyle.graphics.colours.col2rgb import ColourLike
from rstyle.graphics.labels import LabelLike, as_texts
from rstyle.graphics.page.invisible import invisible
from rstyle.models.hclust.dendrogram import Dendrogram
from rstyle.models.hclust.distances import dist
from rstyle.models.hclust.fit import HclustFit, as_hclust, hclust
from rstyle.objects import Matrix, Positions, RList, Vector, as_vector
from rstyle.objects.labels import label_texts, row_numbers
from rstyle.typing import MatrixLike, VectorLike

_IMAGE_SIZE, _STRIP_SIZE, _GAP_SIZE, _KEY_SIZE = 4, 0.2, 0.05, 1.5


class Margin(NamedTuple):
    """The rows or the columns: their tree, their order from 0, and their names."""

    tree: Dendrogram | None
    order: np.ndarray
    names: VectorLike | None


def heatmap(
    x: MatrixLike,
    Rowv: Dendrogram | VectorLike | None = None,
    Colv: Dendrogram | VectorLike | None = None,
    distfun: Callable[..., object] = dist,
    hclustfun: Callable[..., HclustFit] = hclust,
    *,
    symm: bool = False,
    revC: bool | None = None,
    scale: str | None = None,
    margins: VectorLike = (5, 5),
    ColSideColors: ColourLike | None = None,
    RowSideColors: ColourLike | None = None,
    cexRow: float | None = None,
    cexCol: float | None = None,
    labRow: LabelLike | None = None,
    labCol: LabelLike | None = None,
    main: LabelLike | None = None,
    xlab: LabelLike | None = None,
    ylab: LabelLike | None = None,
    keep_dendro: bool = False,
    **pars: Any,
) -> RList:
    """Draw a matrix as coloured cells, with a dendrogram of its rows and one of its columns.

    Parameters
    ----------
    x : matrix
        The numbers.
    Rowv, Colv : dendrogram, vector or NA, optional
        A tree; weights by which to order the branches, by default the means; or NA for no tree.
        `Colv="Rowv"` orders the columns as the rows.
    distfun, hclustfun : function
        They make the distances, and the tree from those.
    symm, revC : bool
        Whether `x` is symmetric, and whether to put the first row on top.
    scale : {"row", "column", "none"}
        What to standardise for the colours; by default the rows, unless `symm`.
    margins : vector
        The lines of room for the columns' labels and for the rows'.
    ColSideColors, RowSideColors : vector, optional
        A colour for each column or row, drawn in a strip beside it.
    cexRow, cexCol, labRow, labCol : optional
        The labels' sizes, and the labels.
    main, xlab, ylab : str, optional
        The titles.
    keep_dendro : bool
        Whether to return the trees.
    **pars
        Passed to `image`, as `col` is.

    Returns
    -------
    list
        The orders `rowInd` and `colInd`, and the trees `Rowv` and `Colv`.

    Examples
    --------
    >>> heatmap(as_matrix(data("USArrests")), scale="column").colInd
    [1] 1 4 3 2
    """
    matrix = numeric_matrix(x)
    as_rows = Colv == "Rowv" if isinstance(Colv, str) else Colv is None and symm
    rows, columns = margins_of(matrix, Rowv, Colv, as_rows, distfun, hclustfun)
    draw_heatmap(
        standardised(matrix.values.astype(float), scale or ("none" if symm else "row")),
        rows,
        columns,
        is_flipped=(isinstance(Colv, str) or as_rows) if revC is None else revC,
        margins=margins,
        ColSideColors=ColSideColors,
        RowSideColors=RowSideColors,
        cexRow=cexRow,
        cexCol=cexCol,
        labRow=labRow,
        labCol=labCol,
        main=main,
        xlab=xlab,
        ylab=ylab,
        **pars,
    )
    trees = {"Rowv": rows.tree, "Colv": columns.tree}
    orders = {"rowInd": Positions(rows.order + 1), "colInd": Positions(columns.order + 1)}
    return invisible(RList(orders | (trees if keep_dendro else dict.fromkeys(trees))))


def margins_of(
    x: Matrix,
    Rowv: Dendrogram | VectorLike | None,
    Colv: Dendrogram | VectorLike | None,
    as_rows: bool,
    distfun: Callable[..., object],
    hclustfun: Callable[..., HclustFit],
) -> list[Margin]:
    """The rows and the columns, each in the order of its clusters."""
    values = x.values.astype(float)
    if min(values.shape) < 2:
        raise RError("'x' must have at least 2 rows and 2 columns")
    if as_rows and len(values) != values.shape[1]:
        raise RError("to order its columns as its rows, 'x' must be square")
    row_tree = _tree(values, Rowv, distfun, hclustfun)
    column_tree = row_tree if as_rows else _tree(values.T, Colv, distfun, hclustfun)
    return [
        Margin(tree, np.arange(size) if tree is None else tree.tree.order.values - 1, names)
        for tree, size, names in zip((row_tree, column_tree), values.shape, x.dimnames)
    ]


def draw_heatmap(
    values: np.ndarray,
    rows: Margin,
    columns: Margin,
    *,
    is_flipped: bool,
    overlay: Callable[[np.ndarray], None] | None = None,
    key: Callable[[], None] | None = None,
    margins: VectorLike = (5, 5),
    ColSideColors: ColourLike | None = None,
    RowSideColors: ColourLike | None = None,
    cexRow: float | None = None,
    cexCol: float | None = None,
    labRow: LabelLike | None = None,
    labCol: LabelLike | None = None,
    main: LabelLike | None = None,
    xlab: LabelLike | None = None,
    ylab: LabelLike | None = None,
    **pars: Any,
) -> None:
    """The page. `overlay` draws over the ordered cells, and `key` in the top left corner."""
    upwards = rows.order[::-1] if is_flipped else rows.order
    shades = values[np.ix_(upwards, columns.order)]
    strips = _strip(RowSideColors, upwards), _strip(ColSideColors, columns.order)
    bottom, right = doubles(margins, "margins")
    before = par("mfrow", "mar", "cex")
    try:
        _arrange((rows.tree, columns.tree), strips, main is not None, key is not None)
        par(mar=(bottom, 0, 0, right))
        _cells(shades.T, **pars)
        if overlay is not None:
            overlay(shades)
        _label(1, labCol, columns.names, columns.order, cexCol, xlab, bottom)
        _label(4, labRow, rows.names, upwards, cexRow, ylab, right)
        par(mar=(bottom, 0, 0, 0))
        ylim = (0.5, len(upwards) + 0.5)[:: -1 if is_flipped else 1]
        _draw_tree(rows.tree, horiz=True, yaxs="i", ylim=ylim)
        par(mar=(0, 0, 0 if main is None else 2, right))
        _draw_tree(columns.tree, xaxs="i")
        if main is not None:
            mtext(main, line=0.3, font=2, cex=1.5)
        for strip, shape, mar in zip(
            strips, [(1, -1), (-1, 1)], [(bottom, 0, 0, 0.5), (0.5, 0, 0, right)]
        ):
            if strip is not None:
                par(mar=mar)
                _cells(np.arange(len(strip)).reshape(shape), col=strip)
        if key is not None:
            key()
    finally:
        par(before)


def _tree(
    values: np.ndarray,
    given: Dendrogram | VectorLike | None,
    distfun: Callable[..., object],
    hclustfun: Callable[..., HclustFit],
) -> Dendrogram | None:
    if isinstance(given, Dendrogram):
        if len(given.tree.order) != len(values):
            raise RError(f"a dendrogram has {len(given.tree.order)} leaves, not {len(values)}")
        return given
    weights = np.nanmean(values, axis=1) if given is None else doubles(given, "Rowv")
    if len(weights) == 1 and np.isnan(weights[0]):
        return None
    if len(weights) not in (1, len(values)):
        raise RError(f"there are {len(weights)} weights for {len(values)} leaves")
    tree = as_hclust(hclustfun(distfun(Matrix(values))))
    return Dendrogram(tree if len(weights) == 1 else _lighter_first(tree, weights), -1)


def _lighter_first(tree: HclustFit, weights: np.ndarray) -> HclustFit:
    """The tree with the lighter branch of each merge on the left."""
    merges = tree.merge.values.copy()
    branches = {-i - 1: (weight, [i + 1]) for i, weight in enumerate(weights)}
    for step, pair in enumerate(merges, start=1):
        pair[:] = sorted(pair, key=lambda node: branches[node][0])
        (left_weight, left), (right_weight, right) = map(branches.pop, pair)
        branches[step] = left_weight + right_weight, left + right
    return replace(tree, merge=Matrix(merges), order=Positions(np.array(branches[len(merges)][1])))


@np.errstate(all="ignore")
def standardised(values: np.ndarray, scale: str) -> np.ndarray:
    """The standard scores within each "row" or "column", or for "none" the values."""
    along = {"row": 1, "column": 0, "none": None}
    if (over := along[match_arg(scale, list(along), "scale")]) is None:
        return values
    centred = values - np.nanmean(values, axis=over, keepdims=True)
    return centred / np.nanstd(values, axis=over, ddof=1, keepdims=True)


def _strip(colours: ColourLike | None, order: np.ndarray) -> Vector | None:
    if colours is None:
        return None
    if len(cells := as_vector(colours)) != len(order):
        raise RError(f"there are {len(cells)} side colours for {len(order)} rows or columns")
    return cells.at(order)


def _arrange(
    trees: tuple[object, object], strips: tuple[object, object], has_title: bool, has_key: bool
) -> None:
    """Regions for the image, the two trees, any strips and any key, in that order."""
    regions = np.array([[0, 0, 3], [0, 0, 5 - (strips[0] is None)], [2, 4, 1]])
    regions[0, 0] = has_key * (4 + sum(strip is not None for strip in strips))
    left, top = (_KEY_SIZE if has_key else _GAP_SIZE if tree is None else 1 for tree in trees)
    widths = np.array([left, _STRIP_SIZE, _IMAGE_SIZE])
    heights = np.array([top + 0.4 * has_title, _STRIP_SIZE, _IMAGE_SIZE])
    across, down = ([True, strip is not None, True] for strip in strips)
    layout(regions[down][:, across], widths[across], heights[down], respect=True)


def _cells(z: np.ndarray, **pars: Any) -> None:
    across, up = (np.arange(size + 1) + 0.5 for size in z.shape)
    image(across, up, z, axes=False, xlab="", ylab="", **pars)


def _label(
    side: int,
    given: LabelLike | None,
    names: VectorLike | None,
    order: np.ndarray,
    cex: float | None,
    title: LabelLike | None,
    margin: float,
) -> None:
    own = label_texts(row_numbers(len(order)) if names is None else names)
    texts = np.resize(np.array(own if given is None else as_texts(given), object), len(order))
    size = 0.2 + 1 / np.log10(len(order)) if cex is None else cex
    at = np.arange(1, len(order) + 1)
    axis(side, at, list(texts[order]), tick=False, line=-0.5, las=2, cex_axis=size)
    if title is not None:
        mtext(title, side, margin - 1.25)


def _draw_tree(tree: Dendrogram | None, **pars: Any) -> None:
    if tree is None:
        plot_new()
    else:
        plot(tree, axes=False, leaflab="none", **pars)
