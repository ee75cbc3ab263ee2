"""Linear and quadratic discriminant analysis, as in MASS."""

from rstyle.models.discriminant import predict, report, tidying  # noqa: F401
from rstyle.models.discriminant.fit import lda, qda
from rstyle.models.discriminant.plots import ldahist
from rstyle.topics import declare_topic

__all__ = ["lda", "ldahist", "qda"]

declare_topic(__name__, "Discriminant analysis", packages=["MASS"], calls=["lda", "qda"])
