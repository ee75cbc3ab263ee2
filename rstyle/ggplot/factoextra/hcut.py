"""factoextra's hierarchical clustering that comes already cut."""

from dataclasses import dataclass, replace

import numpy as np

from rstyle.base.arguments import count
from rstyle.models.core import fitting_function, match_call
from rstyle.models.hclust import cutree, dist, hclust
from rstyle.models.hclust.distances import Distances
from rstyle.models.hclust.fit import HclustFit
from rstyle.objects import Matrix, Vector, as_r
from rstyle.typing import MatrixLike, NumberLike


@dataclass(frozen=True, repr=False, eq=False, kw_only=True)
class CutTree(HclustFit):
    """A hierarchy of `data`, with the `cluster` of each row and the `size` of each cluster."""

    r_class = ("hclust", "hcut")  # type: ignore[assignment]
    components = (*HclustFit.components, "cluster", "nbclust", "size", "data")  # type: ignore[assignment]

    cluster: Vector | Matrix
    size: Vector
    data: MatrixLike

    nbclust = property(lambda self: len(self.size))


@fitting_function
def hcut(
    x: MatrixLike, k: NumberLike = 2, *, hc_method: str = "ward.D2", hc_metric: str = "euclidean"
) -> CutTree:
    """Cluster rows, or distances, by `hclust`, and cut the tree into `k`.

    >>> hcut(data("cars"), 2).size
    [1] 39 11
    """
    tree = hclust(x if isinstance(x, Distances) else dist(x, hc_metric), hc_method)
    labels = cutree(tree, count(k, "k"))
    sizes = Vector(np.bincount(labels.values)[1:])
    whole = CutTree(**vars(tree), cluster=labels, size=sizes, data=as_r(x))
    return replace(whole, call=match_call())
