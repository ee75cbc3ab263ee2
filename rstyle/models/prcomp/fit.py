"""Principal components."""

from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from rstyle.base.arguments import count, doubles, number
from rstyle.errors import RError
from rstyle.formulas.frame import build_frame
from rstyle.generics import predict
from rstyle.models.predictors import Predictors, Reader, read_predictors
from rstyle.models.training import design_predictors, formula_and_data
from rstyle.numerics.summation import refined_means
from rstyle.objects import Matrix, Vector
from rstyle.results import Result


@dataclass(frozen=True, repr=False, eq=False)
class Components(Result):
    """`center` and `scale` are False where they were not applied; `x` holds the scores."""

    r_class = "prcomp"

    sdev: Vector
    rotation: Matrix
    center: Any
    scale: Any
    x: Matrix | None
    _reader: Reader = field(kw_only=True)


def prcomp(
    x: Any = None,
    data: Any = None,
    *,
    formula: Any = None,
    subset: Any = None,
    na_action: Any = None,
    retx: bool = True,
    center: Any = True,
    scale_: Any = False,
    tol: float | None = None,
    rank_: int | None = None,
    scale: Any = None,
) -> Components:
    """Principal components of a matrix, a frame or a one-sided formula, by the SVD.

    R's `scale.` is `scale_`, and as in R may be shortened to `scale`.

    >>> prcomp(data("USArrests"), scale_=True).sdev
    [1] 1.5748783 0.9948694 0.5971291 0.4164494
    """
    formula, data = formula_and_data(x, data, formula, None)
    reader: Reader
    if formula is None:
        predictors, columns = read_predictors(x, "x")
        reader = replace(columns, warn_of_names=False, among_others=True)
        padded = None
    else:
        frame = build_frame(formula, data, subset=subset, na_action=na_action)
        if frame.response is not None or frame.blueprint.xlevels:
            raise RError('prcomp takes numeric variables and no response, as in "~ a + b"')
        (predictors, reader), padded = design_predictors(frame), frame.padded
    values, centres, scales = _standardised(predictors, center, scale_ if scale is None else scale)
    sdev, axes = _principal_axes(values)
    kept = len(sdev) if rank_ is None else min(count(rank_, "rank_", least=1), len(sdev))
    if tol is not None:
        kept = min(kept, int((sdev > sdev[0] * number(tol, "tol")).sum()))
    names = [f"PC{j}" for j in range(1, kept + 1)]
    rotation, scores = Matrix(axes[:, :kept], dimnames=[predictors.names, names]), None
    if retx:
        projected = values @ rotation.values
        projected, rows = (projected, predictors.rows) if padded is None else padded(projected)
        scores = Matrix(projected, dimnames=[rows, names])
    return Components(Vector(sdev), rotation, centres, scales, scores, _reader=reader)


def _standardised(predictors: Predictors, center: Any, scale: Any) -> tuple[np.ndarray, Any, Any]:
    """The columns after centring and scaling, with what was taken off and divided by."""
    values = predictors.array("F")
    if not len(values):
        raise RError("'x' has no rows")
    if not np.isfinite(values).all():
        raise RError(f"'x' has {predictors.first_not_finite()}; drop such rows with na_omit(x)")

    def per_column(given: Any, default: Any, argument: str) -> Any:
        if isinstance(given, bool | np.bool_):
            return Vector(default(), names=predictors.names) if given else False
        if len(cells := doubles(given, argument)) != predictors.width:
            raise RError(f"'{argument}' must have a value for each of {predictors.width} columns")
        return Vector(cells.copy(), names=predictors.names)

    def spreads() -> np.ndarray:
        return np.sqrt(np.einsum("ij,ij->j", values, values) / max(1, len(values) - 1))

    centres = per_column(center, lambda: refined_means(values), "center")
    if centres is not False:
        values -= centres.values
    scales = per_column(scale, spreads, "scale_")
    if scales is not False:
        if not scales.values.all():
            label = predictors.column_label(int(np.argmin(scales.values != 0)))
            raise RError(f"column {label} is constant, so it cannot be scaled to unit variance")
        values /= scales.values
    return values, centres, scales


def _principal_axes(values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    rows, width = values.shape
    # LAPACK starts a tall SVD with the same QR, so the signs are R's; this spares its left vectors.
    reduced = np.linalg.qr(values, mode="r") if rows >= 2 * width else values
    _, singular, axes = np.linalg.svd(reduced, full_matrices=False)
    return singular / np.sqrt(max(1, rows - 1)), axes.T


@predict.register
def _predict(object: Components, newdata: Any = None) -> Matrix:
    if newdata is None:
        if object.x is None:
            raise RError("there are no scores: give 'newdata', or fit with retx=True")
        return object.x.copy()
    predictors = object._reader.read(newdata, "newdata")
    values = predictors.array("F")
    if object.center is not False:
        values -= object.center.values
    if object.scale is not False:
        values /= object.scale.values
    rotation = object.rotation
    return Matrix(values @ rotation.values, dimnames=[predictors.rows, rotation.dimnames[1]])
