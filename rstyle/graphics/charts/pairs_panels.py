"""psych's `pairs.panels`: scatter plots, histograms and correlations in one matrix."""

from typing import Any

import numpy as np

from rstyle.base import cor
from rstyle.base.arguments import count, doubles, flag, non_missing
from rstyle.generics import text
from rstyle.graphics.charts.hist import hist
from rstyle.graphics.charts.pairs import pairs
from rstyle.graphics.colours.col2rgb import ColourLike
from rstyle.graphics.elements.lines import lines, points
from rstyle.graphics.elements.polygon import rect
from rstyle.graphics.elements.shapes import abline
from rstyle.graphics.page.par import par
from rstyle.numerics.ellipse import ellipse_outline
from rstyle.smoothing import density as kernel_density
from rstyle.smoothing.lowess import lowess
from rstyle.typing import MatrixLike, NumberLike, VectorLike

_TALLEST_BAR = 2 / 3


def pairs_panels(
    x: MatrixLike,
    smooth: bool = True,
    scale: bool = False,
    density: bool = True,
    ellipses: bool = True,
    digits: NumberLike = 2,
    method: str = "pearson",
    pch: VectorLike = 20,
    lm: bool = False,
    *,
    hist_col: ColourLike = "cyan",
    breaks: VectorLike = "Sturges",
    **pars: Any,
) -> None:
    """`pairs`, with histograms on the diagonal and correlations above it, as in psych.

    Parameters
    ----------
    x : frame or matrix
    smooth, lm : bool
        Whether each scatter plot has a lowess curve, or else a least-squares line.
    scale : bool
        Whether a stronger correlation is written larger.
    density, ellipses : bool
        Whether to add density curves, and ellipses of one standard deviation.
    digits, method
        The decimals and the kind of the correlations, as for `cor`.
    pch, hist_col, breaks
        The symbol, and the colour and breaks of the histograms.
    **pars
        As for `pairs`.

    Examples
    --------
    >>> pairs_panels(data("iris").r[:, 1:4], lm=True)
    """

    def scatter(across: VectorLike, up: VectorLike, **style: Any) -> None:
        points(across, up, **style)
        if len(known := _complete(across, up)) < 2 or not np.ptp(known[:, 0]):
            return
        if flag(lm, "lm"):
            abline(*np.polyfit(known[:, 0], known[:, 1], 1)[::-1], col="red")
        elif flag(smooth, "smooth"):
            lines(lowess(*known.T), col="red")
        if flag(ellipses, "ellipses"):
            lines(*ellipse_outline(known.mean(axis=0), np.cov(known.T)).T, col="black")

    def correlation(across: VectorLike, up: VectorLike, **style: Any) -> None:
        r = float(cor(across, up, use="pairwise", method=method))
        size = 0.6 + 2 * abs(np.nan_to_num(r)) if flag(scale, "scale") else 2
        left, right, bottom, top = par("usr")
        label = f"{r:.{count(digits, 'digits')}f}" if r == r else "NA"
        text((left + right) / 2, (bottom + top) / 2, label, cex=size)

    def histogram(values: VectorLike, **style: Any) -> None:
        bins, (_, _, bottom, top) = hist(values, breaks=breaks, plot=False), par("usr")
        unit, edges = _TALLEST_BAR * (top - bottom) / max(bins.density), doubles(bins.breaks)
        rect(edges[:-1], bottom, edges[1:], bottom + unit * bins.density, col=hist_col)
        if flag(density, "density"):
            curve = kernel_density(non_missing(doubles(values)))
            lines(curve.x, bottom + unit * curve.y)

    pairs(x, lower_panel=scatter, upper_panel=correlation, diag_panel=histogram, pch=pch, **pars)


def _complete(across: VectorLike, up: VectorLike) -> np.ndarray:
    both = np.column_stack([doubles(across), doubles(up)])
    return both[np.isfinite(both).all(axis=1)]
