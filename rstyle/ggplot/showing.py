"""Printing a plot puts it on the current device, as a page of its own."""

from typing import TypeVar, cast

import numpy as np
from matplotlib import pyplot as plt
from matplotlib.figure import Figure

from rstyle import generics
from rstyle.errors import RError, warn
from rstyle.ggplot.arrangement import Arrangement, Drawable, Picture, figure_of, paste
from rstyle.ggplot.unported import Unported
from rstyle.ggplot.viewports import Viewport
from rstyle.graphics.page.devices import Screen, close_at_exit, current_device
from rstyle.objects import report

T = TypeVar("T")

_last: list[Picture] = []


def last_plot() -> Picture | None:
    """The plot that was last shown, or last given to `as_last_plot`."""
    return _last[0] if _last else None


def as_last_plot(value: T) -> T:
    """`value` itself. If it is a plot, it becomes the `last_plot` even if it is never shown.

    >>> from plotnine import geom_point, ggplot
    >>> picture = as_last_plot(ggplot() + geom_point())
    >>> last_plot() is picture
    True
    """
    if isinstance(value, Picture):
        _last[:] = [value]
    return value


def show(picture: Drawable) -> None:
    """Put a plot on the current device's next page."""
    device = current_device()
    try:
        figure = figure_of(picture, device.inches, device.dpi or plt.rcParams["figure.dpi"])
    except RError:
        raise
    except Exception as error:  # Whatever plotnine cannot draw, the script's numbers still follow.
        warn(f"plotnine could not draw this plot: {error}")
        return
    device.new_page()
    plt.close(device.page)
    # plotnine took the figure from pyplot's keeping; this hands it back.
    plt.figure(FigureClass=cast("type[Figure]", lambda **_: figure))
    if isinstance(device, Screen):
        device.adopt(figure)
    device.page, device.filled = figure, len(device.regions)
    close_at_exit()


def grid_newpage() -> None:
    """Start a blank page, for plots that are printed into viewports.

    >>> grid_newpage()
    """
    show(Arrangement([], np.ones((1, 1)), np.ones(1), np.ones(1), {}))


@generics.plot.register
def _plot(x: Picture) -> None:
    """Show a ggplot, as printing it does."""
    _last[:] = [x]
    if not isinstance(x, Unported):
        show(x)


@report.register
def _report(x: Picture, digits: int | None = None, vp: Viewport | None = None) -> str:
    if vp is None:
        _plot(x)
    elif isinstance(x, Drawable):
        if current_device().page is None:
            grid_newpage()
        paste(x, current_device().page, vp.box())
    return ""
