"""The exact test of a binomial probability."""

import bisect

import numpy as np

from rstyle.base.arguments import doubles, number
from rstyle.distributions.binomial import dbinom, pbinom
from rstyle.errors import RError
from rstyle.inference.counts.odds_ratios import TIE
from rstyle.inference.result import HypothesisTest, named
from rstyle.inference.samples import labels
from rstyle.inference.sides import Sides
from rstyle.typing import VectorLike


def binom_test(
    x: VectorLike,
    n: VectorLike | None = None,
    p: float = 0.5,
    alternative: str = "two.sided",
    conf_level: float = 0.95,
) -> HypothesisTest:
    """Test whether `x` successes in `n` trials fit the probability `p`.

    `x` may instead hold the successes and the failures. The interval is Clopper and Pearson's.

    Parameters
    ----------
    x : vector
        The successes, or the successes and the failures.
    n : int
        The trials.
    p : float
        The chance of success under the null hypothesis.
    alternative : {"two.sided", "less", "greater"}
        The alternative hypothesis.
    conf_level : float
        The coverage of the confidence interval.

    Returns
    -------
    HypothesisTest
        It prints as R's does, and has components such as `statistic` and `p_value`.

    Examples
    --------
    >>> round(binom_test(7, 20).p_value, 4)
    0.2632
    """
    from scipy.special import betainccinv, betaincinv

    sides, p = Sides.of(alternative, conf_level), number(p, "p")
    if not 0 <= p <= 1:
        raise RError(f"'p' must be a single number between 0 and 1, not {p:g}")
    given = _whole(x, "x")
    successes, trials = given[0] if given else 0, _trials(given, n)
    failures = trials - successes
    if sides.count == 2:
        p_value = _no_more_probable(successes, trials, p)
    else:
        p_value = sides.p_value(_at_most(successes, trials, p), _at_least(successes, trials, p))
    return HypothesisTest(
        statistic=named({"number of successes": successes}),
        parameter=named({"number of trials": trials}),
        p_value=p_value,
        conf_int=sides.interval(
            lambda: betaincinv(successes, failures + 1, sides.tail) if successes else 0,
            lambda: betainccinv(successes + 1, failures, sides.tail) if failures else 1,
            (0, 1),
        ),
        estimate=named({"probability of success": successes / trials}),
        null_value=named({"probability of success": p}),
        alternative=sides.alternative,
        method="Exact binomial test",
        data_name=" and ".join(labels(binom_test, x=x, n=n if len(given) == 1 else None)),
    )


def _whole(value: object, argument: str) -> list[int]:
    values = doubles(value, argument)
    if not (np.isfinite(values).all() and (values >= 0).all()) or (
        np.abs(values - np.rint(values)).max(initial=0) > 1e-7
    ):
        raise RError(f"'{argument}' must be nonnegative and integer")
    return [round(count) for count in values.tolist()]


def _trials(given: list[int], n: object) -> int:
    if len(given) not in (1, 2):
        raise RError("incorrect length of 'x': give the successes, or the successes and failures")
    trials = [sum(given)] if len(given) == 2 else _whole(n, "n")
    if len(trials) != 1 or trials[0] < max(given[0], 1):
        raise RError("'n' must be a positive integer >= 'x'")
    return trials[0]


def _at_most(successes: int, trials: int, p: float) -> float:
    return float(pbinom(successes, trials, p))


def _at_least(successes: int, trials: int, p: float) -> float:
    return float(pbinom(successes - 1, trials, p, lower_tail=False))


def _no_more_probable(successes: int, trials: int, p: float) -> float:
    """The observed tail, and as much of the opposite one as is no more probable."""
    mean = trials * p
    if successes == mean or p in (0, 1):
        return float(successes == mean)
    limit = float(dbinom(successes, trials, p)) * TIE
    is_low = successes < mean
    outwards = range(int(np.ceil(mean)), trials + 1) if is_low else range(int(mean), -1, -1)
    likelier = bisect.bisect(outwards, False, key=lambda k: float(dbinom(k, trials, p)) <= limit)
    opposite = outwards.start + outwards.step * likelier
    low, high = (successes, opposite) if is_low else (opposite, successes)
    return min(1.0, _at_most(low, trials, p) + _at_least(high, trials, p))
