"""Parallel coordinates, and a scatter plot with equal scales."""

from typing import Any

import numpy as np

from rstyle.base.arguments import flag, numeric_matrix
from rstyle.errors import RError
from rstyle.format.numbers import format_numbers
from rstyle.generics import plot, text
from rstyle.graphics import axis, matplot, segments
from rstyle.graphics.charts.plot_default import with_defaults
from rstyle.graphics.colours.col2rgb import ColourLike
from rstyle.syntax.caller import call_site
from rstyle.typing import MatrixLike, NumberLike, VectorLike


def parcoord(
    x: MatrixLike, col: ColourLike = 1, lty: VectorLike = 1, var_label: bool = False, **pars: Any
) -> None:
    """A line for each row, across an upright axis for each column.

    Parameters
    ----------
    x : matrix or frame
    col, lty
        Each row's colour and type of line.
    var_label : bool
        Whether to write each column's extremes.
    **pars
        Passed to `matplot`.

    Examples
    --------
    >>> parcoord(data("iris").r[:, 1:4], col=as_integer(data("iris").Species))
    """
    table = numeric_matrix(x)
    if not table.values.size:
        raise RError("'x' must have rows and columns")
    values, at = table.values.astype(float), np.arange(table.shape[1]) + 1
    low, high = np.fmin.reduce(values), np.fmax.reduce(values)
    heights = (values - low) / np.where(high > low, high - low, np.nan)
    pars = with_defaults(pars, xlab="", ylab="")
    matplot(at, heights.T, type="l", col=col, lty=lty, axes=False, **pars)
    axis(1, at, True if table.dimnames[1] is None else list(table.dimnames[1]))
    segments(at, 0, at, 1, col="grey70")
    if flag(var_label, "var_label"):
        for j, ends in zip(at, np.column_stack([low, high])):
            text([j, j], [0, 1], format_numbers(ends, 3), pos=[1, 3], offset=0.3, cex=0.7, xpd=True)


def eqscplot(
    x: MatrixLike, y: VectorLike | None = None, ratio: NumberLike = 1, **pars: Any
) -> None:
    """A scatter plot on which a unit is as long across as it is up.

    Parameters
    ----------
    x, y : vector
        The points; or `x` alone, with two columns.
    ratio : float
        The length of a unit up over that of one across.
    **pars
        Passed to `plot`.

    Examples
    --------
    >>> eqscplot(data("cars").speed, data("cars").dist)
    """
    if y is None:
        plot(numeric_matrix(x).r(drop=False)[:, 1:2], asp=ratio, **pars)
    else:
        site = call_site(eqscplot)
        titles = {"xlab": site.axis_label("x", x), "ylab": site.axis_label("y", y)}
        plot(x, y, asp=ratio, **with_defaults(pars, **titles))
