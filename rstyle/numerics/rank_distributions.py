"""The exact null distributions of rank statistics without ties."""

import math
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from rstyle.errors import RError

_MOST_ADDITIONS = 30_000_000
_MOST_ENUMERATED = 9


class Symmetric(NamedTuple):
    """A symmetric distribution on 0..`top`, held as the running sums of its lower half."""

    top: int
    lower_sums: np.ndarray

    def at_most(self, value: int) -> float:
        """The lower tail, with `value` in it."""
        if value >= len(self.lower_sums):
            return 1 - self.at_least(value + 1)
        return float(self.lower_sums[value]) if value >= 0 else 0.0

    def at_least(self, value: int) -> float:
        """The upper tail, with `value` in it."""
        return self.at_most(self.top - value)

    def quantile(self, p: float) -> int:
        """The least value whose lower tail reaches `p`."""
        if p > 0.5:
            return self.top - int(np.searchsorted(self.lower_sums, 1 - p + 1e-15, side="right"))
        return int(np.searchsorted(self.lower_sums, p - 1e-15))


@lru_cache(maxsize=64)
def signed_rank(n: int) -> Symmetric:
    """The sum of a random subset of 1..n.

    >>> round(signed_rank(3).at_most(1), 12)
    0.25
    """
    # With 2^-n as R rounds it, so that a p-value such as 0.015625 prints the same last digit.
    factors = ((2 * k, k) for k in range(1, n + 1))
    return _from_generating_function(factors, math.ldexp(math.exp(-n * math.log(2)), n))


@lru_cache(maxsize=64)
def rank_sum(m: int, n: int) -> Symmetric:
    """Mann and Whitney's count of the pairs in which the first sample is the greater."""
    factors = ((max(m, n) + k, k) for k in range(1, min(m, n) + 1))
    return _from_generating_function(factors)


@lru_cache(maxsize=64)
def concordant_pairs(n: int) -> Symmetric:
    """Kendall's count of the pairs that a random permutation leaves in order."""
    return _from_generating_function((k, 1) for k in range(1, n + 1))


def _from_generating_function(factors: Iterable[tuple[int, int]], whole: float = 1) -> Symmetric:
    """Counts are the coefficients of the product of (1 - q^a) / (1 - q^b) over pairs (a, b).

    They are Python's integers, since the subtractions would ruin floats.
    """
    pairs = list(factors)
    top = sum(a - b for a, b in pairs)
    size = top // 2 + 1
    if size * len(pairs) > _MOST_ADDITIONS:
        raise RError("the sample is too large for an exact p-value; use exact=False")
    counts = np.zeros(size, dtype=object)
    counts[0] = 1
    for a, b in pairs:
        counts[a:] = counts[a:] - counts[:-a]
        rows = np.append(counts, np.zeros(-size % b, dtype=object)).reshape(-1, b)
        counts = rows.cumsum(axis=0).ravel()[:size]
    outcomes = math.prod(a for a, _ in pairs) // math.prod(b for _, b in pairs)
    return Symmetric(top, np.cumsum((counts / outcomes).astype(np.float64) * whole))


def squared_differences_at_least(value: int, n: int) -> float:
    """The upper tail of Spearman's sum of squared rank differences, which is always even.

    It is exact up to n = 9, and then the Edgeworth series of Best and Roberts (1975), AS 89.

    >>> squared_differences_at_least(8, 3) == 1 / 6
    True
    """
    if not 0 < value <= n * (n**2 - 1) // 3:
        return float(value <= 0)
    if n <= _MOST_ENUMERATED:
        return float(_squared_difference_counts(n)[value:].sum()) / math.factorial(n)
    b = 1 / n
    x = (6 * (value - 1) / (n * (n**2 - 1)) - 1) * math.sqrt(n - 1)
    in_even_powers = [
        0.2274 + b * (0.2531 + 0.1745 * b),
        -0.0758 + b * (0.1033 + 0.3932 * b),
        -b * (0.0879 + 0.0151 * b),
        b * (0.0072 - 0.0831 * b),
        0.0131 * b**2,
        -0.00046 * b**2,
    ]
    series = x * b * sum(c * x ** (2 * k) for k, c in enumerate(in_even_powers))
    return min(1.0, max(0.0, math.erfc(x / math.sqrt(2)) / 2 + series * math.exp(-x * x / 2)))


@lru_cache(maxsize=_MOST_ENUMERATED)
def _squared_difference_counts(n: int) -> np.ndarray:
    """Row `used` counts the ways to give the first places the ranks in that bit set, by sum."""
    ways = np.zeros((2**n, n * (n**2 - 1) // 3 + 1), dtype=np.int64)
    ways[0, 0] = 1
    for used in range(2**n):
        for rank in range(n):
            if not used >> rank & 1:
                cost = (rank - used.bit_count()) ** 2
                ways[used | 1 << rank, cost:] += ways[used, : ways.shape[1] - cost]
    return ways[-1]
