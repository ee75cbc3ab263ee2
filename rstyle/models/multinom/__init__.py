"""Multinomial logistic regression."""

from rstyle.models.multinom import reports  # noqa: F401  (registers methods)
from rstyle.models.multinom.fit import multinom

__all__ = ["multinom"]
