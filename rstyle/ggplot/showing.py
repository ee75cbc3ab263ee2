"""Printing a plot puts it on the current device, as a page of its own."""

from typing import TypeVar, cast

import plotnine as p9
from matplotlib import pyplot as plt
from matplotlib.figure import Figure
from plotnine.composition import Compose

from rstyle import generics
from rstyle.errors import warn
from rstyle.ggplot.drawing import drawn, prepared
from rstyle.ggplot.unported import Unported
from rstyle.graphics.page.devices import Screen, close_at_exit, current_device
from rstyle.objects import report

T = TypeVar("T")

_last: list[p9.ggplot | Unported] = []


def last_plot() -> p9.ggplot | Unported | None:
    """The plot that was last shown, or last given to `as_last_plot`."""
    return _last[0] if _last else None


def as_last_plot(value: T) -> T:
    """`value` itself. If it is a plot, it becomes the `last_plot` even if it is never shown.

    >>> from plotnine import geom_point, ggplot
    >>> picture = as_last_plot(ggplot() + geom_point())
    >>> last_plot() is picture
    True
    """
    if isinstance(value, p9.ggplot | Unported):
        _last[:] = [value]
    return value


def page_size() -> tuple[tuple[float, float], float]:
    """The current device's inches, and its dots to the inch."""
    device = current_device()
    return device.inches, device.dpi or plt.rcParams["figure.dpi"]


def show(plot: p9.ggplot | Compose, heading: str = "") -> None:
    """Put a prepared plot on the current device's next page."""
    try:
        figure = drawn(plot)
    except Exception as error:  # Whatever plotnine cannot draw, the script's numbers still follow.
        warn(f"plotnine could not draw this plot: {error}")
        return
    figure.text(0.5, 0.99, heading, ha="center", va="top", parse_math=False)
    device = current_device()
    device.new_page()
    plt.close(device.page)
    # plotnine took the figure from pyplot's keeping; this hands it back.
    plt.figure(FigureClass=cast("type[Figure]", lambda **_: figure))
    if isinstance(device, Screen):
        device.adopt(figure)
    device.page, device.filled = figure, len(device.regions)
    close_at_exit()


@generics.plot.register(p9.ggplot)
@generics.plot.register(Unported)
def _plot(x: p9.ggplot | Unported) -> None:
    """Show a ggplot, as printing it does."""
    _last[:] = [x]
    if isinstance(x, p9.ggplot):
        show(prepared(x, *page_size()))


@report.register
def _report(x: p9.ggplot | Unported, digits: int | None = None) -> str:
    _plot(x)
    return ""
