"""Resistant regression, as in MASS."""

from rstyle.models.lqs import methods  # noqa: F401
from rstyle.models.lqs.lqs import lmsreg, lqs, ltsreg
from rstyle.topics import declare_topic

__all__ = ["lmsreg", "lqs", "ltsreg"]

declare_topic(
    __name__, "Linear and generalised linear models", packages=["MASS"], calls=["lqs.formula"]
)
