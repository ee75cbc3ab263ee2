"""What a port of ggplot2 code needs besides plotnine, which does the drawing.

Once this is imported, `print_` shows a plotnine plot on the current device.
"""

from rstyle.ggplot.ggsave import ggsave
from rstyle.ggplot.grid_arrange import grid_arrange
from rstyle.ggplot.showing import as_last_plot, last_plot
from rstyle.ggplot.smoother import smoother
from rstyle.ggplot.unported import not_ported
from rstyle.ggplot.values import (
    as_colour,
    as_labels,
    as_limits,
    as_linetype,
    as_plain,
    as_points,
    as_shape,
    as_text,
)

__all__ = [
    "as_colour",
    "as_labels",
    "as_last_plot",
    "as_limits",
    "as_linetype",
    "as_plain",
    "as_points",
    "as_shape",
    "as_text",
    "ggsave",
    "grid_arrange",
    "last_plot",
    "not_ported",
    "smoother",
]
