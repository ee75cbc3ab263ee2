"""Plots of a time series by season, and against its own past."""

import math
from typing import Any

import numpy as np

from rstyle.base import cycle, is_ts, match_fun, mean
from rstyle.base.arguments import count, counts, flag, number
from rstyle.base.time_series.ts import one_series
from rstyle.errors import RError, match_arg
from rstyle.generics import plot, text
from rstyle.graphics import abline, axis, lines, mtext, par, segments
from rstyle.graphics.charts.plot_default import for_frame
from rstyle.graphics.labels import LabelLike, as_texts
from rstyle.graphics.page.settings import inline_only
from rstyle.objects import Vector
from rstyle.syntax.caller import call_site
from rstyle.topics import declare_topic
from rstyle.typing import FunctionLike, NumberLike, VectorLike

declare_topic(__name__, "Extras: other packages", packages=["stats"])

_SEASONS = {4: ["Q1", "Q2", "Q3", "Q4"], 12: list("JFMAMJJASOND")}
_MOST_TO_JOIN = 150


def monthplot(
    x: VectorLike,
    labels: VectorLike | None = None,
    *,
    base: FunctionLike = mean,
    type: str = "l",
    **pars: Any,
) -> None:
    """Draw each season's values in a row of their own, about their mean.

    Parameters
    ----------
    x : time series
        A plain vector is taken to be monthly.
    labels : vector, optional
        The seasons' names.
    base : function
        What gives each season's level line.
    type : {"l", "h"}
        Whether values are joined, or hang from that line.
    **pars
        Graphical parameters.

    Examples
    --------
    >>> monthplot(data("AirPassengers"))
    """
    series = one_series(x, allow_na=True)
    if is_ts(x):
        period, seasons = round(series.timing.frequency), cycle(series).values
    else:
        period = 12 if labels is None else len(as_texts(labels))
        seasons = np.arange(len(series)) % period + 1
    names = as_texts(_SEASONS.get(period, range(1, period + 1)) if labels is None else labels)
    if len(names) != period or len(series) < period:
        raise RError(f"the series needs a value and a label for each of its {period} seasons")
    y, places = series.values, seasons + np.linspace(-0.45, 0.45, len(series))
    own = {"xlab": "", "ylab": call_site(monthplot).axis_label("x", x), "xaxt": "n"}
    plot(places, y, type="n", **own | for_frame(pars))
    axis(1, np.arange(period) + 1, names)
    is_joined, style = match_arg(type, ["l", "h"], "type") == "l", inline_only(pars)
    for season in range(1, period + 1):
        at, values = places[seasons == season], y[seasons == season]
        level = number(match_fun(base)(Vector(values[~np.isnan(values)])), "base")
        segments(season - 0.45, level, season + 0.45, level, **style)
        if is_joined:
            lines(at, values, **style)
        else:
            segments(at, level, at, values, **style)


def lag_plot(
    x: VectorLike,
    lags: NumberLike = 1,
    layout: VectorLike | None = None,
    set_lags: VectorLike | None = None,
    main: LabelLike | None = None,
    *,
    diag: bool = True,
    diag_col: VectorLike = "gray",
    do_lines: bool | None = None,
    labels: bool | None = None,
    **pars: Any,
) -> None:
    """Draw a series against itself at each lag.

    Parameters
    ----------
    x : time series
    lags, set_lags
        The last lag, or else all of those to draw.
    layout, main
        The page's rows and columns, and its title.
    diag, diag_col
        Whether to draw the line of equality, and its colour.
    do_lines, labels : bool
        Whether to join the points and to number them; by default, if there are at most 150.
    **pars
        Graphical parameters.

    Examples
    --------
    >>> lag_plot(data("lh"), 4)
    """
    y = one_series(x, allow_na=True).values
    steps = (
        range(1, count(lags, "lags", least=1) + 1)
        if set_lags is None
        else counts(set_lags, "set_lags")
    )
    if not 0 < min(steps) <= max(steps) < len(y):
        raise RError(f"lags must be between 1 and {len(y) - 1}")
    joined = len(y) <= _MOST_TO_JOIN if do_lines is None else flag(do_lines, "do_lines")
    numbered = joined if labels is None else flag(labels, "labels")
    rows, before = math.ceil(math.sqrt(len(steps))), par("mfrow", "cex", "mar", "oma")
    own = {
        "asp": 1,
        "ylab": call_site(lag_plot).axis_label("x", x),
        "type": "n" if numbered else "p",
    }
    try:
        if len(steps) > 1 or layout is not None:
            shape = (rows, math.ceil(len(steps) / rows)) if layout is None else layout
            par(mfrow=shape, mar=(4, 4, 1, 1), oma=(0, 0, 2, 0))
        for lag in steps:
            plot(y[lag:], y[:-lag], **own | {"xlab": f"lag {lag}"} | pars)
            if numbered:
                text(y[lag:], y[:-lag], cex=0.8)
            if joined:
                lines(y[lag:], y[:-lag], type="c")
            if flag(diag, "diag"):
                abline(0, 1, lty=2, col=diag_col)
        if main is not None:
            mtext(main, outer=len(steps) > 1, font=2)
    finally:
        if len(steps) > 1 or layout is not None:
            par(before)
