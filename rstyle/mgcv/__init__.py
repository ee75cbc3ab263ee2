"""Generalised additive models with automatic smoothness, as in mgcv.

The gam package has a function of the same name, so `import rstyle` leaves this one out.
"""

from rstyle.mgcv import anova, extractors, plot, predict, report, tidying  # noqa: F401
from rstyle.mgcv.fit import gam
from rstyle.topics import declare_topic

__all__ = ["gam"]

declare_topic(__name__, "mgcv", packages=["mgcv"])
