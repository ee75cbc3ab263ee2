"""Classification, regression and Poisson trees: R's rpart."""

from rstyle.models.trees import summaries  # noqa: F401
from rstyle.models.trees.control import rpart_control
from rstyle.models.trees.fit import rpart
from rstyle.models.trees.missing import na_rpart
from rstyle.models.trees.pruning import prune, snip_rpart
from rstyle.models.trees.report import printcp

__all__ = ["na_rpart", "printcp", "prune", "rpart", "rpart_control", "snip_rpart"]
