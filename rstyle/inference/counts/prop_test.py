"""The chi-squared test of one or more proportions."""

import math
from typing import Any

import numpy as np

from rstyle.base.arguments import as_r_view, doubles, numeric_matrix
from rstyle.errors import RError
from rstyle.inference.counts.chisq_test import approximate_p_value, pearson_statistic
from rstyle.inference.result import HypothesisTest, named, undefined_as_nan
from rstyle.inference.samples import labels
from rstyle.inference.sides import Sides
from rstyle.objects import Frame, Matrix, Vector
from rstyle.typing import MatrixLike, VectorLike

_COMPONENTS = (
    "statistic", "parameter", "p.value", "estimate", "null.value", "conf.int", "alternative",
    "method", "data.name",
)  # fmt: skip


def prop_test(
    x: MatrixLike,
    n: VectorLike | None = None,
    p: VectorLike | None = None,
    alternative: str = "two.sided",
    conf_level: float = 0.95,
    correct: bool = True,
) -> HypothesisTest:
    """Test whether the proportions `x` out of `n` are equal, or are those in `p`.

    `x` may instead be a table with a column of successes and a column of failures.

    Parameters
    ----------
    x : vector or table
        Each group's successes, or two columns of successes and failures.
    n, p : vector
        Each group's trials, and its chance under the null hypothesis.
    alternative : {"two.sided", "less", "greater"}
        The alternative hypothesis.
    conf_level : float
        The coverage of the confidence interval.
    correct : bool
        Whether to correct for continuity.

    Returns
    -------
    HypothesisTest
        It prints as R's does, and has components such as `statistic` and `p_value`.

    Examples
    --------
    >>> prop_test(c(15, 25), c(50, 50)).estimate
    prop 1 prop 2
       0.3    0.5
    """
    sides = Sides.of(alternative, conf_level)
    successes, trials, given, name = _complete_groups(x, n, p)
    groups, shares = len(trials), successes / trials
    if groups > 2 or (groups == 2 and given is not None):
        sides = Sides("two.sided", sides.level)
    yates, bounds = 0.5 * bool(correct and groups <= 2), None
    if groups == 1:
        assert given is not None
        effect = shares[0] - given[0]
        yates = min(yates, abs(successes[0] - trials[0] * given[0]))
        bounds = _wilson_interval(shares[0], trials[0], yates, sides)
    elif groups == 2 and given is None:
        effect = shares[0] - shares[1]
        yates = min(yates, abs(effect) / (1 / trials).sum())
        reach = sides.normal_quantile() * math.sqrt((shares * (1 - shares) / trials).sum())
        reach += yates * (1 / trials).sum()
        bounds = sides.interval(
            lambda: max(effect - reach, -1), lambda: min(effect + reach, 1), (-1, 1)
        )
    null = successes.sum() / trials.sum() if given is None else given
    expected = np.array([trials * null, trials * (1 - null)])
    statistic = pearson_statistic(np.array([successes, trials - successes]), expected, yates)
    df = groups - (given is None)
    p_value = approximate_p_value(statistic, df, expected)
    if sides.count == 1:
        p_value = undefined_as_nan(sides.normal_p_value(np.sign(effect) * math.sqrt(statistic)))
    names = ["p"] if groups == 1 else [f"prop {number}" for number in range(1, groups + 1)]
    return HypothesisTest(
        statistic=named({"X-squared": undefined_as_nan(statistic)}),
        parameter=named({"df": df}),
        p_value=p_value,
        estimate=Vector(shares, "double", names),
        null_value=None if given is None else Vector(given, "double", names),
        conf_int=bounds,
        alternative=sides.alternative,
        method=_title(groups, given is not None, yates > 0),
        data_name=name,
        listed=_COMPONENTS,
    )


def _complete_groups(x: object, n: object, p: object) -> tuple[np.ndarray, np.ndarray, Any, str]:
    """The successes, trials and null probabilities of the groups without NA, and their name."""
    value = as_r_view(x)
    is_table = isinstance(value, Frame | Matrix) and (n is None or value.ndim == 2)
    name = " out of ".join(labels(prop_test, x=x, n=None if is_table else n))
    if is_table:
        table = doubles(value)[None] if value.ndim == 1 else numeric_matrix(value).values
        if table.shape[1] != 2:
            raise RError("'x' must have 2 columns: the successes and the failures")
        successes, trials = table[:, 0].astype(np.float64), table.sum(axis=1, dtype=np.float64)
    elif n is None:
        raise RError("'n' is missing: give the trials, or a table of successes and failures")
    else:
        successes, trials = doubles(x), doubles(n, "n")
    if len(successes) != len(trials):
        raise RError(
            f"'x' and 'n' must have the same length, not {len(successes)} and {len(trials)}"
        )
    complete = ~np.isnan(successes + trials)
    successes, trials = successes[complete], trials[complete]
    if not len(trials):
        raise RError("not enough data")
    if not ((trials > 0) & np.isfinite(trials)).all():
        raise RError("elements of 'n' must be positive")
    if (successes < 0).any() or (successes > trials).any():
        raise RError(
            "elements of 'x' must be nonnegative and must not be greater than those of 'n'"
        )
    if p is None and len(trials) > 1:
        return successes, trials, None, name
    given = np.full(len(complete), 0.5) if p is None else doubles(p, "p")
    if len(given) != len(complete):
        raise RError("'p' must have the same length as 'x' and 'n'")
    if not ((given > 0) & (given < 1))[complete].all():
        raise RError("elements of 'p' must be in (0,1)")
    (written,) = labels(prop_test, p=p) or ["0.5"]
    noun = "probability" if len(trials) == 1 else "probabilities"
    return successes, trials, given[complete], f"{name}, null {noun} {written}"


def _wilson_interval(share: float, trials: float, yates: float, sides: Sides) -> Vector:
    """The proportions that the score test, with its correction, would not reject."""
    z = sides.normal_quantile()
    pull = z * z / (2 * trials)

    def bound(direction: int) -> float:
        moved = share + direction * yates / trials
        if (moved >= 1) if direction > 0 else (moved <= 0):
            return max(direction, 0)
        reach = z * math.sqrt(moved * (1 - moved) / trials + pull / (2 * trials))
        return min(1, max(0, (moved + pull + direction * reach) / (1 + 2 * pull)))

    return sides.interval(lambda: bound(-1), lambda: bound(1), (0, 1))


def _title(groups: int, has_given: bool, corrected: bool) -> str:
    subject = f"test for {'given' if has_given else 'equality of'} proportions"
    manner = f"{'with' if corrected else 'without'} continuity correction"
    return f"{groups}-sample {'proportions test' if groups == 1 else subject} {manner}"
