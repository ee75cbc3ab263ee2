"""Bagged trees: R's ipred."""

from rstyle.models.bagging import methods  # noqa: F401  (registers methods)
from rstyle.models.bagging.fit import bagging
from rstyle.topics import declare_topic

__all__ = ["bagging"]

declare_topic(__name__, "Trees", packages=["ipred"], calls=["bagging"])
