"""Seasonal decomposition by loess, after Cleveland, Cleveland, McRae and Terpenning (1990).

statsmodels' STL wants a low-pass window longer than the period, and so refuses R's default for any
odd period, such as the 7 of daily data.
"""

from typing import NamedTuple

import numpy as np

from rstyle.numerics.compiled import Kernel, jitable

_NEAR, _FAR = 0.001, 0.999


class Loess(NamedTuple):
    """An odd number of neighbours, a degree of 0 or 1, and the steps between fitted points."""

    window: int
    degree: int
    jump: int

    def __call__(self, y: np.ndarray, weights: np.ndarray, period: int = 1) -> np.ndarray:
        """Smooth each of `period` interleaved series, and extend it by a value at each end."""
        steps = 4 * (len(y) / self.jump + 3 * period) * min(self.window, len(y) / period)
        return _smooth.sized(steps)(y, weights, period, *self)


def seasonal_and_trend(
    y: np.ndarray, period: int, smoothers: tuple[Loess, Loess, Loess], inner: int, outer: int
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The seasonal part, the trend and the robustness weights."""
    of_season, of_trend, low_pass = smoothers
    seasonal, trend, ones = np.zeros(len(y)), np.zeros(len(y)), np.ones(len(y))
    weights = ones
    for is_later in range(outer + 1):
        if is_later:
            weights = _bisquare(np.abs(y - (trend + seasonal)))
        for _ in range(inner):
            averaged = cycles = of_season(y - trend, weights, period)
            for length in (period, period, 3):
                averaged = np.convolve(averaged, np.ones(length), "valid") / length
            seasonal = cycles[period:-period] - low_pass(averaged, ones)[1:-1]
            trend = of_trend(y - seasonal, weights)[1:-1]
    return seasonal, trend, weights


def _bisquare(sizes: np.ndarray) -> np.ndarray:
    reach = 6 * np.median(sizes)  # Of an even number of values, R sometimes misses the median.
    with np.errstate(all="ignore"):
        weights = np.where(sizes <= _FAR * reach, (1 - (sizes / reach) ** 2) ** 2, 0)
    return np.where(sizes <= _NEAR * reach, 1, weights)


@Kernel
def _smooth(
    y: np.ndarray, weights: np.ndarray, period: int, window: int, degree: int, jump: int
) -> np.ndarray:
    smoothed = np.empty(len(y) + 2 * period)
    for phase in range(period):
        values, trust, out = y[phase::period], weights[phase::period], smoothed[phase::period]
        n, before, first = len(values), 0, 0
        step, last_start = max(min(jump, n - 1), 1), max(n - window, 0)
        for place in range(0, n + step - 1, step):
            at = min(place, n - 1)
            if at == place:  # An extra point at the end shares the window of the one before it.
                first = min(max(at - window // 2, 0), last_start)
            out[at + 1] = _local_fit(values, trust, at, first, window, degree, values[at])
            slope = (out[at + 1] - out[before + 1]) / max(at - before, 1)
            for between in range(before + 1, at):
                out[between + 1] = out[before + 1] + slope * (between - before)
            before = at
        out[0] = _local_fit(values, trust, -1, 0, window, degree, out[1])
        out[n + 1] = _local_fit(values, trust, n, last_start, window, degree, out[n])
    return smoothed


@jitable
def _local_fit(
    y: np.ndarray, trust: np.ndarray, at: int, first: int, window: int, degree: int, default: float
) -> float:
    """The tricube-weighted constant or line at a position; `default` if nothing has weight."""
    stop = min(first + window, len(y))
    reach = max(at - first, stop - 1 - at) + max(window - len(y), 0) // 2
    total = sum_x = sum_xx = sum_y = sum_xy = 0.0
    for j in range(first, stop):
        x = j - at
        if abs(x) <= _FAR * reach:
            distance = 0.0 if abs(x) <= _NEAR * reach else abs(x) / reach
            weight = trust[j] * (1 - distance**3) ** 3
            total, sum_x, sum_xx = total + weight, sum_x + weight * x, sum_xx + weight * x * x
            sum_y, sum_xy = sum_y + weight * y[j], sum_xy + weight * x * y[j]
    if total <= 0:
        return default
    centre, mean = sum_x / total, sum_y / total
    variance = sum_xx / total - centre * centre
    if degree and variance > (_NEAR * (len(y) - 1)) ** 2:
        return mean - centre * (sum_xy / total - centre * mean) / variance
    return mean
