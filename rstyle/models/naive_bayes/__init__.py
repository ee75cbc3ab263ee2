"""The naive Bayes classifier, as in e1071."""

from rstyle.models.naive_bayes import prediction, report, tables  # noqa: F401
from rstyle.models.naive_bayes.fit import naiveBayes

__all__ = ["naiveBayes"]
