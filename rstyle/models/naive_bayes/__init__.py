"""The naive Bayes classifier, as in e1071."""

from rstyle.models.naive_bayes import predict, report, tidying  # noqa: F401
from rstyle.models.naive_bayes.fit import naiveBayes
from rstyle.topics import declare_topic

__all__ = ["naiveBayes"]

declare_topic(
    __name__, "Naive Bayes", packages=["e1071"], calls=["naiveBayes", "naiveBayes.default"]
)
