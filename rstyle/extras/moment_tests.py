"""The moments package's tests of normality."""

import numpy as np

from rstyle.base.arguments import doubles, non_missing
from rstyle.errors import RError, match_arg
from rstyle.inference.result import HypothesisTest, named
from rstyle.syntax.caller import call_site
from rstyle.topics import declare_topic
from rstyle.typing import VectorLike

declare_topic(__name__, "Extras: other packages", packages=["moments"])

_SKEWS = {"two.sided": "a", "less": "positive", "greater": "negative"}


def agostino_test(x: VectorLike, alternative: str = "two.sided") -> HypothesisTest:
    """D'Agostino's (1970) test of skewness. As in R, "less" looks for a positive one.

    >>> round(agostino_test(data("cars").dist).p_value, 4)
    0.0207
    """
    from scipy import stats

    side = match_arg(alternative, list(_SKEWS), "alternative")
    if len(values := non_missing(doubles(x))) < 8 or not np.ptp(values):
        raise RError("'x' must have at least 8 values, which are not all the same")
    # scipy's own test takes a skewness of exactly 0 for 1.
    skew = stats.skew(values)
    z = stats.skewtest(values).statistic if skew else 0.0
    tails = {"less": stats.norm.sf(z), "greater": stats.norm.cdf(z)}
    return HypothesisTest(
        statistic=named({"skew": skew, "z": z}),
        p_value=float(tails.get(side, 2 * min(tails.values()))),
        alternative=f"data have {_SKEWS[side]} skewness",
        method="D'Agostino skewness test",
        data_name=call_site(agostino_test).label("x", x) or "x",
    )


def jarque_test(x: VectorLike) -> HypothesisTest:
    """Jarque and Bera's test of skewness and kurtosis together.

    >>> round(jarque_test(data("cars").dist).p_value, 4)
    0.0731
    """
    from scipy.stats import jarque_bera

    if len(values := doubles(x)) < 2 or not np.ptp(values) > 0:
        raise RError("'x' must have values that differ, and no NA")
    statistic, p_value = jarque_bera(values)
    return HypothesisTest(
        statistic=named({"JB": statistic}),
        p_value=float(p_value),
        alternative="greater",
        method="Jarque-Bera Normality Test",
        data_name=call_site(jarque_test).label("x", x) or "x",
    )
