"""The functions that read one thing from a mixed model."""

import numpy as np

from rstyle.base.arguments import flag, number
from rstyle.errors import RError, match_arg, warn
from rstyle.formulas.accessors import formula, model_matrix
from rstyle.formulas.notation import Formula
from rstyle.generics import deviance, fitted, logLik, nobs, residuals, vcov
from rstyle.models.core.loglik import LogLik
from rstyle.models.glm.extractors import family, weights
from rstyle.models.glm.families import Family
from rstyle.models.lm.extractors import sigma
from rstyle.models.lmer.result import GlmerFit, LmerFit, MixedFit, require_mixed
from rstyle.objects import Matrix, Vector, as_vector, report, to_matrix

_RESIDUAL_TYPES = ["deviance", "pearson", "working", "response"]


class CovarianceMatrix(Matrix):
    """A matrix under the heading that R's Matrix package gives a positive definite one."""

    r_class, is_s4, r_package = "dpoMatrix", True, "Matrix"


@report.register
def _report(x: CovarianceMatrix, digits: int | None = None) -> str:
    heading = f'{len(x)} x {len(x)} Matrix of class "{x.r_class}"'
    return f"{heading}\n{report(to_matrix(x), digits)}"


@to_matrix.register
def _plain(x: CovarianceMatrix, argument: str = "x") -> Matrix:
    return Matrix(x.values, x.kind, x.dimnames)


@vcov.register
def _vcov(object: MixedFit) -> CovarianceMatrix:
    return CovarianceMatrix(object.covariance.copy(), dimnames=[object.fixed_names] * 2)


@fitted.register
def _fitted(object: MixedFit) -> Vector:
    return as_vector(object.training.per_row(object.mu))


@residuals.register
def _residuals(object: MixedFit, type: str | None = None, scaled: bool = False) -> Vector:
    """One residual for each row, given the random effects.

    type : {"deviance", "pearson", "working", "response"}
        By default "response" for lmer and "deviance" for glmer.
    scaled : bool
        Whether to divide by `sigma`.
    """
    problem, mu, variance = object.problem, object.mu, object.family.variance_function
    usual, values = "response" if object.has_sigma else "deviance", problem.y - mu
    match match_arg(usual if type is None else type, _RESIDUAL_TYPES, "type"):
        case "deviance":
            values = variance.deviance_residuals(problem.y, mu, problem.weights)
        case "pearson":
            values *= np.sqrt(problem.weights / variance.of(mu))
        case "working":
            values /= object.family.link_function.slope(object.estimate.eta)
    scale = object.estimate.sigma if flag(scaled, "scaled") else 1
    return as_vector(object.training.per_row(values / scale))


@logLik.register
def _log_likelihood(object: MixedFit) -> LogLik:
    return LogLik(-object.minus_two_loglik / 2, object.parameters, len(object.training))


@deviance.register
def _deviance(object: MixedFit) -> float:
    if object.reml:
        warn("this is the REML criterion: use REMLcrit(), or fit with REML=False for a deviance")
    return object.residual_deviance if isinstance(object, GlmerFit) else object.minus_two_loglik


@sigma.register
def _sigma(object: MixedFit) -> float:
    return object.estimate.sigma


@nobs.register
def _nobs(object: MixedFit) -> int:
    return len(object.training)


@family.register
def _family(object: MixedFit) -> Family:
    return object.family


@weights.register
def _weights(object: MixedFit, type: str = "prior") -> Vector:
    prior = match_arg(type, ["prior", "working"], "type") == "prior"
    values = object.problem.weights if prior else object.estimate.weights
    return as_vector(object.training.per_row(values.copy())).with_names(None)


@model_matrix.register
def _model_matrix(object: MixedFit) -> Matrix:
    matrix = object.training.design.matrix()
    is_whole = len(object.columns) == matrix.shape[1]
    return matrix if is_whole else matrix.r(drop=False)[:, object.columns + 1]


@formula.register
def _formula(x: MixedFit) -> Formula:
    return x.training.formula


def isSingular(object: MixedFit, tol: float = 1e-4) -> bool:
    """Whether a mixed model is on the boundary, as with a variance of 0 or a correlation of 1.

    Parameters
    ----------
    object : fit
        From `lmer` or `glmer`.
    tol : float
        How small a diagonal element of a relative covariance factor must be.

    Returns
    -------
    bool
        True if some combination of the random effects has no variance.

    Examples
    --------
    >>> isSingular(lmer("Y ~ N + (1 | B)", data("oats")))
    False
    """
    require_mixed(object, "isSingular")
    return object.is_singular(number(tol, "tol"))


def ngrps(object: MixedFit) -> Vector:
    """The number of levels of each grouping factor of a mixed model.

    Parameters
    ----------
    object : fit
        From `lmer` or `glmer`.

    Returns
    -------
    Vector
        A named count for each factor.

    Examples
    --------
    >>> ngrps(lmer("Y ~ N + (1 | B/V)", data("oats")))
    V:B   B
     18   6
    """
    require_mixed(object, "ngrps")
    sizes = object.group_sizes
    return Vector(np.array(list(sizes.values()), dtype=float), names=list(sizes))


def REMLcrit(object: LmerFit) -> float:
    """Minus twice the restricted log-likelihood.

    Parameters
    ----------
    object : fit
        From `lmer`, by REML.

    Returns
    -------
    float
        The criterion that the fit minimised.

    Examples
    --------
    >>> round(REMLcrit(lmer("Y ~ N + (1 | B)", data("oats"))), 1)
    594.1
    """
    require_mixed(object, "REMLcrit")
    if not object.reml:
        raise RError("this model was not fitted by REML: use logLik()")
    return object.minus_two_loglik
