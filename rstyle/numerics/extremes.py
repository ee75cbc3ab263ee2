"""The least and the greatest of some numbers, for checks that small fits make many times."""

import math

import numpy as np

# Up to so many values, finding a position is several times as quick as numpy's `min`.
_FEW = 1000


def smallest(values: np.ndarray) -> float:
    """NaN if any value is, and infinity if there are none.

    >>> smallest(np.array([2.0, 1.0])), smallest(np.array([1.0, np.nan])), smallest(np.array([]))
    (1.0, nan, inf)
    """
    if 0 < values.size <= _FEW:
        return values.item(values.argmin())
    return float(values.min(initial=math.inf))


def largest(values: np.ndarray) -> float:
    """NaN if any value is, and minus infinity if there are none."""
    if 0 < values.size <= _FEW:
        return values.item(values.argmax())
    return float(values.max(initial=-math.inf))
