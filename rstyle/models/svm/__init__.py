"""Support vector machines, and the tuning of any model by grid search, as in e1071."""

from rstyle.models.svm import plot_svm, plot_tune, predict, report  # noqa: F401
from rstyle.models.svm.svm import svm
from rstyle.models.svm.tune import tune
from rstyle.models.svm.tune_control import tune_control
from rstyle.models.svm.tune_svm import tune_svm
from rstyle.topics import declare_topic

__all__ = ["svm", "tune", "tune_control", "tune_svm"]

declare_topic(
    __name__,
    "Support vector machines",
    packages=["e1071"],
    calls=["svm", "svm.default", "best.svm", "best.tune"],
)
