"""Generalised least squares, as in nlme."""

from rstyle.models.gls import methods  # noqa: F401
from rstyle.models.gls.correlation import corAR1
from rstyle.models.gls.gls import gls
from rstyle.topics import declare_topic

__all__ = ["corAR1", "gls"]

declare_topic(__name__, "Linear and generalised linear models", packages=["nlme"])
