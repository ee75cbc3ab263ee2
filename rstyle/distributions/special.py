"""The densities and tails to which the gamma, beta, Poisson and binomial families all reduce."""

import math
from typing import Protocol

import numpy as np
import scipy  # Its submodules load when first used.

from rstyle.distributions.distribution import Distribution, anywhere, replaced_where, where
from rstyle.numerics.random.binomial import stirling_error
from rstyle.numerics.typing import Numbers

_UNDERFLOW = 1e-290


def log_poisson(k: Numbers, mean: Numbers) -> Numbers:
    """log(mean^k exp(-mean) / k!) for real k, and accurate when k is large (Loader 2000)."""
    direct = scipy.special.xlogy(k, mean) - mean - scipy.special.gammaln(k + 1)
    large = (k > 15) & (k < 2 * mean) & (mean < 2 * k)
    if not anywhere(large):
        return direct
    deviance = k * np.log1p((k - mean) / mean) - (k - mean)
    stirling = stirling_error(k) + 0.5 * np.log(2 * math.pi * k)
    return where(large, -deviance - stirling, direct)


def log_binomial(successes: Numbers, failures: Numbers, p: Numbers, q: Numbers) -> Numbers:
    """The log of a binomial probability for real counts; `q` is 1 - `p`, to full precision."""
    n = successes + failures
    return log_poisson(successes, n * p) + log_poisson(failures, n * q) - log_poisson(n, n)


def log_beta_density(x: Numbers, y: Numbers, a: Numbers, b: Numbers) -> Numbers:
    """The log of the beta density at `x`; `y` is 1 - `x`, to full precision."""
    direct = _log_power(x, y, a - 1) + _log_power(y, x, b - 1) - scipy.special.betaln(a, b)
    large = (a > 15) & (b > 15)
    if not anywhere(large):
        return direct
    return where(large, np.log(a + b - 1) + log_binomial(a - 1, b - 1, x, y), direct)


def _log_power(x: Numbers, rest: Numbers, exponent: Numbers) -> Numbers:
    xlogy, xlog1py = scipy.special.xlogy, scipy.special.xlog1py
    return where(x < 0.5, xlogy(exponent, x), xlog1py(exponent, -rest))


def gamma_tail(x: Numbers, shape: Numbers, lower: bool) -> Numbers:
    """A tail of the gamma distribution of scale 1."""
    return (scipy.special.gammainc if lower else scipy.special.gammaincc)(shape, x)


def log_gamma_tail(x: Numbers, shape: Numbers, lower: bool) -> Numbers:
    """Its log, from a hypergeometric series where the tail itself underflows."""
    tail = gamma_tail(x, shape, lower)
    tiny = (tail < _UNDERFLOW) & (x > 0) & (x < math.inf)
    if not anywhere(tiny):
        return np.log(tail)
    x, shape = where(tiny, x, 1.0), where(tiny, shape, 1.0)
    ratio = scipy.special.hyp1f1(1, shape + 1, x) if lower else _upper_gamma_ratio(x, shape)
    return where(tiny, log_poisson(shape, x) + np.log(ratio), np.log(tail))


def _upper_gamma_ratio(x: Numbers, shape: Numbers) -> Numbers:
    """Legendre's continued fraction, of which a few terms suffice so far out in the tail."""
    rest: Numbers = 0.0
    for k in range(20, 0, -1):
        rest = k * (shape - k) / (x + 2 * k + 1 - shape + rest)
    return shape / (x + 1 - shape + rest)


def beta_tail(x: Numbers, y: Numbers, a: Numbers, b: Numbers, lower: bool) -> Numbers:
    """A tail of the beta distribution, computed from the smaller of `x` and `y` = 1 - `x`."""
    if not lower:
        x, y, a, b = y, x, b, a
    if np.ndim(x) == 0:
        return scipy.special.betainc(a, b, x) if x <= 0.9 else scipy.special.betaincc(b, a, y)
    x, y, a, b = np.broadcast_arrays(x, y, a, b)
    tail, near_one = np.empty(x.shape), x > 0.9
    tail[near_one] = scipy.special.betaincc(b[near_one], a[near_one], y[near_one])
    tail[~near_one] = scipy.special.betainc(a[~near_one], b[~near_one], x[~near_one])
    return tail


def log_beta_tail(x: Numbers, y: Numbers, a: Numbers, b: Numbers, lower: bool) -> Numbers:
    """Its log, from a continued fraction (DLMF 8.17.22) where the tail itself underflows."""
    if not lower:
        x, y, a, b = y, x, b, a
    tail = beta_tail(x, y, a, b, lower=True)
    tiny = (tail < _UNDERFLOW) & (x > 0)
    if not anywhere(tiny):
        return np.log(tail)
    rest: Numbers = 0.0
    for m in range(20, -1, -1):
        even = (m + 1) * (b - m - 1) * x / ((a + 2 * m + 1) * (a + 2 * m + 2)) / (1 + rest)
        rest = -(a + m) * (a + b + m) * x / ((a + 2 * m) * (a + 2 * m + 1)) / (1 + even)
    series = log_beta_density(x, y, a, b) + np.log(x * y / a) - np.log1p(rest)
    return replaced_where(np.log(tail), tiny, series)


def beta_quantile(p: Numbers, a: Numbers, b: Numbers, lower: bool) -> Numbers:
    """The beta quantile; that of `b` and `a` in the other tail is 1 minus it."""
    return (scipy.special.betaincinv if lower else scipy.special.betainccinv)(a, b, p)


class FrozenDistribution(Protocol):
    """A distribution of `scipy.stats`, with its parameters fixed."""

    def logpdf(self, x: Numbers) -> Numbers: ...
    def cdf(self, x: Numbers) -> Numbers: ...
    def sf(self, x: Numbers) -> Numbers: ...
    def ppf(self, q: Numbers) -> Numbers: ...
    def isf(self, q: Numbers) -> Numbers: ...


class ScipyDistribution(Distribution):
    """One that `scipy.stats` computes. That is slow to import, so only rare ones use it."""

    def in_scipy(self) -> FrozenDistribution:
        raise NotImplementedError

    def log_density(self, x: Numbers) -> Numbers:
        return self.in_scipy().logpdf(x)

    def tail(self, q: Numbers, lower: bool) -> Numbers:
        return self.in_scipy().cdf(q) if lower else self.in_scipy().sf(q)

    def quantile(self, p: Numbers, lower: bool) -> Numbers:
        return self.in_scipy().ppf(p) if lower else self.in_scipy().isf(p)
