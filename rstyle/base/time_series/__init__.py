"""Regular time series: making, cutting, lagging and printing them."""

from rstyle.base.time_series import printing  # noqa: F401  (registers methods)
from rstyle.topics import declare_topic

declare_topic(__name__, "Time series")
