"""Distances as `pam` and `silhouette` read them, and as `pam` keeps them."""

import numpy as np

from rstyle.base.arguments import numbers
from rstyle.errors import RError
from rstyle.models.hclust.distances import Distances, as_dist
from rstyle.objects import Vector, as_r, report
from rstyle.typing import MatrixLike


class Dissimilarities(Distances):
    """Distances that print with their metric."""

    r_class = "dissimilarity"

    @classmethod
    def of(cls, distances: Distances, metric: str) -> "Dissimilarities":
        """The same distances and labels."""
        made = cls(distances.values, "double")
        made.labels, made.method = distances.labels, metric
        return made

    def footer(self) -> str:
        """The lines that end its printout and its summary."""
        return f"Metric :  {self.method} \nNumber of objects : {self.rows}"


@report.register
def _report(x: Dissimilarities, digits: int | None = None) -> str:
    return f"Dissimilarities :\n{report(as_dist(x), digits)}\n\n{x.footer()}"


def read_distances(x: MatrixLike, argument: str) -> Distances:
    """Finite distances, from a `dist`, a square matrix or the cells of its lower triangle."""
    given = as_r(x)
    if isinstance(given, Distances):
        distances = given
    elif isinstance(given, Vector):
        distances = Distances(numbers(given, argument).values.astype(np.float64), "double")
        if distances.rows * (distances.rows - 1) != 2 * len(distances):
            raise RError(f"'{argument}' must hold the n(n - 1)/2 distances between n rows")
    elif len(set(np.shape(given))) != 1:
        raise RError(f"'{argument}' must be distances, as from dist(), or a square matrix of them")
    else:
        distances = as_dist(given)
    if not np.isfinite(distances.values.sum()):
        raise RError(f"'{argument}' has distances that are NA or infinite")
    return distances
