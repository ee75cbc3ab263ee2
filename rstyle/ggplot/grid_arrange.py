"""Several plots on a page, as gridExtra and cowplot set them out."""

import math
from collections.abc import Iterable
from itertools import chain, repeat
from string import ascii_lowercase, ascii_uppercase
from typing import TypeVar

import numpy as np
import plotnine as p9

from rstyle import generics
from rstyle.base.arguments import count, doubles, numeric_matrix
from rstyle.errors import RError
from rstyle.ggplot.arrangement import Arrangement, Picture
from rstyle.graphics.labels import LabelLike, as_texts, as_title
from rstyle.typing import MatrixLike, NumberLike, TextLike, VectorLike

T = TypeVar("T")


def arrangeGrob(
    *plots: Picture | None,
    grobs: Iterable[Picture | None] = (),
    layout_matrix: MatrixLike | None = None,
    top: TextLike | None = None,
    bottom: TextLike | None = None,
    left: TextLike | None = None,
    right: TextLike | None = None,
    nrow: NumberLike | None = None,
    ncol: NumberLike | None = None,
    widths: VectorLike | None = None,
    heights: VectorLike | None = None,
) -> Arrangement:
    """Plots in a grid, which they fill by rows, for `ggsave` or for a cell of another grid.

    Parameters
    ----------
    *plots, grobs : ggplot
        The plots, one by one or in a list.
    layout_matrix : matrix
        The number of the plot in each cell, or NA for none.
    top, bottom, left, right : str
        Titles in the page's margins.
    nrow, ncol : int
        The grid's size. By default up to three plots make one column.
    widths, heights : vector
        The relative sizes of the columns and of the rows.

    Returns
    -------
    Arrangement

    Examples
    --------
    >>> from plotnine import aes, geom_point, ggplot
    >>> points = ggplot(data("cars"), aes("speed", "dist")) + geom_point()
    >>> arrangeGrob(points, points, ncol=2).cells
    array([[0, 1]])
    """
    given = [*plots, *grobs]
    if not given or not all(isinstance(plot, Picture | None) for plot in given):
        raise RError("an arrangement takes one or more ggplots")
    sizes = [None if x is None else doubles(x, "the sizes") for x in (heights, widths)]
    if layout_matrix is None:
        nrow, ncol = (
            len(size) if wanted is None and size is not None else wanted
            for wanted, size in zip((nrow, ncol), sizes)
        )
        shape = _grid(len(given), nrow, ncol)
        cells = np.arange(math.prod(shape)).reshape(shape)
    else:
        numbers = numeric_matrix(layout_matrix, "layout_matrix").values.astype(float)
        cells = np.searchsorted(np.unique(numbers), numbers)
        cells[np.isnan(numbers)] = len(given)
    rows, columns = (np.resize(1.0 if x is None else x, n) for x, n in zip(sizes, cells.shape))
    if not (np.append(rows, columns) > 0).all():
        raise RError("'widths' and 'heights' must be positive")
    sides = {"top": top, "bottom": bottom, "left": left, "right": right}
    titles = {side: as_title(text, side) for side, text in sides.items() if text is not None}
    return Arrangement(given, cells, rows, columns, titles)


def grid_arrange(*plots: Picture | None, **layout: object) -> None:
    """Show plots in a grid.

    Parameters
    ----------
    *plots, **layout
        As for `arrangeGrob`.

    Examples
    --------
    >>> from plotnine import aes, geom_line, geom_point, ggplot
    >>> base = ggplot(data("cars"), aes("speed", "dist"))
    >>> grid_arrange(base + geom_point(), base + geom_line(), ncol=2)
    """
    generics.plot(arrangeGrob(*plots, **layout))  # type: ignore[arg-type]


def plot_grid(
    *plots: Picture | None,
    plotlist: Iterable[Picture | None] = (),
    nrow: NumberLike | None = None,
    ncol: NumberLike | None = None,
    rel_widths: VectorLike = 1,
    rel_heights: VectorLike = 1,
    labels: LabelLike | None = None,
    label_size: NumberLike = 14,
) -> Arrangement:
    """cowplot's grid, which is nearly square by default, and is drawn when it is printed.

    Parameters
    ----------
    *plots, plotlist, nrow, ncol, rel_widths, rel_heights
        As for `arrangeGrob`, which has `grobs`, `widths` and `heights`.
    labels, label_size : vector and float
        Text for the plots' corners, where "AUTO" and "auto" give letters, and its size.

    Returns
    -------
    Arrangement

    Examples
    --------
    >>> from plotnine import aes, geom_point, ggplot
    >>> points = ggplot(data("cars"), aes("speed", "dist")) + geom_point()
    >>> plot_grid(points, points, labels="AUTO").cells
    array([[0, 1]])
    """
    given, tags = [*plots, *plotlist], as_texts(labels)
    if tags in (["AUTO"], ["auto"]):
        tags = list(ascii_uppercase if tags == ["AUTO"] else ascii_lowercase)
    given = [tagged(x, tag, float(label_size)) for x, tag in zip(given, chain(tags, repeat("")))]
    if nrow is None and ncol is None:
        ncol = math.ceil(math.sqrt(len(given)))
    nrow, ncol = _grid(max(len(given), 1), nrow, ncol)
    return arrangeGrob(*given, nrow=nrow, ncol=ncol, widths=rel_widths, heights=rel_heights)


def ggarrange(
    *plots: Picture | None,
    plotlist: Iterable[Picture | None] = (),
    ncol: NumberLike | None = None,
    nrow: NumberLike | None = None,
    labels: LabelLike | None = None,
    widths: VectorLike = 1,
    heights: VectorLike = 1,
) -> Arrangement:
    """ggpubr's name for `plot_grid`.

    >>> from plotnine import ggplot
    >>> ggarrange(ggplot(), ggplot(), ncol=1).cells.shape
    (2, 1)
    """
    return plot_grid(
        *plots,
        *plotlist,
        nrow=nrow,
        ncol=ncol,
        labels=labels,
        rel_widths=widths,
        rel_heights=heights,
    )


def tagged(plot: T, tag: str, size: float = 14) -> T | p9.ggplot:
    """A single plot with this tag in its corner. Anything else stays as it is."""
    look = p9.theme(plot_tag=p9.element_text(size=size, weight="bold"))
    return plot + p9.labs(tag=tag) + look if isinstance(plot, p9.ggplot) and tag else plot


def _grid(plots: int, nrow: NumberLike | None, ncol: NumberLike | None) -> tuple[int, int]:
    rows = 0 if nrow is None else count(nrow, "nrow")
    columns = 0 if ncol is None else count(ncol, "ncol")
    if not (rows or columns):
        # As R's n2mfrow.
        columns = 1 if plots <= 3 else 2 if plots <= 6 else 3 if plots <= 12 else 0
        rows = 0 if columns else math.ceil(math.sqrt(plots))
    rows = rows or math.ceil(plots / columns)
    columns = columns or math.ceil(plots / rows)
    if rows * columns < plots:
        raise RError(f"{plots} plots do not fit in {rows} rows and {columns} columns")
    return rows, columns
