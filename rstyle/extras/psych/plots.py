"""psych's page of histograms, and its plot of loadings."""

import math
from typing import Any

import numpy as np

from rstyle.base.arguments import count, doubles, flag, non_missing, number, numeric_matrix
from rstyle.distributions import dnorm
from rstyle.errors import RError
from rstyle.generics import plot, text
from rstyle.graphics import abline, hist, lines, pairs, par
from rstyle.graphics.colours.col2rgb import ColourLike
from rstyle.graphics.labels import LabelLike, as_texts
from rstyle.models.pls.loadings import loadings
from rstyle.objects import RList
from rstyle.results import Result
from rstyle.smoothing import density as kernel_density
from rstyle.typing import MatrixLike, NumberLike, VectorLike


def multi_hist(
    x: MatrixLike,
    nrow: NumberLike | None = None,
    ncol: NumberLike | None = None,
    density: bool = True,
    freq: bool = False,
    bcol: ColourLike = "white",
    *,
    main: LabelLike | None = None,
    breaks: VectorLike = 21,
    global_: bool = True,
    **pars: Any,
) -> None:
    """Draw a histogram of each column.

    Parameters
    ----------
    x : matrix or frame
    nrow, ncol : int, optional
        The shape of the page.
    density : bool
        Whether to add a kernel estimate, dashed, and a normal curve, dotted.
    global_ : bool
        Whether all panels have the same range.
    freq, bcol, main, breaks, **pars
        For `hist`; `bcol` is the bars' colour.

    Examples
    --------
    >>> multi_hist(data("iris").r[:, 1:4])
    """
    table = numeric_matrix(x)
    panels = table.shape[1]
    columns = math.ceil(math.sqrt(panels)) if ncol is None else count(ncol, "ncol", least=1)
    rows = math.ceil(panels / columns) if nrow is None else count(nrow, "nrow", least=1)
    if flag(global_, "global_"):
        pars = {"xlim": (np.nanmin(table.values), np.nanmax(table.values))} | pars
    before = par("mfrow", "cex", "mar")
    try:
        par(mfrow=(rows, math.ceil(panels / rows) if ncol is None else columns), mar=(2, 2, 2, 1))
        for name, column in zip(_names(table.dimnames[1], panels), table.values.T):
            values = non_missing(column.astype(float))
            bars = hist(values, breaks, freq=freq, col=bcol, main=main or name, xlab="", **pars)
            if flag(density, "density"):
                area = len(values) * np.diff(bars.breaks.values).mean() if freq else 1
                curve = kernel_density(values)
                lines(curve.x, area * curve.y, lty="dashed")
                lines(
                    curve.x, area * dnorm(curve.x, values.mean(), values.std(ddof=1)), lty="dotted"
                )
    finally:
        par(before)


def factor_plot(
    ic_results: Result | RList | MatrixLike,
    cluster: VectorLike | None = None,
    cut: NumberLike = 0,
    labels: VectorLike | None = None,
    title: LabelLike = "Factor loadings",
    *,
    pch: VectorLike = 18,
    **pars: Any,
) -> None:
    """Draw the variables at their loadings: one panel for two factors, and pairs for more.

    Parameters
    ----------
    ic_results : fit or matrix
        As from `principal` or `factanal`, or the loadings.
    cluster : vector, optional
        Each variable's colour; by default, the factor on which it loads most, if more than `cut`.
    labels : vector, optional
        For a single panel; by default the variables' numbers.
    title, pch, **pars
        As for `plot`.

    Examples
    --------
    >>> factor_plot(principal(data("USArrests"), 2), labels=names(data("USArrests")))
    """
    is_fit = isinstance(ic_results, Result | RList)
    table = numeric_matrix(loadings(ic_results) if is_fit else ic_results, "ic_results")
    if (factors := table.shape[1]) < 2:
        raise RError("a plot of loadings needs two factors or more")
    sizes = np.abs(table.values)
    nearest = np.where(sizes.max(axis=1) > number(cut, "cut"), sizes.argmax(axis=1), factors) + 1
    style: dict[str, Any] = {
        "col": nearest if cluster is None else doubles(cluster),
        "pch": pch,
        "main": title,
    }
    if factors > 2:
        pairs(table, **style | pars)
        return
    titles = dict(zip(("xlab", "ylab"), _names(table.dimnames[1], factors)))
    plot(*table.values.T, **titles | style | pars)
    abline(h=0, v=0)
    text(*table.values.T, _names(labels, len(table)), pos=1, xpd=True)


def _names(given: VectorLike | None, size: int) -> list[str]:
    return as_texts(range(1, size + 1) if given is None else given)
