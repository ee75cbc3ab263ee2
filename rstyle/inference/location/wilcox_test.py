"""Wilcoxon's signed rank test, and the rank sum test of Wilcoxon, Mann and Whitney."""

import math
from dataclasses import replace

import numpy as np

from rstyle.base.arguments import count, number
from rstyle.errors import RError, warn
from rstyle.format.nan import NaN
from rstyle.format.rounding import round_significant
from rstyle.inference.location.rank_statistics import RankSum, SignedRank
from rstyle.inference.result import HypothesisTest, interval, named, undefined_as_nan
from rstyle.inference.samples import Samples, samples_of
from rstyle.inference.sides import Sides
from rstyle.numerics.roots import find_zero
from rstyle.objects import Vector
from rstyle.typing import DataLike, FormulaLike, FunctionLike, VectorLike

_COMPONENTS = (
    "statistic",
    "parameter",
    "p.value",
    "null.value",
    "alternative",
    "method",
    "data.name",
)
_UNACHIEVABLE = "requested conf.level not achievable"


def wilcox_test(
    x: VectorLike | FormulaLike | None = None,
    y: VectorLike | None = None,
    alternative: str = "two.sided",
    mu: float = 0,
    paired: bool = False,
    exact: bool | None = None,
    correct: bool = True,
    conf_int: bool = False,
    conf_level: float = 0.95,
    tol_root: float = 1e-4,
    digits_rank: float = math.inf,
    *,
    formula: FormulaLike | None = None,
    data: DataLike | None = None,
    subset: VectorLike | None = None,
    na_action: FunctionLike | None = None,
) -> HypothesisTest:
    """Test by ranks whether a location, or the shift between two samples, is `mu`.

    The p-value is exact for fewer than 50 values without ties. `x` may be a formula, "y ~ group".

    Parameters
    ----------
    x : vector or formula
        A sample, or "y ~ group", "y ~ 1" or "Pair(a, b) ~ 1".
    y : vector
        A second sample or, after a formula, its data.
    alternative : {"two.sided", "less", "greater"}
        The alternative hypothesis.
    mu : float
        The location, or the difference of two, under the null hypothesis.
    paired : bool
        Whether the observations are in pairs.
    exact : bool
        Whether the p-value is exact. By default it is for small samples.
    correct : bool
        Whether to correct for continuity.
    conf_int : bool
        Whether to give a confidence interval.
    conf_level : float
        The coverage of the confidence interval.
    tol_root : float
        The precision of an approximate interval.
    digits_rank : int
        The significant digits that decide the ranks.
    formula : str
        The formula, if it is not given as `x`.
    data : frame
        Where a formula's variables are.
    subset : str or vector
        The rows of `data` to use.
    na_action : function
        What to do with rows that have an NA; by default they are left out.

    Returns
    -------
    HypothesisTest
        It prints as R's does, and has components such as `statistic` and `p_value`.

    Examples
    --------
    >>> wilcox_test(c(1.1, 2.2, 3.3), c(4.4, 5.5)).p_value
    0.2
    """
    sides, mu = Sides.of(alternative, conf_level), number(mu, "mu")
    samples = samples_of(
        wilcox_test, x, y, paired, formula=formula, data=data, subset=subset, na_action=na_action
    )
    ranks = _statistic_of(samples, digits_rank)
    observed = ranks.at(mu)
    exact = ranks.is_small(mu) if exact is None else bool(exact)
    for flaw in observed.flaws if exact else ():
        warn(f"cannot compute exact p-value with {flaw}")
        if conf_int:
            warn(f"cannot compute exact confidence interval with {flaw}")
    if exact := exact and not observed.flaws:
        null, value = ranks.distribution(), int(observed.value)
        p_value = sides.p_value(null.at_most(value), null.at_least(value))
        manner = "exact test"
    else:
        p_value = undefined_as_nan(sides.normal_p_value(observed.z(sides.alternative, correct)))
        manner = "test with continuity correction" if correct else "test"
    is_shift = samples.paired or samples.y is not None
    result = HypothesisTest(
        statistic=named({ranks.symbol: observed.value}),
        p_value=p_value,
        null_value=named({"location shift" if is_shift else "location": mu}),
        alternative=sides.alternative,
        method=f"{ranks.title} {manner}",
        data_name=samples.name,
        listed=_COMPONENTS + ("conf.int", "estimate") * bool(conf_int),
    )
    if not conf_int:
        return result
    if not np.isfinite(ranks.span()).all():
        raise RError("a confidence interval needs finite values")
    if exact:
        bounds, centre = _exact_interval(ranks, sides)
    else:
        bounds, centre = _normal_interval(ranks, mu, sides, correct, number(tol_root, "tol_root"))
    return replace(result, conf_int=bounds, estimate=named({ranks.estimated: centre}))


def _statistic_of(samples: Samples, digits_rank: object) -> SignedRank | RankSum:
    digits = math.inf if digits_rank == math.inf else count(digits_rank, "digits_rank", least=1)
    for argument, values in (("x", samples.x), ("y", samples.y)):
        if values is not None and not len(values):
            raise RError(f"not enough (non-missing) '{argument}' observations")
    if samples.y is None:
        return SignedRank(np.sort(samples.x), digits)
    return RankSum(np.sort(samples.x), np.sort(samples.y), digits)


def _exact_interval(ranks: SignedRank | RankSum, sides: Sides) -> tuple[Vector, float]:
    """Bauer's interval (1972), and the estimate of Hodges and Lehmann."""
    null, jumps = ranks.distribution(), ranks.jumps()
    outside = max(null.quantile(sides.tail), 1) - 1
    missed = sides.count * null.at_most(outside)
    if missed > 1.5 * (1 - sides.level):
        warn(_UNACHIEVABLE)
        shown = float(round_significant(missed, 2)) if isinstance(ranks, SignedRank) else missed
        sides = replace(sides, level=1 - shown)
    bounds = sides.interval(lambda: jumps[outside], lambda: jumps[-1 - outside])
    return bounds, float(np.median(jumps))


def _normal_interval(
    ranks: SignedRank | RankSum, mu: float, sides: Sides, correct: bool, tolerance: float
) -> tuple[Vector, float]:
    """The shifts that the approximate test would not reject, and the one that it likes best."""
    if isinstance(ranks, SignedRank):
        # Going by way of the differences from mu rounds near ties as the test itself did.
        ranks = replace(ranks, x=ranks.x[ranks.x != mu] - mu + mu)
    low, high = ranks.span() if len(ranks.x) else (NaN, NaN)
    if not low < high:
        if len(ranks.x):
            warn("cannot compute confidence interval when all observations are zero or tied")
        return interval(NaN, NaN, 0), low

    def z(shift: float, corrected: bool = correct) -> float:
        return ranks.at(shift).z(sides.alternative, corrected)

    most, least = z(low), z(high)

    def shift_at(target: float) -> float:
        if most <= target or least >= target:
            return low if most <= target else high
        return find_zero(lambda shift: z(shift) - target, low, high, tolerance)

    centre = find_zero(lambda shift: z(shift, False), low, high, tolerance)
    if isinstance(ranks, SignedRank):
        sides = _achievable(sides, most, least)
    if sides.level == 0:
        median = float(np.median(ranks.x))
        return sides.interval(lambda: median, lambda: median), centre
    reach = sides.normal_quantile()
    return sides.interval(lambda: shift_at(reach), lambda: shift_at(-reach)), centre


def _achievable(sides: Sides, most: float, least: float) -> Sides:
    """Double the chance of a miss until the statistic can reach the critical values."""
    reach = {"two.sided": min(most, -least), "greater": most, "less": -least}[sides.alternative]
    # R holds an upper bound alone to the stricter, two-sided critical value.
    judged = sides if sides.alternative == "greater" else Sides("two.sided", sides.level)
    while judged.level > 0 and judged.normal_quantile() > reach:
        judged = replace(judged, level=max(0, 2 * judged.level - 1))
    if judged.level != sides.level:
        warn(_UNACHIEVABLE)
    return replace(sides, level=judged.level)
