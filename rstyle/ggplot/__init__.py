"""What a port of ggplot2 code needs besides plotnine, which does the drawing.

Once this is imported, `print_` shows a plotnine plot on the current device.
"""

from rstyle.ggplot.contours import geom_contour, stat_contour
from rstyle.ggplot.coord_polar import coord_polar
from rstyle.ggplot.fit_plots import fortify, ggplot_of, ggroc
from rstyle.ggplot.geom_hex import geom_hex, stat_bin_hex
from rstyle.ggplot.ggsave import ggsave
from rstyle.ggplot.grid_arrange import arrangeGrob, grid_arrange, plot_grid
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
    as_relabelling,
    as_shape,
    as_text,
)

__all__ = [
    "arrangeGrob",
    "as_colour",
    "as_labels",
    "as_last_plot",
    "as_limits",
    "as_linetype",
    "as_plain",
    "as_points",
    "as_relabelling",
    "as_shape",
    "as_text",
    "coord_polar",
    "fortify",
    "geom_contour",
    "geom_hex",
    "ggplot_of",
    "ggroc",
    "ggsave",
    "grid_arrange",
    "last_plot",
    "not_ported",
    "plot_grid",
    "smoother",
    "stat_bin_hex",
    "stat_contour",
]
