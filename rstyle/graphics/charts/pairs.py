"""A matrix of scatter plots."""

from collections.abc import Callable
from typing import Any

import numpy as np

from rstyle.base.arguments import counts, number
from rstyle.errors import RError
from rstyle.formulas.frame import build_frame
from rstyle.formulas.notation import is_formula
from rstyle.generics import text
from rstyle.graphics.charts.groups import as_groups
from rstyle.graphics.charts.plot_default import data_after_formula, for_frame, on_rows
from rstyle.graphics.elements.axis import axis, box
from rstyle.graphics.elements.lines import lines, points
from rstyle.graphics.elements.plot_window import limits, start_panel
from rstyle.graphics.elements.text import strwidth
from rstyle.graphics.elements.title import mtext
from rstyle.graphics.labels import as_texts
from rstyle.graphics.page.panel import current_panel
from rstyle.graphics.page.par import par
from rstyle.graphics.page.style import Style
from rstyle.objects import Frame, RList, Vector, as_r
from rstyle.objects.convert import as_cells, as_factor
from rstyle.smoothing.lowess import lowess
from rstyle.smoothing.xy_coords import refuse_data


@data_after_formula
def pairs(
    x: Any,
    labels: Any = None,
    panel: Callable[..., Any] = points,
    *,
    data: Any = None,
    subset: Any = None,
    lower_panel: Any = ...,
    upper_panel: Any = ...,
    diag_panel: Any = None,
    text_panel: Any = text,
    label_pos: Any = None,
    line_main: Any = 3,
    cex_labels: Any = None,
    font_labels: Any = 1,
    row1attop: bool = True,
    gap: Any = 1,
    log: Any = "",
    horOdd: bool = False,
    verOdd: bool = False,
    oma: Any = None,
    main: Any = None,
    xlim: Any = None,
    ylim: Any = None,
    **pars: Any,
) -> None:
    """Plot each column of a frame or matrix, or each variable of a formula, against each other.

    A panel function is called with x, y and the graphical parameters; None leaves its half empty.
    `log` is "x", "y" or "xy", or the numbers of the columns that are to have logarithmic axes.

    >>> iris = data("iris")
    >>> pairs(iris.r[:, 1:3], col=iris.Species)
    """
    if is_formula(x):
        frame = build_frame(x, data, subset=subset, na_action="pass")
        x, pars = RList(dict(frame.variables)), on_rows(pars, frame)
    else:
        refuse_data(data, subset)
    columns, names = _columns(x)
    names = names if labels is None else as_texts(labels)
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
        for row, j in np.ndindex(size, size):
            i = row if row1attop else size - 1 - row
            logs = _logarithmic(log, j, i)
            spans = limits(xlim, columns[j], "x", logs), limits(ylim, columns[i], "y", logs)
            start_panel(*spans, style, logs)
            if (draw := diag_panel if i == j else halves[i > j]) is not None or i == j:
                box(**style.only("bty", "fg", "lty", "lwd"))
                for side in _sides_with_axes(row, j, size, halves, verOdd, horOdd):
                    axis(side, **for_frame(pars, "lty", "lwd"))
            if draw is not None:
                draw(*(Vector(columns[k]) for k in dict.fromkeys((j, i))), **pars)
            if i == j and text_panel is not None:
                x, y = _spot(number(label_pos, "label_pos"))
                cex = _fitting_size(names) if cex_labels is None else cex_labels
                text_panel(x, y, names[i], cex=cex, font=font_labels)
        if main is not None:
            mtext(main, line=line_main, outer=True, **style.as_text("main"))
    finally:
        par(old)


def panel_smooth(
    x: Any, y: Any, *, col_smooth: Any = 2, span: Any = 2 / 3, iter: Any = 3, **pars: Any
) -> None:
    """Points with their `lowess` line, as a panel of `pairs`.

    >>> pairs(data("cars"), panel=panel_smooth)
    """
    points(x, y, **pars)
    across, up = np.asarray(x, dtype=float), np.asarray(y, dtype=float)
    if (known := np.isfinite(across) & np.isfinite(up)).any():
        smooth = lowess(across[known], up[known], span, iter)
        lines(smooth, col=col_smooth, lty=pars.get("lty"), lwd=pars.get("lwd"))


def _columns(x: Any) -> tuple[list[np.ndarray], list[str]]:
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


def _coded(cells: Any) -> Any:
    return as_factor(cells) if getattr(cells, "kind", "") == "character" else cells


def _logarithmic(log: Any, across: int, up: int) -> str:
    """Which axes are logarithmic in the panel of two columns."""
    if isinstance(log, str):
        return log
    return "".join(name for name, k in zip("xy", (across, up)) if k + 1 in counts(log, "log"))


def _sides_with_axes(
    i: int, j: int, size: int, halves: list[Any], odd_rows: bool, odd_columns: bool
) -> list[int]:
    """Axes alternate between opposite edges of the page, unless half of it is empty."""
    lopsided = None in halves
    wanted = {
        1: i == size - 1 and (lopsided or j % 2 == odd_columns),
        2: j == 0 and (lopsided or i % 2 != odd_rows),
        3: i == 0 and (lopsided or j % 2 != odd_columns),
        4: j == size - 1 and (lopsided or i % 2 == odd_rows),
    }
    return [side for side, has_axis in wanted.items() if has_axis]


def _fitting_size(names: list[str]) -> float:
    return np.clip(0.9 * current_panel().inches[0] / max(*strwidth(names, "inches"), 0.01), 0.8, 2)


def _spot(height: float) -> np.ndarray:
    """The coordinates of a point half way across the panel, and a share of the way up."""
    axes = current_panel().axes
    return (axes.transAxes - axes.transData).transform((0.5, height))
