"""What `plot` draws for each kind of data."""

from typing import Any

from rstyle.generics import plot
from rstyle.graphics.charts.scatter import plot_xy
from rstyle.graphics.elements.coordinates import xy_coords
from rstyle.syntax.caller import call_site


@plot.register(object)
def _plot_data(x: Any, y: Any = None, *args: Any, **pars: Any) -> None:
    site = call_site(plot)
    labels = site.label("x", x) or "x", site.label("y", y) or "y"
    plot_xy(xy_coords(x, y, *labels, data=pars.pop("data", None)), *args, **pars)
