"""The uniform distribution."""

from dataclasses import dataclass

import numpy as np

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
class Uniform(Distribution):
    low: Numbers
    high: Numbers

    def valid(self) -> Condition:
        return self.low <= self.high

    def support(self) -> tuple[Numbers, Numbers]:
        return self.low, self.high

    def density(self, x: Numbers) -> Numbers:
        return 1 / (self.high - self.low)

    def log_density(self, x: Numbers) -> Numbers:
        return -np.log(self.high - self.low)

    def tail(self, q: Numbers, lower: bool) -> Numbers:
        return (q - self.low if lower else self.high - q) / (self.high - self.low)

    def quantile(self, p: Numbers, lower: bool) -> Numbers:
        return self.low + (p if lower else 1 - p) * (self.high - self.low)


def dunif(
    x: VectorLike, min: VectorLike = 0, max: VectorLike = 1, log: bool = False
) -> Vector | Matrix | float:
    """The uniform density.

    >>> print_(dunif(3, 0, 4))
    [1] 0.25
    """
    return density(Uniform, x, log, min=min, max=max)


def punif(
    q: VectorLike,
    min: VectorLike = 0,
    max: VectorLike = 1,
    lower_tail: bool = True,
    log_p: bool = False,
) -> Vector | Matrix | float:
    """The uniform probability of at most `q`, or of more.

    >>> print_(punif(3, 0, 4))
    [1] 0.75
    """
    return probability(Uniform, q, lower_tail, log_p, min=min, max=max)


def qunif(
    p: VectorLike,
    min: VectorLike = 0,
    max: VectorLike = 1,
    lower_tail: bool = True,
    log_p: bool = False,
) -> Vector | Matrix | float:
    """The uniform quantile.

    >>> print_(qunif(0.975, 0, 4))
    [1] 3.9
    """
    return quantile_function(Uniform, p, lower_tail, log_p, min=min, max=max)
