"""Link functions. Like R's, their inverses stop a rounding error short of an impossible mean."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np

from rstyle.numerics.extremes import largest, smallest

Map = Callable[[np.ndarray], np.ndarray]
MapAndSlope = Callable[[np.ndarray], tuple[np.ndarray, np.ndarray]]
Check = Callable[[np.ndarray], bool]

EPSILON = float(np.finfo(float).eps)
_LOGIT_LIMIT = 30.0


def anything(values: np.ndarray) -> bool:
    return True


def all_positive(values: np.ndarray) -> bool:
    return smallest(values) > 0 and largest(values) < np.inf


def _all_nonzero(values: np.ndarray) -> bool:
    return bool(np.isfinite(values).all() and values.all())


@dataclass(frozen=True)
class Link:
    """`forward` takes means to linear predictors; `back` gives the means and their slopes."""

    name: str
    forward: Map
    back: MapAndSlope
    allows: Check = anything
    power: float | None = None

    def inverse(self, eta: np.ndarray) -> np.ndarray:
        """The means."""
        return self.back(eta)[0]

    def slope(self, eta: np.ndarray) -> np.ndarray:
        """The derivative of `inverse`."""
        return self.back(eta)[1]


def _logit(mu: np.ndarray) -> np.ndarray:
    return np.log(mu / (1.0 - mu))


def _logistic(eta: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    odds = np.exp(eta)
    total = odds + 1.0
    mu = np.divide(odds, total, out=odds)
    slope = np.divide(mu, total, out=total)
    if not (smallest(eta) >= -_LOGIT_LIMIT and largest(eta) <= _LOGIT_LIMIT):
        extreme = np.abs(eta) > _LOGIT_LIMIT
        odds = EPSILON ** -np.sign(eta[extreme])
        mu[extreme], slope[extreme] = odds / (1 + odds), EPSILON
    return mu, slope


def _probit(mu: np.ndarray) -> np.ndarray:
    from scipy.special import ndtri

    return ndtri(mu)


def _normal(eta: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    from scipy.special import ndtr

    return _off_the_edges(ndtr(eta), np.exp(-0.5 * eta * eta) / np.sqrt(2 * np.pi))


def _cauchit(mu: np.ndarray) -> np.ndarray:
    return np.tan(np.pi * (mu - 0.5))


def _cauchy(eta: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    return _off_the_edges(np.arctan2(1.0, -eta) / np.pi, 1 / (np.pi * (1 + eta * eta)))


def _cloglog(mu: np.ndarray) -> np.ndarray:
    return np.log(-np.log1p(-mu))


def _gumbel(eta: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    hazard = np.exp(eta)
    return _off_the_edges(-np.expm1(-hazard), np.exp(eta - hazard))


def _off_the_edges(probability: np.ndarray, density: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    return probability.clip(EPSILON, 1 - EPSILON), np.maximum(density, EPSILON)


def _same(eta: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    return eta.copy(), np.ones_like(eta)


def _exponential(eta: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    mu = np.maximum(np.exp(eta), EPSILON)
    return mu, mu


def _monomial(values: np.ndarray, power: float) -> np.ndarray:
    return values**power


def _monomial_and_slope(values: np.ndarray, power: float) -> tuple[np.ndarray, np.ndarray]:
    return values**power, power * values ** (power - 1)


def power_link(name: str, power: float, allows: Check = all_positive) -> Link:
    """The link `mu ** power`."""
    forward, back = partial(_monomial, power=power), partial(_monomial_and_slope, power=1 / power)
    return Link(name, forward, back, allows, power)


LINKS = {
    link.name: link
    for link in (
        Link("logit", _logit, _logistic),
        Link("probit", _probit, _normal),
        Link("cauchit", _cauchit, _cauchy),
        Link("cloglog", _cloglog, _gumbel),
        Link("identity", np.positive, _same),
        Link("log", np.log, _exponential),
        power_link("sqrt", 0.5),
        power_link("1/mu^2", -2),
        power_link("inverse", -1, _all_nonzero),
    )
}
