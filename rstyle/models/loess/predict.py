"""Predictions, fitted values and residuals of a loess fit."""

from rstyle.base import array, attr, prod
from rstyle.base.arguments import flag, numeric_matrix
from rstyle.errors import RError
from rstyle.generics import fitted, predict, residuals
from rstyle.models.loess.result import LoessFit, predictor_matrix
from rstyle.objects import Frame, Matrix, RList, Vector, as_r
from rstyle.objects.labels import is_automatic
from rstyle.typing import DataLike, MatrixLike


@predict.register
def _predict(
    object: LoessFit, newdata: DataLike | MatrixLike | None = None, se: bool = False
) -> Vector | Matrix | RList:
    """The surface. Beyond the range of the data it is NA, unless the surface is "direct".

    newdata : DataFrame, matrix or vector, optional
        A matrix or a vector has the predictors in the formula's order.
        Over an `expand_grid` the result is an array.
    se : bool
        If true, a list of `fit`, `se_fit`, `residual_scale` and `df`.
    """
    if newdata is None and not flag(se, "se"):
        return fitted(object)
    given = as_r(newdata)
    if isinstance(given, Vector | Matrix):
        table = numeric_matrix(given, "newdata")
        x, rows = table.values.astype(float), table.dimnames[0]
        if x.shape[1] != len(object.names):
            raise RError(f"'newdata' needs a column for each of {', '.join(object.names)}")
    else:
        cases = object.training.cases(newdata)
        x, rows = predictor_matrix(cases)[0], cases.rows
        if len(x) == 2 and is_automatic(rows):  # R names any other number of predictions.
            rows = None
    fit = _shaped(Vector(object.at(x), "double", rows), given)
    if not flag(se, "se"):
        return fit
    errors = _shaped(Vector(object.at(x, std_errors=True), "double", rows), given)
    df = object.one_delta**2 / object.two_delta
    return RList({"fit": fit, "se.fit": errors, "residual.scale": object.s, "df": df})


def _shaped(cells: Vector, newdata: object) -> Vector | Matrix:
    """Over an `expand_grid`, an array with a dimension for each of its columns."""
    grid = attr(newdata, "out.attrs") if isinstance(newdata, Frame) else None
    if grid is None or prod(grid.dim) != len(cells):
        return cells
    return array(cells, grid.dim, grid.dimnames)


@fitted.register
def _fitted(object: LoessFit) -> Vector:
    return Vector(object.training.per_row(object.rounds.fitted.copy()).values)


@residuals.register
def _residuals(object: LoessFit) -> Vector | Matrix:
    return object.training.per_row(object.surface.y - object.rounds.fitted)
