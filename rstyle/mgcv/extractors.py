"""The generics that read residuals, a covariance or a likelihood from a gam."""

import numpy as np

from rstyle import generics
from rstyle.base.arguments import flag
from rstyle.errors import match_arg
from rstyle.formulas.accessors import formula, model_matrix
from rstyle.formulas.notation import Formula
from rstyle.mgcv.result import MgcvFit
from rstyle.models.core.loglik import LogLik
from rstyle.models.glm.extractors import family, weights
from rstyle.models.glm.families import Family
from rstyle.models.glm.result import as_response
from rstyle.models.lm.extractors import sigma
from rstyle.objects import Factor, Matrix, Vector, as_vector

_RESIDUAL_TYPES = ["deviance", "pearson", "scaled.pearson", "working", "response"]


@generics.coef.register
def _coef(object: MgcvFit) -> Vector:
    return object.coefficients


@generics.fitted.register
def _fitted(object: MgcvFit) -> Vector:
    return _per_row(object, object.mu.copy())


@generics.residuals.register
def _residuals(object: MgcvFit, type: str = "deviance") -> Vector:
    """One residual for each row.

    type : {"deviance", "pearson", "scaled.pearson", "working", "response"}
    """
    model, kind = object.criterion.model, match_arg(type, _RESIDUAL_TYPES, "type")
    y, variance = model.problem.y, model.problem.variance
    values = y - object.mu
    if kind == "deviance":
        values = variance.deviance_residuals(y, object.mu, model.prior)
    elif kind == "working":
        values = object.residuals.values
    elif kind != "response":
        scale = 1.0 if kind == "pearson" else object.sig2
        values *= np.sqrt(model.prior / variance.of(object.mu) / scale)
    return _per_row(object, values)


def _per_row(fit: MgcvFit, values: np.ndarray) -> Vector:
    """Unlike a glm's, these have no names."""
    return as_vector(fit.training.per_row(values)).with_names(None)


@weights.register
def _weights(object: MgcvFit, type: str = "prior") -> Vector:
    is_prior = match_arg(type, ["prior", "working"], "type") == "prior"
    return _per_row(object, (object.prior_weights if is_prior else object.weights).values)


@generics.deviance.register
def _deviance(object: MgcvFit) -> float:
    return object.deviance


@sigma.register
def _sigma(object: MgcvFit) -> float:
    """The root of the scale, which is 1 for the binomial and Poisson families."""
    return float(np.sqrt(object.sig2))


@family.register
def _family(object: MgcvFit) -> Family:
    return object.family


@generics.vcov.register
def _vcov(object: MgcvFit, *, freq: bool = False) -> Matrix:
    """The Bayesian covariance of the coefficients or, with `freq`, the frequentist one."""
    covariance = object.Ve if flag(freq, "freq") else object.Vp
    return Matrix(covariance.values, "double", [object.design.names] * 2)


@generics.logLik.register
def _loglik(object: MgcvFit) -> LogLik:
    value = object.total_edf + object.scale_estimated - object.aic / 2
    df = (object.corrected_edf or object.total_edf) + object.scale_estimated
    return LogLik(value, df, len(object.training))


@generics.observed.register
def _observed(fit: MgcvFit) -> Factor | Vector:
    return as_response(fit.irls, fit.irls.response.y.copy())


@formula.register
def _formula(x: MgcvFit) -> Formula:
    return x.formula


@model_matrix.register
def _model_matrix(object: MgcvFit) -> Matrix:
    x = object.criterion.model.x.copy()
    return Matrix(x, "double", [object.training.rows, object.design.names])
