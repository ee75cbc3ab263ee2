"""Multinomial logistic regression."""

from rstyle.models.multinomial import reports  # noqa: F401  (registers methods)
from rstyle.models.multinomial.fit import multinom

__all__ = ["multinom"]
