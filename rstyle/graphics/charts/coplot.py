"""Conditioning plots: a panel for each level, or each interval, of one or two other variables."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from rstyle.base.arguments import count, counts, doubles, non_missing
from rstyle.errors import RError
from rstyle.formulas.conditioning import with_bar_as_plus
from rstyle.formulas.frame import build_frame
from rstyle.formulas.notation import to_formula
from rstyle.generics import text
from rstyle.graphics.elements.axis import axis, box
from rstyle.graphics.elements.formulas import on_rows
from rstyle.graphics.elements.lines import points
from rstyle.graphics.elements.plot_window import plot_new, plot_window
from rstyle.graphics.elements.polygon import rect
from rstyle.graphics.elements.ticks import grid
from rstyle.graphics.elements.title import mtext
from rstyle.graphics.labels import LabelLike
from rstyle.graphics.page.par import layout, par
from rstyle.objects import Factor, Matrix, Vector, as_factor, as_vector
from rstyle.typing import DataLike, FormulaLike, VectorLike


class _Given(NamedTuple):
    """A conditioning variable. A factor's `values` are its codes, from 1."""

    name: str
    values: np.ndarray
    intervals: np.ndarray
    levels: list[str] | None


def co_intervals(x: VectorLike, number: int = 6, overlap: float = 0.5) -> Matrix:
    """Intervals that hold about as many values each, and share the fraction `overlap` of them.

    >>> co_intervals(seq(1, 9), 2).r[2, :]
    [1] 3.5 9.5
    """
    values, number = np.sort(non_missing(doubles(x))), count(number, "number", least=1)
    if not len(values) or not overlap < 1:
        raise RError("'x' must have some numbers, and 'overlap' must be below 1")
    each = len(values) / (number * (1 - overlap) + overlap)
    starts = np.arange(number) * (1 - overlap) * each
    places = np.rint([starts + 1, starts + each]).astype(np.intp) - 1
    ends, gaps = values[np.clip(places, 0, len(values) - 1)].T, np.diff(np.unique(values))
    margin = gaps.min() / 2 if len(gaps) else 0.5
    return Matrix(np.unique(ends, axis=0) + np.array([-margin, margin]))


def coplot(
    formula: FormulaLike,
    data: DataLike | None = None,
    *,
    panel: Callable[..., object] = points,
    rows: int | None = None,
    columns: int | None = None,
    show_given: bool = True,
    xlab: LabelLike | None = None,
    ylab: LabelLike | None = None,
    number: VectorLike = 6,
    overlap: VectorLike = 0.5,
    xlim: VectorLike | None = None,
    ylim: VectorLike | None = None,
    **pars: Any,
) -> None:
    """Draw y against x for each level or interval of other variables, from the bottom left.

    Parameters
    ----------
    formula, data : str and frame
        As in "y ~ x | a" or "y ~ x | a * b", and where to find the variables.
    panel : function
        Draws a panel from its x, its y and the graphical parameters, as `panel_smooth` does.
    rows, columns : int, optional
        The layout of the panels, for one given variable.
    show_given : bool
        Whether to draw the levels or intervals in the margins.
    number, overlap : vector
        For each given variable that is numeric, as in `co_intervals`.
    xlab, ylab, xlim, ylim, **pars
        The labels, the limits and graphical parameters. Those may have a value for each row.

    Examples
    --------
    >>> coplot("mpg ~ wt | factor(cyl)", data("mtcars"), panel=panel_smooth, rows=1)
    """
    frame = build_frame(with_bar_as_plus(to_formula(formula), "y ~ x | a"), data)
    if len(frame.variables) not in (3, 4):
        raise RError("a coplot needs y, x and one or two other variables")
    (y_name, y), (x_name, x), *others = (
        (name, _coded(cells)) for name, cells in frame.variables.items()
    )
    settings = np.resize(counts(number, "number"), 2), np.resize(doubles(overlap, "overlap"), 2)
    given = [
        _given(name, frame.variables[name], *each) for (name, _), *each in zip(others, *settings)
    ]
    masks = [
        (each.intervals[:, :1] <= each.values) & (each.values <= each.intervals[:, 1:])
        for each in given
    ]
    panels = masks[0] if len(masks) == 1 else (masks[1][:, None] & masks[0]).reshape(-1, len(x))
    height, width = _shape(len(panels), rows, columns) if len(masks) == 1 else map(len, masks[::-1])
    shown, pars = given if show_given else [], on_rows(pars, frame)
    xlim, ylim = ((v.min(), v.max()) if lim is None else lim for v, lim in ((x, xlim), (y, ylim)))
    before = par("mfrow", "cex", "mar", "oma")
    try:
        _arrange(height, width, len(shown))
        par(oma=(4.5, 4.5, 4, 4), mar=np.full(4, 0.25))
        for i in range(height * width):
            plot_new()
            if i < len(panels):
                plot_window(xlim, ylim)
                grid(lty=1)
                chosen = np.flatnonzero(panels[i])
                own = {name: _at(value, chosen, len(x)) for name, value in pars.items()}
                if len(chosen):
                    panel(Vector(x[chosen]), Vector(y[chosen]), **own)
                box()
                row, column = divmod(i, width)
                for side in [1] * (row == 0) + [2] * (column == 0):
                    axis(side)
        for each, side in zip(shown, (3, 4)):
            _draw_given(each, side)
        mtext(x_name if xlab is None else xlab, 1, 3, outer=True)
        mtext(y_name if ylab is None else ylab, 2, 3, outer=True)
        for each, side in zip(given, (3, 4)):
            mtext(f"Given : {each.name}", side, 2.5, outer=True)
    finally:
        par(before)


def _coded(cells: Vector | Factor) -> np.ndarray:
    return cells.codes + 1.0 if isinstance(cells, Factor) else doubles(cells)


def _given(name: str, cells: Vector | Factor, number: int, overlap: float) -> _Given:
    if isinstance(cells, Factor) or cells.kind == "logical":
        groups = as_factor(cells)
        intervals = np.arange(1, len(groups.levels) + 1)[:, None] + np.array([-0.5, 0.5])
        return _Given(name, _coded(groups), intervals, groups.levels)
    return _Given(name, _coded(cells), co_intervals(cells, number, overlap).values, None)


def _shape(panels: int, rows: int | None, columns: int | None) -> tuple[int, int]:
    if rows is None:
        rows = round(panels**0.5) if columns is None else -(-panels // count(columns, "columns", 1))
    rows = count(rows, "rows", least=1)
    columns = -(-panels // rows) if columns is None else count(columns, "columns", least=1)
    if rows * columns < panels:
        raise RError(f"rows * columns is too small for {panels} panels")
    return rows, columns


def _arrange(height: int, width: int, margins: int) -> None:
    """The panels from the bottom left, and then a region above and one to the right."""
    regions = np.zeros((height + 1, width + 1), dtype=int)
    regions[1:, :-1] = np.arange(1, height * width + 1).reshape(height, width)[::-1]
    regions[0, :-1], regions[1:, -1] = height * width + 1, height * width + 2
    rows, columns = slice(int(margins == 0), None), slice(width + (margins == 2))
    widths, heights = np.append(np.ones(width), width / 4), np.append(height / 4, np.ones(height))
    layout(regions[rows, columns], widths[columns], heights[rows])


def _at(value: Any, rows: np.ndarray, size: int) -> object:
    """A parameter for some rows, if it has a value for each."""
    if isinstance(value, str) or np.ndim(value) != 1 or np.size(value) != size:
        return value
    return (value if isinstance(value, Factor) else as_vector(value)).r[rows + 1]


def _draw_given(given: _Given, side: int) -> None:
    turn, steps = 1 if side == 3 else -1, np.arange(len(given.intervals))
    plot_new()
    xlim, ylim = [(given.intervals.min(), given.intervals.max()), (-0.5, len(steps) - 0.5)][::turn]
    plot_window(xlim, ylim)
    low, high = (given.intervals[:, 0], steps - 0.35), (given.intervals[:, 1], steps + 0.35)
    (left, bottom), (right, top) = low[::turn], high[::turn]
    rect(left, bottom, right, top, col="grey90")
    if given.levels is None:
        axis(side)
    else:
        text(*(steps + 1, steps)[::turn], given.levels, srt=90 * (side == 4))
    box()
