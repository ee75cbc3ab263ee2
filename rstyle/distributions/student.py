"""Student's t distribution."""

import math
from dataclasses import dataclass

import numpy as np
import scipy

from rstyle.distributions.distribution import (
    LOG_HALF,
    Distribution,
    WithLimit,
    anywhere,
    density,
    probability,
    quantile_function,
    replaced_where,
    where,
)
from rstyle.distributions.normal import Normal
from rstyle.distributions.special import (
    FrozenDistribution,
    ScipyDistribution,
    log_beta_tail,
)
from rstyle.numerics.typing import Condition, Numbers
from rstyle.objects import Matrix, Vector
from rstyle.typing import VectorLike


@dataclass(eq=False)
class Student(Distribution):
    df: Numbers

    def valid(self) -> Condition:
        return self.df > 0

    def log_density(self, x: Numbers) -> Numbers:
        peak = scipy.special.poch(self.df / 2, 0.5) / np.sqrt(math.pi * self.df)
        return np.log(peak) - (self.df + 1) / 2 * np.log1p(x * x / self.df)

    def tail(self, q: Numbers, lower: bool) -> Numbers:
        t = q if lower else -q
        tail = scipy.special.stdtr(self.df, t)
        # For one degree of freedom, scipy loses half of the digits near 0.
        return where(self.df == 1, np.arctan2(1.0, -t) / math.pi, tail)

    def log_small_tail(self, q: Numbers, lower: bool) -> Numbers:
        total = self.df + q * q
        return LOG_HALF + log_beta_tail(
            self.df / total, q * q / total, self.df / 2, 0.5, lower=True
        )

    def quantile(self, p: Numbers, lower: bool) -> Numbers:
        t = replaced_where(scipy.special.stdtrit(self.df, p), p == 0.5, 0.0)
        return t if lower else -t


@dataclass(eq=False)
class NoncentralStudent(ScipyDistribution):
    df: Numbers
    ncp: Numbers

    def valid(self) -> Condition:
        return self.df > 0

    def in_scipy(self) -> FrozenDistribution:
        return scipy.stats.nct(self.df, self.ncp)

    def tail(self, q: Numbers, lower: bool) -> Numbers:
        tail = super().tail(q, lower)
        # Where the lesser tail underflows, scipy gives NaN.
        return np.where(np.isnan(tail), (q > self.ncp) == lower, tail)


def _student(df: Numbers, ncp: Numbers) -> Distribution:
    if anywhere(ncp != 0):
        return NoncentralStudent(df, ncp)
    infinite = df == math.inf
    return WithLimit(Student(df), Normal(0.0, 1.0), infinite) if anywhere(infinite) else Student(df)


def dt(
    x: VectorLike, df: VectorLike, ncp: VectorLike = 0, log: bool = False
) -> Vector | Matrix | float:
    """The t density.

    >>> print_(dt(2.1, df=7))
    [1] 0.05453818
    """
    return density(_student, x, log, df=df, ncp=ncp)


def pt(
    q: VectorLike, df: VectorLike, ncp: VectorLike = 0, lower_tail: bool = True, log_p: bool = False
) -> Vector | Matrix | float:
    """The t probability of at most `q`, or of more.

    >>> print_(pt(2.1, df=7))
    [1] 0.9630644
    """
    return probability(_student, q, lower_tail, log_p, df=df, ncp=ncp)


def qt(
    p: VectorLike, df: VectorLike, ncp: VectorLike = 0, lower_tail: bool = True, log_p: bool = False
) -> Vector | Matrix | float:
    """The t quantile.

    >>> print_(qt(0.975, df=7))
    [1] 2.364624
    """
    return quantile_function(_student, p, lower_tail, log_p, df=df, ncp=ncp)
