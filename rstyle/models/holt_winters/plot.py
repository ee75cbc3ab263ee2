"""A series with its exponential smoothing, and perhaps forecasts."""

from typing import Any

import numpy as np

from rstyle.base.time_series.series import MultipleSeries, Timed, TimeSeries
from rstyle.errors import RError
from rstyle.generics import plot
from rstyle.graphics import abline, lines
from rstyle.graphics.charts.plot_default import plot_xy, with_defaults
from rstyle.graphics.colours.col2rgb import ColourLike
from rstyle.models.holt_winters.fit import HoltWintersFit
from rstyle.smoothing.xy_coords import XY


@plot.register
def _plot(
    x: HoltWintersFit,
    predicted_values: TimeSeries | MultipleSeries | None = None,
    intervals: bool = True,
    separator: bool = True,
    col: ColourLike = 1,
    col_predicted: ColourLike = 2,
    col_intervals: ColourLike = 4,
    col_separator: ColourLike = 1,
    lty: int | str = 1,
    lty_predicted: int | str = 1,
    lty_intervals: int | str = 1,
    lty_separator: int | str = 3,
    **pars: Any,
) -> None:
    """A series and its exponential smoothing.

    predicted_values : time series, optional
        What `predict` gave, to draw after the fitted values.
    intervals, separator : bool
        Whether to draw its limits, and a line at the last observation.
    col, lty : colour and line type
        Those of the series. The others have `_predicted`, `_intervals` or `_separator` added.
    """
    if not isinstance(predicted_values, Timed | None):
        raise RError("'predicted_values' must be what predict() gave")
    later, forecasts = np.empty(0), np.empty((0, 1))
    if predicted_values is not None:
        later = predicted_values.times()
        forecasts = predicted_values.values.reshape(len(later), -1)[:, : 3 if intervals else 1]
    times = np.append(x.fitted.times(), later)
    smoothed = np.append(x.fitted.values[:, 0], forecasts[:, 0])
    everything = np.concatenate([x.x.values, smoothed, forecasts.ravel()])
    look = with_defaults(
        pars,
        type="l",
        main="Holt-Winters filtering",
        ylim=(np.nanmin(everything), np.nanmax(everything)),
    )
    frame = XY(times, smoothed, "Time", "Observed / Fitted")
    plot_xy(frame, col=col_predicted, lty=lty_predicted, **look)
    for limit in forecasts.T[1:]:
        lines(later, limit, col=col_intervals, lty=lty_intervals)
    lines(x.x, col=col, lty=lty)
    if separator and len(later):
        abline(v=x.x.last.start, col=col_separator, lty=lty_separator)
