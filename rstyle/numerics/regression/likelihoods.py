"""Minus twice the log-likelihood of each family, with any dispersion at its estimate."""

from typing import NamedTuple

import numpy as np

from rstyle.numerics.extremes import largest


class FittedData(NamedTuple):
    """Responses beside their fitted means. `trials` belongs to a two-column binomial response."""

    y: np.ndarray
    mu: np.ndarray
    weights: np.ndarray
    deviance: float
    trials: np.ndarray | None = None


def gaussian(fitted: FittedData) -> float:
    count = len(fitted.y)
    return count * (np.log(2 * np.pi * fitted.deviance / count) + 1) - np.log(fitted.weights).sum()


def binomial(fitted: FittedData) -> float:
    y, mu, weights, deviance, trials = fitted
    if trials is None or trials.max() <= 1:
        trials = weights
    if ((y == 0) | (y == 1)).all() and (trials == np.rint(trials)).all():
        return deviance  # The saturated model is certain of such data.
    from scipy.special import gammaln, xlog1py, xlogy

    size, successes = np.rint(trials), np.rint(trials * y)
    failures = size - successes
    ways = gammaln(size + 1) - gammaln(successes + 1) - gammaln(failures + 1)
    copies = weights / np.where(trials > 0, trials, np.inf)
    return -2 * copies @ (ways + xlogy(successes, mu) + xlog1py(failures, -mu))


def poisson(fitted: FittedData) -> float:
    from scipy.special import gammaln

    y, mu, weights, *_ = fitted
    if not is_whole(y, 1e-7):
        return np.inf
    return -2 * weights @ (y * np.log(mu) - mu - gammaln(y + 1))


def gamma(fitted: FittedData) -> float:
    from scipy.special import gammaln

    y, mu, weights, deviance, _ = fitted
    shape = weights.sum() / deviance
    scaled = shape * y / mu
    return -2 * weights @ (shape * np.log(scaled) - scaled - np.log(y) - gammaln(shape))


def inverse_gaussian(fitted: FittedData) -> float:
    y, _, weights, deviance, _ = fitted
    total = weights.sum()
    return total * (np.log(2 * np.pi * deviance / total) + 1) + 3 * weights @ np.log(y)


def is_whole(values: np.ndarray, tolerance: float) -> bool:
    """Whether every value is within `tolerance` of a whole number."""
    return largest(np.abs(values - np.rint(values))) <= tolerance
