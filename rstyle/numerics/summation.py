"""Sums and means as accurate as R's, which adds in extended precision.

Short columns are added in order in 80-bit floats where the machine has them, which gives R's very
bits, down to the rounding noise in `colMeans(scale(x))`. Otherwise each term is split into a part
that adds exactly and a tiny remainder, which is faster and no less accurate.
"""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

HAS_EXTENDED = np.finfo(np.longdouble).nmant == 63
_SHORT = 20_000
_BLOCK = 32_768
_RUN = 10_000  # For a longer vector, BLAS would wake its threads, which costs more than it saves.
_FEW_COLUMNS = 8
_WIDE_ONES = np.ones(_SHORT, np.longdouble)


def widened(values: NDArray[Any]) -> NDArray[Any]:
    """A short array in extended precision, if there is such a type; any other in doubles."""
    return values.astype(np.longdouble if _is_short(values) else np.float64, copy=False)


@np.errstate(all="ignore")
def column_sums(values: NDArray[np.float64]) -> Any:
    """Sums along the first axis: a number for a vector.

    >>> float(column_sums(np.array([1e16, 1.0, -1e16])))
    1.0
    """
    if _is_short(values):
        return _ordered_sums(values).astype(np.float64)
    high, low = _split_sums(values)
    return high + low


@np.errstate(all="ignore")
def column_means(values: NDArray[np.float64], counts: Any) -> Any:
    """Sums along the first axis, divided by `counts` before they are rounded."""
    if _is_short(values):
        return (_ordered_sums(values) / counts).astype(np.float64)
    high, low = _split_sums(values)
    # A first guess of 24 bits times a count is exact, and so is what it leaves of the sum.
    fraction, exponent = np.frexp(high / counts)
    guess = np.ldexp(fraction.astype(np.float32).astype(np.float64), exponent)
    return np.where(np.isfinite(guess), guess + (high - guess * counts + low) / counts, guess)[()]


@np.errstate(all="ignore")
def refined_means(values: NDArray[np.float64]) -> Any:
    """Means along the first axis with the second, correcting pass of R's `mean` and `var`."""
    return _refined_means(widened(values))


@np.errstate(all="ignore")
def deviations(values: NDArray[np.float64]) -> NDArray[Any]:
    """The values, `widened`, less their `refined_means`."""
    wide = widened(values)
    return wide - _refined_means(wide)


def _refined_means(wide: NDArray[Any]) -> Any:
    count = len(wide)
    if not _is_short(wide):
        return column_means(wide, count)
    first = _ordered_sums(wide) / count
    refined = first + _ordered_sums(wide - first) / count
    if wide.ndim == 1:
        return np.float64(refined if math.isfinite(first) else first)
    return np.where(np.isfinite(first), refined, first).astype(np.float64)


@np.errstate(all="ignore")
def column_variances(values: NDArray[np.float64]) -> Any:
    """Variances along the first axis, with one fewer than the count as the divisor."""
    return (sums_of_squares(deviations(values)) / (len(values) - 1)).astype(np.float64)


def sums_of_squares(values: NDArray[Any]) -> Any:
    """Along the first axis, in the precision of `values`."""
    if values.dtype == np.longdouble and values.size == len(values):  # `einsum` is slow to start.
        return values.T.dot(values).reshape(values.shape[1:])
    return np.einsum("i...,i...->...", values, values)


@np.errstate(all="ignore")
def running_sums(values: NDArray[np.float64]) -> NDArray[np.float64]:
    """Cumulative sums that carry their rounding errors along."""
    if HAS_EXTENDED:
        return np.cumsum(values, dtype=np.longdouble).astype(np.float64)
    sums = np.cumsum(values)
    added = sums[1:] - sums[:-1]
    errors = (sums[:-1] - (sums[1:] - added)) + (values[1:] - added)
    sums[1:] += np.cumsum(np.nan_to_num(errors))
    return sums


def _is_short(values: NDArray[Any]) -> bool:
    return HAS_EXTENDED and values.size <= _SHORT


def _ordered_sums(values: NDArray[Any]) -> Any:
    if not values.size:
        return np.zeros(values.shape[1:], np.longdouble)[()]
    # `sum` would add in pairs, and `cumsum` would store every step.
    return _WIDE_ONES[: len(values)].dot(values.astype(np.longdouble, copy=False))


def _split_sums(values: NDArray[np.float64]) -> tuple[Any, Any]:
    """Each sum as a leading double and the remainder that it leaves."""
    if values.ndim == 1:
        return _split_vector_sum(values)
    if len(values) >= _BLOCK // 8 and values.strides[0] <= _FEW_COLUMNS * values.itemsize:
        return tuple(np.transpose([_split_vector_sum(column) for column in values.T]))
    width = max(1, _BLOCK // max(len(values), 1), 256 * (values.strides[0] > values.itemsize))
    starts = range(0, max(values.shape[1], 1), width)
    return tuple(np.hstack([_split_band_sums(values[:, at : at + width]) for at in starts]))


def _split_vector_sum(values: NDArray[np.float64]) -> tuple[Any, Any]:
    parts: list[Any] = []
    scratch, ones = np.empty(_RUN), np.ones(_RUN)
    for start in range(0, len(values), _RUN):
        block = values[start : start + _RUN]
        size = len(block)
        bound = 4 * math.sqrt(size * block.dot(block))
        if not 1e-140 < bound < math.inf:
            return tuple(_split_band_sums(values[:, None])[:, 0])
        high = np.add(block, bound, out=scratch[:size])
        high -= bound
        parts.append(high.dot(ones[:size]))
        parts.append(np.subtract(block, high, out=high).dot(ones[:size]))
    leading = math.fsum(parts)
    return np.float64(leading), math.fsum([*parts, -leading])


def _split_band_sums(values: NDArray[np.float64]) -> NDArray[np.float64]:
    """Adding and removing a bound on the sum rounds each term to a grid on which sums are exact."""
    largest = np.maximum(values.max(axis=0, initial=0), -values.min(axis=0, initial=0))
    bound = 4 * len(values) * largest
    bound[~np.isfinite(bound)] = 0
    sums = np.zeros((2, values.shape[1]))
    height = max(1, _BLOCK // max(values.shape[1], 1))
    for start in range(0, len(values), height):
        block = values[start : start + height]
        ones = np.ones(len(block))
        high = block + bound
        high -= bound
        sums[0] += ones @ high
        sums[1] += ones @ np.subtract(block, high, out=high)
    sums[1, ~np.isfinite(sums[0])] = 0
    return sums
