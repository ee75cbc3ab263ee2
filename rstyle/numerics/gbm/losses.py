"""The losses: where a fit starts, what each row asks of it, and each leaf's step."""

import math

import numpy as np

from rstyle.numerics.compiled import jitable
from rstyle.numerics.typing import Array

GAUSSIAN, BERNOULLI, POISSON, ADABOOST = range(4)
RESIDUAL, CURVATURE, DEVIANCE = range(3)
_LARGEST_LOG_RATE = 19.0
_LARGEST_EXPONENT = 700.0
_MOST_NEWTON_STEPS = 100


@jitable
def row_terms(loss: int, y: float, fit: float) -> tuple[float, float, float]:
    """A row's negative gradient, its curvature and its deviance."""
    if loss == GAUSSIAN:
        return y - fit, 1.0, (y - fit) * (y - fit)
    if loss == BERNOULLI:
        inverse = 1 + math.exp(min(-fit, _LARGEST_EXPONENT))
        residual = y - 1 / inverse
        deviance = 2 * (math.log(inverse) + (1 - y) * fit)
        return residual, (y - residual) * (1 - y + residual), deviance
    if loss == POISSON:
        mean = math.exp(min(fit, _LARGEST_EXPONENT))
        return y - mean, mean, -2 * (y * fit - mean)
    weight = math.exp(min(-(2 * y - 1) * fit, _LARGEST_EXPONENT))
    return -(2 * y - 1) * weight, weight, weight  # R gives this gradient the other sign.


@jitable
def leaf_step(loss: int, numerator: float, denominator: float, least: float, most: float) -> float:
    """Newton's step; for counts the exact one, short of making a fit in the range infinite."""
    if loss != POISSON:
        return (-1 if loss == ADABOOST else 1) * numerator / denominator if denominator else 0.0
    step = math.log(numerator / denominator) if numerator else -_LARGEST_LOG_RATE
    return max(min(step, _LARGEST_LOG_RATE - most), -_LARGEST_LOG_RATE - least)


def starting_fit(loss: int, y: Array, weights: Array, offset: Array) -> float:
    """The best constant."""

    def total(values: Array | float) -> float:
        return float((weights * values).cumsum()[-1])

    if loss == GAUSSIAN:
        return total(y - offset) / total(1.0)
    if loss == POISSON:
        return math.log(total(y) / total(np.exp(offset)))
    if loss == ADABOOST:
        return 0.5 * math.log(total(y * np.exp(-offset)) / total((1 - y) * np.exp(offset)))
    if not offset.any():
        return math.log(total(y) / (total(1.0) - total(y)))
    start = 0.0
    for _ in range(_MOST_NEWTON_STEPS):
        chances = 1 / (1 + np.exp(-(offset + start)))
        step = total(y - chances) / total(chances * (1 - chances))
        start += step
        if abs(step) <= 1e-4:
            break
    return start
