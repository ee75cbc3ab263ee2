"""Classification, regression and Poisson trees: R's rpart."""

from rstyle.models.rpart import summaries, tables  # noqa: F401  (registers methods)
from rstyle.models.rpart.control import rpart_control
from rstyle.models.rpart.fit import rpart
from rstyle.models.rpart.missing import na_rpart
from rstyle.models.rpart.plots import dendrogram  # noqa: F401
from rstyle.models.rpart.plots.boxes import rpart_plot
from rstyle.models.rpart.plots.complexity import plotcp
from rstyle.models.rpart.pruning import prune, snip_rpart
from rstyle.models.rpart.report import path_rpart, printcp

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
