"""Exponential smoothing of a level, a trend and a season."""

from rstyle.models.holt_winters import plot, predict  # noqa: F401  (they register methods)
from rstyle.models.holt_winters.holt_winters import HoltWinters
from rstyle.topics import declare_topic

__all__ = ["HoltWinters"]

declare_topic(__name__, "Time series", calls=["HoltWinters"])
