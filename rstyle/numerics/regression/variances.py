"""How a response's variance depends on its mean, and the deviance that follows from it."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from rstyle.numerics.regression.links import Check, Map, all_positive, anything


@dataclass(frozen=True)
class Variance:
    """`deviance(y, mu)` is each observation's deviance at unit weight."""

    name: str
    of: Map
    deviance: Callable[[np.ndarray, np.ndarray], np.ndarray]
    allows: Check


def _log_ratio(y: np.ndarray, mu: np.ndarray) -> np.ndarray:
    """`y * log(y / mu)`, which is zero where `y` is."""
    return y * np.log(y / mu + (y == 0))


def _squared_error(y: np.ndarray, mu: np.ndarray) -> np.ndarray:
    return np.square(y - mu)


def _bernoulli(mu: np.ndarray) -> np.ndarray:
    return mu * (1.0 - mu)


def _binomial_deviance(y: np.ndarray, mu: np.ndarray) -> np.ndarray:
    failures = 1.0 - y
    if not y.dot(failures):  # Only zeros and ones: one logarithm serves.
        return -2.0 * np.log((failures - mu) * (failures - y))
    return 2 * (_log_ratio(y, mu) + _log_ratio(failures, 1 - mu))


def _all_probabilities(mu: np.ndarray) -> bool:
    return bool(mu.min(initial=0.5) > 0 and mu.max(initial=0.5) < 1)


def _poisson_deviance(y: np.ndarray, mu: np.ndarray) -> np.ndarray:
    return 2 * (_log_ratio(y, mu) - (y - mu))


def _gamma_deviance(y: np.ndarray, mu: np.ndarray) -> np.ndarray:
    return 2 * np.maximum((y - mu) / mu - np.log((y + (y == 0)) / mu), 0.0)


def _cube(mu: np.ndarray) -> np.ndarray:
    return mu * mu * mu


def _inverse_gaussian_deviance(y: np.ndarray, mu: np.ndarray) -> np.ndarray:
    return np.square((y - mu) / mu) / y


VARIANCES = {
    variance.name: variance
    for variance in (
        Variance("constant", np.ones_like, _squared_error, anything),
        Variance("mu(1-mu)", _bernoulli, _binomial_deviance, _all_probabilities),
        Variance("mu", np.positive, _poisson_deviance, all_positive),
        Variance("mu^2", np.square, _gamma_deviance, all_positive),
        Variance("mu^3", _cube, _inverse_gaussian_deviance, anything),
    )
}
