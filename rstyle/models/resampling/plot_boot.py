"""The picture of a bootstrap distribution."""

from typing import Any

import numpy as np
import scipy

from rstyle.base.arguments import count
from rstyle.errors import RError
from rstyle.generics import plot
from rstyle.graphics import abline, hist, par
from rstyle.models.resampling.boot import Bootstrap


@plot.register
def _plot(x: Bootstrap, index: int = 1, *, nclass: int | None = None, **pars: Any) -> None:
    """A bootstrap shows a histogram of one statistic, beside its normal quantile plot.

    index, nclass : int
        Which statistic, and about how many bars.
    **pars
        Graphical parameters for the quantile plot.
    """
    column = count(index, "index", least=1) - 1
    if column >= len(x.t0):
        raise RError(f"'index' must be between 1 and {len(x.t0)}, the number of statistics")
    t = x.t.values[:, column]
    t = np.sort(t[np.isfinite(t)])
    bars = int(np.clip(np.ceil(len(t) / 25), 10, 100)) if nclass is None else nclass
    before = par(mfrow=(1, 2))
    try:
        hist(t, breaks=bars, freq=False, xlab="t*", main="Histogram of t")
        abline(v=x.t0.values[column], lty=2)
        quantiles = scipy.special.ndtri(np.arange(1, len(t) + 1) / (len(t) + 1))
        plot(quantiles, t, **{"xlab": "Quantiles of Standard Normal", "ylab": "t*"} | pars)
        abline(t.mean(), t.std(ddof=1), lty=2)
    finally:
        par(before)
