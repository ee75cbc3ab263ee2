"""Regression for an ordered response."""

from rstyle.models.polr import methods, report, tidying  # noqa: F401
from rstyle.models.polr.polr import polr
from rstyle.topics import declare_topic

__all__ = ["polr"]

declare_topic(__name__, "Linear and generalised linear models", packages=["MASS"], calls=["polr"])
