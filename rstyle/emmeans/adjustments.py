"""P-values and critical values that allow for the other comparisons in a family."""

import math
from typing import NamedTuple

import numpy as np

from rstyle.base.arguments import doubles
from rstyle.distributions.tukey import StudentisedRange
from rstyle.errors import RError
from rstyle.format.numbers import format_rounded
from rstyle.inference.multiplicity.p_adjust import P_ADJUSTMENTS, p_adjust
from rstyle.models.core.p_values import critical_value, f_tail, two_sided

SIMULTANEOUS = ("tukey", "scheffe", "dunnettx")
ADJUSTMENTS = [*SIMULTANEOUS, "sidak", *P_ADJUSTMENTS]


class Family(NamedTuple):
    """So many estimable comparisons, which span `rank` dimensions. `side` is -1, 0 or 1."""

    method: str
    size: int
    rank: int
    df: float
    side: int

    @property
    def means(self) -> float:
        """How many means have this many pairs."""
        return (1 + math.sqrt(1 + 8 * self.size)) / 2

    def p_values(self, t: np.ndarray) -> np.ndarray:
        p = two_sided(t, self.df)
        if self.side:
            p = np.where(t * self.side > 0, p / 2, 1 - p / 2)
        match self.method:
            case "scheffe":
                return f_tail(t**2 / self.rank, self.rank, self.df)
            case "sidak":
                return 1 - (1 - p) ** self.size
            case "tukey" if self.size > 1:
                ranges = StudentisedRange(self.means, self.df)
                return np.asarray(ranges.tail(np.abs(t) * math.sqrt(2), lower=False))
            case "dunnettx" if self.size > 1:  # emmeans' stand-in for Dunnett's distribution.
                tukey, sidak = (self._replace(method=x).p_values(t) for x in ("tukey", "sidak"))
                return tukey + (sidak - tukey) / self.size
            case "tukey" | "dunnettx":
                return p
        return doubles(p_adjust(p, self.method))

    def critical(self, level: float) -> float:
        """The half-width of the intervals, in standard errors."""
        from scipy.optimize import brentq

        def excess(t: float) -> float:
            return self.p_values(np.array([t]))[0] - (1 - level)

        if self.method in SIMULTANEOUS:
            return brentq(excess, 0, 1e6, xtol=1e-10)
        each = {"none": level, "sidak": level ** (1 / self.size)}.get(self.method)
        each = each or 1 - (1 - level) / self.size
        if self.side and each <= 0.5:
            raise RError("a one-sided interval needs a level above 0.5")
        return critical_value(2 * each - 1 if self.side else each, self.df)


def described(families: list[Family], what: str) -> str:
    """The method as a note gives it, for "tests" or "estimates". Intervals have no stepwise one."""
    first, varies = families[0], len({each.size for each in families}) > 1
    if first.method == "tukey":
        family = f"comparing a family of {format_rounded(first.means, 2)} estimates"
        return f"tukey method for {'varying family sizes' if varies else family}"
    if first.method == "scheffe":
        varies |= len({each.rank for each in families}) > 1
        return f"scheffe method with {'varying rank' if varies else f'rank {first.rank}'}"
    method = "bonferroni" if what == "estimates" and first.method in P_ADJUSTMENTS else first.method
    return f"{method} method for {'varying numbers of' if varies else first.size} {what}"
