"""The normal and log-normal distributions."""

import math
from dataclasses import dataclass

import numpy as np
import scipy

from rstyle.distributions.distribution import (
    Distribution,
    density,
    probability,
    quantile_function,
    replaced_where,
)
from rstyle.numerics.typing import Condition, Numbers
from rstyle.objects import Matrix, Vector
from rstyle.typing import VectorLike

_ROOT_TWO_PI = math.sqrt(2 * math.pi)


@dataclass(eq=False)
class Normal(Distribution):
    mean: Numbers
    sd: Numbers

    def valid(self) -> Condition:
        return self.sd >= 0

    def support(self) -> tuple[Numbers, Numbers]:
        certain = self.sd == 0
        return replaced_where(-math.inf, certain, self.mean), replaced_where(
            math.inf, certain, self.mean
        )

    def extreme_quantiles(self) -> tuple[Numbers, Numbers]:
        return -math.inf, math.inf

    def density(self, x: Numbers) -> Numbers:
        return np.exp(-0.5 * ((x - self.mean) / self.sd) ** 2) / (_ROOT_TWO_PI * self.sd)

    def log_density(self, x: Numbers) -> Numbers:
        return -0.5 * ((x - self.mean) / self.sd) ** 2 - np.log(_ROOT_TWO_PI * self.sd)

    def tail(self, q: Numbers, lower: bool) -> Numbers:
        return scipy.special.ndtr((q - self.mean) / self._signed_sd(lower))

    def log_tail(self, q: Numbers, lower: bool) -> Numbers:
        return scipy.special.log_ndtr((q - self.mean) / self._signed_sd(lower))

    def quantile(self, p: Numbers, lower: bool) -> Numbers:
        return self.mean + self._signed_sd(lower) * scipy.special.ndtri(p)

    def quantile_of_log(self, log_p: Numbers, lower: bool) -> Numbers:
        return self.mean + self._signed_sd(lower) * scipy.special.ndtri_exp(log_p)

    def _signed_sd(self, lower: bool) -> Numbers:
        return self.sd if lower else -self.sd


class LogNormal(Normal):
    def d(self, x: Numbers, log: bool) -> Numbers:
        of_log = super().d(np.log(x), log)
        return replaced_where(
            of_log - np.log(x) if log else of_log / x, x <= 0, -math.inf if log else 0.0
        )

    def p(self, q: Numbers, lower: bool, log: bool) -> Numbers:
        return super().p(np.log(np.maximum(q, 0.0)), lower, log)

    def q(self, p: Numbers, lower: bool, log: bool) -> Numbers:
        return np.exp(super().q(p, lower, log))


def dnorm(
    x: VectorLike, mean: VectorLike = 0, sd: VectorLike = 1, log: bool = False
) -> Vector | Matrix | float:
    """The normal density.

    >>> print_(dnorm(1.96))
    [1] 0.05844094
    """
    return density(Normal, x, log, mean=mean, sd=sd)


def pnorm(
    q: VectorLike,
    mean: VectorLike = 0,
    sd: VectorLike = 1,
    lower_tail: bool = True,
    log_p: bool = False,
) -> Vector | Matrix | float:
    """The normal probability of at most `q`, or of more.

    >>> print_(pnorm(1.96))
    [1] 0.9750021
    """
    return probability(Normal, q, lower_tail, log_p, mean=mean, sd=sd)


def qnorm(
    p: VectorLike,
    mean: VectorLike = 0,
    sd: VectorLike = 1,
    lower_tail: bool = True,
    log_p: bool = False,
) -> Vector | Matrix | float:
    """The normal quantile.

    >>> print_(qnorm(0.975))
    [1] 1.959964
    """
    return quantile_function(Normal, p, lower_tail, log_p, mean=mean, sd=sd)


def dlnorm(
    x: VectorLike, meanlog: VectorLike = 0, sdlog: VectorLike = 1, log: bool = False
) -> Vector | Matrix | float:
    """The log-normal density.

    >>> print_(dlnorm(2))
    [1] 0.156874
    """
    return density(LogNormal, x, log, meanlog=meanlog, sdlog=sdlog)


def plnorm(
    q: VectorLike,
    meanlog: VectorLike = 0,
    sdlog: VectorLike = 1,
    lower_tail: bool = True,
    log_p: bool = False,
) -> Vector | Matrix | float:
    """The log-normal probability of at most `q`, or of more.

    >>> print_(plnorm(2))
    [1] 0.7558914
    """
    return probability(LogNormal, q, lower_tail, log_p, meanlog=meanlog, sdlog=sdlog)


def qlnorm(
    p: VectorLike,
    meanlog: VectorLike = 0,
    sdlog: VectorLike = 1,
    lower_tail: bool = True,
    log_p: bool = False,
) -> Vector | Matrix | float:
    """The log-normal quantile.

    >>> print_(qlnorm(0.975))
    [1] 7.099071
    """
    return quantile_function(LogNormal, p, lower_tail, log_p, meanlog=meanlog, sdlog=sdlog)
