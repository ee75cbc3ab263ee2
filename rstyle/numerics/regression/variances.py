"""How a response's variance depends on its mean, and the deviance that follows from it."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from rstyle.numerics.extremes import largest, smallest
from rstyle.numerics.regression.links import EPSILON, Check, Map, all_positive, anything

_TINY = 1e-300
# So many factors of EPSILON or more cannot underflow.
_FACTORS_PER_LOGARITHM, _ROWS_WORTH_PRODUCTS = 16, 2000


@dataclass(frozen=True)
class Variance:
    """`deviance(y, mu)` is each observation's deviance at unit weight."""

    name: str
    of: Map
    deviance: Callable[[np.ndarray, np.ndarray], np.ndarray]
    allows: Check

    def total_deviance(self, y: np.ndarray, mu: np.ndarray, weights: np.ndarray | None) -> float:
        """The weighted sum of `deviance`."""
        each = self.deviance(y, mu)
        return float(each.sum() if weights is None else each.dot(weights))

    def deviance_residuals(self, y: np.ndarray, mu: np.ndarray, weights: np.ndarray) -> np.ndarray:
        """The signed roots of the weighted `deviance`."""
        return np.copysign(np.sqrt(np.maximum(self.deviance(y, mu) * weights, 0.0)), y - mu)


class _BinomialVariance(Variance):
    def total_deviance(self, y: np.ndarray, mu: np.ndarray, weights: np.ndarray | None) -> float:
        if weights is None and len(y) >= _ROWS_WORTH_PRODUCTS:
            chances = _chances_of_outcomes(y, mu)
            if chances is not None and smallest(chances) >= EPSILON:
                return -2.0 * _sum_of_logs(chances)
        return super().total_deviance(y, mu, weights)


def _sum_of_logs(values: np.ndarray) -> float:
    """Several values share a logarithm, which costs as much as twenty multiplications."""
    rest = len(values) % _FACTORS_PER_LOGARITHM
    products = values[rest:].reshape(_FACTORS_PER_LOGARITHM, -1).prod(axis=0)
    return float(np.log(products).sum() + np.log(values[:rest].prod()))


def _log_ratio(y: np.ndarray, mu: np.ndarray) -> np.ndarray:
    """`y * log(y / mu)`, which is zero where `y` is."""
    return y * np.log(y / mu + _TINY)


def _squared_error(y: np.ndarray, mu: np.ndarray) -> np.ndarray:
    return np.square(y - mu)


def _bernoulli(mu: np.ndarray) -> np.ndarray:
    return mu * (1.0 - mu)


def _chances_of_outcomes(y: np.ndarray, mu: np.ndarray) -> np.ndarray | None:
    """The probability of each `y`, if they are all zeros and ones."""
    failures = 1.0 - y
    return None if y.dot(failures) else (failures - mu) * (failures - y)


def _binomial_deviance(y: np.ndarray, mu: np.ndarray) -> np.ndarray:
    if (chances := _chances_of_outcomes(y, mu)) is not None:
        return 2.0 * np.log(1.0 / chances)  # It rounds as R's does, which shows in a perfect fit.
    return 2 * (_log_ratio(y, mu) + _log_ratio(1 - y, 1 - mu))


def _all_probabilities(mu: np.ndarray) -> bool:
    return smallest(mu) > 0 and largest(mu) < 1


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
        _BinomialVariance("mu(1-mu)", _bernoulli, _binomial_deviance, _all_probabilities),
        Variance("mu", np.positive, _poisson_deviance, all_positive),
        Variance("mu^2", np.square, _gamma_deviance, all_positive),
        Variance("mu^3", _cube, _inverse_gaussian_deviance, anything),
    )
}
