"""k-means clustering."""

from rstyle.models.kmeans import report, tables  # noqa: F401
from rstyle.models.kmeans.fit import kmeans

__all__ = ["kmeans"]
