"""The negative binomial's deviance and likelihood, and the estimate of its shape, theta."""

import sys
from typing import NamedTuple

import numpy as np

_SMALL_STEP = sys.float_info.epsilon**0.25


class Theta(NamedTuple):
    """An estimate, with what went wrong in finding it, if anything did."""

    value: float
    std_error: float
    trouble: str | None


def variance(theta: float, mu: np.ndarray) -> np.ndarray:
    return mu + mu * mu / theta


def unit_deviance(theta: float, y: np.ndarray, mu: np.ndarray) -> np.ndarray:
    return 2 * (y * np.log(y / mu + (y == 0)) - (y + theta) * np.log((y + theta) / (mu + theta)))


def log_likelihood(theta: float, y: np.ndarray, mu: np.ndarray, weights: np.ndarray) -> float:
    from scipy.special import gammaln, xlogy

    ways = gammaln(theta + y) - gammaln(theta) - gammaln(y + 1)
    return weights @ (ways + xlogy(theta, theta) + xlogy(y, mu) - (theta + y) * np.log(theta + mu))


@np.errstate(all="ignore")
def likeliest_theta(y: np.ndarray, mu: np.ndarray, weights: np.ndarray, limit: int) -> Theta:
    """Newton's method from the moment estimate, in fewer than `limit` steps."""
    from scipy.special import digamma, polygamma

    # The costly functions are needed only once for each distinct count.
    values, places = np.unique(y, return_inverse=True)
    totals = np.bincount(places, weights)
    theta, information, trouble = weights.sum() / (weights @ np.square(y / mu - 1)), np.nan, None
    for _ in range(1, limit):
        theta = abs(theta)
        spread = mu + theta
        score = totals @ (digamma(theta + values) - digamma(theta)) + weights @ (
            np.log(theta) + 1 - np.log(spread) - (y + theta) / spread
        )
        information = totals @ (polygamma(1, theta) - polygamma(1, theta + values)) + weights @ (
            2 / spread - 1 / theta - (y + theta) / np.square(spread)
        )
        theta += (step := score / information)
        if abs(step) <= _SMALL_STEP:
            break
    else:
        trouble = "iteration limit reached"
    return Theta(float(theta), float(np.sqrt(1 / information)), trouble)
