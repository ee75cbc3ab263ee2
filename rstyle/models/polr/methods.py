"""Predictions, intervals and comparisons for an ordered response."""

from functools import partial

import numpy as np

from rstyle.errors import match_arg
from rstyle.generics import anova, confint, fitted, logLik, nobs, predict, vcov
from rstyle.models.anova.likelihood_ratios import LikelihoodRatioTests, compare_deviances
from rstyle.models.core.confint import chosen_positions
from rstyle.models.core.loglik import LogLik
from rstyle.models.core.p_values import critical_value
from rstyle.models.glm.confint import labelled_limits, profile_limits, profile_points
from rstyle.models.polr.result import OrdinalFit, search
from rstyle.numerics.max_col import max_col
from rstyle.numerics.progress import with_progress
from rstyle.objects import Factor, Matrix, Vector
from rstyle.typing import DataLike, VectorLike


@predict.register
def _predict(
    object: OrdinalFit, newdata: DataLike | None = None, type: str = "class"
) -> Factor | Vector | Matrix:
    """The likeliest class, or the probability of each.

    type : {"class", "probs"}
    """
    cases = object.training.cases(newdata)
    chances = cases.per_row(object.probabilities(cases), object.levels)
    if match_arg(type, ["class", "probs"], "type") == "class":
        return Factor.of(max_col(chances.values), object.levels)
    return chances.r[1, :] if len(chances) == 1 else chances


@fitted.register
def _fitted(object: OrdinalFit) -> Vector | Matrix:
    return object.training.per_row(object.probabilities(object.training), object.levels)


@vcov.register
def _vcov(object: OrdinalFit) -> Matrix:
    return object.per_parameter_pair(object.covariance)


@nobs.register
def _nobs(object: OrdinalFit) -> int:
    return round(object.n)


@logLik.register
def _log_likelihood(object: OrdinalFit) -> LogLik:
    return LogLik(-object.found.value, object.edf, nobs(object))


@anova.register
def _anova(object: OrdinalFit, *others: OrdinalFit, test: str = "Chisq") -> LikelihoodRatioTests:
    """The fits from smallest to largest, each against the one before.

    test : {"Chisq", "none"}
    """
    return compare_deviances("ordinal regression models", [object, *others], object.n, test)


@confint.register
def _confint(
    object: OrdinalFit, parm: VectorLike | None = None, level: float = 0.95
) -> Vector | Matrix:
    """Profile-likelihood intervals for the coefficients. `confint_default` gives Wald's."""
    names, (beta, _) = object.parameter_names[: len(object.columns)], object.estimates
    chosen = chosen_positions(names, parm, "coefficient")
    z_max, limits = critical_value(1 - (1 - level) / 4, np.inf), np.empty((len(chosen), 2))
    for row, j in enumerate(with_progress(chosen, "profiles", len(chosen))):
        excess, std_error = partial(_excess_deviance, object, j), np.sqrt(object.covariance[j, j])
        values, roots = profile_points([excess] * 2, beta[j], std_error, z_max)
        limits[row] = profile_limits(values, roots, critical_value(level, np.inf))
    return labelled_limits(limits, [names[j] for j in chosen], level)


def _excess_deviance(fit: OrdinalFit, column: int, value: float) -> float:
    """How much worse the best fit is with one coefficient held at a value."""
    (beta, zeta), x = fit.estimates, fit.problem.x
    offset = fit.problem.offset + x[:, column] * value
    problem = fit.problem._replace(x=np.delete(x, column, axis=1), offset=offset)
    return 2 * search(problem, np.delete(beta, column), zeta, fit.stopping).value - fit.deviance
