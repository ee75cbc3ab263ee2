"""Seasonal decomposition by loess."""

from rstyle.models.stl import plot, report  # noqa: F401  (they register methods)
from rstyle.models.stl.stl import stl
from rstyle.topics import declare_topic

__all__ = ["stl"]

declare_topic(__name__, "Time series", calls=["stl"])
