"""The data sets of R and of the packages that courses use, offline."""

from rstyle.datasets.loading import data

__all__ = ["data"]
