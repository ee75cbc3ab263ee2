"""The data sets of R and of the packages that courses use, offline."""

from rstyle.datasets.loading import data
from rstyle.topics import declare_topic

declare_topic(__name__, "Data sets", packages=["datasets", "ISLR"])

__all__ = ["data"]
