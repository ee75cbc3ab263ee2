"""What `prcomp` returns, and the scores of new rows."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from rstyle.errors import RError, warn
from rstyle.generics import predict
from rstyle.models.core import Fit
from rstyle.objects import Matrix, Vector, report
from rstyle.typing import DataLike, MatrixLike


@dataclass(frozen=True, repr=False, eq=False, kw_only=True)
class Components(Fit):
    """What `prcomp` and `princomp` both find.

    `center` and `scale` are False where they were not applied; `x` holds the scores.
    `was_prescaled` says that `scale()` had done to the data what the fit was not asked to do.
    """

    sdev: Vector
    rotation: Matrix
    center: Vector | Literal[False]
    scale: Vector | Literal[False]
    x: Matrix | None
    was_prescaled: bool = False

    def variance_shares(self) -> np.ndarray:
        """Each component's share of the total variance."""
        with np.errstate(invalid="ignore"):
            return self.sdev.values**2 / np.sum(self.sdev.values**2)


@dataclass(frozen=True, repr=False, eq=False, kw_only=True)
class PrcompFit(Components):
    """The result of `prcomp`."""

    r_class = "prcomp"

    def component_names(self) -> tuple[str, ...]:
        names = ["sdev", "rotation", "center", "scale", "x"]
        if self.terms is not None:
            names += ["call", *["na.action"] * (self.na_action is not None)]
        return tuple(names)


@predict.register
def _predict(object: Components, newdata: DataLike | MatrixLike | None = None) -> Matrix:
    """The rows' scores on each component."""
    if newdata is None:
        if object.x is None:
            raise RError("there are no scores: give 'newdata', or keep them when you fit")
        return object.x.copy()
    predictors = object.training.read(newdata).x
    if object.was_prescaled:
        warn(
            "the fit's data came from scale(), so 'newdata' is taken to be scaled alike, where R "
            "would scale it again; to predict from raw data, fit prcomp(raw, scale_=True)"
        )
    values = predictors.array("F")
    if object.center is not False:
        values -= object.center.values
    if object.scale is not False:
        values /= object.scale.values
    rotation = object.rotation
    return Matrix(values @ rotation.values, dimnames=[predictors.rows, rotation.dimnames[1]])


@report.register
def _report(x: PrcompFit, digits: int | None = None) -> str:
    rows, kept = x.rotation.shape
    return (
        f"Standard deviations (1, .., p={len(x.sdev)}):\n{report(x.sdev, digits)}\n\n"
        f"Rotation (n x k) = ({rows} x {kept}):\n{report(x.rotation, digits)}"
    )
