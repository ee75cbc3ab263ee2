"""A series of points, drawn as symbols, lines, steps or spikes."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from rstyle.dispatch import generic_function
from rstyle.errors import RError
from rstyle.graphics.elements.formulas import added_points
from rstyle.graphics.elements.symbols import DENSE, draw_symbols
from rstyle.graphics.page.panel import POINTS_PER_INCH, Panel, current_panel
from rstyle.graphics.page.style import Style
from rstyle.objects import Table
from rstyle.typing import DataLike, MatrixLike, VectorLike

_STEPS = {"l": "default", "o": "default", "s": "steps-post", "S": "steps-pre"}
_PIECE = 2000  # Agg needs time and memory beyond proportion for a long, crowded line.


@generic_function
def points(
    x: MatrixLike,
    y: VectorLike | None = None,
    type: str = "p",
    *,
    data: DataLike | None = None,
    subset: VectorLike | None = None,
    **pars: Any,
) -> None:
    """Add points to the current panel.

    Parameters
    ----------
    x, y : vector
        The coordinates. `x` alone may be a formula, two columns, or a list of x and y.
    type : str
        "p" points, "l" lines, "b" or "o" both, "c" gapped lines, "h" spikes, "s" or "S" steps, or
        "n" nothing.
    data : frame
        Where a formula's variables are.
    subset : str or vector
        The rows of `data` to use.
    **pars
        Graphical parameters, as in `par`.

    Examples
    --------
    >>> plot(seq(1, 3))
    >>> points(2, 2.5, pch=16, col="red")
    """
    xy, pars = added_points(x, y, data, subset, pars)
    draw_series(current_panel(), xy.x, xy.y, type, Style(**pars))


@generic_function
def lines(
    x: MatrixLike,
    y: VectorLike | None = None,
    type: str | None = None,
    *,
    data: DataLike | None = None,
    subset: VectorLike | None = None,
    **pars: Any,
) -> None:
    """Join points with lines on the current panel. An NA breaks the line.

    Parameters
    ----------
    x, y : vector
        The coordinates. `x` alone may be a formula, two columns, or a list of x and y.
    type : str
        "p" points, "l" lines, "b" or "o" both, "c" gapped lines, "h" spikes, "s" or "S" steps, or
        "n" nothing.
    data : frame
        Where a formula's variables are.
    subset : str or vector
        The rows of `data` to use.
    **pars
        Graphical parameters, as in `par`.

    Examples
    --------
    >>> cars = data("cars")
    >>> plot(cars)
    >>> lines(lowess(cars.speed, cars.dist), lty=2)
    """
    usual = "h" if isinstance(x, Table) and y is None else "l"
    points(x, y, type or usual, data=data, subset=subset, **pars)


def check_type(type: object) -> str:
    """The letter of a way to draw a series."""
    if not isinstance(type, str) or not type or type[0] not in "plbcohsSn":
        raise RError(f"invalid plot type {type!r}: give one of p, l, b, c, o, h, s, S and n")
    return type[0]


def draw_series(panel: Panel, x: np.ndarray, y: np.ndarray, type: str, style: Style) -> None:
    """Draw the points in one of R's nine ways."""
    type = check_type(type)
    if type in _STEPS:
        _draw_line(panel, x, y, _STEPS[type], style)
    elif type in "bc":
        draw_segments(
            panel, _shortened_segments(panel, x, y, style), style.but(**_first_pen(style))
        )
    elif type == "h":
        floor = np.full_like(y, min(panel.limits(1)) if panel.is_log(1) else 0)
        draw_segments(panel, as_segments(x, floor, x, y), style)
    if type in "pbo":
        draw_symbols(panel, x, y, style)


def as_segments(x0: ArrayLike, y0: ArrayLike, x1: ArrayLike, y1: ArrayLike) -> np.ndarray:
    """Ends as an array by segment, end and dimension."""
    return np.column_stack(np.broadcast_arrays(x0, y0, x1, y1)).reshape(-1, 2, 2)


def draw_segments(panel: Panel, paths: Any, style: Style, **properties: Any) -> None:
    """Separate lines, with `col`, `lty` and `lwd` recycled."""
    from matplotlib.collections import LineCollection

    pens: dict[str, Any] = style.pens() | {"rasterized": len(paths) > DENSE} | properties
    if len(paths) > DENSE and len(pens["edgecolors"]) == len(pens["linewidths"]) == 1:
        # With one pen, a few paths broken by NaN are far quicker than a path for each.
        broken = np.pad(paths, [(0, 0), (0, 1), (0, 0)], constant_values=np.nan)
        paths = [part.reshape(-1, 2) for part in np.array_split(broken, len(paths) // 100)]
    if len(paths):
        panel.axes.add_collection(LineCollection(paths, **pens), autolim=False)


def _draw_line(panel: Panel, x: np.ndarray, y: np.ndarray, steps: Any, style: Style) -> None:
    from matplotlib.lines import Line2D

    size, pen = _PIECE if len(x) > DENSE else DENSE, style.pen()
    for start in range(0, len(x), size):
        piece = slice(start, start + size + 1)
        panel.axes.add_line(Line2D(x[piece], y[piece], drawstyle=steps, marker="", **pen))


def _first_pen(style: Style) -> dict[str, Any]:
    return {name: style.cells(name)[:1] for name in ("col", "lty", "lwd")}


def _shortened_segments(panel: Panel, x: np.ndarray, y: np.ndarray, style: Style) -> np.ndarray:
    """The segments between neighbours, stopping half a line short of each."""
    at = panel.to_inches(np.column_stack([x, y]))
    gap = style.line / 2 / POINTS_PER_INCH
    with np.errstate(invalid="ignore"):
        moves = np.diff(at, axis=0)
    lengths = np.hypot(*moves.T)
    shown = np.isfinite(lengths) & (lengths > 2 * gap)
    trim = moves[shown] * (gap / lengths[shown, None])
    return np.stack(
        [panel.from_inches(at[:-1][shown] + trim), panel.from_inches(at[1:][shown] - trim)], axis=1
    )
