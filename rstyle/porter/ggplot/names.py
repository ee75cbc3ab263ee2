"""Which functions are ggplot2's, or extend it."""

import re

from rstyle.syntax.names import words

COMMANDS = words("ggsave grid.arrange grid.newpage pushViewport theme_set theme_update")
"""Those that are called for their effect."""

OURS = words(
    "arrangeGrob fortify ggsave grid.arrange grid.newpage last_plot plot_grid pushViewport"
)
"""Those that are rstyle's own, and so have R's arguments."""
EXTENSIONS = words("""
    fviz_cluster fviz_contrib fviz_cos2 fviz_dend fviz_dist fviz_eig fviz_gap_stat fviz_nbclust
    fviz_pca fviz_pca_biplot fviz_pca_ind fviz_pca_var fviz_screeplot fviz_silhouette ggarrange
    ggcoef_model ggcorr ggcorrplot ggpairs ggscatmat plot_annotation plot_layout wrap_plots
""")
"""Those of other packages, of whose many settings of style rstyle has only some."""
TABLES = words("get_dist get_eig get_eigenvalue get_pca_ind get_pca_var grid.layout hcut viewport")
"""What those packages and grid compute without drawing."""
SYNONYMS = {
    "fviz_pca": "fviz_pca_biplot",
    "fviz_screeplot": "fviz_eig",
    "get_eig": "get_eigenvalue",
}
GGPUBR = words("ggboxplot ggdensity gghistogram ggqqplot ggscatter")
PLOTS = OURS - COMMANDS - {"fortify"} | GGPUBR | words("ggplot ggroc qplot quickplot")
INNER = re.compile(r"(element|position|guide)_\w+|aes(_string)?|arrow|(as_)?labeller")
"""Those whose value is an argument of another."""

_PARTS = re.compile(
    r"(annotation|coord|facet|geom|stat|theme)_\w+"
    r"|scale_(x|y|alpha|colou?r|fill|linetype|linewidth|shape|size)(_\w+)?"
    r"|annotate|expand_limits|ggtitle|guides|labs|lims|theme|[xy]lab|[xy]lim"
)


def with_colour_map(name: str) -> str:
    """plotnine's name for a viridis scale, which is one of its scales of a colour map."""
    return name.replace("viridis_c", "cmap").replace("viridis", "cmap")


def is_part(name: str) -> bool:
    """Whether a function's value is added to a plot."""
    return name not in COMMANDS and bool(_PARTS.fullmatch(name))


def is_ggplot_function(name: str) -> bool:
    is_ours = name in COMMANDS | OURS | PLOTS | EXTENSIONS | TABLES
    return is_ours or is_part(name) or bool(INNER.fullmatch(name))
