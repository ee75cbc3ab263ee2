"""The coefficients, covariances and predictions of chosen subsets."""

from collections.abc import Callable

import numpy as np

from rstyle.base.arguments import counts, flag
from rstyle.errors import RError
from rstyle.generics import coef, predict, vcov
from rstyle.models.regsubsets.result import SubsetsFit
from rstyle.objects import Matrix, RList, Vector
from rstyle.typing import DataLike, MatrixLike, VectorLike


def read_models(fit: SubsetsFit, id: VectorLike | None) -> list[int]:
    """Rows of the summary, from 0; by default, the one with the least BIC."""
    if id is None:
        return [fit.least_bic]
    rows, most = counts(id, "id"), len(fit.selection.subsets)
    if not len(rows) or rows.min() < 1 or rows.max() > most:
        raise RError(f"'id' must be between 1 and {most}, the number of subsets; see 'nvmax'")
    return (rows - 1).tolist()


def _for_each(
    fit: SubsetsFit, id: VectorLike | None, function: Callable[[int], Vector | Matrix]
) -> Vector | Matrix | RList:
    first, *others = found = [function(model) for model in read_models(fit, id)]
    return RList(found) if others else first


def _covariance(fit: SubsetsFit, model: int) -> Matrix:
    subset = fit.selection.subsets[model]
    solution, names = fit.selection.full.restricted(subset), fit.xnames.values[subset]
    variance = solution.residual_squares / ((fit.nn - len(subset)) or np.nan)
    return Matrix(variance * solution.unscaled_covariance, dimnames=[names, names])


@coef.register
def _coef(
    object: SubsetsFit, id: VectorLike | None = None, vcov: bool = False
) -> Vector | Matrix | RList:
    """The coefficients of a subset, or a list of them for several.

    id : vector, optional
        Rows of the summary; by default, the one with the least BIC.
    vcov : bool
        Attach their covariance matrix as an attribute.
    """

    def coefficients(model: int) -> Vector:
        subset = object.selection.subsets[model]
        values = object.selection.full.restricted(subset).coefficients()
        attributes = {"vcov": _covariance(object, model)} if flag(vcov, "vcov") else None
        return Vector(values, "double", object.xnames.values[subset], attributes)

    return _for_each(object, id, coefficients)


@vcov.register
def _vcov(object: SubsetsFit, id: VectorLike | None = None) -> Vector | Matrix | RList:
    """For the subsets `id`, as in `coef`."""
    return _for_each(object, id, lambda model: _covariance(object, model))


@predict.register
def _predict(
    object: SubsetsFit, newdata: DataLike | MatrixLike | None = None, id: VectorLike | None = None
) -> Vector | Matrix:
    """A column for each of the subsets `id`, as in `coef`. R leaves this method to its users."""
    cases = object.training.cases(newdata)
    columns = [object.predictions(cases, model) for model in read_models(object, id)]
    return cases.per_row(np.column_stack(columns))
