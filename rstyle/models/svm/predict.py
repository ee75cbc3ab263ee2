"""Predictions, coefficients and tables from a support vector machine."""

import numpy as np
import pandas as pd

from rstyle.base.arguments import flag
from rstyle.errors import RError
from rstyle.formulas.missing import action_of
from rstyle.frames import data_frame, na_omit
from rstyle.generics import augment, coef, fitted, glance, predict, residuals, tidy
from rstyle.models.core.tidying import augmented, one_row
from rstyle.models.svm.result import SvmFit, row_names
from rstyle.numerics.svm.probability import class_probabilities
from rstyle.objects import Factor, Matrix, Vector, as_r
from rstyle.objects.labels import label_texts
from rstyle.typing import DataLike, FunctionLike, MatrixLike


@predict.register
def _predict(
    object: SvmFit,
    newdata: DataLike | MatrixLike | None = None,
    decision_values: bool = False,
    probability: bool = False,
    *,
    na_action: FunctionLike = na_omit,
) -> Factor | Vector:
    """A support vector machine gives classes or values.

    decision_values : bool
        Add the attribute "decision.values", with a column for each pair of classes.
    probability : bool
        Add the attribute "probabilities", and give the most probable class.
    na_action : function
        `na_omit` leaves out the rows with an NA among the predictors, and `na_exclude` gives NA.
    """
    if object.terms is not None and isinstance(as_r(newdata), Matrix):
        newdata = data_frame(newdata)  # As in R, columns without names become X1, X2 and so on.
    cases, machine = object.training.cases(newdata), object.machine
    x, rows, action = cases.x.array(), row_names(cases), action_of(na_action)
    if np.isinf(x).any() or action == "fail":
        cases.x.finite_array("newdata")
    complete = np.flatnonzero(~np.isnan(x).any(axis=1))
    decisions, names = object.decisions_at(x[complete]), rows.take(complete)
    outcomes, attributes = machine.outcomes(decisions), {}
    if flag(decision_values, "decision_values"):
        attributes["decision.values"] = object.decision_matrix(decisions, names)
    if flag(probability, "probability") and not object.compprob:
        raise RError("this svm has no probability model; fit it with probability=True")
    if probability and object.sigmoids is not None:
        chances = class_probabilities(machine, decisions, object.sigmoids)
        outcomes = machine.labels[chances.argmax(axis=1)]
        attributes["probabilities"] = Matrix(chances, "double", [names, object.class_names])

    predicted = object.as_response(outcomes, names)
    if newdata is None and cases.omitted is not None and cases.omitted.exclude:
        rows, action = cases.omitted.rows, "exclude"
        complete = np.delete(np.arange(len(rows)), cases.omitted.positions)
    if action != "omit" and len(complete) < len(rows):
        places = np.full(len(rows), -1)
        places[complete] = np.arange(len(complete))
        predicted = predicted.at(places).with_names(rows)
        attributes = {name: _spread(each, places, rows) for name, each in attributes.items()}
    predicted.attributes.update(attributes)
    return predicted


def _spread(matrix: Matrix, places: np.ndarray, rows: pd.Index) -> Matrix:
    """Its rows at `places`, with a row of NA for -1."""
    padded = np.vstack([matrix.values, np.full(matrix.shape[1], np.nan)])
    return Matrix(padded[places], "double", [rows, matrix.dimnames[1]])


@fitted.register
def _fitted(object: SvmFit) -> Factor | Vector:
    return _predict(object)


@residuals.register
def _residuals(object: SvmFit) -> Vector | Matrix:
    errors = object.residuals
    return errors if object.training.omitted is None else object.training.per_row(errors.values)


@coef.register
def _coef(object: SvmFit) -> Vector:
    """A linear machine gives its hyperplane, on the scale of the scaled data."""
    machine = object.machine
    if machine.problem.kernel != "linear" or len(machine.rho) > 1:
        raise RError("coef() needs a linear kernel, and a regression or two classes")
    names = ["(Intercept)", *label_texts(object.SV.dimnames[1])]
    return Vector(np.append(-machine.rho, machine.coefs.T @ machine.vectors), names=names)


@tidy.register
def _tidy(x: SvmFit) -> pd.DataFrame:
    """A support vector machine gives a row for each support vector."""
    coefs = {f"coef{j + 1}": column for j, column in enumerate(x.machine.coefs.T)}
    return pd.DataFrame({"index": x.machine.index + 1, **coefs})


@glance.register
def _glance(x: SvmFit) -> pd.DataFrame:
    problem = x.machine.problem
    return one_row(
        type=problem.type,
        kernel=problem.kernel,
        cost=problem.cost,
        gamma=problem.gamma,
        support_vectors=x.tot_nSV,
        nobs=len(x.training),
    )


@augment.register
def _augment(
    x: SvmFit,
    data: DataLike | MatrixLike | None = None,
    newdata: DataLike | MatrixLike | None = None,
) -> pd.DataFrame:
    name = ".class" if x.machine.problem.classifies else ".fitted"

    def predictions(rows: DataLike | MatrixLike | None) -> dict[str, np.ndarray]:
        predicted = x.fitted if rows is None else _predict(x, rows, na_action="na.exclude")
        return {name: predicted.column()}

    return augmented(x.training, data, newdata, predictions)
