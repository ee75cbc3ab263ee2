"""`pam`: its arguments and its starts."""

from collections.abc import Iterator

import numpy as np

from rstyle.base.arguments import count, doubles, flag
from rstyle.errors import RError, match_arg
from rstyle.models.cluster.dissimilarities import read_rows
from rstyle.models.cluster.pam_result import PamFit, describe_clusters, silhouette_information
from rstyle.models.core import fitting_function, match_call
from rstyle.models.hclust.distances import Distances
from rstyle.numerics.cluster.medoids import build_medoids, partition_around, swap_medoids
from rstyle.numerics.progress import with_progress
from rstyle.numerics.random.sampling import sample_indices
from rstyle.objects import Matrix, Positions, Vector, as_vector
from rstyle.objects.labels import label_texts
from rstyle.typing import MatrixLike, VectorLike


@fitting_function
def pam(
    x: MatrixLike,
    k: int,
    diss: bool | None = None,
    metric: str = "euclidean",
    medoids: VectorLike | None = None,
    nstart: int | None = None,
    stand: bool = False,
    cluster_only: bool = False,
    do_swap: bool = True,
    keep_diss: bool | None = None,
    keep_data: bool | None = None,
) -> PamFit | Vector:
    """Partition rows into clusters around medoids, which are rows themselves.

    Parameters
    ----------
    x : matrix, frame or Distances
        Up to 30,000 rows of numbers, which may have NA; or the distances between rows.
    k : int
        The number of clusters, less than the number of rows.
    diss : bool, optional
        Whether `x` holds distances. By default, whether it came from `dist`.
    metric : {"euclidean", "manhattan"}
        The distance between rows. Like `stand`, it applies only to data.
    medoids : vector or "random", optional
        The numbers of the rows to start from. By default they are chosen greedily.
    nstart : int, optional
        How many random starts to try.
    stand : bool
        Whether to centre each column of data, and divide it by its mean absolute deviation.
    cluster_only : bool
        Whether to return only the `clustering`.
    do_swap : bool
        Whether to improve on the starting medoids.
    keep_diss, keep_data : bool, optional
        Whether the fit keeps the distances, and the data. By default it keeps any data, and their
        distances if there are under 100 rows.

    Returns
    -------
    PamFit or Vector
        With the `medoids`, their row numbers `id_med`, each row's `clustering`, and `silinfo`.

    Examples
    --------
    >>> pam(data("iris").r[:, 1:4], 3).id_med
    [1]   8  79 113
    """
    k, do_swap = count(k, "k", least=1), flag(do_swap, "do_swap")
    given = read_rows(x, diss, metric, stand)
    distances = given.distances
    values, rows = distances.values, distances.rows
    if k >= rows:
        raise RError(f"'k' must be less than the number of rows, {rows}")

    starts = _starts(distances, k, medoids, nstart)
    searches = (swap_medoids(values, rows, start, do_swap) for start in starts)
    search = min(searches, key=lambda each: each.cost)
    best = partition_around(values, rows, search.medoids)
    clustering = Vector(best.labels + 1, names=distances.labels)
    if flag(cluster_only, "cluster_only"):
        return clustering
    clusinfo, isolation = describe_clusters(distances, best)
    return PamFit(
        call=match_call(),
        medoids=_shown_medoids(best.medoids, given.data, distances),
        id_med=Positions(best.medoids + 1),
        clustering=clustering,
        objective=Vector(np.array([search.first_cost, search.cost]), names=["build", "swap"]),
        isolation=isolation,
        clusinfo=clusinfo,
        silinfo=silhouette_information(distances, best),
        diss=given.kept_distances(keep_diss),
        data=given.measured if keep_data is None or flag(keep_data, "keep_data") else None,
    )


def _starts(
    distances: Distances, k: int, medoids: VectorLike | None, nstart: int | None
) -> Iterator[np.ndarray]:
    rows = distances.rows
    if isinstance(medoids, str) or (medoids is None and nstart is not None):
        match_arg(medoids or "random", ["random"], "medoids")
        tries = 1 if nstart is None else count(nstart, "nstart", least=1)
        for _ in with_progress(range(tries), "starts", total=tries):
            yield sample_indices(rows, k)
    elif medoids is None:
        yield build_medoids(distances.values, rows, k)
    else:
        given = doubles(medoids, "medoids")
        if not len(given) == len(np.intersect1d(given, np.arange(1, rows + 1))) == k:
            raise RError(f"'medoids' must be {k} different row numbers, from 1 to {rows}")
        if nstart is not None:
            raise RError("'nstart' counts random starts, so it cannot go with given 'medoids'")
        yield given.astype(np.int64) - 1


def _shown_medoids(
    medoids: np.ndarray, data: Matrix | None, distances: Distances
) -> Matrix | Vector:
    """The medoids' data; or, where there are only distances, their labels or their numbers."""
    if data is not None:
        return data.r(drop=False)[Vector(medoids + 1), :]
    if distances.labels is None:
        return Positions(medoids + 1)
    return as_vector(label_texts(distances.labels[medoids]))
