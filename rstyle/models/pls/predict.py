"""Coefficients, predictions, fitted values and residuals."""

import numpy as np
import pandas as pd

from rstyle.base.arguments import counts, flag
from rstyle.errors import RError, match_arg
from rstyle.generics import coef, fitted, predict, residuals
from rstyle.models.core.columns import ColumnReader
from rstyle.models.core.predictors import Predictors
from rstyle.models.pls.result import MvrFit, comp_names, model_names
from rstyle.numerics.regression.blocks import by_rows
from rstyle.objects import Matrix, as_r
from rstyle.objects.labels import label_texts
from rstyle.typing import DataLike, MatrixLike, VectorLike


def read_numbers(fit: MvrFit, given: VectorLike | None, argument: str) -> np.ndarray:
    """Numbers of components, from 1; by default, all."""
    numbers = np.arange(1, fit.ncomp + 1) if given is None else counts(given, argument)
    if not len(numbers) or numbers.min() < 1 or numbers.max() > fit.ncomp:
        raise RError(f"'{argument}' must be between 1 and {fit.ncomp}, the fit's components")
    return numbers


def membership(fit: MvrFit, ncomp: VectorLike | None, comps: VectorLike | None) -> np.ndarray:
    """By component and model, 1 if it is in: the first `ncomp`, or one model of the `comps`."""
    if comps is not None:
        return np.bincount(read_numbers(fit, comps, "comps") - 1, minlength=fit.ncomp)[:, None]
    return np.arange(fit.ncomp)[:, None] < read_numbers(fit, ncomp, "ncomp")


def predictions(fit: MvrFit, x: Predictors, members: np.ndarray) -> np.ndarray:
    """By row, response and model."""
    solution = fit.solution
    slopes = (solution.contributions() @ members).reshape(x.width, -1) / solution.scales[:, None]
    centred = by_rows(lambda block: (block - solution.x_means) @ slopes, x.values)
    return (
        centred.reshape(len(x), len(solution.y_means), members.shape[1]) + solution.y_means[:, None]
    )


def _new_predictors(fit: MvrFit, newdata: DataLike | MatrixLike | None) -> Predictors:
    """As in R, a matrix is taken for the model matrix, without its intercept."""
    matrix = None if isinstance(newdata, pd.DataFrame) else as_r(newdata)
    if not isinstance(matrix, Matrix):
        return fit.training.cases(newdata).x
    names, given = fit.predictor_names, matrix.dimnames[1]
    if given is not None and label_texts(given) == fit.training.x.names:
        names = label_texts(given)
    return ColumnReader(names, len(names), matching="quiet").read(matrix, "newdata")


@predict.register
def _predict(
    object: MvrFit,
    newdata: DataLike | MatrixLike | None = None,
    ncomp: VectorLike | None = None,
    comps: VectorLike | None = None,
    type: str = "response",
) -> Matrix:
    """An array by row, response and number of components.

    newdata : frame or matrix, optional
        A matrix must have the columns of the model matrix, without the intercept.
    ncomp : vector, optional
        The sizes of the models to use; by default, all.
    comps : vector, optional
        Use instead the one model that has just these components, and return a matrix.
    type : {"response", "scores"}
    """
    x, names = _new_predictors(object, newdata), [object.response_names]
    if match_arg(type, ["response", "scores"], "type") == "scores":
        numbers = read_numbers(object, ncomp if comps is None else comps, "comps")
        cells, names = (
            by_rows(object.solution.scores, x.values)[:, numbers - 1],
            [comp_names(numbers)],
        )
    else:
        cells = predictions(object, x, membership(object, ncomp, comps))
        if comps is None:
            names.append(model_names(read_numbers(object, ncomp, "ncomp")))
        else:
            cells = cells[..., 0]
    found = Matrix(cells, dimnames=[x.rows, *names])
    return _padded(object, found) if newdata is None else found


def _padded(fit: MvrFit, own: Matrix) -> Matrix:
    """With NA in the rows that `na_exclude` dropped."""
    flat = fit.training.per_row(own.values.reshape(len(own), -1))
    assert isinstance(flat, Matrix)
    cells = flat.values.reshape(-1, *own.shape[1:])
    return Matrix(cells, dimnames=[flat.dimnames[0], *own.dimnames[1:]])


@fitted.register
def _fitted(object: MvrFit) -> Matrix:
    """An array by row, response and number of components."""
    return _padded(object, object.fitted_values)


@residuals.register
def _residuals(object: MvrFit) -> Matrix:
    """An array by row, response and number of components."""
    return _padded(object, object.residuals)


@coef.register
def _coef(
    object: MvrFit,
    ncomp: VectorLike | None = None,
    comps: VectorLike | None = None,
    intercept: bool = False,
) -> Matrix:
    """An array by predictor, response and model, for the predictors as scaled.

    ncomp : vector, optional
        The sizes of the models; by default, the largest.
    comps : vector, optional
        Give instead what each of these components adds.
    intercept : bool
        Put the intercepts of the `ncomp` models first.
    """
    rows, responses = object.predictor_names, object.response_names
    if comps is not None:
        numbers = read_numbers(object, comps, "comps")
        cells = object.solution.contributions()[..., numbers - 1]
        return Matrix(cells, dimnames=[rows, responses, comp_names(numbers)])
    sizes = read_numbers(object, object.ncomp if ncomp is None else ncomp, "ncomp")
    cells = object.coefficients.values[..., sizes - 1]
    if flag(intercept, "intercept"):
        constants = object.solution.y_means[:, None] - np.tensordot(object.Xmeans.values, cells, 1)
        cells, rows = np.concatenate([constants[None], cells]), ["(Intercept)", *rows]
    return Matrix(cells, dimnames=[rows, responses, model_names(sizes)])
