"""The gamma and chi-squared distributions."""

import math
from dataclasses import dataclass

import numpy as np
import scipy

from rstyle.distributions.arguments import gamma_scale
from rstyle.distributions.distribution import (
    Distribution,
    anywhere,
    density,
    probability,
    quantile_function,
    replaced_where,
)
from rstyle.distributions.special import (
    FrozenDistribution,
    ScipyDistribution,
    gamma_tail,
    log_gamma_tail,
    log_poisson,
)
from rstyle.numerics.typing import Condition, Numbers
from rstyle.objects import Matrix, Vector
from rstyle.typing import VectorLike


@dataclass(eq=False)
class Gamma(Distribution):
    shape: Numbers
    scale: Numbers

    def valid(self) -> Condition:
        return (self.shape >= 0) & (self.scale > 0)

    def support(self) -> tuple[Numbers, Numbers]:
        return 0.0, replaced_where(math.inf, self.shape == 0, 0.0)

    def log_density(self, x: Numbers) -> Numbers:
        return log_poisson(self.shape - 1, x / self.scale) - np.log(self.scale)

    def tail(self, q: Numbers, lower: bool) -> Numbers:
        return gamma_tail(q / self.scale, self.shape, lower)

    def log_small_tail(self, q: Numbers, lower: bool) -> Numbers:
        return log_gamma_tail(q / self.scale, self.shape, lower)

    def quantile(self, p: Numbers, lower: bool) -> Numbers:
        invert = scipy.special.gammaincinv if lower else scipy.special.gammainccinv
        return self.scale * invert(self.shape, p)


@dataclass(eq=False)
class NoncentralChiSquared(ScipyDistribution):
    df: Numbers
    ncp: Numbers

    def valid(self) -> Condition:
        return (self.df > 0) & (self.ncp >= 0)

    def support(self) -> tuple[Numbers, Numbers]:
        return 0.0, math.inf

    def in_scipy(self) -> FrozenDistribution:
        return scipy.stats.ncx2(self.df, self.ncp)


def _chi_squared(df: Numbers, ncp: Numbers) -> Distribution:
    return NoncentralChiSquared(df, ncp) if anywhere(ncp != 0) else Gamma(df / 2, 2.0)


def dgamma(
    x: VectorLike,
    shape: VectorLike,
    rate: VectorLike = 1,
    scale: VectorLike | None = None,
    log: bool = False,
) -> Vector | Matrix | float:
    """The gamma density.

    >>> print_(dgamma(2, shape=3))
    [1] 0.2706706
    """
    return density(Gamma, x, log, shape=shape, scale=gamma_scale(rate, scale))


def pgamma(
    q: VectorLike,
    shape: VectorLike,
    rate: VectorLike = 1,
    scale: VectorLike | None = None,
    lower_tail: bool = True,
    log_p: bool = False,
) -> Vector | Matrix | float:
    """The gamma probability of at most `q`, or of more.

    >>> print_(pgamma(2, shape=3))
    [1] 0.3233236
    """
    return probability(Gamma, q, lower_tail, log_p, shape=shape, scale=gamma_scale(rate, scale))


def qgamma(
    p: VectorLike,
    shape: VectorLike,
    rate: VectorLike = 1,
    scale: VectorLike | None = None,
    lower_tail: bool = True,
    log_p: bool = False,
) -> Vector | Matrix | float:
    """The gamma quantile.

    >>> print_(qgamma(0.975, shape=3))
    [1] 7.224688
    """
    return quantile_function(
        Gamma, p, lower_tail, log_p, shape=shape, scale=gamma_scale(rate, scale)
    )


def dchisq(
    x: VectorLike, df: VectorLike, ncp: VectorLike = 0, log: bool = False
) -> Vector | Matrix | float:
    """The chi-squared density.

    >>> print_(dchisq(3.84, df=1))
    [1] 0.02984689
    """
    return density(_chi_squared, x, log, df=df, ncp=ncp)


def pchisq(
    q: VectorLike, df: VectorLike, ncp: VectorLike = 0, lower_tail: bool = True, log_p: bool = False
) -> Vector | Matrix | float:
    """The chi-squared probability of at most `q`, or of more.

    >>> print_(pchisq(3.84, df=1))
    [1] 0.9499565
    """
    return probability(_chi_squared, q, lower_tail, log_p, df=df, ncp=ncp)


def qchisq(
    p: VectorLike, df: VectorLike, ncp: VectorLike = 0, lower_tail: bool = True, log_p: bool = False
) -> Vector | Matrix | float:
    """The chi-squared quantile.

    >>> print_(qchisq(0.975, df=1))
    [1] 5.023886
    """
    return quantile_function(_chi_squared, p, lower_tail, log_p, df=df, ncp=ncp)
