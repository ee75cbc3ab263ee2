"""Nash's acceptable-point search, which the gradient methods share."""

import math
from typing import NamedTuple

import numpy as np

from rstyle.numerics.optimisation.problem import Objective

_REDUCTION, _SHARE_OF_PREDICTED_FALL = 0.2, 1e-4
_MAGNITUDE = 10.0  # A change that is lost when added to this is no change.


class Step(NamedTuple):
    """Where a search ended. If it found no acceptable point, `value` is the last that it saw."""

    point: np.ndarray
    value: float
    length: float
    evaluations: int
    accepted: bool


def backtrack(
    function: Objective,
    origin: np.ndarray,
    value: float,
    direction: np.ndarray,
    slope: float,
    length: float = 1.0,
) -> Step:
    """Shorten a step until the function falls enough, or the step no longer moves the point."""
    evaluations, found = 0, value
    while True:
        point = origin + length * direction
        if not length or (_MAGNITUDE + point == _MAGNITUDE + origin).all():
            return Step(point, found, length, evaluations, False)
        found, evaluations = function(point), evaluations + 1
        if math.isfinite(found) and found <= value + slope * length * _SHARE_OF_PREDICTED_FALL:
            return Step(point, found, length, evaluations, True)
        length *= _REDUCTION


def ordered_dot(a: np.ndarray, b: np.ndarray) -> float:
    """An inner product summed from the left. A search magnifies any other rounding than R's."""
    return float(np.cumsum(a * b)[-1])
