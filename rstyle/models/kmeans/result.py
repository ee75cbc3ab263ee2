"""What `kmeans` returns, and what follows from it."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from rstyle.errors import match_arg
from rstyle.generics import fitted, nobs, predict
from rstyle.models.predictors import Reader
from rstyle.numerics.kmeans.algorithms import nearest_centres
from rstyle.objects import Matrix, Vector
from rstyle.results import Result


@dataclass(frozen=True, repr=False, eq=False)
class KMeans(Result):
    """Clusters are numbered from 1. `ifault` is None where R's is NULL."""

    r_class = "kmeans"

    cluster: Vector
    centers: Matrix
    totss: float
    withinss: Vector
    tot_withinss: float
    betweenss: float
    size: Vector
    iter: int
    ifault: int | None
    _reader: Reader


@fitted.register
def _fitted(object: KMeans, method: str = "centers") -> Any:
    if match_arg(method, ("centers", "classes"), "method") == "classes":
        return object.cluster.copy()
    return object.centers.r(drop=False)[object.cluster, :]


@predict.register
def _predict(object: KMeans, newdata: Any = None) -> Vector:
    """The nearest centre, or NA for a row that is not all finite."""
    if newdata is None:
        return object.cluster.copy()
    x = object._reader.read(newdata, "newdata")
    points = x.array()
    clusters = nearest_centres(points, object.centers.values) + 1.0
    return Vector(np.where(np.isfinite(points).all(axis=1), clusters, np.nan), "integer", x.rows)


@nobs.register
def _nobs(object: KMeans) -> int:
    return len(object.cluster)
