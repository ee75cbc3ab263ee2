"""Silhouettes: how much nearer each row is to its own cluster than to the next."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from rstyle.base import mean
from rstyle.base.arguments import doubles, number, wrong_type
from rstyle.errors import RError
from rstyle.generics import summary
from rstyle.models.cluster.dissimilarities import read_distances
from rstyle.numerics.cluster.pairs import cluster_sums
from rstyle.numerics.cluster.silhouettes import silhouette_widths
from rstyle.objects import NA, Matrix, RList, Table, Vector, as_r, as_vector, report
from rstyle.objects.labels import row_numbers
from rstyle.results import Result
from rstyle.syntax.model_call import ModelCall, model_call
from rstyle.typing import MatrixLike, VectorLike

_COLUMNS = ("cluster", "neighbor", "sil_width")


class Silhouette(Matrix):
    """Each row's cluster, nearest other cluster and width."""

    r_class = "silhouette"

    @classmethod
    def of(cls, table: Matrix, attributes: dict[str, object]) -> "Silhouette":
        """The three columns, with R's attributes."""
        return cls(table.values, "double", table.dimnames, attributes=attributes)


@report.register
def _report(x: Silhouette, digits: int | None = None) -> str:
    attributes = x.attributes | {"class": as_vector(x.r_class)}
    return report(Matrix(x.values, x.kind, x.dimnames, attributes=attributes), digits)


def silhouette(
    x: VectorLike | Result, dist: MatrixLike | None = None, dmatrix: MatrixLike | None = None
) -> Silhouette | float:
    """The silhouette width of each row: near 1 if it is well clustered, below 0 if misplaced.

    Parameters
    ----------
    x : vector or fit
        Each row's cluster, as a whole number, or a fit from `pam`.
    dist : Distances, optional
        The distances between the rows, from `dist`. A fit from `pam` needs none.
    dmatrix : matrix, optional
        The same as a symmetric matrix, instead of `dist`.

    Returns
    -------
    Silhouette
        A matrix with the columns "cluster", "neighbor" and "sil_width", for `summary` and `plot`.
        As in R it is NA if there is one cluster, or one for each row.

    Examples
    --------
    >>> silhouette(c(1, 1, 2, 2), dist(c(0, 1, 5, 7))).r[:, "sil_width"]
    [1] 0.8333333 0.8000000 0.5555556 0.6923077
    """
    if isinstance(x, Result) and dist is None and dmatrix is None:
        return _kept_by(x)
    if (dist is None) == (dmatrix is None):
        raise RError("give the distances as one of 'dist' and 'dmatrix'")
    codes, labels = np.unique(_clusters(x), return_inverse=True)
    given, argument = (dmatrix, "dmatrix") if dist is None else (dist, "dist")
    distances = read_distances(given, argument)
    if distances.rows != len(labels):
        raise RError(f"'x' has {len(labels)} rows, but '{argument}' is between {distances.rows}")
    if not 1 < len(codes) < len(labels):
        return NA
    call = model_call(silhouette, x=x, dist=dist, dmatrix=dmatrix)
    attributes = {} if codes[0] >= 1 and codes[-1] <= len(codes) else {"codes": Vector(codes)}
    return Silhouette.of(
        width_table(distances.values, labels, codes),
        attributes | {"Ordered": False, "call": replace(call, function="silhouette.default")},
    )


def _kept_by(fit: Result) -> Silhouette:
    if "silinfo" not in fit.component_names():
        raise RError("give the clusters and the distances, as in silhouette(km.cluster, dist(x))")
    if fit.silinfo is None:
        raise RError("a silhouette needs at least two clusters")
    return Silhouette.of(fit.silinfo["widths"], {"Ordered": True, "call": fit.call})


def _clusters(x: object) -> np.ndarray:
    given = as_r(x)
    if isinstance(given, Result | RList):
        if getattr(given, "clustering", None) is None:
            raise RError("'x' must be each row's cluster; of a fit from kmeans, give km.cluster")
        given = given["clustering"]
    clusters = doubles(given)
    if not (np.isfinite(clusters) & (clusters == clusters.round())).all():
        raise RError("'x' must give each row's cluster as a whole number, with no NA")
    return clusters


def width_table(distances: np.ndarray, labels: np.ndarray, codes: np.ndarray) -> Matrix:
    """The three columns of a silhouette, for `labels` that are positions in `codes`."""
    neighbours, widths = silhouette_widths(cluster_sums(distances, labels, len(codes)), labels)
    table = np.column_stack([codes[labels], codes[neighbours], widths])
    return Matrix(table, dimnames=[None, _COLUMNS])


def sorted_widths(table: Matrix) -> tuple[Matrix, np.ndarray]:
    """The rows by cluster and then by falling width, under their names or numbers; the order."""
    order = np.lexsort((-table.values[:, 2], table.values[:, 0]))
    names = row_numbers(len(order)) if table.dimnames[0] is None else table.dimnames[0]
    return Matrix(table.values[order], dimnames=[names[order], _COLUMNS]), order


def sortSilhouette(object: Silhouette) -> Silhouette:
    """A silhouette in the order of its plot: by cluster, and then by falling width.

    >>> rownames(sortSilhouette(silhouette(c(1, 1, 2, 2), dist(c(0, 1, 5, 7)))))
    [1] "1" "2" "4" "3"
    """
    if not isinstance(object, Silhouette):
        raise wrong_type(object, "object", "a silhouette")
    if object.attributes["Ordered"]:
        return object.copy()
    table, order = sorted_widths(object)
    kept = {name: value for name, value in object.attributes.items() if name != "Ordered"}
    added = {"class": as_vector(object.r_class), "iOrd": Vector(order + 1), "Ordered": True}
    return Silhouette.of(table, kept | added)


@dataclass(frozen=True, repr=False, eq=False, kw_only=True)
class SilhouetteSummary(Result):
    """The widths of a silhouette, by cluster and in all."""

    r_class = "summary.silhouette"

    si_summary: Vector
    clus_avg_widths: Vector
    clus_sizes: Table
    avg_width: float
    call: ModelCall
    codes: Vector | None
    Ordered: bool


@summary.register
def _summary(object: Silhouette, FUN: Callable[[Vector], object] = mean) -> SilhouetteSummary:
    """The size and the average width of each cluster.

    FUN : function
        The average to take.
    """
    clusters, _, widths = object.values.T
    codes, sizes = np.unique(clusters, return_counts=True)
    names = [f"{code:.0f}" for code in codes]
    averages = [number(FUN(Vector(widths[clusters == code])), "FUN") for code in codes]
    return SilhouetteSummary(
        si_summary=summary(Vector(widths)),
        clus_avg_widths=Vector(np.array(averages), names=names),
        clus_sizes=Table(sizes, dimnames=[names], titles=["cl"]),
        avg_width=number(FUN(Vector(widths)), "FUN"),
        call=object.attributes["call"],
        codes=object.attributes.get("codes"),
        Ordered=object.attributes["Ordered"],
    )


@report.register
def _report_summary(x: SilhouetteSummary, digits: int | None = None) -> str:
    sizes = x.clus_sizes.values
    source = " ".join(x.call.lines(500))
    ids = "" if x.codes is None else f", ids = ({', '.join(f'{code:.0f}' for code in x.codes)}),"
    return "\n".join(
        [
            f"Silhouette of {sizes.sum()} units in {len(sizes)} clusters from {source} :",
            f" Cluster sizes{ids} and average silhouette widths:",
            report(Vector(x.clus_avg_widths.values, names=list(map(str, sizes))), digits),
            "Individual silhouette widths:",
            report(x.si_summary, digits),
        ]
    )
