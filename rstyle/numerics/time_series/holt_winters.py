"""The recursions of Holt (1957) and Winters (1960).

statsmodels updates the season from the level before, where R uses the new one.
"""

from typing import NamedTuple

import numpy as np

from rstyle.numerics.compiled import Kernel


class State(NamedTuple):
    """A level, a slope and the seasonal terms of the cycle to come."""

    level: float
    trend: float
    season: np.ndarray


class Smoothed(NamedTuple):
    """`path` has the prediction, level, trend and season with which each observation was met."""

    squared_error: float
    path: np.ndarray
    last: State


def smooth(
    x: np.ndarray, first: State, weights: np.ndarray, multiplicative: bool, keep_path: bool = True
) -> Smoothed:
    """Follow `x` with the `weights` alpha, beta and gamma. A part with weight 0 never changes."""
    path, season = np.empty((len(x) * keep_path, 4)), first.season.copy()
    squared_error, level, trend = _smooth.sized(5 * len(x))(
        x, first.level, first.trend, season, weights, multiplicative, path
    )
    turn = len(x) % len(season)
    last = State(level, trend, np.concatenate((season[turn:], season[:turn])))
    return Smoothed(squared_error, path, last)


@Kernel
def _smooth(
    x: np.ndarray,
    level: float,
    trend: float,
    season: np.ndarray,
    weights: np.ndarray,
    multiplicative: bool,
    path: np.ndarray,
) -> tuple[float, float, float]:
    alpha, beta, gamma = weights
    squared_error, at = 0.0, 0
    for t, value in enumerate(x):
        expected, term = level + trend, season[at]
        prediction = expected * term if multiplicative else expected + term
        squared_error += (value - prediction) ** 2
        if len(path):
            path[t, 0], path[t, 1], path[t, 2], path[t, 3] = prediction, level, trend, term
        before = level
        level = alpha * (value / term if multiplicative else value - term) + (1 - alpha) * expected
        trend = beta * (level - before) + (1 - beta) * trend
        if gamma:
            seen = value / level if multiplicative else value - level
            season[at] = gamma * seen + (1 - gamma) * term
        at = 0 if at + 1 == len(season) else at + 1
    return squared_error, level, trend
