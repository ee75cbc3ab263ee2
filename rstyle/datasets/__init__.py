"""The data sets of R's `datasets`, MASS, rpart and ISLR, offline."""

from rstyle.datasets.loading import data

__all__ = ["data"]
