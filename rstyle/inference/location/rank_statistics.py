"""Wilcoxon's two statistics, as functions of the shift that is tested."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from rstyle.format.rounding import round_significant
from rstyle.numerics import rank_distributions
from rstyle.numerics.rank_distributions import Symmetric


class Ranked(NamedTuple):
    """A statistic with its null mean and variance, and what would spoil an exact test."""

    value: float
    mean: float
    variance: float
    flaws: list[str]

    def z(self, alternative: str, correct: bool) -> float:
        """The standardised statistic, moved half a unit towards the null if `correct`."""
        excess = self.value - self.mean
        direction = {"greater": 1, "less": -1}.get(alternative) or np.sign(excess)
        excess -= 0.5 * direction * bool(correct)
        if self.variance > 0:
            return float(excess) / math.sqrt(self.variance)
        return math.copysign(math.inf, excess) if excess else math.nan


@dataclass(frozen=True, eq=False)
class SignedRank:
    """The sum of the ranks of the positive values. `x` is sorted."""

    x: np.ndarray
    digits: float

    symbol = "V"
    title = "Wilcoxon signed rank"
    estimated = "(pseudo)median"

    def at(self, shift: float) -> Ranked:
        """The statistic of `x - shift`, without its zeros."""
        values = _rounded(self.x - shift, self.digits)
        first, stop = values.searchsorted(0, "left"), values.searchsorted(0, "right")
        positive, negative = values[stop:], -values[:first][::-1]
        n = len(positive) + len(negative)
        wins, tied = _compared(positive, negative)
        value = wins + len(positive) * (len(positive) + 1) / 2
        flaws = ["ties"] * (tied > 0) + ["zeroes"] * int(stop > first)
        return Ranked(value, n * (n + 1) / 4, n * (n + 1) * (2 * n + 1) / 24 - tied / 48, flaws)

    def is_small(self, shift: float) -> bool:
        """Whether the test is exact by default."""
        return int(np.count_nonzero(self.x != shift)) < 50

    def distribution(self) -> Symmetric:
        """The null distribution without ties or zeros."""
        return rank_distributions.signed_rank(len(self.x))

    def jumps(self) -> np.ndarray:
        """The shifts at which the statistic changes: the averages of all pairs."""
        first, second = np.triu_indices(len(self.x))
        return np.sort(self.x[first] + self.x[second]) / 2

    def span(self) -> tuple[float, float]:
        """The least and the greatest of the jumps."""
        return self.x[0], self.x[-1]


@dataclass(frozen=True, eq=False)
class RankSum:
    """The number of pairs in which x is above y. Both are sorted."""

    x: np.ndarray
    y: np.ndarray
    digits: float

    symbol = "W"
    title = "Wilcoxon rank sum"
    estimated = "difference in location"

    def at(self, shift: float) -> Ranked:
        """The statistic of `x - shift` against `y`."""
        m, n = len(self.x), len(self.y)
        wins, tied = _compared(_rounded(self.x - shift, self.digits), _rounded(self.y, self.digits))
        variance = m * n / 12 * (m + n + 1 - tied / ((m + n) * (m + n - 1)))
        return Ranked(wins, m * n / 2, variance, ["ties"] * (tied > 0))

    def is_small(self, shift: float) -> bool:
        """Whether the test is exact by default."""
        return max(len(self.x), len(self.y)) < 50

    def distribution(self) -> Symmetric:
        """The null distribution without ties."""
        return rank_distributions.rank_sum(len(self.x), len(self.y))

    def jumps(self) -> np.ndarray:
        """The shifts at which the statistic changes: the differences of all pairs."""
        return np.sort(np.subtract.outer(self.x, self.y), axis=None)

    def span(self) -> tuple[float, float]:
        """The least and the greatest of the jumps."""
        return self.x[0] - self.y[-1], self.x[-1] - self.y[0]


def _rounded(values: np.ndarray, digits: float) -> np.ndarray:
    return values if math.isinf(digits) else round_significant(values, digits)


def _compared(x: np.ndarray, y: np.ndarray) -> tuple[float, float]:
    """Of sorted samples, the pairs that x wins (a tie is half), and the ties' sum of t^3 - t."""
    wins = (y.searchsorted(x, "left").sum() + y.searchsorted(x, "right").sum()) / 2
    pooled = np.sort(np.concatenate([x, y]), kind="stable")  # Merges two runs in linear time.
    ends = np.flatnonzero(pooled[1:] != pooled[:-1])
    sizes = np.diff(ends, prepend=-1, append=len(pooled) - 1).astype(np.float64)
    return float(wins), float(sizes @ (sizes * sizes - 1))
