"""The binomial and hypergeometric distributions."""

import numpy as np
import scipy

from rstyle.distributions.distribution import (
    DiscreteDistribution,
    anywhere,
    density,
    probability,
    quantile_function,
    replaced_where,
)
from rstyle.distributions.special import beta_tail, log_beta_tail, log_binomial
from rstyle.numerics.typing import Condition, Numbers
from rstyle.objects import Matrix, Vector
from rstyle.typing import VectorLike

_FEW_TRIALS = 40


class Binomial(DiscreteDistribution):
    def __init__(self, size: Numbers, prob: Numbers) -> None:
        self.size, self.prob = np.rint(size), prob
        self._is_whole = abs(size - self.size) <= 1e-7 * np.maximum(1.0, size)

    def valid(self) -> Condition:
        return self._is_whole & (self.size >= 0) & (self.prob >= 0) & (self.prob <= 1)

    def support(self) -> tuple[Numbers, Numbers]:
        return replaced_where(0.0, self.prob == 1, self.size), replaced_where(
            self.size, self.prob == 0, 0.0
        )

    def extreme_quantiles(self) -> tuple[Numbers, Numbers]:
        return 0.0, self.size

    def density(self, x: Numbers) -> Numbers:
        if anywhere(self.size > _FEW_TRIALS):
            return super().density(x)
        # The plain product is exact for a fair coin.
        ways = np.rint(scipy.special.binom(self.size, x))
        return ways * self.prob**x * (1 - self.prob) ** (self.size - x)

    def log_density(self, x: Numbers) -> Numbers:
        return log_binomial(x, self.size - x, self.prob, 1 - self.prob)

    def tail(self, q: Numbers, lower: bool) -> Numbers:
        return beta_tail(1 - self.prob, self.prob, self.size - q, q + 1, lower)

    def log_small_tail(self, q: Numbers, lower: bool) -> Numbers:
        return log_beta_tail(1 - self.prob, self.prob, self.size - q, q + 1, lower)


class Hypergeometric(DiscreteDistribution):
    def __init__(self, white: Numbers, black: Numbers, drawn: Numbers) -> None:
        self.white, self.black, self.drawn = np.rint(white), np.rint(black), np.rint(drawn)

    def valid(self) -> Condition:
        possible = (self.drawn >= 0) & (self.drawn <= self.white + self.black)
        return possible & (self.white >= 0) & (self.black >= 0)

    def support(self) -> tuple[Numbers, Numbers]:
        return np.maximum(0.0, self.drawn - self.black), np.minimum(self.drawn, self.white)

    def log_density(self, x: Numbers) -> Numbers:
        total = self.white + self.black

        def log_chance(taken: Numbers, of: Numbers) -> Numbers:
            return log_binomial(taken, of - taken, self.drawn / total, (total - self.drawn) / total)

        both = log_chance(x, self.white) + log_chance(self.drawn - x, self.black)
        return both - log_chance(self.drawn, total)

    def tail(self, q: Numbers, lower: bool) -> Numbers:
        in_scipy = scipy.stats.hypergeom
        return (in_scipy.cdf if lower else in_scipy.sf)(
            q, self.white + self.black, self.white, self.drawn
        )


def dbinom(
    x: VectorLike, size: VectorLike, prob: VectorLike, log: bool = False
) -> Vector | Matrix | float:
    """The binomial probability of exactly `x`.

    >>> print_(dbinom(3, 10, 0.5))
    [1] 0.1171875
    """
    return density(Binomial, x, log, size=size, prob=prob)


def pbinom(
    q: VectorLike, size: VectorLike, prob: VectorLike, lower_tail: bool = True, log_p: bool = False
) -> Vector | Matrix | float:
    """The binomial probability of at most `q`, or of more.

    >>> print_(pbinom(3, 10, 0.5))
    [1] 0.171875
    """
    return probability(Binomial, q, lower_tail, log_p, size=size, prob=prob)


def qbinom(
    p: VectorLike, size: VectorLike, prob: VectorLike, lower_tail: bool = True, log_p: bool = False
) -> Vector | Matrix | float:
    """The binomial quantile.

    >>> print_(qbinom(0.975, 10, 0.5))
    [1] 8
    """
    return quantile_function(Binomial, p, lower_tail, log_p, size=size, prob=prob)


def dhyper(
    x: VectorLike, m: VectorLike, n: VectorLike, k: VectorLike, log: bool = False
) -> Vector | Matrix | float:
    """The hypergeometric probability of exactly `x`.

    >>> print_(dhyper(3, 10, 7, 8))
    [1] 0.103661
    """
    return density(Hypergeometric, x, log, m=m, n=n, k=k)


def phyper(
    q: VectorLike,
    m: VectorLike,
    n: VectorLike,
    k: VectorLike,
    lower_tail: bool = True,
    log_p: bool = False,
) -> Vector | Matrix | float:
    """The hypergeometric probability of at most `q`, or of more.

    >>> print_(phyper(3, 10, 7, 8))
    [1] 0.11703
    """
    return probability(Hypergeometric, q, lower_tail, log_p, m=m, n=n, k=k)


def qhyper(
    p: VectorLike,
    m: VectorLike,
    n: VectorLike,
    k: VectorLike,
    lower_tail: bool = True,
    log_p: bool = False,
) -> Vector | Matrix | float:
    """The hypergeometric quantile.

    >>> print_(qhyper(0.975, 10, 7, 8))
    [1] 7
    """
    return quantile_function(Hypergeometric, p, lower_tail, log_p, m=m, n=n, k=k)
