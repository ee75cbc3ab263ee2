"""The Poisson distribution, and its mixtures the geometric and the negative binomial."""

import math
from dataclasses import dataclass

import numpy as np

from rstyle.distributions.arguments import prob_or_mean
from rstyle.distributions.distribution import (
    DiscreteDistribution,
    Distribution,
    density,
    probability,
    quantile_function,
    replaced_where,
)
from rstyle.distributions.special import (
    beta_tail,
    gamma_tail,
    log_beta_tail,
    log_binomial,
    log_gamma_tail,
    log_poisson,
)
from rstyle.numerics.typing import Condition, Numbers
from rstyle.objects import Matrix, Vector
from rstyle.typing import VectorLike

# Beyond this size, a negative binomial is a Poisson to the last digit.
_MOST_SIZE = 1e20


@dataclass(eq=False)
class Poisson(DiscreteDistribution):
    mean: Numbers

    def valid(self) -> Condition:
        return self.mean >= 0

    def support(self) -> tuple[Numbers, Numbers]:
        return 0.0, replaced_where(math.inf, self.mean == 0, 0.0)

    def log_density(self, x: Numbers) -> Numbers:
        return replaced_where(log_poisson(x, self.mean), self.mean == math.inf, -math.inf)

    def tail(self, q: Numbers, lower: bool) -> Numbers:
        return gamma_tail(self.mean, q + 1, not lower)

    def log_small_tail(self, q: Numbers, lower: bool) -> Numbers:
        return log_gamma_tail(self.mean, q + 1, not lower)


@dataclass(eq=False)
class NegativeBinomial(DiscreteDistribution):
    size: Numbers
    success: Numbers
    failure: Numbers

    def valid(self) -> Condition:
        return (self.size >= 0) & (self.success > 0) & (self.failure >= 0)

    def support(self) -> tuple[Numbers, Numbers]:
        return 0.0, replaced_where(math.inf, (self.size == 0) | (self.failure == 0), 0.0)

    def log_density(self, x: Numbers) -> Numbers:
        ends_in_success = np.log(self.size / (self.size + x))
        return ends_in_success + log_binomial(self.size, x, self.success, self.failure)

    def tail(self, q: Numbers, lower: bool) -> Numbers:
        return beta_tail(self.success, self.failure, self.size, q + 1, lower)

    def log_small_tail(self, q: Numbers, lower: bool) -> Numbers:
        return log_beta_tail(self.success, self.failure, self.size, q + 1, lower)


def _by_prob(size: Numbers, prob: Numbers) -> Distribution:
    return NegativeBinomial(size, prob, 1 - prob)


def _by_mean(size: Numbers, mu: Numbers) -> Distribution:
    size = np.minimum(size, _MOST_SIZE)
    return NegativeBinomial(size, size / (size + mu), mu / (size + mu))


def _geometric(prob: Numbers) -> Distribution:
    return _by_prob(1.0, prob)


def dpois(x: VectorLike, lambda_: VectorLike, log: bool = False) -> Vector | Matrix | float:
    """The Poisson probability of exactly `x`.

    >>> print_(dpois(2, 1.5))
    [1] 0.2510214
    """
    return density(Poisson, x, log, lambda_=lambda_)


def ppois(
    q: VectorLike, lambda_: VectorLike, lower_tail: bool = True, log_p: bool = False
) -> Vector | Matrix | float:
    """The Poisson probability of at most `q`, or of more.

    >>> print_(ppois(2, 1.5))
    [1] 0.8088468
    """
    return probability(Poisson, q, lower_tail, log_p, lambda_=lambda_)


def qpois(
    p: VectorLike, lambda_: VectorLike, lower_tail: bool = True, log_p: bool = False
) -> Vector | Matrix | float:
    """The Poisson quantile.

    >>> print_(qpois(0.975, 1.5))
    [1] 4
    """
    return quantile_function(Poisson, p, lower_tail, log_p, lambda_=lambda_)


def dgeom(x: VectorLike, prob: VectorLike, log: bool = False) -> Vector | Matrix | float:
    """The geometric probability of exactly `x`.

    >>> print_(dgeom(2, 0.2))
    [1] 0.128
    """
    return density(_geometric, x, log, prob=prob)


def pgeom(
    q: VectorLike, prob: VectorLike, lower_tail: bool = True, log_p: bool = False
) -> Vector | Matrix | float:
    """The geometric probability of at most `q`, or of more.

    >>> print_(pgeom(2, 0.2))
    [1] 0.488
    """
    return probability(_geometric, q, lower_tail, log_p, prob=prob)


def qgeom(
    p: VectorLike, prob: VectorLike, lower_tail: bool = True, log_p: bool = False
) -> Vector | Matrix | float:
    """The geometric quantile.

    >>> print_(qgeom(0.975, 0.2))
    [1] 16
    """
    return quantile_function(_geometric, p, lower_tail, log_p, prob=prob)


def dnbinom(
    x: VectorLike,
    size: VectorLike,
    prob: VectorLike | None = None,
    mu: VectorLike | None = None,
    log: bool = False,
) -> Vector | Matrix | float:
    """The negative binomial probability of exactly `x`.

    >>> print_(dnbinom(2, size=3, mu=4))
    [1] 0.1542215
    """
    distribution, given = prob_or_mean(prob, mu, _by_prob, _by_mean)
    return density(distribution, x, log, size=size, **given)


def pnbinom(
    q: VectorLike,
    size: VectorLike,
    prob: VectorLike | None = None,
    mu: VectorLike | None = None,
    lower_tail: bool = True,
    log_p: bool = False,
) -> Vector | Matrix | float:
    """The negative binomial probability of at most `q`, or of more.

    >>> print_(pnbinom(2, size=3, mu=4))
    [1] 0.3678824
    """
    distribution, given = prob_or_mean(prob, mu, _by_prob, _by_mean)
    return probability(distribution, q, lower_tail, log_p, size=size, **given)


def qnbinom(
    p: VectorLike,
    size: VectorLike,
    prob: VectorLike | None = None,
    mu: VectorLike | None = None,
    lower_tail: bool = True,
    log_p: bool = False,
) -> Vector | Matrix | float:
    """The negative binomial quantile.

    >>> print_(qnbinom(0.975, size=3, mu=4))
    [1] 11
    """
    distribution, given = prob_or_mean(prob, mu, _by_prob, _by_mean)
    return quantile_function(distribution, p, lower_tail, log_p, size=size, **given)
