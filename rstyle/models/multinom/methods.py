"""Predictions and inference from a multinomial fit."""

import numpy as np

from rstyle.errors import match_arg
from rstyle.generics import coef, confint, logLik, predict, vcov
from rstyle.models.core.confint import wald_intervals
from rstyle.models.core.loglik import LogLik
from rstyle.models.multinom.result import MultinomialFit
from rstyle.objects import Factor, Matrix, Vector
from rstyle.objects.extraction import drop_dimensions
from rstyle.typing import DataLike, VectorLike


@predict.register
def _predict(
    object: MultinomialFit, newdata: DataLike | None = None, type: str = "class"
) -> Factor | Vector | Matrix:
    """The likeliest class, or the probability of each; of two classes, only the second's.

    type : {"class", "probs"}
    """
    wants_class = match_arg(type, ["class", "probs"], "type") == "class"
    outputs = object.labelled_outputs(newdata)
    if wants_class:
        return object.likeliest(outputs.values, object.labels)
    if outputs.shape[1] == 1:
        return Vector(outputs.values[:, 0], names=outputs.dimnames[0])
    return drop_dimensions(outputs)


@coef.register
def _coef(object: MultinomialFit) -> Vector | Matrix:
    return object.coefficients


@vcov.register
def _vcov(object: MultinomialFit) -> Matrix:
    return object.per_coefficient_pair(object.covariance)


@confint.register
def _confint(object: MultinomialFit, parm: VectorLike | None = None, level: float = 0.95) -> Matrix:
    """Wald intervals: an array with a table for each class but the first."""
    names = object.training.x.names
    tables = [
        wald_intervals(Vector(row, names=names), Matrix(np.diag(errors**2)), parm, level, np.inf)
        for row, errors in zip(object.beta, object.std_errors)
    ]
    if object.network.outputs == 1:
        return tables[0]
    values = np.stack([table.values for table in tables], axis=-1)
    return Matrix(values, dimnames=[*tables[0].dimnames, object.labels[1:]])


@logLik.register
def _log_likelihood(object: MultinomialFit) -> LogLik:
    return LogLik(-object.value, object.edf, round(object.case_weights.sum()))
