"""The cross-validated error of each pruning."""

import numpy as np

from rstyle.errors import RError, match_arg
from rstyle.format.numbers import format_number
from rstyle.generics import plot
from rstyle.graphics import abline, axis, box, mtext, segments
from rstyle.models.rpart.result import RpartFit, as_rpart
from rstyle.typing import VectorLike

_UPPER_AXES = {"size": ("size of tree", 1), "splits": ("number of splits", 0)}


def plotcp(
    x: RpartFit,
    minline: bool = True,
    lty: VectorLike = 3,
    col: VectorLike = 1,
    upper: str = "size",
    **pars: object,
) -> None:
    """Plot cross-validated error against cp, with a line one standard error over the least.

    The leftmost point under the line is a good cp at which to prune.

    Parameters
    ----------
    x : RpartFit
    minline : bool
        Whether to draw that line.
    lty, col
        Its type and colour.
    upper : {"size", "splits", "none"}
        What the top axis counts.
    **pars
        Graphical parameters.

    Returns
    -------
    None

    Examples
    --------
    >>> plotcp(rpart("Kyphosis ~ .", data("kyphosis")))
    """
    table, upper = as_rpart(x).prunings, match_arg(upper, [*_UPPER_AXES, "none"], "upper")
    if table.shape[1] < 5 or np.isnan(table[:, 3]).any():
        raise RError("'cptable' does not contain cross-validation results; fit with xval=10")
    cps, splits, _, errors, spreads = table.T
    at, lows, highs = np.arange(1, len(table) + 1), errors - spreads, errors + spreads
    defaults = {"xlab": "cp", "ylab": "X-val Relative Error", "type": "o", "axes": False}
    plot(at, errors, **defaults | {"ylim": [lows.min() - 0.1, highs.max() + 0.1]} | pars)
    box()
    segments(at, lows, at, highs)
    with np.errstate(invalid="ignore"):
        middles = np.sqrt(cps * np.append(np.inf, cps[:-1]))
    axis(1, at, [format_number(cp, 2) for cp in middles.tolist()])
    axis(2)
    if upper in _UPPER_AXES:
        heading, extra = _UPPER_AXES[upper]
        axis(3, at, [str(int(count) + extra) for count in splits])
        mtext(heading, side=3, line=3)
    if minline:
        abline(h=highs[errors.argmin()], lty=lty, col=col)
