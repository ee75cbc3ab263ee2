"""Local polynomial regression."""

from rstyle.models.loess import anova, predict, report, tidying  # noqa: F401
from rstyle.models.loess.fit import loess, loess_control
from rstyle.models.loess.scatter_smooth import loess_smooth, scatter_smooth
from rstyle.topics import declare_topic

__all__ = ["loess", "loess_control", "loess_smooth", "scatter_smooth"]

declare_topic(__name__, "Smoothers and additive models", calls=["loess"])
