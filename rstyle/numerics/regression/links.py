"""Link functions. Like R's, their inverses stop a rounding error short of an impossible mean."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np

Map = Callable[[np.ndarray], np.ndarray]
Check = Callable[[np.ndarray], bool]

EPSILON = float(np.finfo(float).eps)
_LOGIT_LIMIT = 30.0


def anything(values: np.ndarray) -> bool:
    return True


def all_positive(values: np.ndarray) -> bool:
    return bool(values.min(initial=1.0) > 0 and values.max(initial=1.0) < np.inf)


def _all_nonzero(values: np.ndarray) -> bool:
    return bool(np.isfinite(values).all() and values.all())


@dataclass(frozen=True)
class Link:
    """`forward` takes means to linear predictors; `slope` is the derivative of `inverse`."""

    name: str
    forward: Map
    inverse: Map
    slope: Map
    allows: Check = anything
    power: float | None = None


def _logit(mu: np.ndarray) -> np.ndarray:
    return np.log(mu / (1 - mu))


def _logistic(eta: np.ndarray) -> np.ndarray:
    odds = np.exp(eta)
    extreme = np.abs(eta) > _LOGIT_LIMIT
    if extreme.any():
        odds[extreme] = EPSILON ** -np.sign(eta[extreme])
    return odds / (1 + odds)


def _logistic_slope(eta: np.ndarray) -> np.ndarray:
    odds = np.exp(eta)
    slope = odds / np.square(1 + odds)
    slope[np.abs(eta) > _LOGIT_LIMIT] = EPSILON
    return slope


def _probit(mu: np.ndarray) -> np.ndarray:
    from scipy.special import ndtri

    return ndtri(mu)


def _normal_probability(eta: np.ndarray) -> np.ndarray:
    from scipy.special import ndtr

    return _inside_unit(ndtr(eta))


def _normal_density(eta: np.ndarray) -> np.ndarray:
    return np.maximum(np.exp(-0.5 * eta * eta) / np.sqrt(2 * np.pi), EPSILON)


def _cauchit(mu: np.ndarray) -> np.ndarray:
    return np.tan(np.pi * (mu - 0.5))


def _cauchy_probability(eta: np.ndarray) -> np.ndarray:
    return _inside_unit(np.arctan2(1.0, -eta) / np.pi)


def _cauchy_density(eta: np.ndarray) -> np.ndarray:
    return np.maximum(1 / (np.pi * (1 + eta * eta)), EPSILON)


def _cloglog(mu: np.ndarray) -> np.ndarray:
    return np.log(-np.log1p(-mu))


def _gumbel_probability(eta: np.ndarray) -> np.ndarray:
    return _inside_unit(-np.expm1(-np.exp(eta)))


def _gumbel_density(eta: np.ndarray) -> np.ndarray:
    return np.maximum(np.exp(eta - np.exp(eta)), EPSILON)


def _inside_unit(probabilities: np.ndarray) -> np.ndarray:
    return np.clip(probabilities, EPSILON, 1 - EPSILON)


def _positive_exp(eta: np.ndarray) -> np.ndarray:
    return np.maximum(np.exp(eta), EPSILON)


def _monomial(values: np.ndarray, power: float, factor: float = 1.0) -> np.ndarray:
    return factor * values**power


def power_link(name: str, power: float, allows: Check = all_positive) -> Link:
    """The link `mu ** power`."""
    return Link(
        name,
        partial(_monomial, power=power),
        partial(_monomial, power=1 / power),
        partial(_monomial, power=1 / power - 1, factor=1 / power),
        allows,
        power,
    )


LINKS = {
    link.name: link
    for link in (
        Link("logit", _logit, _logistic, _logistic_slope),
        Link("probit", _probit, _normal_probability, _normal_density),
        Link("cauchit", _cauchit, _cauchy_probability, _cauchy_density),
        Link("cloglog", _cloglog, _gumbel_probability, _gumbel_density),
        Link("identity", np.positive, np.positive, np.ones_like),
        Link("log", np.log, _positive_exp, _positive_exp),
        power_link("sqrt", 0.5),
        power_link("1/mu^2", -2),
        power_link("inverse", -1, _all_nonzero),
    )
}
