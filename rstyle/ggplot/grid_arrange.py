"""Several plots on a page, as gridExtra sets them out."""

import math
from collections.abc import Iterable

import plotnine as p9
from plotnine.composition import Beside, Stack, plot_spacer

from rstyle.base.arguments import count
from rstyle.errors import RError
from rstyle.ggplot.drawing import prepared
from rstyle.ggplot.showing import page_size, show
from rstyle.ggplot.unported import Unported
from rstyle.graphics.labels import as_title
from rstyle.typing import NumberLike, TextLike

_TITLE_INCHES = 0.35


def grid_arrange(
    *plots: p9.ggplot | Unported,
    grobs: Iterable[p9.ggplot | Unported] = (),
    nrow: NumberLike | None = None,
    ncol: NumberLike | None = None,
    top: TextLike | None = None,
) -> None:
    """Show plots in a grid, which they fill by rows.

    Parameters
    ----------
    *plots, grobs : ggplot
        The plots, one by one or in a list.
    nrow, ncol : int
        The grid's size. By default up to three plots make one column.
    top : str
        A title for the page.

    Examples
    --------
    >>> from plotnine import aes, geom_line, geom_point, ggplot
    >>> base = ggplot(data("cars"), aes("speed", "dist"))
    >>> grid_arrange(base + geom_point(), base + geom_line(), ncol=2)
    """
    given = [*plots, *grobs]
    if not given or not all(isinstance(plot, p9.ggplot | Unported) for plot in given):
        raise RError("grid_arrange() takes one or more ggplots")
    rows, columns = _grid(len(given), nrow, ncol)
    inches, dpi = page_size()
    padded = [*given, *[None] * (rows * columns - len(given))]
    cells = [
        prepared(plot, inches, dpi)
        if isinstance(plot, p9.ggplot)
        else plot_spacer() + p9.theme(figure_size=inches, dpi=dpi)
        for plot in padded
    ]
    if top is not None:
        room = p9.theme(plot_margin_top=_TITLE_INCHES / inches[0])
        cells[:columns] = [cell + room for cell in cells[:columns]]
    page = Stack([Beside([*cells[at : at + columns]]) for at in range(0, len(cells), columns)])
    show(page, "" if top is None else as_title(top, "top"))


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
