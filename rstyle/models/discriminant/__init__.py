"""Linear and quadratic discriminant analysis, as in MASS."""

from rstyle.models.discriminant import prediction, report, tables  # noqa: F401
from rstyle.models.discriminant.fit import lda, qda
from rstyle.models.discriminant.plots import ldahist

__all__ = ["lda", "ldahist", "qda"]
