"""The plot of a forecast."""

from typing import Any

import numpy as np

from rstyle.base.arguments import count, flag
from rstyle.base.time_series.series import Timed
from rstyle.errors import RError
from rstyle.forecast.forecast import Forecast
from rstyle.generics import plot
from rstyle.graphics import abline, lines, polygon, rect
from rstyle.graphics.charts.plot_default import plot_xy, with_defaults
from rstyle.graphics.colours.col2rgb import ColourLike
from rstyle.models.lm.result import LinearFit
from rstyle.smoothing.xy_coords import XY
from rstyle.typing import NumberLike

_WIDEST, _NARROWER = "#DBDBDF", "#B1B5CE"


@plot.register
def _plot(
    x: Forecast,
    include: NumberLike | None = None,
    PI: bool = True,
    *,
    fcol: ColourLike = 4,
    flty: NumberLike = 1,
    flwd: NumberLike = 2,
    **pars: Any,
) -> None:
    """The last `include` observations, and then the forecasts, in their intervals if `PI`."""
    model, mean, limits = x.model, x.mean.values, x.limits()
    if isinstance(model, LinearFit):
        if len(names := model.training.x.names or []) != 2 or not model.training.has_intercept:
            raise RError("only the forecast of a simple regression can be plotted")
        past, ahead = (model.training.cases(rows).x.array()[:, 1] for rows in (None, x._newdata))
        pars = with_defaults(pars, type="p", xlab=names[1])
    else:
        past, ahead = x.x.times(), x.mean.times()
    kept = slice(None if include is None else -count(include, "include", least=1), None)
    past, values = past[kept], x.x.values[kept]
    bands = np.argsort(-x.level.values)[: None if flag(PI, "PI") else 0]
    across, heights = np.append(past, ahead), np.hstack([values, mean, limits[:, bands].ravel()])
    spans = {"xlim": (across.min(), across.max()), "ylim": (np.nanmin(heights), np.nanmax(heights))}
    look = with_defaults(pars, type="l", main=f"Forecasts from {x.method}", **spans)
    plot_xy(XY(past, values, "", ""), **look)
    is_path = isinstance(x.mean, Timed) and len(mean) > 1
    for j in bands:
        (low, high), col = limits[:, j], _WIDEST if j == bands[0] else _NARROWER
        if is_path:
            polygon(np.append(ahead, ahead[::-1]), np.append(low, high[::-1]), col=col, border=col)
        else:
            half = np.ptp(across) / 100
            rect(ahead - half, low, ahead + half, high, col=col, border=col)
    if isinstance(model, LinearFit):
        abline(model)
    lines(ahead, mean, "l" if is_path else "p", col=fcol, lty=flty, lwd=flwd, pch=19)
