"""The distribution of the studentised range, for Tukey's comparisons of means."""

import math
from dataclasses import dataclass

import numpy as np

from rstyle.distributions.distribution import Distribution, probability, quantile_function
from rstyle.numerics.studentised_range import range_quantile, range_tail
from rstyle.numerics.typing import Condition, Numbers
from rstyle.objects import Matrix, Vector
from rstyle.typing import VectorLike

# Beyond this, the estimate of the deviation is exact to more digits than the integral.
_MOST_DF = 1e12


@dataclass(eq=False)
class StudentisedRange(Distribution):
    nmeans: Numbers
    df: Numbers

    def valid(self) -> Condition:
        return (self.nmeans >= 2) & (self.df >= 2)

    def support(self) -> tuple[Numbers, Numbers]:
        return 0.0, math.inf

    def tail(self, q: Numbers, lower: bool) -> Numbers:
        def upper(q: float, nmeans: int, df: float) -> float:
            return 1.0 if q <= 0 else range_tail(np.array([q]), nmeans, min(df, _MOST_DF))[0]

        tails = np.vectorize(upper, [float])(q, self.nmeans, self.df)[()]
        return 1 - tails if lower else tails

    def quantile(self, p: Numbers, lower: bool) -> Numbers:
        def at(level: float, nmeans: int, df: float, is_valid: bool) -> float:
            is_inside = is_valid and 0 < level < 1
            return range_quantile(level, nmeans, min(df, _MOST_DF)) if is_inside else math.nan

        levels = p if lower else 1 - p
        return np.vectorize(at, [float])(levels, self.nmeans, self.df, self.valid())[()]


def ptukey(
    q: VectorLike,
    nmeans: VectorLike,
    df: VectorLike,
    *,
    lower_tail: bool = True,
    log_p: bool = False,
) -> Vector | Matrix | float:
    """The distribution function of the studentised range of `nmeans` means.

    >>> round(ptukey(3.877, 3, 10), 3)
    0.95
    """
    return probability(StudentisedRange, q, lower_tail, log_p, nmeans=nmeans, df=df)


def qtukey(
    p: VectorLike,
    nmeans: VectorLike,
    df: VectorLike,
    *,
    lower_tail: bool = True,
    log_p: bool = False,
) -> Vector | Matrix | float:
    """The quantiles of the studentised range of `nmeans` means.

    >>> round(qtukey(0.95, 3, 10), 3)
    3.877
    """
    return quantile_function(StudentisedRange, p, lower_tail, log_p, nmeans=nmeans, df=df)
