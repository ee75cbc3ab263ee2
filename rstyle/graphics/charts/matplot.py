"""The columns of one matrix against those of another."""

from typing import Any

import numpy as np

from rstyle.errors import RError
from rstyle.graphics.charts.plot_default import plot_xy
from rstyle.graphics.colours.col2rgb import ColourLike
from rstyle.graphics.elements.lines import lines
from rstyle.graphics.page.style import Style, nth, recyclable
from rstyle.objects.convert import to_matrix
from rstyle.smoothing.xy_coords import XY, positions
from rstyle.syntax.caller import call_site
from rstyle.typing import MatrixLike, VectorLike


def matplot(
    x: MatrixLike | None = None,
    y: MatrixLike | None = None,
    type: VectorLike = "p",
    lty: VectorLike = (1, 2, 3, 4, 5),
    lwd: VectorLike = 1,
    lend: VectorLike | None = None,
    pch: VectorLike | None = None,
    col: ColourLike | None = (1, 2, 3, 4, 5, 6),
    cex: VectorLike = 1,
    bg: ColourLike | None = np.nan,
    *,
    add: bool = False,
    **pars: Any,
) -> None:
    """Plot each column of `y` against `x`, or against its own column of `x`.

    Parameters
    ----------
    x, y : vector or matrix
        The coordinates, a series to a column. `x` alone is taken for `y`.
    type : str
        As in `plot`, with a letter for each series.
    lty, lwd, lend, pch, col, cex, bg : vector
        Each series' look, recycled.
    add : bool
        Whether to draw on the current panel.
    **pars
        Titles, limits and the other arguments of `plot`, and graphical parameters.

    Examples
    --------
    >>> matplot(cbind(seq(1, 5), seq(1, 5) ** 2), type="l")
    """
    site = call_site(matplot)
    labels = [site.axis_label("x", x) or "x", site.axis_label("y", y) or "y"]
    if x is None:
        x, y, labels = y, None, labels[::-1]
    if x is None:
        raise RError("give at least one of 'x' and 'y'")
    if y is None:
        x, y, labels = np.arange(1, to_matrix(x).shape[0] + 1), x, ["", labels[0]]
    across, up = (positions(m, "x and y").reshape(m.shape[::-1]) for m in map(to_matrix, (x, y)))
    if across.shape[1] != up.shape[1]:
        raise RError("'x' and 'y' must have same number of rows")
    if len(across) != len(up) and 1 not in (len(across), len(up)):
        raise RError("'x' and 'y' must have only 1 or the same number of columns")
    given: dict[str, Any] = {"type": type, "lty": lty, "lwd": lwd, "col": col, "cex": cex, "bg": bg}
    given["pch"] = "1234567890abcdefghijklmnopqrstuvwxyz" if pch is None else pch
    given["lend"] = Style()["lend"] if lend is None else lend
    # One string of several letters gives a letter to each column.
    given |= {name: list(given[name]) for name in ("type", "pch") if isinstance(given[name], str)}
    columns = {name: recyclable(value, name) for name, value in given.items()}
    if not add:
        plot_xy(XY(across.ravel(), up.ravel(), *labels), "n", **pars)  # type: ignore[arg-type]
    for j in range(max(len(across), len(up))):
        own = {name: nth(values, j) for name, values in columns.items()}
        lines(nth(across, j), nth(up, j), **own, **(pars if add else {}))


def matlines(
    x: MatrixLike, y: MatrixLike | None = None, type: VectorLike = "l", **pars: Any
) -> None:
    """Add a line for each column of `y`.

    Parameters
    ----------
    x, y : vector or matrix
        The coordinates, a series to a column. `x` alone is taken for `y`.
    type : str
        As in `plot`, with a letter for each series.
    **pars
        Graphical parameters, as in `par`.

    Examples
    --------
    >>> plot(seq(1, 3))
    >>> matlines(seq(1, 3), cbind(c(1, 2, 2), c(2, 2, 3)), lty=2)
    """
    matplot(x, y, type, add=True, **pars)


def matpoints(
    x: MatrixLike, y: MatrixLike | None = None, type: VectorLike = "p", **pars: Any
) -> None:
    """Add points for each column of `y`.

    Parameters
    ----------
    x, y : vector or matrix
        The coordinates, a series to a column. `x` alone is taken for `y`.
    type : str
        As in `plot`, with a letter for each series.
    **pars
        Graphical parameters, as in `par`.

    Examples
    --------
    >>> plot(seq(1, 3))
    >>> matpoints(seq(1, 3), cbind(c(1, 2, 2), c(2, 2, 3)))
    """
    matplot(x, y, type, add=True, **pars)
