"""Distances and hierarchical clustering."""

from rstyle.models.hclust import subtrees  # noqa: F401
from rstyle.models.hclust.dendrogram import as_dendrogram, cophenetic, order_dendrogram
from rstyle.models.hclust.distances import as_dist, dist
from rstyle.models.hclust.fit import as_hclust, cutree, hclust
from rstyle.models.hclust.heatmap import heatmap
from rstyle.models.hclust.plots import rect_hclust
from rstyle.topics import declare_topic

__all__ = [
    "as_dendrogram",
    "as_dist",
    "as_hclust",
    "cophenetic",
    "cutree",
    "dist",
    "hclust",
    "heatmap",
    "order_dendrogram",
    "rect_hclust",
]

declare_topic(
    __name__, "Hierarchical clustering", invisible=["heatmap", "rect.hclust"], calls=["hclust"]
)
