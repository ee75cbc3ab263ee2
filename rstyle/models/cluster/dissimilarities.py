"""Distances as the cluster package reads them, and as it keeps them."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from rstyle.base.arguments import flag, numbers, numeric_matrix
from rstyle.base.matrices.matrix import data_matrix
from rstyle.errors import RError, match_arg, warn
from rstyle.generics import summary
from rstyle.models.hclust.distances import Distances, as_dist, dist
from rstyle.numerics.summation import column_means
from rstyle.objects import Factor, Frame, Matrix, Vector, as_r, report
from rstyle.results import Result
from rstyle.typing import MatrixLike

_MOST_ROWS = 30_000
_ROWS_TO_DROP_DISTANCES = 100


class Dissimilarities(Distances):
    """Distances that print with their metric."""

    r_class = ("dissimilarity", "dist")  # type: ignore[assignment]
    metric = "unspecified"

    @classmethod
    def measured(cls, distances: Distances, metric: str) -> "Dissimilarities":
        """The same distances and labels."""
        made = cls(distances.values, "double")
        made.labels, made.metric = distances.labels, metric
        return made

    def summarised(self, digits: int | None) -> str:
        """Their quartiles, and the footer."""
        quartiles = report(summary(Vector(self.values), digits=5), digits)
        return f"{len(self)} dissimilarities, summarized :\n{quartiles}\n{self.footer()}"

    def footer(self) -> str:
        """The lines that end its printout and its summary."""
        return f"Metric :  {self.metric} \nNumber of objects : {self.rows}"


@report.register
def _report(x: Dissimilarities, digits: int | None = None) -> str:
    return f"Dissimilarities :\n{report(as_dist(x), digits)}\n\n{x.footer()}"


@dataclass(frozen=True, repr=False, eq=False)
class DissimilaritySummary(Result):
    """It prints the quartiles."""

    r_class = "summary.dissimilarity"

    diss: Dissimilarities


@summary.register
def _summary(object: Dissimilarities) -> DissimilaritySummary:
    return DissimilaritySummary(object)


@report.register
def _report_summary(x: DissimilaritySummary, digits: int | None = None) -> str:
    return x.diss.summarised(digits)


class Rows(NamedTuple):
    """What is clustered: the `data` if there is any, as given and as `measured`."""

    distances: Distances
    metric: str = "unspecified"
    data: Matrix | None = None
    measured: Matrix | None = None

    def kept_distances(self, keep: bool | None = None) -> Dissimilarities | None:
        """By default a fit keeps those that it worked out, unless they are many."""
        if keep is None:
            keep = self.data is not None and self.distances.rows < _ROWS_TO_DROP_DISTANCES
        if not flag(keep, "keep_diss"):
            return None
        return Dissimilarities.measured(self.distances, self.metric)


def read_rows(x: MatrixLike, diss: bool | None, metric: str, stand: bool) -> Rows:
    """From data, or from distances."""
    metric = match_arg(metric, ("euclidean", "manhattan"), "metric")
    if isinstance(x, Distances) if diss is None else flag(diss, "diss"):
        return Rows(read_distances(x, "x"))
    columns = frame.vectors() if isinstance(frame := as_r(x), Frame) else ()
    if coded := [
        k for k, cells in columns if isinstance(cells, Factor) or cells.kind == "character"
    ]:
        warn(f"the levels of {', '.join(coded)} count as numbers; for categories, use daisy()")
        x = data_matrix(x)
    data = numeric_matrix(x)
    measured = standardised(data) if flag(stand, "stand") else data
    return Rows(distances_between(measured, metric), metric, data, measured)


@np.errstate(invalid="ignore")
def standardised(x: Matrix) -> Matrix:
    """A constant column becomes NaN, and so is left out of the distances."""

    def means(values: np.ndarray) -> np.ndarray:
        known = ~np.isnan(values)
        return column_means(np.where(known, values, 0.0), known.sum(axis=0))

    centred = x.values - means(x.values)
    return Matrix(centred / means(np.abs(centred)), dimnames=x.dimnames)


def distances_between(x: Matrix, metric: str) -> Distances:
    """Finite distances between the rows."""
    require_few_rows(len(x))
    if not x.size:
        raise RError("'x' has no rows or no columns")
    if np.isinf(x.values).any():
        raise RError("'x' has infinite values")
    distances = dist(x, metric)
    if np.isnan(total := distances.values.sum()):
        raise RError("some pairs of rows of 'x' have no column without NA; see na_omit()")
    if np.isinf(total):
        raise RError("'x' has numbers too large to square; rescale it")
    return distances


def require_few_rows(rows: int) -> None:
    """Refuse rows whose distances would not fit in memory."""
    if rows > _MOST_ROWS:
        raise RError(
            f"'x' has {rows:,} rows, whose distances would fill {4e-9 * rows**2:,.1f} GB; "
            f"it may have at most {_MOST_ROWS:,}. Cluster a sample of them, or use kmeans"
        )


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
