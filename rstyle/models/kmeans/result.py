"""What `kmeans` returns, and what follows from it."""

from dataclasses import dataclass

import numpy as np

from rstyle.errors import RError, match_arg
from rstyle.formulas.accessors import model_frame
from rstyle.generics import fitted, nobs, predict
from rstyle.models.core import Fit
from rstyle.numerics.kmeans.algorithms import nearest_centres
from rstyle.objects import Frame, Matrix, Vector
from rstyle.typing import DataLike, MatrixLike


@dataclass(frozen=True, repr=False, eq=False, kw_only=True)
class KmeansFit(Fit):
    """Clusters are numbered from 1, and `ifault` is None where R's is NULL.

    As in R it keeps none of the data: `training` has no rows, and serves to read new ones.
    """

    r_class = "kmeans"
    components = (
        *("cluster", "centers", "totss", "withinss", "tot.withinss", "betweenss"),
        *("size", "iter", "ifault"),
    )

    cluster: Vector
    centers: Matrix
    totss: float
    withinss: Vector
    tot_withinss: float
    betweenss: float
    size: Vector
    iter: int
    ifault: int | None


@fitted.register
def _fitted(object: KmeansFit, method: str = "centers") -> Matrix | Vector:
    """Each row's centre, or with `method="classes"` its cluster."""
    if match_arg(method, ("centers", "classes"), "method") == "classes":
        return object.cluster.copy()
    return object.centers.r(drop=False)[object.cluster, :]


@predict.register
def _predict(object: KmeansFit, newdata: DataLike | MatrixLike | None = None) -> Vector:
    """The number of the nearest centre, or NA for a row that is not all finite."""
    if newdata is None:
        return object.cluster.copy()
    x = object.training.read(newdata).x
    points = x.array()
    clusters = nearest_centres(points, object.centers.values) + 1.0
    return Vector(np.where(np.isfinite(points).all(axis=1), clusters, np.nan), "integer", x.rows)


@nobs.register
def _nobs(object: KmeansFit) -> int:
    return len(object.cluster)


@model_frame.register
def _model_frame(formula: KmeansFit) -> Frame:
    """The data are read again from the call."""
    origin = formula.call.origin
    data = origin.values.get("x" if formula.terms is None else "data")
    if data is None:
        raise RError("a clustering keeps no data, and its call has none to read again")
    return formula.training.read(data).as_frame()
