"""Linear and quadratic discriminant analysis, as in MASS."""

from rstyle.models.discriminant import prediction, report, tables  # noqa: F401
from rstyle.models.discriminant.fit import lda, qda

__all__ = ["lda", "qda"]
