"""Other views of a hierarchy: as a dendrogram, and as the distances that it implies."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from rstyle.format.numbers import format_number
from rstyle.generics import plot
from rstyle.models.hierarchy.distances import Distances, as_dist
from rstyle.models.hierarchy.fit import Hierarchy, require_hierarchy
from rstyle.objects import Matrix, report
from rstyle.objects.protocol import Reported


@dataclass(frozen=True, repr=False, eq=False)
class Dendrogram(Reported):
    """A hierarchy that is drawn without titles, and with its leaves on the ground by default."""

    r_class = "dendrogram"

    tree: Hierarchy
    hang: float


def as_dendrogram(object: Any, hang: float = -1) -> Dendrogram:
    """The result of `hclust` as R's other kind of tree.

    >>> as_dendrogram(hclust(dist(c(1, 2, 6))))
    'dendrogram' with 2 branches and 3 members total, at height 5
    """
    return Dendrogram(require_hierarchy(object, "object"), hang)


@report.register
def _report(x: Dendrogram, digits: int | None = None) -> str:
    members, height = len(x.tree.order), format_number(x.tree.height[-1], digits)
    return f"'dendrogram' with 2 branches and {members} members total, at height {height} "


@plot.register
def _plot(x: Dendrogram, **pars: Any) -> None:
    plot(x.tree, **{"hang": x.hang, "main": "", "sub": "", "xlab": "", "ylab": ""} | pars)


def cophenetic(x: Any) -> Distances:
    """For each pair of observations, the height at which they first share a cluster.

    >>> cophenetic(hclust(dist(c(1, 2, 6))))
      1 2
    2 1
    3 5 5
    """
    tree = require_hierarchy(x.tree if isinstance(x, Dendrogram) else x, "x")
    heights = np.zeros((len(tree.order),) * 2)
    members: dict[int, list[int]] = {}
    for step, (pair, height) in enumerate(zip(tree.merge.tolist(), tree.height), start=1):
        left, right = ([-node - 1] if node < 0 else members.pop(node) for node in pair)
        heights[np.ix_(left, right)] = heights[np.ix_(right, left)] = height
        members[step] = left + right
    return as_dist(Matrix(heights, dimnames=[tree.labels, tree.labels]))
