"""Rounding to decimal places and to significant digits, with R's results."""

from typing import Any

import numpy as np

_EXACT_DIGITS = 15
_LARGEST_POWER = 308


def round_decimals(values: Any, digits: Any = 0) -> Any:
    """The nearer of the two candidates as doubles; the even one if they are equally near.

    >>> round_decimals(np.array([0.15, 0.25, 0.35, 2.675]), 1).tolist()
    [0.1, 0.2, 0.3, 2.7]
    """
    x = np.asarray(values, dtype=np.float64)
    if np.ndim(digits) == 0 and digits == 0:
        return np.rint(x)
    size = np.abs(x)
    with np.errstate(all="ignore"):
        places = np.minimum(
            np.maximum(np.floor(np.add(digits, 0.5)), -_LARGEST_POWER), _LARGEST_POWER
        )
        scale = 10.0**places
        scaled = size * scale
        whole = np.floor(scaled)
        down, up = whole / scale, np.ceil(scaled) / scale
        below, above = size - down, up - size
        nearest = np.where((below < above) | ((below == above) & (whole % 2 == 0)), down, up)
        magnitude = (np.frexp(size)[1] - 0.5) * np.log10(2)
    already_exact = (places + magnitude > _EXACT_DIGITS) | ~np.isfinite(x)
    return np.where(already_exact, x, np.copysign(nearest, x))[()]


def round_significant(values: Any, digits: Any = 6) -> Any:
    """R's `signif`.

    >>> round_significant(np.array([123456.0, 0.00123456]), 2).tolist()
    [120000.0, 0.0012]
    """
    x = np.asarray(values, dtype=np.float64)
    with np.errstate(all="ignore"):
        shift = np.maximum(np.rint(digits), 1) - 1 - np.floor(np.log10(np.abs(x)))
        # Powers of ten are exact only upwards, and overflow unless taken in two steps.
        excess = 10.0 ** np.maximum(shift - _LARGEST_POWER, 0)
        scale = 10.0 ** np.minimum(np.abs(shift), _LARGEST_POWER)
        rounded = np.where(
            shift >= 0, np.rint(x * scale * excess) / scale / excess, np.rint(x / scale) * scale
        )
    return np.where(np.isfinite(rounded) & (np.asarray(digits) <= 22), rounded, x)[()]


def zap_small(values: Any, digits: int) -> Any:
    """Round so that the largest finite value keeps about `digits` digits, as `zapsmall` does."""
    x = np.asarray(values, dtype=np.float64)
    largest = np.abs(x[np.isfinite(x)]).max(initial=0)
    return round_decimals(x, max(0, digits - np.log10(largest)) if largest else digits)
