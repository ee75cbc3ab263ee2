"""What a port of ggplot2 code needs besides plotnine, which does the drawing.

Once this is imported, `print_` shows a plotnine plot on the current device.
"""

from rstyle.ggplot.contours import geom_contour, stat_contour
from rstyle.ggplot.coord_polar import coord_polar
from rstyle.ggplot.factoextra.cluster_plots import (
    fviz_cluster,
    fviz_dend,
    fviz_gap_stat,
    fviz_nbclust,
    fviz_silhouette,
)
from rstyle.ggplot.factoextra.components import get_eigenvalue, get_pca_ind, get_pca_var
from rstyle.ggplot.factoextra.distances import fviz_dist, get_dist
from rstyle.ggplot.factoextra.hcut import hcut
from rstyle.ggplot.factoextra.pca_plots import (
    fviz_contrib,
    fviz_cos2,
    fviz_eig,
    fviz_pca_biplot,
    fviz_pca_ind,
    fviz_pca_var,
)
from rstyle.ggplot.fit_plots import fortify, ggplot_of, ggroc
from rstyle.ggplot.geom_hex import geom_hex, stat_bin_hex
from rstyle.ggplot.ggcoef_model import ggcoef_model
from rstyle.ggplot.ggpairs import ggcorr, ggcorrplot, ggpairs, ggscatmat
from rstyle.ggplot.ggsave import ggsave
from rstyle.ggplot.grid_arrange import arrangeGrob, ggarrange, grid_arrange, plot_grid
from rstyle.ggplot.patchwork import patchwork, plot_annotation, plot_layout, wrap_plots
from rstyle.ggplot.showing import as_last_plot, grid_newpage, last_plot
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
from rstyle.ggplot.viewports import grid_layout, pushViewport, viewport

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
    "fviz_cluster",
    "fviz_contrib",
    "fviz_cos2",
    "fviz_dend",
    "fviz_dist",
    "fviz_eig",
    "fviz_gap_stat",
    "fviz_nbclust",
    "fviz_pca_biplot",
    "fviz_pca_ind",
    "fviz_pca_var",
    "fviz_silhouette",
    "geom_contour",
    "geom_hex",
    "get_dist",
    "get_eigenvalue",
    "get_pca_ind",
    "get_pca_var",
    "ggarrange",
    "ggcoef_model",
    "ggcorr",
    "ggcorrplot",
    "ggpairs",
    "ggplot_of",
    "ggroc",
    "ggsave",
    "ggscatmat",
    "grid_arrange",
    "grid_layout",
    "grid_newpage",
    "hcut",
    "last_plot",
    "not_ported",
    "patchwork",
    "plot_annotation",
    "plot_grid",
    "plot_layout",
    "pushViewport",
    "smoother",
    "stat_bin_hex",
    "stat_contour",
    "viewport",
    "wrap_plots",
]
