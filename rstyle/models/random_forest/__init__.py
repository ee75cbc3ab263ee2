"""Random forests and bagging: R's randomForest."""

from rstyle.models.random_forest import predict, report, tables  # noqa: F401  (registers methods)
from rstyle.models.random_forest.fit import randomForest
from rstyle.models.random_forest.importance import importance, varImpPlot
from rstyle.models.random_forest.inspection import getTree, treesize, varUsed
from rstyle.models.random_forest.na_roughfix import na_roughfix
from rstyle.models.random_forest.partial_plot import partialPlot
from rstyle.models.random_forest.rfcv import rfcv
from rstyle.models.random_forest.tune_rf import tuneRF
from rstyle.topics import declare_topic

declare_topic(
    __name__,
    "Trees",
    packages=["randomForest"],
    invisible=["partialPlot", "varImpPlot"],
    methods=["predict.randomForest"],
    calls=["randomForest"],
)

__all__ = [
    "getTree",
    "importance",
    "na_roughfix",
    "partialPlot",
    "randomForest",
    "rfcv",
    "treesize",
    "tuneRF",
    "varImpPlot",
    "varUsed",
]
