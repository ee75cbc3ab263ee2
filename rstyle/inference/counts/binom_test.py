"""The exact test of a binomial probability."""

from functools import partial

from rstyle.base.arguments import number
from rstyle.distributions.binomial import dbinom, pbinom
from rstyle.errors import RError
from rstyle.inference.counts.exact import exact_p_value, whole_counts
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
    given = whole_counts(x, "x")
    successes, trials = given[0] if given else 0, _trials(given, n)
    failures = trials - successes
    density, tail = partial(dbinom, size=trials, prob=p), partial(pbinom, size=trials, prob=p)
    return HypothesisTest(
        statistic=named({"number of successes": successes}),
        parameter=named({"number of trials": trials}),
        p_value=exact_p_value(successes, trials * p, trials, sides, density, tail),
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


def _trials(given: list[int], n: object) -> int:
    if len(given) not in (1, 2):
        raise RError("incorrect length of 'x': give the successes, or the successes and failures")
    trials = [sum(given)] if len(given) == 2 else whole_counts(n, "n")
    if len(trials) != 1 or trials[0] < max(given[0], 1):
        raise RError("'n' must be a positive integer >= 'x'")
    return trials[0]
