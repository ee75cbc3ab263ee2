"""Distances and hierarchical clustering."""

from rstyle.models.hclust.dendrogram import as_dendrogram, cophenetic
from rstyle.models.hclust.distances import as_dist, dist
from rstyle.models.hclust.fit import cutree, hclust
from rstyle.models.hclust.heatmap import heatmap
from rstyle.models.hclust.plots import rect_hclust
from rstyle.topics import declare_topic

__all__ = [
    "as_dendrogram",
    "as_dist",
    "cophenetic",
    "cutree",
    "dist",
    "hclust",
    "heatmap",
    "rect_hclust",
]

declare_topic(
    __name__, "Hierarchical clustering", invisible=["heatmap", "rect.hclust"], calls=["hclust"]
)
