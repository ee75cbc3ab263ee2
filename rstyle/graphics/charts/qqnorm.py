"""Quantile-quantile plots."""

from collections.abc import Callable
from typing import Any

import numpy as np

from rstyle.base.arguments import count, doubles, non_missing, number
from rstyle.base.statistics.quantiles import quantile
from rstyle.errors import RError
from rstyle.graphics.charts.plot_default import plot_xy, refuse_unknown, with_defaults
from rstyle.graphics.elements.shapes import abline
from rstyle.graphics.page.invisible import invisible
from rstyle.objects import RList, Vector
from rstyle.objects.convert import as_vector
from rstyle.smoothing.xy_coords import XY
from rstyle.syntax.caller import call_site
from rstyle.typing import NumberLike, VectorLike


def ppoints(n: VectorLike, a: NumberLike | None = None) -> Vector:
    """The probabilities at which `n` ordered values are plotted; `n` may be the values themselves.

    >>> ppoints(2, a=0.5)
    [1] 0.25 0.75
    """
    size = count(n, "n") if len(as_vector(n)) == 1 else len(as_vector(n))
    shift = (3 / 8 if size <= 10 else 1 / 2) if a is None else number(a, "a")
    return Vector((np.arange(1, size + 1) - shift) / (size + 1 - 2 * shift))


def qqnorm(y: VectorLike, *, plot_it: bool = True, datax: bool = False, **pars: Any) -> RList:
    """Plot a sample against the quantiles of the normal distribution.

    Parameters
    ----------
    y : vector
        The sample.
    plot_it : bool
        Whether to draw, or only to return the result.
    datax : bool
        Whether the sample is on the x axis.
    **pars
        Titles, limits and the other arguments of `plot`, and graphical parameters.

    Returns
    -------
    RList
        x and y.

    Examples
    --------
    >>> qqnorm(c(3, 1, 2), plot_it=False).x
    [1]  0.8694238 -0.8694238  0.0000000
    """
    values = doubles(y, "y").copy()
    n = len(non_missing(values))
    if not n:
        raise RError("y is empty or has only NAs")
    expected = np.full(len(values), np.nan)
    expected[np.argsort(values, kind="stable")[:n]] = _normal_quantiles(ppoints(n).values)
    order = slice(None, None, -1 if datax else 1)
    across, up = (Vector(expected), Vector(values, names=as_vector(y).names))[order]
    refuse_unknown(pars, plot_xy)
    if plot_it:
        labels = pars.pop("xlab", "Theoretical Quantiles"), pars.pop("ylab", "Sample Quantiles")
        plot_xy(
            XY(across.values, up.values, *labels[order]),
            **with_defaults(pars, main="Normal Q-Q Plot"),
        )
    return invisible(RList({"x": across, "y": up}))


def qqline(
    y: VectorLike,
    datax: bool = False,
    distribution: Callable[..., VectorLike] | None = None,
    probs: VectorLike = (0.25, 0.75),
    qtype: NumberLike = 7,
    **pars: Any,
) -> None:
    """Add the line through the quartiles to a quantile-quantile plot.

    Parameters
    ----------
    y : vector
        The sample.
    datax : bool
        Whether the sample is on the x axis.
    distribution : function
        The theoretical quantile function; by default `qnorm`.
    probs : two numbers
        The probabilities through whose quantiles the line passes.
    qtype : int
        The `type` of `quantile`.
    **pars
        Graphical parameters, as in `par`.

    Examples
    --------
    >>> dist = data("cars").dist
    >>> qqnorm(dist)
    >>> qqline(dist, col="red")
    """
    shares = doubles(probs, "probs")
    if len(shares) != 2:
        raise RError("'probs' must be two probabilities")
    expected = doubles(distribution(Vector(shares)) if distribution else _normal_quantiles(shares))
    seen = doubles(quantile(y, shares, na_rm=True, type=qtype))
    across, up = (seen, expected) if datax else (expected, seen)
    with np.errstate(all="ignore"):
        slope = np.diff(up) / np.diff(across)
        abline(up[0] - slope * across[0], slope, **pars)


def qqplot(x: VectorLike, y: VectorLike, plot_it: bool = True, **pars: Any) -> RList:
    """Plot the quantiles of two samples against each other.

    Parameters
    ----------
    x, y : vector
        The samples.
    plot_it : bool
        Whether to draw, or only to return the result.
    **pars
        Titles, limits and the other arguments of `plot`, and graphical parameters.

    Returns
    -------
    RList
        x and y.

    Examples
    --------
    >>> qqplot(c(1, 2, 3), c(30, 10), plot_it=False).x
    [1] 1 3
    """
    samples = [np.sort(non_missing(doubles(x))), np.sort(non_missing(doubles(y, "y")))]
    if not (n := min(map(len, samples))):
        raise RError("'x' and 'y' must each have some values")
    across, up = (np.interp(np.linspace(0, len(s) - 1, n), np.arange(len(s)), s) for s in samples)
    refuse_unknown(pars, plot_xy)
    if plot_it:
        site = call_site(qqplot)
        plot_xy(
            XY(across, up, site.axis_label("x", x) or "x", site.axis_label("y", y) or "y"), **pars
        )
    return invisible(RList({"x": Vector(across), "y": Vector(up)}))


def _normal_quantiles(shares: np.ndarray) -> np.ndarray:
    from scipy.special import ndtri

    return ndtri(shares)
