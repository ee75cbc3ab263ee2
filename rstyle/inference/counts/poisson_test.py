"""The exact test of a rate, or of the ratio of two."""

import math
from dataclasses import replace
from functools import partial

import numpy as np

from rstyle.base.arguments import doubles, number
from rstyle.distributions.poisson import dpois, ppois
from rstyle.errors import RError
from rstyle.inference.counts.binom_test import binom_test
from rstyle.inference.counts.exact import exact_p_value, whole_counts
from rstyle.inference.result import HypothesisTest, interval, named
from rstyle.inference.sides import Sides
from rstyle.syntax.caller import call_site
from rstyle.typing import NumberLike, VectorLike


def poisson_test(
    x: VectorLike,
    T: VectorLike = 1,
    r: NumberLike = 1,
    alternative: str = "two.sided",
    conf_level: float = 0.95,
) -> HypothesisTest:
    """Test whether a count of events fits the rate `r`, or two counts the ratio of rates `r`.

    Parameters
    ----------
    x : vector
        One count, or two.
    T : vector
        The time over which each was counted.
    r : float
        The rate, or the ratio, under the null hypothesis.
    alternative : {"two.sided", "less", "greater"}
        The alternative hypothesis.
    conf_level : float
        The coverage of the confidence interval.

    Returns
    -------
    HypothesisTest
        It prints as R's does, and has components such as `estimate` and `conf_int`.

    Examples
    --------
    >>> round(poisson_test(10, T=2, r=3).p_value, 3)
    0.101
    """
    sides, null = Sides.of(alternative, conf_level), number(r, "r")
    counts, times = whole_counts(x, "x"), doubles(T, "T")
    if len(counts) not in (1, 2) or len(times) not in (1, len(counts)):
        raise RError("'x' must hold one count or two, and 'T' one time or one for each")
    if not ((times > 0).all() and null >= 0):
        raise RError("'T' must be positive, and 'r' must not be negative")
    site = call_site(poisson_test)
    name = f"{site.label('x', x) or 'x'} time base: {site.label('T', T) or '1'}"
    if len(counts) == 1:
        return _of_rate(counts[0], times.item(), null, sides, name)
    return _of_ratio(counts, np.resize(times, 2), null, sides, name)


def _of_rate(events: int, time: float, rate: float, sides: Sides, name: str) -> HypothesisTest:
    from scipy.special import gammainccinv, gammaincinv

    mean = rate * time
    most = math.ceil(3 * mean) + events + 10  # Past this, every count is less probable than 0.
    density, tail = partial(dpois, lambda_=mean), partial(ppois, lambda_=mean)
    return HypothesisTest(
        statistic=named({"number of events": events}),
        parameter=named({"time base": time}),
        p_value=exact_p_value(events, mean, most, sides, density, tail),
        conf_int=sides.interval(
            lambda: gammaincinv(events, sides.tail) / time if events else 0,
            lambda: gammainccinv(events + 1, sides.tail) / time,
            (0, math.inf),
        ),
        estimate=named({"event rate": events / time}),
        null_value=named({"event rate": rate}),
        alternative=sides.alternative,
        method="Exact Poisson test",
        data_name=name,
    )


def _of_ratio(
    counts: list[int], times: np.ndarray, ratio: float, sides: Sides, name: str
) -> HypothesisTest:
    """Given their total, the first count is binomial."""
    share = ratio * times[0] / (ratio * times[0] + times[1])
    test = binom_test(counts, p=share, alternative=sides.alternative, conf_level=sides.level)
    shares = np.array([counts[0] / sum(counts), *doubles(test.conf_int)])
    with np.errstate(divide="ignore"):
        estimate, low, high = shares / (1 - shares) * times[1] / times[0]
    return replace(
        test,
        statistic=named({"count1": counts[0]}),
        parameter=named({"expected count1": sum(counts) * share}),
        conf_int=interval(low, high, sides.level),
        estimate=named({"rate ratio": estimate}),
        null_value=named({"rate ratio": ratio}),
        method="Comparison of Poisson rates",
        data_name=name,
    )
