"""The uniform, logistic and Cauchy distributions."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
import scipy

from rstyle.distributions.distribution import (
    Distribution,
    density,
    quantile_function,
    replaced_where,
    probability,
)


@dataclass
class Uniform(Distribution):
    low: Any
    high: Any

    def valid(self) -> Any:
        return self.low <= self.high

    def support(self) -> tuple[Any, Any]:
        return self.low, self.high

    def density(self, x: Any) -> Any:
        return 1 / (self.high - self.low)

    def log_density(self, x: Any) -> Any:
        return -np.log(self.high - self.low)

    def tail(self, q: Any, lower: bool) -> Any:
        return (q - self.low if lower else self.high - q) / (self.high - self.low)

    def quantile(self, p: Any, lower: bool) -> Any:
        return self.low + (p if lower else 1 - p) * (self.high - self.low)


@dataclass
class _Shifted(Distribution):
    """A distribution that is symmetric about `location`, so that one tail mirrors the other."""

    location: Any
    scale: Any

    def valid(self) -> Any:
        return self.scale > 0

    def standard(self, x: Any, lower: bool = True) -> Any:
        return (x - self.location) / (self.scale if lower else -self.scale)

    def restored(self, z: Any, lower: bool) -> Any:
        return self.location + z * (self.scale if lower else -self.scale)


class Logistic(_Shifted):
    def log_density(self, x: Any) -> Any:
        z = abs(self.standard(x))
        return -z - 2 * np.log1p(np.exp(-z)) - np.log(self.scale)

    def tail(self, q: Any, lower: bool) -> Any:
        return scipy.special.expit(self.standard(q, lower))

    def log_tail(self, q: Any, lower: bool) -> Any:
        return scipy.special.log_expit(self.standard(q, lower))

    def quantile(self, p: Any, lower: bool) -> Any:
        return self.restored(scipy.special.logit(p), lower)

    def quantile_of_log(self, log_p: Any, lower: bool) -> Any:
        return self.restored(log_p - np.log(-np.expm1(log_p)), lower)


class Cauchy(_Shifted):
    def log_density(self, x: Any) -> Any:
        return -np.log(math.pi * self.scale * (1 + self.standard(x) ** 2))

    def tail(self, q: Any, lower: bool) -> Any:
        return np.arctan2(1.0, -self.standard(q, lower)) / math.pi

    def quantile(self, p: Any, lower: bool) -> Any:
        distance = replaced_where(1 / np.tan(math.pi * np.minimum(p, 1 - p)), p == 0.5, 0.0)
        return self.restored(np.copysign(distance, p - 0.5), lower)


def dunif(x: Any, min: Any = 0, max: Any = 1, log: bool = False) -> Any:
    """The uniform density.

    >>> print_(dunif(3, 0, 4))
    [1] 0.25
    """
    return density(Uniform, x, log, min=min, max=max)


def punif(q: Any, min: Any = 0, max: Any = 1, lower_tail: bool = True, log_p: bool = False) -> Any:
    """The uniform probability of at most `q`, or of more.

    >>> print_(punif(3, 0, 4))
    [1] 0.75
    """
    return probability(Uniform, q, lower_tail, log_p, min=min, max=max)


def qunif(p: Any, min: Any = 0, max: Any = 1, lower_tail: bool = True, log_p: bool = False) -> Any:
    """The uniform quantile.

    >>> print_(qunif(0.975, 0, 4))
    [1] 3.9
    """
    return quantile_function(Uniform, p, lower_tail, log_p, min=min, max=max)


def dlogis(x: Any, location: Any = 0, scale: Any = 1, log: bool = False) -> Any:
    """The logistic density.

    >>> print_(dlogis(0.4))
    [1] 0.2402607
    """
    return density(Logistic, x, log, location=location, scale=scale)


def plogis(
    q: Any, location: Any = 0, scale: Any = 1, lower_tail: bool = True, log_p: bool = False
) -> Any:
    """The logistic probability of at most `q`, or of more.

    >>> print_(plogis(0.4))
    [1] 0.5986877
    """
    return probability(Logistic, q, lower_tail, log_p, location=location, scale=scale)


def qlogis(
    p: Any, location: Any = 0, scale: Any = 1, lower_tail: bool = True, log_p: bool = False
) -> Any:
    """The logistic quantile.

    >>> print_(qlogis(0.975))
    [1] 3.663562
    """
    return quantile_function(Logistic, p, lower_tail, log_p, location=location, scale=scale)


def dcauchy(x: Any, location: Any = 0, scale: Any = 1, log: bool = False) -> Any:
    """The Cauchy density.

    >>> print_(dcauchy(1))
    [1] 0.1591549
    """
    return density(Cauchy, x, log, location=location, scale=scale)


def pcauchy(
    q: Any, location: Any = 0, scale: Any = 1, lower_tail: bool = True, log_p: bool = False
) -> Any:
    """The Cauchy probability of at most `q`, or of more.

    >>> print_(pcauchy(1))
    [1] 0.75
    """
    return probability(Cauchy, q, lower_tail, log_p, location=location, scale=scale)


def qcauchy(
    p: Any, location: Any = 0, scale: Any = 1, lower_tail: bool = True, log_p: bool = False
) -> Any:
    """The Cauchy quantile.

    >>> print_(qcauchy(0.975))
    [1] 12.7062
    """
    return quantile_function(Cauchy, p, lower_tail, log_p, location=location, scale=scale)
