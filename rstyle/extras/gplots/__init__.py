"""gplots' heat map and its colours."""

from rstyle.topics import declare_topic

declare_topic(__name__, "Extras: gplots", packages=["gplots"], invisible=["heatmap.2"])
