"""Maximum likelihood for censored y = x @ beta + sigma * error, by R's steps."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np

from rstyle.numerics.survival.newton import generalised_inverse

_SINGULAR = 1e-10
_NULL_STEPS = 20
_LONGEST_FALL_IN_LOG_SCALE = 1.1

_LogTerms = Callable[[np.ndarray, np.ndarray], tuple[np.ndarray, np.ndarray, np.ndarray]]


class Errors(NamedTuple):
    """A standard distribution."""

    log_terms: _LogTerms
    """The log of the density at an event, or else of the upper tail, and two derivatives."""
    quantile: Callable[[np.ndarray], np.ndarray]
    variance: float
    """To the digits that R starts from."""
    log_lower_tail: Callable[[np.ndarray], np.ndarray]

    def left_censored(self) -> "Errors":
        """The same distribution, where what is not an event lies below its `z`."""
        return self._replace(log_terms=partial(_left_terms, self))


def _extreme(z: np.ndarray, event: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    hazard = np.exp(z)
    return event * z - hazard, event - hazard, -hazard


def _logistic(z: np.ndarray, event: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    log_tail, powers = -np.logaddexp(0, z), 1 + event
    below = np.exp(z + log_tail)
    return event * z + powers * log_tail, event - powers * below, -powers * below * np.exp(log_tail)


def _normal(z: np.ndarray, event: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    from scipy.special import log_ndtr

    log_density, log_tail = -(z * z + np.log(2 * np.pi)) / 2, log_ndtr(-z)
    hazard = np.exp(log_density - log_tail)
    return (
        np.where(event, log_density, log_tail),
        np.where(event, -z, -hazard),
        np.where(event, -1, hazard * (z - hazard)),
    )


def _left_terms(
    errors: Errors, z: np.ndarray, event: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    log_density, slope, curvature = errors.log_terms(z, np.ones(len(z)))
    log_tail = errors.log_lower_tail(z)
    ratio = np.exp(log_density - log_tail)
    return (
        np.where(event, log_density, log_tail),
        np.where(event, slope, ratio),
        np.where(event, curvature, ratio * (slope - ratio)),
    )


def _extreme_lower_tail(z: np.ndarray) -> np.ndarray:
    return np.log(-np.expm1(-np.exp(z)))


def _reflected_tail(log_terms: _LogTerms, z: np.ndarray) -> np.ndarray:
    """The log of the lower tail of a symmetric distribution."""
    return log_terms(-z, np.zeros(len(z)))[0]


def _extreme_quantile(p: np.ndarray) -> np.ndarray:
    return np.log(-np.log1p(-p))


def _logistic_quantile(p: np.ndarray) -> np.ndarray:
    return np.log(p / (1 - p))


def _normal_quantile(p: np.ndarray) -> np.ndarray:
    from scipy.special import ndtri

    return ndtri(p)


EXTREME = Errors(_extreme, _extreme_quantile, 1.64, _extreme_lower_tail)
LOGISTIC = Errors(_logistic, _logistic_quantile, 3.2, partial(_reflected_tail, _logistic))
NORMAL = Errors(_normal, _normal_quantile, 1, partial(_reflected_tail, _normal))


class Estimate(NamedTuple):
    """The coefficients, then the log of a scale that is free. Aliased ones have no variance."""

    parameters: np.ndarray
    covariance: np.ndarray
    loglik: float
    iterations: int
    converged: bool


class Problem(NamedTuple):
    """What the likelihood is made of, apart from the design. `y` is less any offset."""

    y: np.ndarray
    event: np.ndarray
    weights: np.ndarray
    errors: Errors
    fixed_scale: float | None

    def solve_null(self, tolerance: float) -> Estimate:
        """The model that has only an intercept."""
        return self.solve(np.ones((len(self.y), 1)), None, tolerance, _NULL_STEPS)

    @np.errstate(all="ignore")
    def solve(
        self, x: np.ndarray, null: Estimate | None, tolerance: float, most_steps: int
    ) -> Estimate:
        """Newton's method, from the scale of the `null` model if there is one."""
        best = self._start(x, null)
        loglik, score, covariance = self._derivatives(x, best)
        trial, has_retreated = best + covariance @ score, False
        for steps in range(1, most_steps + 1):
            found, score, found_covariance = self._derivatives(x, trial)
            is_level = abs(found - loglik) <= tolerance * max(abs(found), 1)
            if is_level and np.isfinite(found) and not has_retreated:
                return Estimate(trial, found_covariance, found, steps, True)
            if found >= loglik:
                best, loglik, covariance = trial, found, found_covariance
                trial, has_retreated = best + covariance @ score, False
            else:
                trial, has_retreated = self._retreat(best, trial), True
        return Estimate(best, covariance, loglik, most_steps, False)

    def _start(self, x: np.ndarray, null: Estimate | None) -> np.ndarray:
        """One step of weighted least squares from a perfect fit."""
        spread = np.cov(self.y, aweights=self.weights, ddof=0) / self.errors.variance
        # Too large a scale is the safer start, so that of the moments is doubled.
        log_scale = np.log(4 * spread) / 2 if null is None else null.parameters[-1]
        _, slope, curvature = self.errors.log_terms(np.zeros(len(x)), self.event)
        weights = -curvature * self.weights
        working = self.y + (self.fixed_scale or np.exp(log_scale)) * slope / curvature
        beta = _inverse(x.T @ (weights[:, None] * x)) @ (x.T @ (weights * working))
        return beta if self.fixed_scale else np.append(beta, log_scale)

    def _retreat(self, best: np.ndarray, trial: np.ndarray) -> np.ndarray:
        """A point nearer to `best`, after a step that went too far."""
        nearer = (trial + 2 * best) / 3
        if not self.fixed_scale:
            nearer[-1] = max(nearer[-1], best[-1] - _LONGEST_FALL_IN_LOG_SCALE)
        return nearer

    def _derivatives(
        self, x: np.ndarray, parameters: np.ndarray
    ) -> tuple[float, np.ndarray, np.ndarray]:
        """The log-likelihood, its gradient, and the inverse of the information."""
        scale = self.fixed_scale or np.exp(parameters[-1])
        z = (self.y - x @ parameters[: x.shape[1]]) / scale
        logs, slope, curvature = self.errors.log_terms(z, self.event)
        # How fast z falls with each parameter.
        falls = x / scale if self.fixed_scale else np.column_stack([x / scale, z])
        scores, weighted = -slope[:, None] * falls, self.weights[:, None] * falls
        information = -weighted.T @ (curvature[:, None] * falls)
        if not self.fixed_scale:
            scores[:, -1] -= self.event
            information[-1] = information[:, -1] = information[-1] - slope @ weighted
        if not _is_semidefinite(information):
            information = scores.T @ (self.weights[:, None] * scores)
        loglik = self.weights @ (logs - self.event * np.log(scale))
        return float(loglik), self.weights @ scores, _inverse(information)


def _inverse(information: np.ndarray) -> np.ndarray:
    return generalised_inverse(information, _SINGULAR * information.diagonal())


def _is_semidefinite(matrix: np.ndarray) -> bool:
    sizes = np.sqrt(np.where(matrix.diagonal() == 0, 1, np.abs(matrix.diagonal())))
    scaled = matrix / np.outer(sizes, sizes)
    return bool(np.isfinite(scaled).all() and np.linalg.eigvalsh(scaled)[0] > -_SINGULAR)
