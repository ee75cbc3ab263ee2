"""Poisson variates by Ahrens and Dieter's (1982) algorithm PD, and mixtures of them."""

import math

import numpy as np

from rstyle.numerics.compiled import jitable
from rstyle.numerics.random.continuous import exponential, gamma
from rstyle.numerics.random.normal import normal, polynomial
from rstyle.numerics.random.sampler import Sampler, Source, by_table, uniform
from rstyle.numerics.typing import Floats, Numbers

_LARGE_MEAN = 10.0
_TABLE_LENGTH = 36
_NORMAL_PEAK = 1.0 / math.sqrt(2.0 * math.pi)
_FACTORIALS = tuple(float(math.factorial(k)) for k in range(10))
_LOG_SERIES = (0.125006, -0.1384794, 0.1421878, -0.1661269, 0.2000118, -0.2500068, 0.3333333, -0.5)


def poissons(count: int, mean: Numbers) -> Floats:
    """Draw `count` Poisson variates."""
    if np.ndim(mean) == 0 and 0 < mean < _LARGE_MEAN:
        masses = np.append(math.exp(-mean), mean / np.arange(1, _TABLE_LENGTH)).cumprod()
        if (drawn := by_table(count, masses.cumsum())) is not None:
            return drawn
    return _poissons(count, mean)


@jitable
def poisson(source: Source, mean: float) -> float:
    """One Poisson variate, or NaN if the mean is not finite."""
    if mean == 0.0:
        return 0.0
    if mean < _LARGE_MEAN:
        return _by_inversion(source, mean)
    return _from_normal(source, mean) if math.isfinite(mean) else math.nan


@jitable
def _by_inversion(source: Source, mean: float) -> float:
    while True:
        u = uniform(source)
        mass = total = math.exp(-mean)
        for count in range(_TABLE_LENGTH):
            if u <= total:
                return float(count)
            mass *= mean / (count + 1)
            total += mass


@jitable
def _from_normal(source: Source, mean: float) -> float:
    """Round a normal down, and correct for the difference by rejection from a Laplace hat."""
    sd = math.sqrt(mean)
    count = (mean + sd * normal(source)) // 1.0
    if count >= (mean - 1.1484) // 1.0:
        return count
    if count >= 0.0:
        u = uniform(source)
        shortfall = mean - count
        if 6.0 * mean * mean * u >= shortfall * shortfall * shortfall:
            return count
        if (1.0 - u) * _normal_mass(count, mean, sd) <= _poisson_mass(count, mean):
            return count

    while True:
        e = exponential(source)
        u = 2.0 * uniform(source) - 1.0
        t = 1.8 + math.copysign(e, u)
        if t > -0.6744:
            count = (mean + sd * t) // 1.0
            excess = _poisson_mass(count, mean) - _normal_mass(count, mean, sd)
            if 0.1069 / mean * abs(u) <= excess * math.exp(e):
                return count


@jitable
def _poisson_mass(count: float, mean: float) -> float:
    if count < 10.0:
        return math.exp(-mean) * mean**count / _FACTORIALS[int(count)]
    stirling = 1.0 / (12.0 * count)
    stirling -= 4.8 * stirling**3
    v = (mean - count) / count
    if abs(v) <= 0.25:
        exponent = count * v * v * polynomial(_LOG_SERIES, v)
    else:
        exponent = count * math.log(1.0 + v) - (mean - count)
    return math.exp(exponent - stirling) * _NORMAL_PEAK / math.sqrt(count)


@jitable
def _normal_mass(count: float, mean: float, sd: float) -> float:
    """The chance that the normal rounds down to `count`, by a Hermite expansion."""
    b1 = 1.0 / (24.0 * mean)
    b2 = 0.3 * b1 * b1
    b3 = b1 * b2 / 7.0
    hermite = (b3, b2 - 15.0 * b3, b1 - 6.0 * b2 + 45.0 * b3, 1.0 - b1 + 3.0 * b2 - 15.0 * b3)
    square = ((count + 0.5 - mean) / sd) ** 2
    return math.exp(-0.5 * square) * polynomial(hermite, square) * _NORMAL_PEAK / sd


@Sampler
def _poissons(source: Source, mean: float, _: float) -> float:
    return poisson(source, mean)


@Sampler
def geometrics(source: Source, odds_against: float, _: float) -> float:
    return poisson(source, odds_against * exponential(source))


@Sampler
def negative_binomials(source: Source, size: float, scale: float) -> float:
    return poisson(source, gamma(source, size, scale))


@Sampler
def noncentral_chi_squares(source: Source, df: float, ncp: float) -> float:
    shift = gamma(source, poisson(source, ncp / 2.0), 2.0)
    return shift + gamma(source, df / 2.0, 2.0)
