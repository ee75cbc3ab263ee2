"""Quantile regression, as in quantreg."""

from rstyle.models.rq import methods, summary  # noqa: F401
from rstyle.models.rq.rq import rq
from rstyle.topics import declare_topic

__all__ = ["rq"]

declare_topic(
    __name__,
    "Linear and generalised linear models",
    packages=["quantreg"],
    methods=["summary.rq"],
    calls=["rq"],
)
