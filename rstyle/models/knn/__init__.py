"""k-nearest-neighbour classification."""

from rstyle.models.knn.classify import knn, knn_cv

__all__ = ["knn", "knn_cv"]
