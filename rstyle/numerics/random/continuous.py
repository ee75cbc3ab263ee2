"""Exponential, gamma and beta variates and their relatives, by the methods that R's help cites.

Ahrens and Dieter (1972) give the exponential (SA), (1974) the gamma of shape below 1 (GS) and
(1982) the gamma of larger shape (GD). Cheng (1978) gives the beta (BB and BC). The rounded
constants are the papers' own, and decide which draws are accepted.
"""

import math
import sys
from itertools import accumulate

from rstyle.numerics.compiled import jitable
from rstyle.numerics.random.normal import normal, polynomial
from rstyle.numerics.random.sampler import Sampler, Source, uniform

_LOG_2 = math.log(2.0)
_LOG_4 = 1.3862944
_LARGEST = sys.float_info.max
_LOG_LARGEST = math.log(_LARGEST)
_ZERO_TRUNCATED_POISSON = tuple(accumulate(_LOG_2**k / math.factorial(k) for k in range(1, 17)))
_GD_OFFSET = (2.424e-4, 2.4511e-4, -7.388e-5, 0.00144121, 0.00801191, 0.02083148, 0.04166669, 0.0)
_GD_SERIES = (0.1233795, -0.1367177, 0.1423657, -0.1662921, 0.2000062, -0.250003, 0.3333333, 0.0)


@jitable
def exponential(source: Source) -> float:
    """One standard exponential: a log 2 for each leading zero bit, and then a fraction of one."""
    whole, u = 0.0, 2.0 * uniform(source)
    while u <= 1.0:
        whole, u = whole + _LOG_2, u + u
    u -= 1.0
    if u <= _LOG_2:
        return whole + u
    least = 1.0
    for threshold in _ZERO_TRUNCATED_POISSON:
        least = min(least, uniform(source))
        if u <= threshold:
            break
    return whole + least * _LOG_2


@jitable
def gamma(source: Source, shape: float, scale: float) -> float:
    """One gamma variate."""
    if shape < 1.0:
        return scale * _gamma_below_one(source, shape) if shape > 0.0 else 0.0
    s = math.sqrt(shape - 0.5)
    t, from_hat = _gamma_deviate(source, shape, s)
    root = s + 0.5 * t
    return scale * root * root if from_hat else scale * (root * root)  # Each rounds as R's does.


@jitable
def _gamma_below_one(source: Source, shape: float) -> float:
    area = 1.0 + math.exp(-1.0) * shape
    while True:
        p = area * uniform(source)
        if p < 1.0:
            x = hurdle = math.exp(math.log(p) / shape)
        else:
            x = -math.log((area - p) / shape)
            hurdle = (1.0 - shape) * math.log(x)
        if exponential(source) >= hurdle:
            return x


@jitable
def _gamma_deviate(source: Source, shape: float, s: float) -> tuple[float, bool]:
    """The nearly normal t for which (s + t/2)^2 is gamma, and whether the Laplace hat gave it."""
    t = normal(source)
    if t >= 0.0:
        return t, False
    u = uniform(source)
    if (5.656854 - 12.0 * s) * u <= t * t * t:
        return t, False
    if s + 0.5 * t > 0.0 and math.log(1.0 - u) <= _log_quotient(t, shape, s):
        return t, False

    centre, spread, height = _laplace_hat(shape, s)
    while True:
        e = exponential(source)
        u = 2.0 * uniform(source) - 1.0
        t = centre + math.copysign(spread * e, u)
        if t >= -0.71874483771719:
            excess = math.expm1(_log_quotient(t, shape, s))
            if excess > 0.0 and height * abs(u) <= excess * math.exp(e - 0.5 * t * t):
                return t, True


@jitable
def _log_quotient(t: float, shape: float, s: float) -> float:
    """The log of the ratio of t's density to the standard normal's."""
    at_zero = polynomial(_GD_OFFSET, 1.0 / shape)
    v = t / (s + s)
    if abs(v) <= 0.25:
        return at_zero + 0.5 * t * t * polynomial(_GD_SERIES, v)
    return at_zero - s * t + 0.25 * t * t + (2.0 * shape - 1.0) * math.log(1.0 + v)


@jitable
def _laplace_hat(shape: float, s: float) -> tuple[float, float, float]:
    if shape <= 3.686:
        return 0.463 + s + 0.178 * (shape - 0.5), 1.235, 0.195 / s - 0.079 + 0.16 * s
    if shape <= 13.022:
        return 1.654 + 0.0076 * (shape - 0.5), 1.68 / s + 0.275, 0.062 / s + 0.024
    return 1.77, 0.75, 0.1515 / s


@jitable
def _mean_square(source: Source, df: float) -> float:
    """A chi-squared variate over its degrees of freedom."""
    return 1.0 if math.isinf(df) else gamma(source, df / 2.0, 2.0) / df


@jitable
def _over(numerator: float, denominator: float) -> float:
    """A quotient that is infinite, not an error, when a gamma variate underflows to zero."""
    return numerator / denominator if denominator else numerator * math.inf


@jitable
def _log_logistic(u: float, spread: float, scale: float) -> tuple[float, float]:
    """Cheng's proposal: a logistic variate v, and `scale` times its exponential."""
    v = spread * math.log(u / (1.0 - u))
    return v, min(scale * math.exp(v), _LARGEST) if v <= _LOG_LARGEST else _LARGEST


@jitable
def _beta_prime_bb(source: Source, small: float, large: float) -> float:
    total = small + large
    spread = math.sqrt((total - 2.0) / (2.0 * small * large - total))
    while True:
        u = uniform(source)
        z = u * u * uniform(source)
        v, w = _log_logistic(u, spread, small)
        r = (small + 1.0 / spread) * v - _LOG_4
        squeeze = small + r - w
        if squeeze + 2.609438 >= 5.0 * z:
            return w
        if max(squeeze, r + total * math.log(total / (large + w))) >= math.log(z):
            return w


@jitable
def _beta_prime_bc(source: Source, small: float, large: float) -> float:
    total, spread, gap = small + large, 1.0 / small, 1.0 + large - small
    left_limit = gap * (0.0138889 + 0.0416667 * small) / (large * spread - 0.777778)
    right_limit = 0.25 + (0.5 + 0.25 / gap) * small
    while True:
        u = uniform(source)
        height = uniform(source)
        z = u * u * height
        if 0.25 * height + z - u * height >= left_limit if u < 0.5 else z >= right_limit:
            continue
        v, w = _log_logistic(u, spread, large)
        if u >= 0.5 and z <= 0.25:
            return w
        if total * (math.log(total / (small + w)) + v) - _LOG_4 >= math.log(z):
            return w


@Sampler
def exponentials(source: Source, scale: float, _: float) -> float:
    return scale * exponential(source)


@Sampler
def gammas(source: Source, shape: float, scale: float) -> float:
    return gamma(source, shape, scale)


@Sampler
def student_ts(source: Source, df: float, _: float) -> float:
    z = normal(source)
    return _over(z, math.sqrt(_mean_square(source, df)))


@Sampler
def variance_ratios(source: Source, df1: float, df2: float) -> float:
    numerator = _mean_square(source, df1)
    return _over(numerator, _mean_square(source, df2))


@Sampler
def betas(source: Source, a: float, b: float) -> float:
    small, large = min(a, b), max(a, b)
    if large == 0.0:
        return 0.0 if uniform(source) < 0.5 else 1.0
    if small > 1.0:
        w = _beta_prime_bb(source, small, large)
        return (w if a == small else large) / (large + w)
    w = _beta_prime_bc(source, small, large)
    return (small if a == small else w) / (small + w)
