"""k-means clustering."""

from rstyle.models.kmeans import report, tidying  # noqa: F401
from rstyle.models.kmeans.fit import kmeans
from rstyle.topics import declare_topic

__all__ = ["kmeans"]

declare_topic(__name__, "k-means")
