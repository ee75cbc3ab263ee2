"""The Kalman filter of an ARIMA process, in the form of Durbin and Koopman (2001, section 3.3).

The state holds the ARMA part of the differences, and then the past values that undo them.
"""

from typing import NamedTuple

import numpy as np

from rstyle.numerics.compiled import InPlaceKernel, inlined, jitable
from rstyle.numerics.time_series.arma import stationary_covariance

_DIFFUSE = 1e4  # A prediction with more variance than this still rests on the prior.
_SETTLED = 1e-15
_COMPILE_SECONDS = 2


class StateSpace(NamedTuple):
    """A process, and the `mean` and `covariance` of its next state.

    `phi` and `loading` are padded to one length. `delta` predicts a value from those before it.
    """

    phi: np.ndarray
    loading: np.ndarray
    delta: np.ndarray
    mean: np.ndarray
    covariance: np.ndarray


@jitable
def state_space(phi: np.ndarray, theta: np.ndarray, delta: np.ndarray, kappa: float) -> StateSpace:
    """The process before any observation, when its past values have the variance `kappa`."""
    order = max(len(phi), len(theta) + 1)
    padded, loading, size = np.zeros(order), np.zeros(order), order + len(delta)
    loading[0] = 1.0
    for i in range(len(phi)):
        padded[i] = phi[i]
    for i in range(len(theta)):
        loading[i + 1] = theta[i]
    stationary, covariance = stationary_covariance(padded, loading), np.zeros((size, size))
    for i in range(order):
        for j in range(order):
            covariance[i, j] = stationary[i, j]
    for i in range(order, size):
        covariance[i, i] = kappa
    return StateSpace(padded, loading, delta, np.zeros(size), covariance)


class Filtered(NamedTuple):
    """Each value's prediction from those before it, and its variance.

    The sums of the standardised squared errors and of the log variances cover `used` values.
    """

    predictions: np.ndarray
    variances: np.ndarray
    squares: float
    logs: float
    used: int


def kalman_filter(y: np.ndarray, model: StateSpace) -> Filtered:
    """Follow `y`, which may have NA. The state of `model` moves along with it."""
    size, predictions, variances = len(model.mean), np.empty(len(y)), np.empty(len(y))
    run = _filter.sized(len(y) * 8 * size**2, _COMPILE_SECONDS)
    sums = run(y, *model, predictions, variances, np.empty((2, size)), np.empty((2, size, size)))
    return Filtered(predictions, variances, *sums)


@InPlaceKernel
def _filter(
    y: np.ndarray,
    phi: np.ndarray,
    loading: np.ndarray,
    delta: np.ndarray,
    mean: np.ndarray,
    covariance: np.ndarray,
    predictions: np.ndarray,
    variances: np.ndarray,
    vectors: np.ndarray,
    matrices: np.ndarray,
) -> tuple[float, float, int]:
    link, updated = vectors[0], vectors[1]
    squares, logs, used = 0.0, 0.0, 0
    variance, log_variance, is_settled = 1.0, 0.0, False
    for t in range(len(y)):
        if not is_settled:
            for i in range(len(mean)):
                link[i] = _observed(covariance[i], delta)
            variance = _observed(link, delta)
            log_variance = np.log(variance)
        prediction, is_seen = _observed(mean, delta), not np.isnan(y[t])
        predictions[t], variances[t] = prediction, variance
        error = y[t] - prediction if is_seen else 0.0
        if is_seen and not variance >= _DIFFUSE:
            squares, logs, used = squares + error * error / variance, logs + log_variance, used + 1
        for i in range(len(mean)):
            updated[i] = mean[i] + link[i] / variance * error
        _advance(updated, mean, phi, delta)
        # The covariance soon stops changing, after which a step costs only as much as the mean's.
        if not (is_settled and is_seen):
            noise = variance if is_seen else np.inf
            _next_covariance(covariance, link, noise, phi, delta, matrices)
            is_settled = _replace(covariance, matrices[0], loading) and is_seen
    return squares, logs, used


@inlined
def _observed(state: np.ndarray, delta: np.ndarray) -> float:
    value, past = state[0], state[len(state) - len(delta) :]
    for j in range(len(delta)):
        value += delta[j] * past[j]
    return value


@inlined
def _advance(state: np.ndarray, following: np.ndarray, phi: np.ndarray, delta: np.ndarray) -> None:
    """Multiply by the transition matrix."""
    order, first, later = len(phi), state[0], state[1:]
    for i in range(order - 1):
        following[i] = phi[i] * first + later[i]
    following[order - 1] = phi[order - 1] * first
    if len(delta):
        following[order] = _observed(state, delta)
        past, older = state[order:], following[order + 1 :]
        for i in range(len(older)):
            older[i] = past[i]


@jitable
def _next_covariance(
    covariance: np.ndarray,
    link: np.ndarray,
    variance: float,
    phi: np.ndarray,
    delta: np.ndarray,
    work: np.ndarray,
) -> None:
    """Learn from an observation, and put TPT' in `work[0]`."""
    size, first, second = len(link), work[0], work[1]
    for i in range(size):
        for j in range(size):
            first[i, j] = covariance[i, j] - link[i] * link[j] / variance
        _advance(first[i], second[:, i], phi, delta)
    for i in range(size):
        _advance(second[i], first[i], phi, delta)


@jitable
def _replace(covariance: np.ndarray, carried: np.ndarray, loading: np.ndarray) -> bool:
    """Store what was `carried` forward plus a new shock's share, and say if nothing changed."""
    for i in range(len(loading)):
        for j in range(len(loading)):
            carried[i, j] += loading[i] * loading[j]
    changes = 0
    for i in range(len(carried)):
        for j in range(len(carried)):
            changes += abs(carried[i, j] - covariance[i, j]) > _SETTLED
            covariance[i, j] = carried[i, j]
    return changes == 0
