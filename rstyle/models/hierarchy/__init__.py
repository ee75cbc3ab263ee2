"""Distances and hierarchical clustering."""

from rstyle.models.hierarchy.dendrogram import as_dendrogram, cophenetic
from rstyle.models.hierarchy.distances import as_dist, dist
from rstyle.models.hierarchy.fit import cutree, hclust
from rstyle.models.hierarchy.plots import rect_hclust

__all__ = ["as_dendrogram", "as_dist", "cophenetic", "cutree", "dist", "hclust", "rect_hclust"]
