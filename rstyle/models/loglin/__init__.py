"""Log-linear models of contingency tables."""

from rstyle.models.loglin import methods  # noqa: F401
from rstyle.models.loglin.loglin import loglin
from rstyle.models.loglin.loglm import loglm
from rstyle.topics import declare_topic

__all__ = ["loglin", "loglm"]

declare_topic(__name__, "Linear and generalised linear models", packages=["MASS"], calls=["loglm"])
