"""car's `ellipse`."""

from typing import Any

import numpy as np

from rstyle.base.arguments import count, doubles, flag, number, numeric_matrix
from rstyle.dispatch import generic_function
from rstyle.distributions.multivariate import pivoted_cholesky
from rstyle.errors import RError
from rstyle.graphics import adjustcolor, lines, points, polygon
from rstyle.graphics.colours.col2rgb import ColourLike
from rstyle.graphics.labels import LabelLike
from rstyle.graphics.page.settings import inline_only
from rstyle.models.regression_plots.panels import PALETTE, scatter
from rstyle.objects import Matrix
from rstyle.typing import MatrixLike, NumberLike, VectorLike


@generic_function
def ellipse(
    center: VectorLike,
    shape: MatrixLike,
    radius: NumberLike,
    log: str = "",
    center_pch: int | str | None = 19,
    center_cex: float = 1.5,
    segments: int = 51,
    draw: bool = True,
    add: bool | None = None,
    xlab: LabelLike = "",
    ylab: LabelLike = "",
    col: ColourLike | None = None,
    lwd: float = 2,
    fill: bool = False,
    fill_alpha: float = 0.3,
    grid: bool = True,
    **pars: Any,
) -> Matrix:
    """Draw the points at one Mahalanobis distance from a centre, as in car.

    Parameters
    ----------
    center, shape, radius : two numbers, a 2 by 2 covariance matrix, and the distance
    log : {"", "x", "y", "xy"}
        The axes for which those are logarithms.
    center_pch, center_cex
        The centre's symbol and its size. False or None leaves it out.
    segments : int
        How many straight pieces make the outline.
    draw, add : bool
        Whether to draw it at all, and whether on the present plot, as it does by default.
    col, lwd, fill, fill_alpha
        The colour, the line's width, whether to shade the inside, and how opaquely.
    xlab, ylab, grid, **pars
        For a new plot.

    Returns
    -------
    Matrix
        The outline's `x` and `y`.

    Examples
    --------
    >>> ellipse(c(0, 0), diag(c(4, 1)), 3, draw=False).r[1, :]
    x y
    6 0
    """
    centre, spread = doubles(center, "center"), numeric_matrix(shape, "shape").values
    if len(centre) != 2 or spread.shape != (2, 2) or not np.allclose(spread, spread.T):
        raise RError("'center' must be two numbers, and 'shape' a symmetric 2 by 2 matrix")
    if log not in ("", "x", "y", "xy", "yx"):
        raise RError(f'\'log\' must be "", "x", "y" or "xy", not {log!r}')
    pieces = count(segments, "segments", least=1)
    angles = np.arange(pieces + 1) * 2 * np.pi / pieces
    circle = np.column_stack([np.cos(angles), np.sin(angles)])
    outline = centre + number(radius, "radius") * (circle @ pivoted_cholesky(spread, "shape"))
    logged = ["x" in log, "y" in log]
    outline[:, logged] = np.exp(outline[:, logged])
    if flag(draw, "draw"):
        (x, y), col = outline.T, PALETTE[1] if col is None else col
        if not (add is None or flag(add, "add")):
            scatter(x[:0], y[:0], grid, **_frame(x, y) | pars, xlab=xlab, ylab=ylab, log=log)
        lines(x, y, col=col, lwd=lwd, **inline_only(pars))
        if flag(fill, "fill"):
            polygon(x, y, col=adjustcolor(col, fill_alpha), border=False)
        if center_pch is not None and center_pch is not False:
            middle = np.exp(centre, where=logged, out=centre.copy())
            points(*middle, pch=center_pch, cex=center_cex, col=col)
    return Matrix(outline, "double", [None, ["x", "y"]])


def _frame(x: np.ndarray, y: np.ndarray) -> dict[str, Any]:
    return {"xlim": (x.min(), x.max()), "ylim": (y.min(), y.max())}
