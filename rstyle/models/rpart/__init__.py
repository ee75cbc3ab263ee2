"""Classification, regression and Poisson trees: R's rpart."""

from rstyle.models.rpart import predict, summary, tables  # noqa: F401  (registers methods)
from rstyle.models.rpart.control import rpart_control
from rstyle.models.rpart.fit import rpart
from rstyle.models.rpart.na_rpart import na_rpart
from rstyle.models.rpart.plots import dendrogram  # noqa: F401
from rstyle.models.rpart.plots.plotcp import plotcp
from rstyle.models.rpart.plots.rpart_plot import prp, rpart_plot
from rstyle.models.rpart.plots.rsq_rpart import rsq_rpart
from rstyle.models.rpart.pruning import prune, snip_rpart
from rstyle.models.rpart.report import path_rpart, printcp
from rstyle.models.rpart.rules import rpart_rules
from rstyle.topics import declare_topic

declare_topic(
    __name__,
    "Trees",
    packages=["rpart", "rpart.plot"],
    invisible=["path.rpart", "printcp"],
    methods=["plot.rpart", "predict.rpart", "prune.rpart", "summary.rpart", "text.rpart"],
    calls=["rpart"],
)

__all__ = [
    "na_rpart",
    "path_rpart",
    "plotcp",
    "printcp",
    "prp",
    "prune",
    "rpart",
    "rpart_control",
    "rpart_plot",
    "rpart_rules",
    "rsq_rpart",
    "snip_rpart",
]
