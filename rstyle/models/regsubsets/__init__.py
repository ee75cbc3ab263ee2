"""The best subsets of a regression's predictors, as in leaps."""

from rstyle.models.regsubsets import plots, predict, summary, tidying  # noqa: F401
from rstyle.models.regsubsets.fit import regsubsets
from rstyle.models.regsubsets.leaps import leaps, subsets
from rstyle.topics import declare_topic

__all__ = ["leaps", "regsubsets", "subsets"]

declare_topic(
    __name__,
    "Selection and shrinkage",
    packages=["leaps", "car"],
    calls=["regsubsets", "regsubsets.formula"],
)
