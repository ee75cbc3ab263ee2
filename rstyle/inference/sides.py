"""One-sided and two-sided tests."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from statistics import NormalDist
from typing import Any

import scipy

from rstyle.base.arguments import number
from rstyle.errors import RError, match_arg
from rstyle.inference.result import interval
from rstyle.objects import Vector


@dataclass(frozen=True, eq=False)
class Sides:
    """An alternative hypothesis and a confidence level."""

    alternative: str
    level: float

    @classmethod
    def of(cls, alternative: Any, conf_level: object) -> "Sides":
        """Check a test's two arguments. Python's "two-sided" serves for "two.sided"."""
        if isinstance(alternative, Vector) and len(alternative) == 1:
            alternative = alternative[0]
        if isinstance(alternative, str):
            alternative = alternative.replace("-", ".").replace("_", ".")
        level = number(conf_level, "conf_level")
        if not 0 < level < 1:
            raise RError(f"'conf_level' must be between 0 and 1, such as 0.95, not {level:g}")
        return cls(match_arg(alternative, ["two.sided", "less", "greater"], "alternative"), level)

    @property
    def count(self) -> int:
        """How many tails count against the null hypothesis."""
        return 2 if self.alternative == "two.sided" else 1

    @property
    def tail(self) -> float:
        """The probability that an interval leaves beyond each of its bounds."""
        return (1 - self.level) / self.count

    def p_value(self, at_most: float, at_least: float) -> float:
        """The p-value from the two tails of a statistic, each with the observed value in it."""
        if self.count == 2 and not math.isnan(at_most):
            return min(1.0, 2 * float(min(at_most, at_least)))
        return float(at_least if self.alternative == "greater" else at_most)

    def normal_p_value(self, z: float) -> float:
        """The p-value of a standard normal statistic."""
        return self.p_value(math.erfc(-z / math.sqrt(2)) / 2, math.erfc(z / math.sqrt(2)) / 2)

    def t_p_value(self, t: float, df: float) -> float:
        """The p-value of a t statistic."""
        return self.p_value(scipy.special.stdtr(df, t), scipy.special.stdtr(df, -t))

    def normal_quantile(self) -> float:
        """How many standard errors an interval reaches from its estimate."""
        # The standard library's is Wichura's algorithm, as R's is.
        return -NormalDist().inv_cdf(self.tail)

    def interval(
        self,
        lower: Callable[[], float],
        upper: Callable[[], float],
        limits: tuple[float, float] = (-math.inf, math.inf),
    ) -> Vector:
        """An interval with the bounds that the alternative calls for, and otherwise the limits."""
        low = limits[0] if self.alternative == "less" else lower()
        high = limits[1] if self.alternative == "greater" else upper()
        return interval(low, high, self.level)
