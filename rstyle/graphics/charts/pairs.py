"""A matrix of scatter plots."""

from collections.abc import Callable
from types import EllipsisType
from typing import Any

import numpy as np

from rstyle.base.arguments import counts, doubles, number
from rstyle.errors import RError
from rstyle.formulas.notation import is_formula
from rstyle.generics import text
from rstyle.graphics.charts.groups import as_groups
from rstyle.graphics.charts.plain_pairs import draw_plain_pairs
from rstyle.graphics.charts.plot_default import data_after_formula, for_frame
from rstyle.graphics.colours.col2rgb import ColourLike
from rstyle.graphics.elements.axis import axis, box
from rstyle.graphics.elements.formulas import drawn_frame, on_rows
from rstyle.graphics.elements.lines import lines, points
from rstyle.graphics.elements.plot_window import limits, start_panel
from rstyle.graphics.elements.text import strwidth
from rstyle.graphics.elements.title import mtext
from rstyle.graphics.labels import LabelLike, as_texts
from rstyle.graphics.page.panel import current_panel
from rstyle.graphics.page.par import par
from rstyle.graphics.page.style import Style
from rstyle.objects import Frame, RList, Vector, as_r
from rstyle.objects.convert import as_cells, as_factor
from rstyle.smoothing.lowess import lowess
from rstyle.smoothing.xy_coords import refuse_data
from rstyle.typing import DataLike, FunctionLike, MatrixLike, NumberLike, VectorLike

_MANY_COLUMNS = 5
_OF_POINTS = {"bg", "cex", "col", "pch"}


@data_after_formula
def pairs(
    x: MatrixLike,
    labels: LabelLike | None = None,
    panel: Callable[..., object] = points,
    *,
    data: DataLike | None = None,
    subset: VectorLike | None = None,
    na_action: FunctionLike | None = None,
    lower_panel: Callable[..., object] | EllipsisType | None = ...,
    upper_panel: Callable[..., object] | EllipsisType | None = ...,
    diag_panel: Callable[..., object] | None = None,
    text_panel: Callable[..., object] | None = text,
    label_pos: NumberLike | None = None,
    line_main: NumberLike = 3,
    cex_labels: NumberLike | None = None,
    font_labels: NumberLike = 1,
    row1attop: bool = True,
    gap: NumberLike = 1,
    log: VectorLike = "",
    horOdd: bool = False,
    verOdd: bool = False,
    oma: VectorLike | None = None,
    main: LabelLike | None = None,
    xlim: VectorLike | None = None,
    ylim: VectorLike | None = None,
    **pars: Any,
) -> None:
    """Plot each column of a frame or matrix, or each variable of a formula, against each other.

    A panel function is called with x, y and the graphical parameters; None leaves its half empty.
    `log` is "x", "y" or "xy", or the numbers of the columns that are to have logarithmic axes.

    Parameters
    ----------
    x : frame, matrix or formula
        The variables.
    labels : vector
        Their names.
    panel, lower_panel, upper_panel, diag_panel : function
        What draws each panel, or those of one part.
    data : frame
        Where a formula's variables are.
    subset : str or vector
        The rows of `data` to use.
    na_action : function
        What to do with a formula's rows that have NA; by default they are kept.
    text_panel : function
        What writes the names on the diagonal.
    label_pos, cex_labels, font_labels : float
        The names' height in their panel, their size and their face.
    line_main : float
        The title's line in the outer margin.
    row1attop : bool
        Whether the first variable is at the top.
    gap : float
        The space between panels, in lines.
    log : str or vector
        The logarithmic axes, or the numbers of the logarithmic columns.
    horOdd, verOdd : bool
        Whether the axes go to the odd columns, and to the odd rows.
    oma : four numbers
        The outer margins.
    main : str or expression
        The title.
    xlim, ylim : two numbers
        The limits of the axes.
    **pars
        Graphical parameters, as in `par`.

    Examples
    --------
    >>> iris = data("iris")
    >>> pairs(iris.r[:, 1:3], col=iris.Species)
    """
    if is_formula(x):
        frame = drawn_frame(x, data, subset, na_action)
        x, pars = RList(dict(frame.variables)), on_rows(pars, frame)
    else:
        refuse_data(data, subset)
    columns, names = _columns(x)
    names = names if labels is None else as_texts(labels)[: len(columns)]
    if len(names) != len(columns):
        raise RError(f"there are {len(columns)} columns but {len(names)} labels")
    size, style = len(columns), Style(**pars)
    halves = [panel if half is ... else half for half in (upper_panel, lower_panel)]
    old = par("mfrow", "cex", "mar", "oma")
    outer = (4, 4, 4 if main is None else 6, 4) if oma is None else oma
    if label_pos is None:
        label_pos = 0.5 if diag_panel is None else 0.83
    try:
        par(mfrow=(size, size), mar=np.full(4, number(gap, "gap") / 2), oma=outer)
        cells = list(np.ndindex(size, size))
        sides = [_sides_with_axes(i, j, size, halves, verOdd, horOdd) for i, j in cells]
        has_usual_panels = [*halves, diag_panel, text_panel] == [points, points, None, text]
        has_usual_axes = xlim is None and ylim is None and not any(as_texts(log)) and not par("las")
        is_plain = has_usual_panels and has_usual_axes and row1attop and pars.keys() <= _OF_POINTS
        if is_plain and size >= _MANY_COLUMNS:
            left, right, bottom, top = draw_plain_pairs(columns, sides, pars).T
            cex = _fitting_size(names, right[0] - left[0]) if cex_labels is None else cex_labels
            heights = bottom + (top - bottom) * number(label_pos, "label_pos")
            text((left + right) / 2, heights, names, cex=cex, font=font_labels)
            cells = []
        for (row, j), own_sides in zip(cells, sides):
            i = row if row1attop else size - 1 - row
            logs = _logarithmic(log, j, i)
            spans = limits(xlim, columns[j], "x", logs), limits(ylim, columns[i], "y", logs)
            start_panel(*spans, style, logs)
            if (draw := diag_panel if i == j else halves[i > j]) is not None or i == j:
                box(**style.only("bty", "fg", "lty", "lwd"))
                for side in own_sides:
                    axis(side, **for_frame(pars, "lty", "lwd"))
            if draw is not None:
                draw(*(Vector(columns[k]) for k in dict.fromkeys((j, i))), **pars)
            if i == j and text_panel is not None:
                x, y = _label_position(number(label_pos, "label_pos"))
                cex = (
                    _fitting_size(names, current_panel().inches[0])
                    if cex_labels is None
                    else cex_labels
                )
                text_panel(x, y, names[i], cex=cex, font=font_labels)
        if main is not None:
            mtext(main, line=number(line_main, "line_main"), outer=True, **style.as_text("main"))
    finally:
        par(old)


def panel_smooth(
    x: VectorLike,
    y: VectorLike,
    *,
    col_smooth: ColourLike = 2,
    span: NumberLike = 2 / 3,
    iter: NumberLike = 3,
    **pars: Any,
) -> None:
    """Points with their `lowess` line, as a panel of `pairs`.

    Parameters
    ----------
    x, y : vector
        The coordinates.
    col_smooth : colour
        That of the line.
    span, iter : float
        The `f` and `iter` of `lowess`.
    **pars
        Graphical parameters, as in `par`.

    Examples
    --------
    >>> pairs(data("cars"), panel=panel_smooth)
    """
    points(x, y, **pars)
    across, up = np.asarray(x, dtype=float), np.asarray(y, dtype=float)
    if (known := np.isfinite(across) & np.isfinite(up)).any():
        smooth = lowess(across[known], up[known], span, iter)
        lines(smooth, col=col_smooth, lty=pars.get("lty"), lwd=pars.get("lwd"))


def _columns(x: object) -> tuple[list[np.ndarray], list[str]]:
    value = as_r(x)
    if isinstance(value, Frame):
        value = RList([cells for _, cells in value.vectors()], value.columns)
    if isinstance(value, RList):
        value = RList([_coded(as_cells(cells)) for cells in value], value.element_names)
    columns, names, *_ = as_groups(value)
    if len(columns) < 2:
        raise RError("only one column in the argument to 'pairs'")
    if len(set(map(len, columns))) > 1:
        raise RError("the columns given to 'pairs' differ in length")
    unnamed = names == [str(j + 1) for j in range(len(names))]
    return columns, [f"var {name}" for name in names] if unnamed else names


def _coded(cells: object) -> object:
    return as_factor(cells) if getattr(cells, "kind", "") == "character" else cells


def _logarithmic(log: VectorLike, across: int, up: int) -> str:
    """Which axes are logarithmic in the panel of two columns."""
    if isinstance(log, str):
        return log
    return "".join(name for name, k in zip("xy", (across, up)) if k + 1 in counts(log, "log"))


def _sides_with_axes(
    i: int,
    j: int,
    size: int,
    halves: list[Callable[..., object] | None],
    odd_rows: bool,
    odd_columns: bool,
) -> list[int]:
    """Axes alternate between opposite edges of the page, unless half of it is empty."""
    has_empty_half = None in halves
    wanted = {
        1: i == size - 1 and (has_empty_half or j % 2 == odd_columns),
        2: j == 0 and (has_empty_half or i % 2 != odd_rows),
        3: i == 0 and (has_empty_half or j % 2 != odd_columns),
        4: j == size - 1 and (has_empty_half or i % 2 == odd_rows),
    }
    return [side for side, has_axis in wanted.items() if has_axis]


def _fitting_size(names: list[str], inches: float) -> float:
    return np.clip(0.9 * inches / doubles(strwidth(names, "inches")).max(initial=0.01), 0.8, 2)


def _label_position(height: float) -> np.ndarray:
    """The coordinates of a point half way across the panel, and a share of the way up."""
    axes = current_panel().axes
    return (axes.transAxes - axes.transData).transform((0.5, height))
