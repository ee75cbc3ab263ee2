"""The logistic and Cauchy distributions."""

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


@dataclass(eq=False)
class _LocationScale(Distribution):
    """A distribution that is symmetric about `location`, so that one tail mirrors the other."""

    location: Numbers
    scale: Numbers

    def valid(self) -> Condition:
        return self.scale > 0

    def standard(self, x: Numbers, lower: bool = True) -> Numbers:
        return (x - self.location) / (self.scale if lower else -self.scale)

    def restored(self, z: Numbers, lower: bool) -> Numbers:
        return self.location + z * (self.scale if lower else -self.scale)


class Logistic(_LocationScale):
    def log_density(self, x: Numbers) -> Numbers:
        z = np.abs(self.standard(x))
        return -z - 2 * np.log1p(np.exp(-z)) - np.log(self.scale)

    def tail(self, q: Numbers, lower: bool) -> Numbers:
        return scipy.special.expit(self.standard(q, lower))

    def log_tail(self, q: Numbers, lower: bool) -> Numbers:
        return scipy.special.log_expit(self.standard(q, lower))

    def quantile(self, p: Numbers, lower: bool) -> Numbers:
        return self.restored(scipy.special.logit(p), lower)

    def quantile_of_log(self, log_p: Numbers, lower: bool) -> Numbers:
        return self.restored(log_p - np.log(-np.expm1(log_p)), lower)


class Cauchy(_LocationScale):
    def log_density(self, x: Numbers) -> Numbers:
        return -np.log(math.pi * self.scale * (1 + self.standard(x) ** 2))

    def tail(self, q: Numbers, lower: bool) -> Numbers:
        return np.arctan2(1.0, -self.standard(q, lower)) / math.pi

    def quantile(self, p: Numbers, lower: bool) -> Numbers:
        distance = replaced_where(1 / np.tan(math.pi * np.minimum(p, 1 - p)), p == 0.5, 0.0)
        return self.restored(np.copysign(distance, p - 0.5), lower)


def dlogis(
    x: VectorLike, location: VectorLike = 0, scale: VectorLike = 1, log: bool = False
) -> Vector | Matrix | float:
    """The logistic density.

    >>> print_(dlogis(0.4))
    [1] 0.2402607
    """
    return density(Logistic, x, log, location=location, scale=scale)


def plogis(
    q: VectorLike,
    location: VectorLike = 0,
    scale: VectorLike = 1,
    lower_tail: bool = True,
    log_p: bool = False,
) -> Vector | Matrix | float:
    """The logistic probability of at most `q`, or of more.

    >>> print_(plogis(0.4))
    [1] 0.5986877
    """
    return probability(Logistic, q, lower_tail, log_p, location=location, scale=scale)


def qlogis(
    p: VectorLike,
    location: VectorLike = 0,
    scale: VectorLike = 1,
    lower_tail: bool = True,
    log_p: bool = False,
) -> Vector | Matrix | float:
    """The logistic quantile.

    >>> print_(qlogis(0.975))
    [1] 3.663562
    """
    return quantile_function(Logistic, p, lower_tail, log_p, location=location, scale=scale)


def dcauchy(
    x: VectorLike, location: VectorLike = 0, scale: VectorLike = 1, log: bool = False
) -> Vector | Matrix | float:
    """The Cauchy density.

    >>> print_(dcauchy(1))
    [1] 0.1591549
    """
    return density(Cauchy, x, log, location=location, scale=scale)


def pcauchy(
    q: VectorLike,
    location: VectorLike = 0,
    scale: VectorLike = 1,
    lower_tail: bool = True,
    log_p: bool = False,
) -> Vector | Matrix | float:
    """The Cauchy probability of at most `q`, or of more.

    >>> print_(pcauchy(1))
    [1] 0.75
    """
    return probability(Cauchy, q, lower_tail, log_p, location=location, scale=scale)


def qcauchy(
    p: VectorLike,
    location: VectorLike = 0,
    scale: VectorLike = 1,
    lower_tail: bool = True,
    log_p: bool = False,
) -> Vector | Matrix | float:
    """The Cauchy quantile.

    >>> print_(qcauchy(0.975))
    [1] 12.7062
    """
    return quantile_function(Cauchy, p, lower_tail, log_p, location=location, scale=scale)
