"""k-means clustering."""

from rstyle.models.clustering import report, tables  # noqa: F401
from rstyle.models.clustering.fit import kmeans

__all__ = ["kmeans"]
