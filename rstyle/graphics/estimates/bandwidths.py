"""Rules that choose a kernel density estimate's bandwidth."""

from collections.abc import Callable
from typing import Any

import numpy as np

from rstyle.base.arguments import doubles
from rstyle.base.statistics.quantiles import IQR
from rstyle.errors import RError

_BINS = 1000


def bw_nrd0(x: Any) -> float:
    """Silverman's rule of thumb for a bandwidth, which is positive even if the quartiles meet.

    >>> round(bw_nrd0(seq(1, 10)), 4)
    1.7193
    """
    values, deviation, spread = _spreads(x)
    return float(0.9 * (spread or deviation or abs(values[0]) or 1) * len(values) ** -0.2)


def bw_nrd(x: Any) -> float:
    """Scott's variation of `bw_nrd0`.

    >>> round(bw_nrd(seq(1, 10)), 4)
    2.0249
    """
    values, _, spread = _spreads(x)
    return float(1.06 * spread * len(values) ** -0.2)


def bw_SJ(x: Any) -> float:
    """Sheather and Jones's (1991) bandwidth, which solves an equation in the density's curvature.

    >>> round(bw_SJ(data("faithful").eruptions), 2)
    0.14
    """
    from scipy.optimize import brentq

    values, deviation, _ = _spreads(x)
    n, scale = len(values), min(deviation, IQR(values) / 1.349)
    if not scale > 0:
        raise RError("sample is too sparse for the SJ bandwidth: its quartiles meet")
    roughness = _roughness(values)
    ratio = roughness(4, 1.24 * scale * n ** (-1 / 7)) / -roughness(6, 1.23 * scale * n ** (-1 / 9))

    def excess(width: float) -> float:
        pilot = 1.357 * (ratio * width**5) ** (1 / 7)
        return (2 * np.sqrt(np.pi) * n * roughness(4, pilot)) ** -0.2 - width

    high = 1.144 * scale * n**-0.2
    low = high / 10
    for _ in range(50):
        if excess(low) * excess(high) <= 0:
            return float(brentq(excess, low, high, xtol=1e-8 * low))
        low, high = low / 1.2, high * 1.2
    raise RError("no solution for the SJ bandwidth; give 'bw' a number or another rule")


RULES = {"nrd0": bw_nrd0, "nrd": bw_nrd, "sj": bw_SJ}


def _roughness(x: np.ndarray) -> Callable[[int, float], float]:
    """A function for the mean, over all pairs of values, of a derivative of the normal kernel."""
    step = 1.01 * np.ptp(x) / _BINS
    bins = np.trunc(x / step)
    counts = np.bincount((bins - bins.min()).astype(np.intp)).astype(np.float64)
    pairs = np.correlate(counts, counts, "full")
    distances = step * np.arange(1 - len(counts), len(counts))

    def mean(order: int, width: float) -> float:
        u = distances / width
        heights = np.polynomial.HermiteE.basis(order)(u) * np.exp(-u * u / 2) / np.sqrt(2 * np.pi)
        return float(pairs @ heights / (len(x) * (len(x) - 1) * width ** (order + 1)))

    return mean


def _spreads(x: Any) -> tuple[np.ndarray, float, float]:
    """The values, their standard deviation, and the lesser of it and its robust estimate."""
    values = doubles(x)
    if len(values) < 2 or not np.isfinite(values).all():
        raise RError("need at least 2 points, all finite, to select a bandwidth automatically")
    deviation = float(values.std(ddof=1)) if np.ptp(values) else 0.0
    return values, deviation, min(deviation, IQR(values) / 1.34)
