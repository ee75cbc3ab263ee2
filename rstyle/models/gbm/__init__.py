"""Gradient boosting: R's gbm."""

from rstyle.models.gbm import partial_plot, predict, tables  # noqa: F401  (registers methods)
from rstyle.models.gbm.fit import gbm, gbm_fit, gbm_more
from rstyle.models.gbm.gbm_perf import gbm_perf
from rstyle.models.gbm.influence import relative_influence
from rstyle.models.gbm.report import pretty_gbm_tree
from rstyle.topics import declare_topic

declare_topic(
    __name__,
    "Trees",
    packages=["gbm"],
    methods=["plot.gbm", "predict.gbm", "summary.gbm"],
    calls=["gbm"],
)

__all__ = ["gbm", "gbm_fit", "gbm_more", "gbm_perf", "pretty_gbm_tree", "relative_influence"]
