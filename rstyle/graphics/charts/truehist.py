"""MASS's histogram, whose area is 1."""

from typing import Any

import numpy as np

from rstyle.base.arguments import count, doubles, non_missing, number
from rstyle.errors import RError, match_arg
from rstyle.generics import plot
from rstyle.graphics.charts.histogram_bins import RULES
from rstyle.graphics.colours.col2rgb import ColourLike
from rstyle.graphics.elements.polygon import rect
from rstyle.graphics.pretty import pretty
from rstyle.syntax.caller import call_site
from rstyle.typing import VectorLike

_MOST_BINS = 1_000_000


def truehist(
    data: VectorLike,
    nbins: int | str = "Scott",
    h: float | None = None,
    x0: float | None = None,
    breaks: VectorLike | None = None,
    prob: bool = True,
    xlim: VectorLike | None = None,
    ymax: float | None = None,
    col: ColourLike = "cyan",
    **pars: Any,
) -> None:
    """Draw a histogram as a density, with bins that are closed on the left.

    Parameters
    ----------
    data : vector
        The numbers.
    nbins : int or {"Scott", "Freedman-Diaconis", "FD"}
        About how many bins, or the rule for that.
    h, x0 : float, optional
        The bins' width, and one of their edges.
    breaks : vector, optional
        All the edges.
    prob : bool
        Whether to draw densities rather than counts.
    xlim, ymax, col, **pars
        The limits, the bars' colour and graphical parameters.

    Examples
    --------
    >>> truehist(data("faithful").waiting, h=5)
    """
    values = np.sort(non_missing(doubles(data, "data")))
    if not len(values) or not np.isfinite(values).all():
        raise RError("'data' must have some numbers, and none that is infinite")
    edges = _edges(values, nbins, h, x0) if breaks is None else doubles(breaks, "breaks")
    if (np.diff(edges) <= 0).any() or values[0] < edges[0] or values[-1] > edges[-1]:
        raise RError("'breaks' must be strictly increasing, and cover the data")
    heights = np.histogram(values, edges)[0] / (len(values) * np.diff(edges) if prob else 1)
    own = {"xlab": call_site(truehist).axis_label("data", data) or "data", "ylab": "", "bty": "n"}
    across = edges[[0, -1]] if xlim is None else xlim
    plot(across, [0, heights.max() if ymax is None else ymax], type="n", **own | pars)
    rect(edges[:-1], 0, edges[1:], heights, col=col)


def _edges(values: np.ndarray, nbins: int | str, h: float | None, x0: float | None) -> np.ndarray:
    if h is None:
        if isinstance(nbins, str):
            nbins = RULES[match_arg(nbins.lower(), list(RULES), "nbins")](values)
        h = np.diff(pretty(values[[0, -1]], count(nbins, "nbins", least=1)).values, append=np.inf)[
            0
        ]
        h = min(h, max(np.ptp(values), 1)) if np.isinf(h) else h
    if not number(h, "h") > np.ptp(values) / _MOST_BINS:
        raise RError(f"'h' must be positive, and give at most {_MOST_BINS:,} bins")
    origin = -h / 1000 if x0 is None else number(x0, "x0")
    first, last = (values[[0, -1]] - origin) / h
    return origin + h * np.arange(np.floor(first), np.floor(last) + 2)
