"""ROC curves and the area under them, as in pROC and ROCR."""

from rstyle.models.roc.auc import auc, ci, ci_auc
from rstyle.models.roc.col_auc import colAUC
from rstyle.models.roc.coords import coords
from rstyle.models.roc.multiclass import multiclass_roc
from rstyle.models.roc.performance import performance
from rstyle.models.roc.plot_performance import plot_performance  # noqa: F401  (a method of plot)
from rstyle.models.roc.prediction import prediction
from rstyle.models.roc.roc import plot_roc, roc
from rstyle.topics import declare_topic

__all__ = [
    "auc",
    "ci",
    "ci_auc",
    "colAUC",
    "coords",
    "multiclass_roc",
    "performance",
    "plot_roc",
    "prediction",
    "roc",
]

declare_topic(
    __name__,
    "ROC curves",
    packages=["caTools", "pROC", "ROCR"],
    invisible=["plot.roc"],
    methods=["lines.roc"],
    calls=["roc"],
)
