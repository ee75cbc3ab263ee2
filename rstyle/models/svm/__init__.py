"""Support vector machines, and the tuning of any model by grid search, as in e1071."""

from rstyle.models.svm import plot_svm, plot_tune, predict, report  # noqa: F401
from rstyle.models.svm.kernlab import methods  # noqa: F401
from rstyle.models.svm.kernlab.kernels import polydot, rbfdot, tanhdot, vanilladot
from rstyle.models.svm.kernlab.ksvm import ksvm
from rstyle.models.svm.svm import svm
from rstyle.models.svm.tune import tune
from rstyle.models.svm.tune_control import tune_control
from rstyle.models.svm.tune_wrappers import tune_knn, tune_randomForest, tune_rpart, tune_svm
from rstyle.topics import declare_topic

__all__ = [
    "ksvm",
    "polydot",
    "rbfdot",
    "svm",
    "tanhdot",
    "tune",
    "tune_control",
    "tune_knn",
    "tune_randomForest",
    "tune_rpart",
    "tune_svm",
    "vanilladot",
]

declare_topic(
    __name__,
    "Support vector machines",
    packages=["e1071", "kernlab"],
    calls=["svm", "svm.default", "best.svm", "best.tune"],
)
