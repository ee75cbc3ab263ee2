"""Classification, regression and Poisson trees: R's rpart."""

from rstyle.models.trees import summaries, tables  # noqa: F401  (registers methods)
from rstyle.models.trees.control import rpart_control
from rstyle.models.trees.fit import rpart
from rstyle.models.trees.missing import na_rpart
from rstyle.models.trees.plots import dendrogram  # noqa: F401
from rstyle.models.trees.plots.boxes import rpart_plot
from rstyle.models.trees.plots.complexity import plotcp
from rstyle.models.trees.pruning import prune, snip_rpart
from rstyle.models.trees.report import path_rpart, printcp

__all__ = [
    "na_rpart",
    "path_rpart",
    "plotcp",
    "printcp",
    "prune",
    "rpart",
    "rpart_control",
    "rpart_plot",
    "snip_rpart",
]
