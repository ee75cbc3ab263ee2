"""Rules that choose a kernel density estimate's bandwidth."""

from collections.abc import Callable

import numpy as np

from rstyle.base.arguments import doubles, number
from rstyle.base.statistics.quantiles import IQR
from rstyle.errors import RError, match_arg, warn
from rstyle.numerics.roots import find_zero
from rstyle.typing import NumberLike, VectorLike

_Roughness = Callable[[int, float], float]

_BINS = 1000


def bw_nrd0(x: VectorLike) -> float:
    """Silverman's rule of thumb for a bandwidth, which is positive even if the quartiles meet.

    >>> round(bw_nrd0(seq(1, 10)), 4)
    1.7193
    """
    values, deviation, spread = _spreads(x)
    return float(0.9 * (spread or deviation or abs(values[0]) or 1) * len(values) ** -0.2)


def bw_nrd(x: VectorLike) -> float:
    """Scott's variation of `bw_nrd0`.

    >>> round(bw_nrd(seq(1, 10)), 4)
    2.0249
    """
    values, _, spread = _spreads(x)
    return float(1.06 * spread * len(values) ** -0.2)


def bw_SJ(x: VectorLike, *, method: str = "ste", tol: NumberLike | None = None) -> float:
    """Sheather and Jones's (1991) bandwidth, which solves an equation in the density's curvature.

    The `method` "dpi" plugs in a pilot estimate instead. `tol` is the solution's precision.

    >>> round(bw_SJ(data("faithful").eruptions), 2)
    0.14
    """
    values, deviation, _ = _spreads(x)
    n, scale = len(values), min(deviation, IQR(values) / 1.349)
    if not scale > 0:
        raise RError("sample is too sparse for the SJ bandwidth: its quartiles meet")
    roughness = _roughness(values)
    sixth = -roughness(6, 1.23 * scale * n ** (-1 / 9))
    ratio = roughness(4, 1.24 * scale * n ** (-1 / 7)) / sixth

    def best(pilot: float) -> float:
        return float((2 * np.sqrt(np.pi) * n * roughness(4, pilot)) ** -0.2)

    def excess(width: float) -> float:
        return best(1.357 * (ratio * width**5) ** (1 / 7)) - width

    if match_arg(method, ["ste", "dpi"], "method") == "dpi":
        return best((2.394 / (n * sixth)) ** (1 / 7))
    high = 1.144 * scale * n**-0.2
    low = high / 10
    for attempt in range(99):
        if excess(low) * excess(high) <= 0:
            return find_zero(excess, low, high, low / 10 if tol is None else number(tol, "tol"))
        low, high = (low / 1.2, high) if attempt % 2 else (low, high * 1.2)
    raise RError("no solution for the SJ bandwidth; give 'bw' a number or another rule")


def bw_ucv(x: VectorLike) -> float:
    """The bandwidth that unbiased cross-validation chooses.

    >>> round(bw_ucv(data("faithful").waiting), 2)
    2.66
    """
    return _cross_validated(x, lambda mean, h: mean(0, np.sqrt(2) * h) - 2 * mean(0, h))


def bw_bcv(x: VectorLike) -> float:
    """The bandwidth that Scott and Terrell's (1987) biased cross-validation chooses.

    >>> round(bw_bcv(data("faithful").waiting), 1)
    2.6
    """
    return _cross_validated(x, lambda mean, h: h**4 / 4 * mean(4, np.sqrt(2) * h))


RULES: dict[str, Callable[[VectorLike], float]] = {
    "nrd0": bw_nrd0,
    "nrd": bw_nrd,
    "ucv": bw_ucv,
    "bcv": bw_bcv,
    "sj": bw_SJ,
    "sj-ste": bw_SJ,
    "sj-dpi": lambda x: bw_SJ(x, method="dpi"),
}


def _cross_validated(x: VectorLike, bias: Callable[[_Roughness, float], float]) -> float:
    """The width of least estimated error, from the oversmoothed width down to a tenth of it."""
    from scipy.optimize import minimize_scalar

    values, deviation, _ = _spreads(x)
    if not deviation:
        raise RError("cannot cross-validate a bandwidth: all the values are the same")
    n, mean = len(values), _roughness(values, with_self=False)
    high = 1.144 * deviation * n**-0.2
    low, tolerance = high / 10, high / 100

    def error(width: float) -> float:
        return 1 / (2 * np.sqrt(np.pi) * n * width) + (n - 1) / n * bias(mean, width)

    width = minimize_scalar(error, bounds=(low, high), options={"xatol": tolerance}).x
    if not low + tolerance <= width <= high - tolerance:
        warn("minimum occurred at one end of the range")
    return float(width)


def _roughness(x: np.ndarray, with_self: bool = True) -> _Roughness:
    """A function for the mean, over all pairs of values, of a derivative of the normal kernel."""
    step = 1.01 * np.ptp(x) / _BINS
    bins = np.trunc(x / step)
    counts = np.bincount((bins - bins.min()).astype(np.intp)).astype(np.float64)
    pairs = np.correlate(counts, counts, "full")
    if not with_self:
        pairs[len(counts) - 1] -= len(x)
    distances = step * np.arange(1 - len(counts), len(counts))

    def mean(order: int, width: float) -> float:
        u = distances / width
        heights = np.polynomial.HermiteE.basis(order)(u) * np.exp(-u * u / 2) / np.sqrt(2 * np.pi)
        return float(pairs @ heights / (len(x) * (len(x) - 1) * width ** (order + 1)))

    return mean


def _spreads(x: VectorLike) -> tuple[np.ndarray, float, float]:
    """The values, their standard deviation, and the lesser of it and its robust estimate."""
    values = doubles(x)
    if len(values) < 2 or not np.isfinite(values).all():
        raise RError("need at least 2 points, all finite, to select a bandwidth automatically")
    deviation = float(values.std(ddof=1)) if np.ptp(values) else 0.0
    return values, deviation, min(deviation, IQR(values) / 1.34)
