"""The exponential and Weibull distributions."""

import math
from dataclasses import dataclass

import numpy as np
import scipy

from rstyle.distributions.distribution import (
    Distribution,
    density,
    probability,
    quantile_function,
)
from rstyle.numerics.typing import Condition, Numbers
from rstyle.objects import Matrix, Vector
from rstyle.typing import VectorLike


@dataclass(eq=False)
class Weibull(Distribution):
    shape: Numbers
    scale: Numbers

    def valid(self) -> Condition:
        return (self.shape > 0) & (self.scale > 0)

    def support(self) -> tuple[Numbers, Numbers]:
        return 0.0, math.inf

    def log_density(self, x: Numbers) -> Numbers:
        power = scipy.special.xlogy(self.shape - 1, x / self.scale)
        return power - self._hazard(x) + np.log(self.shape / self.scale)

    def tail(self, q: Numbers, lower: bool) -> Numbers:
        return -np.expm1(-self._hazard(q)) if lower else np.exp(-self._hazard(q))

    def log_tail(self, q: Numbers, lower: bool) -> Numbers:
        return super().log_tail(q, lower) if lower else -self._hazard(q)

    def log_small_tail(self, q: Numbers, lower: bool) -> Numbers:
        tail = self.tail(q, lower)  # Where it is tiny, the lower tail equals the cumulative hazard.
        return np.where(tail < 1e-300, self.shape * np.log(q / self.scale), np.log(tail))[()]

    def quantile(self, p: Numbers, lower: bool) -> Numbers:
        return self.quantile_of_log(np.log1p(-p) if lower else np.log(p), lower=False)

    def quantile_of_log(self, log_p: Numbers, lower: bool) -> Numbers:
        if lower:
            return super().quantile_of_log(log_p, lower)
        return self.scale * (-log_p) ** (1 / self.shape)

    def _hazard(self, x: Numbers) -> Numbers:
        return (x / self.scale) ** self.shape


def _exponential(rate: Numbers) -> Distribution:
    return Weibull(1.0, 1 / rate)


def dexp(x: VectorLike, rate: VectorLike = 1, log: bool = False) -> Vector | Matrix | float:
    """The exponential density.

    >>> print_(dexp(1, rate=2))
    [1] 0.2706706
    """
    return density(_exponential, x, log, rate=rate)


def pexp(
    q: VectorLike, rate: VectorLike = 1, lower_tail: bool = True, log_p: bool = False
) -> Vector | Matrix | float:
    """The exponential probability of at most `q`, or of more.

    >>> print_(pexp(1, rate=2))
    [1] 0.8646647
    """
    return probability(_exponential, q, lower_tail, log_p, rate=rate)


def qexp(
    p: VectorLike, rate: VectorLike = 1, lower_tail: bool = True, log_p: bool = False
) -> Vector | Matrix | float:
    """The exponential quantile.

    >>> print_(qexp(0.975, rate=2))
    [1] 1.84444
    """
    return quantile_function(_exponential, p, lower_tail, log_p, rate=rate)


def dweibull(
    x: VectorLike, shape: VectorLike, scale: VectorLike = 1, log: bool = False
) -> Vector | Matrix | float:
    """The Weibull density.

    >>> print_(dweibull(1.5, shape=2))
    [1] 0.3161977
    """
    return density(Weibull, x, log, shape=shape, scale=scale)


def pweibull(
    q: VectorLike,
    shape: VectorLike,
    scale: VectorLike = 1,
    lower_tail: bool = True,
    log_p: bool = False,
) -> Vector | Matrix | float:
    """The Weibull probability of at most `q`, or of more.

    >>> print_(pweibull(1.5, shape=2))
    [1] 0.8946008
    """
    return probability(Weibull, q, lower_tail, log_p, shape=shape, scale=scale)


def qweibull(
    p: VectorLike,
    shape: VectorLike,
    scale: VectorLike = 1,
    lower_tail: bool = True,
    log_p: bool = False,
) -> Vector | Matrix | float:
    """The Weibull quantile.

    >>> print_(qweibull(0.975, shape=2))
    [1] 1.920646
    """
    return quantile_function(Weibull, p, lower_tail, log_p, shape=shape, scale=scale)
