"""The beta and F distributions."""

import math
from dataclasses import dataclass

import numpy as np
import scipy

from rstyle.distributions.distribution import (
    Distribution,
    WithLimit,
    anywhere,
    density,
    probability,
    quantile_function,
    replaced_where,
)
from rstyle.distributions.gamma import Gamma
from rstyle.distributions.special import (
    FrozenDistribution,
    ScipyDistribution,
    beta_quantile,
    beta_tail,
    log_beta_density,
    log_beta_tail,
)
from rstyle.numerics.typing import Condition, Numbers
from rstyle.objects import Matrix, Vector
from rstyle.typing import VectorLike

# Stands in for infinite degrees of freedom in the numerator.
_MOST_DF = 1e12


@dataclass(eq=False)
class Beta(Distribution):
    a: Numbers
    b: Numbers

    def valid(self) -> Condition:
        return (self.a >= 0) & (self.b >= 0) & (self.a + self.b > 0)

    def support(self) -> tuple[Numbers, Numbers]:
        return replaced_where(0.0, self.b == 0, 1.0), replaced_where(1.0, self.a == 0, 0.0)

    def log_density(self, x: Numbers) -> Numbers:
        return log_beta_density(x, 1 - x, self.a, self.b)

    def tail(self, q: Numbers, lower: bool) -> Numbers:
        return beta_tail(q, 1 - q, self.a, self.b, lower)

    def log_small_tail(self, q: Numbers, lower: bool) -> Numbers:
        return log_beta_tail(q, 1 - q, self.a, self.b, lower)

    def quantile(self, p: Numbers, lower: bool) -> Numbers:
        return beta_quantile(p, self.a, self.b, lower)


class FDistribution(Distribution):
    """F, whose product with df1 / df2 is the odds of a beta variable."""

    def __init__(self, df1: Numbers, df2: Numbers) -> None:
        self.a, self.b = np.minimum(df1, _MOST_DF) / 2, np.minimum(df2, _MOST_DF) / 2

    def valid(self) -> Condition:
        return (self.a > 0) & (self.b > 0)

    def support(self) -> tuple[Numbers, Numbers]:
        return 0.0, math.inf

    def log_density(self, x: Numbers) -> Numbers:
        share, rest = self._shares(x)
        return log_beta_density(share, rest, self.a, self.b) + np.log(rest * rest * self.a / self.b)

    def tail(self, q: Numbers, lower: bool) -> Numbers:
        return beta_tail(*self._shares(q), self.a, self.b, lower)

    def log_small_tail(self, q: Numbers, lower: bool) -> Numbers:
        return log_beta_tail(*self._shares(q), self.a, self.b, lower)

    def quantile(self, p: Numbers, lower: bool) -> Numbers:
        odds = beta_quantile(p, self.a, self.b, lower) / beta_quantile(p, self.b, self.a, not lower)
        return odds * self.b / self.a

    def _shares(self, x: Numbers) -> tuple[Numbers, Numbers]:
        total = self.a * x + self.b
        return self.a * x / total, self.b / total


@dataclass(eq=False)
class NoncentralF(ScipyDistribution):
    df1: Numbers
    df2: Numbers
    ncp: Numbers

    def valid(self) -> Condition:
        return (self.df1 > 0) & (self.df2 > 0) & (self.ncp >= 0)

    def support(self) -> tuple[Numbers, Numbers]:
        return 0.0, math.inf

    def in_scipy(self) -> FrozenDistribution:
        # scipy's upper tail is wrong at an ncp of exactly 0.
        return scipy.stats.ncf(self.df1, self.df2, np.maximum(self.ncp, 1e-300))


class NoncentralBeta(Beta):
    """The share of a noncentral F's numerator."""

    def __init__(self, a: Numbers, b: Numbers, ncp: Numbers) -> None:
        super().__init__(a, b)
        self.ratio = NoncentralF(2 * a, 2 * b, ncp)

    def valid(self) -> Condition:
        return self.ratio.valid()

    def log_density(self, x: Numbers) -> Numbers:
        return self.ratio.log_density(self._as_ratio(x)) + np.log(self.b / self.a / (1 - x) ** 2)

    def tail(self, q: Numbers, lower: bool) -> Numbers:
        return self.ratio.tail(self._as_ratio(q), lower)

    log_small_tail = Distribution.log_small_tail

    def quantile(self, p: Numbers, lower: bool) -> Numbers:
        return 1 / (1 + self.b / self.a / self.ratio.quantile(p, lower))

    def _as_ratio(self, x: Numbers) -> Numbers:
        return x / (1 - x) * self.b / self.a


def _beta(a: Numbers, b: Numbers, ncp: Numbers) -> Distribution:
    return NoncentralBeta(a, b, ncp) if anywhere(ncp != 0) else Beta(a, b)


def _f(df1: Numbers, df2: Numbers, ncp: Numbers) -> Distribution:
    if anywhere(ncp != 0):
        return NoncentralF(df1, df2, ncp)
    distribution, is_chi_squared = FDistribution(df1, df2), (df2 == math.inf) & (df1 < math.inf)
    if anywhere(is_chi_squared):
        return WithLimit(distribution, Gamma(df1 / 2, 2 / df1), is_chi_squared)
    return distribution


def dbeta(
    x: VectorLike, shape1: VectorLike, shape2: VectorLike, ncp: VectorLike = 0, log: bool = False
) -> Vector | Matrix | float:
    """The beta density.

    >>> print_(dbeta(0.3, 2, 5))
    [1] 2.1609
    """
    return density(_beta, x, log, shape1=shape1, shape2=shape2, ncp=ncp)


def pbeta(
    q: VectorLike,
    shape1: VectorLike,
    shape2: VectorLike,
    ncp: VectorLike = 0,
    lower_tail: bool = True,
    log_p: bool = False,
) -> Vector | Matrix | float:
    """The beta probability of at most `q`, or of more.

    >>> print_(pbeta(0.3, 2, 5))
    [1] 0.579825
    """
    return probability(_beta, q, lower_tail, log_p, shape1=shape1, shape2=shape2, ncp=ncp)


def qbeta(
    p: VectorLike,
    shape1: VectorLike,
    shape2: VectorLike,
    ncp: VectorLike = 0,
    lower_tail: bool = True,
    log_p: bool = False,
) -> Vector | Matrix | float:
    """The beta quantile.

    >>> print_(qbeta(0.975, 2, 5))
    [1] 0.6412346
    """
    return quantile_function(_beta, p, lower_tail, log_p, shape1=shape1, shape2=shape2, ncp=ncp)


def df(
    x: VectorLike, df1: VectorLike, df2: VectorLike, ncp: VectorLike = 0, log: bool = False
) -> Vector | Matrix | float:
    """The F density.

    >>> print_(df(3.5, 3, 12))
    [1] 0.03688426
    """
    return density(_f, x, log, df1=df1, df2=df2, ncp=ncp)


def pf(
    q: VectorLike,
    df1: VectorLike,
    df2: VectorLike,
    ncp: VectorLike = 0,
    lower_tail: bool = True,
    log_p: bool = False,
) -> Vector | Matrix | float:
    """The F probability of at most `q`, or of more.

    >>> print_(pf(3.5, 3, 12))
    [1] 0.9503595
    """
    return probability(_f, q, lower_tail, log_p, df1=df1, df2=df2, ncp=ncp)


def qf(
    p: VectorLike,
    df1: VectorLike,
    df2: VectorLike,
    ncp: VectorLike = 0,
    lower_tail: bool = True,
    log_p: bool = False,
) -> Vector | Matrix | float:
    """The F quantile.

    >>> print_(qf(0.975, 3, 12))
    [1] 4.474185
    """
    return quantile_function(_f, p, lower_tail, log_p, df1=df1, df2=df2, ncp=ncp)
