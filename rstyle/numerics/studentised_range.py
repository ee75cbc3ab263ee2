"""The distribution of the range of normal means, divided by an estimate of their deviation.

scipy's adaptive version takes tens of milliseconds a value, too slow for every pair of a table.
"""

import functools

import numpy as np

_NORMAL_REACH = 8.5
_NEGLIGIBLE = 1e-16


def range_tail(q: np.ndarray, means: int, df: float) -> np.ndarray:
    """The chance of a studentised range above each `q`.

    >>> range_tail(np.array([3.876777]), 3, 10).round(6)
    array([0.05])
    """
    from scipy.special import chdtri, ndtr

    # Integrate over the logarithm of the estimated deviation, and over the largest mean.
    ends = np.log(chdtri(df, [1 - _NEGLIGIBLE, _NEGLIGIBLE]) / df) / 2
    logs, chances = _nodes(ends[0], ends[1], 96 if df > 10 else 512)
    chances = chances * np.exp(df * (logs - np.expm1(2 * logs) / 2))
    largest, weights = _nodes(-_NORMAL_REACH, _NORMAL_REACH, 96)
    weights = weights * means * np.exp(-(largest**2) / 2) / np.sqrt(2 * np.pi)
    below = ndtr(largest)

    def tail(value: float) -> float:
        within = below - ndtr(largest - value * np.exp(logs)[:, None])
        return chances @ (below ** (means - 1) - within ** (means - 1)) @ weights

    return np.clip(np.array([tail(value) for value in q]) / chances.sum(), 0.0, 1.0)


def range_quantile(level: float, means: int, df: float) -> float:
    """The studentised range that is not exceeded with probability `level`."""
    from scipy.optimize import brentq

    def excess(log_q: float) -> float:
        return range_tail(np.exp([log_q]), means, df)[0] - (1 - level)

    return float(np.exp(brentq(excess, -20, 20, xtol=1e-12)))


def _nodes(low: float, high: float, count: int) -> tuple[np.ndarray, np.ndarray]:
    points, weights = _legendre(count)
    half = (high - low) / 2
    return low + half * (points + 1), half * weights


_legendre = functools.cache(np.polynomial.legendre.leggauss)
