"""As much of the grid package as it takes to print plots into the cells of one layout."""

from typing import NamedTuple

import numpy as np

from rstyle.base.arguments import count, counts, wrong_type
from rstyle.errors import RError
from rstyle.typing import NumberLike, VectorLike


class Layout(NamedTuple):
    """A grid of equal cells."""

    rows: int
    columns: int


class Viewport(NamedTuple):
    """Either a layout for the page, or some rows and columns of the current one."""

    layout: Layout | None
    rows: np.ndarray | None
    columns: np.ndarray | None

    def box(self) -> tuple[float, float, float, float]:
        """Its left, bottom, width and height, as shares of the page."""
        if not _pushed or self.layout is not None:
            raise RError("'vp' must name cells of a layout, from an earlier pushViewport()")
        (top, height), (left, width) = map(_span, (self.rows, self.columns), _pushed[0])
        return left, 1 - top - height, width, height


_pushed: list[Layout] = []


def _span(cells: np.ndarray | None, size: int) -> tuple[float, float]:
    if cells is None:
        return 0, 1
    if not (len(cells) and 1 <= cells.min() <= cells.max() <= size):
        raise RError(f"a viewport's rows or columns must be from 1 to {size}")
    return (cells.min() - 1) / size, (np.ptp(cells) + 1) / size


def grid_layout(nrow: NumberLike = 1, ncol: NumberLike = 1) -> Layout:
    """Equal cells, for `viewport`.

    >>> grid_layout(2, 3).columns
    3
    """
    return Layout(count(nrow, "nrow", least=1), count(ncol, "ncol", least=1))


def viewport(
    *,
    layout: Layout | None = None,
    layout_pos_row: VectorLike | None = None,
    layout_pos_col: VectorLike | None = None,
) -> Viewport:
    """A layout for `pushViewport`, or some of its cells for the `vp` of `print_`.

    >>> pushViewport(viewport(layout=grid_layout(1, 2)))
    >>> float(viewport(layout_pos_col=2).box()[0])
    0.5
    """
    places = (layout_pos_row, layout_pos_col)
    return Viewport(layout, *(None if x is None else counts(x, "a position") for x in places))


def pushViewport(vp: Viewport) -> None:
    """Divide the page by a viewport's layout.

    >>> pushViewport(viewport(layout=grid_layout(2, 2)))
    """
    if (
        not isinstance(vp, Viewport)
        or vp.layout is None
        or vp.rows is not None
        or vp.columns is not None
    ):
        raise wrong_type(vp, "vp", "a viewport with a layout and no position")
    _pushed[:] = [vp.layout]
