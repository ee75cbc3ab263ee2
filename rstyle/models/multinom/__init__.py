"""Multinomial logistic regression."""

from rstyle.models.multinom import anova, methods, report, tidying  # noqa: F401
from rstyle.models.multinom.fit import multinom
from rstyle.topics import declare_topic

__all__ = ["multinom"]

declare_topic(__name__, "Multinomial regression", packages=["nnet"], calls=["multinom"])
