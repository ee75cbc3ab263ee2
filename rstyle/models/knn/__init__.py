"""k-nearest-neighbour classification."""

from rstyle.models.knn.classify import knn, knn1, knn_cv
from rstyle.topics import declare_topic

__all__ = ["knn", "knn1", "knn_cv"]

declare_topic(__name__, "Nearest neighbours", packages=["class"])
