"""A distribution fitted to one sample."""

from rstyle.models.fitdistr.fitdistr import fitdistr
from rstyle.topics import declare_topic

__all__ = ["fitdistr"]

declare_topic(__name__, "Hypothesis tests", packages=["MASS"])
