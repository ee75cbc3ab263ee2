"""Plots of time series."""

from typing import Any

import numpy as np

from rstyle.base.time_series.decompose import Decomposition
from rstyle.base.time_series.series import MultipleSeries, TimeSeries
from rstyle.base.time_series.ts import as_ts, is_ts
from rstyle.base.time_series.window import bind_series
from rstyle.errors import RError, match_arg
from rstyle.generics import plot
from rstyle.graphics.charts.matplot import matplot
from rstyle.graphics.charts.plot_default import plot_xy, with_defaults
from rstyle.graphics.elements.axis import axis
from rstyle.graphics.elements.title import mtext
from rstyle.graphics.page.par import par
from rstyle.graphics.page.style import Style
from rstyle.objects import as_r
from rstyle.objects.labels import label_texts
from rstyle.smoothing.xy_coords import XY, positions, xy_coords
from rstyle.syntax.caller import Given, call_site
from rstyle.typing import ListLike, MatrixLike, VectorLike

_MOST_PANELS = 10
_MOST_IN_ONE_COLUMN = 4


def plot_ts(
    x: MatrixLike, y: VectorLike | None = None, plot_type: str = "multiple", **pars: Any
) -> None:
    """Plot series against time. `plot` of a time series does the same.

    Parameters
    ----------
    x : time series, vector or matrix
        One series, or one to a column.
    y : vector, optional
        Values to plot against those of `x`, in place of `x` against time.
    plot_type : {"multiple", "single"}
        Whether each series has a panel of its own.
    **pars
        Titles, limits and the other arguments of `plot`, and graphical parameters.

    Examples
    --------
    >>> plot_ts(residuals(lm("dist ~ speed", data("cars"))))
    """
    site = call_site(plot_ts)
    _draw(x, y, site.axis_label("x", x), site.axis_label("y", y), plot_type, pars)


@plot.register(TimeSeries)
@plot.register(MultipleSeries)
def _plot(
    x: MatrixLike, y: VectorLike | None = None, plot_type: str = "multiple", **pars: Any
) -> None:
    """Series against time, as by `plot_ts`."""
    site = call_site(plot)
    _draw(x, y, site.axis_label("x", x), site.axis_label("y", y), plot_type, pars)


@plot.register
def _plot_parts(x: Decomposition, **pars: Any) -> None:
    """The series above its trend, its seasonal part and the remainder."""
    parts = {"observed": x.x, "trend": x.trend, "seasonal": x.seasonal, "random": x.random}
    joined = bind_series([Given(name, part, None) for name, part in parts.items()], union=True)
    _draw(joined, None, f"Decomposition of {x.type} time series", None, "multiple", pars)


def ts_plot(*series: MatrixLike, gpars: ListLike | None = None, **pars: Any) -> None:
    """Plot several series of one frequency in one panel.

    Parameters
    ----------
    *series : time series
        What to plot.
    gpars : list or dict
        More of the `pars`.
    **pars
        Titles, limits, and a colour or a line type for each series.

    Examples
    --------
    >>> ts_plot(data("mdeaths"), data("fdeaths"), lty=c(1, 2))
    """
    given = call_site(ts_plot).arguments(series, {})
    if not any(map(is_ts, series)):  # Otherwise a plain vector takes the times of the others.
        given = [each._replace(value=as_ts(each.value)) for each in given]
    joined = bind_series(given, union=True)
    label = given[0].label if isinstance(joined, TimeSeries) else ""
    _draw(joined, None, label, None, "single", dict(as_r(gpars or {}).items()) | pars)


def _draw(
    x: MatrixLike,
    y: object,
    name: str | None,
    other: str | None,
    plot_type: str,
    pars: dict[str, Any],
) -> None:
    is_single = match_arg(plot_type, ["multiple", "single"], "plot_type") == "single"
    series, name = as_ts(x), "x" if name is None else name
    if y is not None:
        plot_xy(xy_coords(series, y, name, other or "y"), **pars)
    elif isinstance(series, TimeSeries):
        plot_xy(xy_coords(series, None, name), **with_defaults(pars, type="l"))
    elif is_single:
        look = with_defaults(pars, type="l", lty=Style()["lty"], col=Style()["col"])
        matplot(series.times(), series, **with_defaults(look, xlab="Time", ylab=name))
    else:
        _panels(series, **with_defaults(pars, main=name, type="l"))


def _panels(series: MultipleSeries, main: str | None, xlab: str = "Time", **pars: Any) -> None:
    """Panels one above another, which share their time axis."""
    names = label_texts(series.dimnames[1])
    if len(names) > _MOST_PANELS:
        raise RError(f'cannot plot more than {_MOST_PANELS} series apart; use plot_type="single"')
    columns = 1 if len(names) <= _MOST_IN_ONE_COLUMN else 2
    rows = -(-len(names) // columns)
    old = par(mfcol=np.array([rows, columns]), mar=(0, 5.1, 0, 2.1), oma=(6, 0, 5, 0))
    try:
        for j, name in enumerate(names, start=1):
            xy = XY(series.times(), positions(series.r[:, j], "x"), "", name or "")
            plot_xy(xy, **with_defaults(pars, xaxt="n"))
            if j % rows == 0 or j == len(names):
                axis(1)
                mtext(xlab, side=1, line=3)
        if main:
            mtext(main, line=3, outer=True, font=Style()["font_main"], cex=Style()["cex_main"])
    finally:
        par(old)
