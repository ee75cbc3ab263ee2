"""Newton's method on finite differences, for a smooth deviance of a few well-scaled parameters.

lme4's derivative-free searches stop near the minimum. This one goes on until it is there.
"""

from collections.abc import Callable
from itertools import combinations
from typing import NamedTuple

import numpy as np

Deviance = Callable[[np.ndarray], float]

_DIFFERENCE = 3e-4
_LONGEST_STEP = 1.0
_LAST_STEP = 1e-4  # The error that it leaves is about its square.
_FLAT, _NO_GAIN = 1e-6, 1e-11
_MOST_STEPS, _MOST_HALVINGS = 200, 12


class Minimum(NamedTuple):
    point: np.ndarray
    value: float
    converged: bool


def minimise(deviance: Deviance, start: np.ndarray) -> Minimum:
    """A local minimum. The deviance may be NaN or infinite where it is not defined."""
    with np.errstate(all="ignore"):
        point, value = start, deviance(start)
        for _ in range(_MOST_STEPS if len(start) else 0):
            gradient, hessian = derivatives(deviance, point, value)
            if not np.isfinite(hessian).all():
                break
            step = _downhill(gradient, hessian)
            if np.abs(step).max() < _LAST_STEP:
                return Minimum(point + step, value + gradient @ step / 2, True)
            for _ in range(_MOST_HALVINGS):
                if (lower := deviance(point + step)) < value - _NO_GAIN:
                    break
                step /= 2
            else:
                return Minimum(point, value, -gradient @ step < _FLAT)
            point, value = point + step, lower
    return Minimum(point, value, not len(start))


def derivatives(
    deviance: Deviance, point: np.ndarray, value: float, *, central: bool = False
) -> tuple[np.ndarray, np.ndarray]:
    """The gradient and Hessian. With `central`, mixed derivatives are of second order too."""
    steps = _DIFFERENCE * np.eye(len(point))
    rises = {s: np.array([deviance(point + s * step) - value for step in steps]) for s in (1, -1)}
    hessian, signs = np.diag(rises[1] + rises[-1]), (1, -1) if central else (1,)
    for i, j in combinations(range(len(point)), 2):
        hessian[i, j] = hessian[j, i] = sum(
            deviance(point + s * (steps[i] + steps[j])) - value - rises[s][i] - rises[s][j]
            for s in signs
        ) / len(signs)
    return (rises[1] - rises[-1]) / (2 * _DIFFERENCE), hessian / _DIFFERENCE**2


def _downhill(gradient: np.ndarray, hessian: np.ndarray) -> np.ndarray:
    """Newton's step, but a full one along any direction that curves down, as at a saddle."""
    curvatures, directions = np.linalg.eigh(hessian)
    slopes = gradient @ directions
    lengths = -slopes / np.maximum(np.abs(curvatures), _FLAT)
    falling = curvatures < -_FLAT * np.abs(curvatures).max()
    lengths[falling] = np.copysign(np.maximum(np.abs(lengths), _LONGEST_STEP / 4), lengths)[falling]
    return directions @ lengths.clip(-_LONGEST_STEP, _LONGEST_STEP)
