"""Maximum likelihood: for a distribution and one sample, or for any function."""

from rstyle.models.fitdistr.fitdistr import fitdistr
from rstyle.models.fitdistr.mle import mle
from rstyle.topics import declare_topic

__all__ = ["fitdistr", "mle"]

declare_topic(__name__, "Hypothesis tests", packages=["MASS", "stats4"], calls=["mle"])
