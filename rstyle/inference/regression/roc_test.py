"""DeLong's test of whether two ROC curves have the same area."""

import numpy as np

from rstyle.base.arguments import wrong_type
from rstyle.errors import RError, match_arg, warn
from rstyle.format.nan import quotient
from rstyle.inference.result import HypothesisTest, interval, named
from rstyle.models.core.p_values import critical_value
from rstyle.models.roc.result import Roc
from rstyle.numerics.roc import delong_variance, full_area, placements
from rstyle.syntax.caller import call_site
from rstyle.typing import NumberLike


def roc_test(
    roc1: Roc,
    roc2: Roc,
    *,
    alternative: str = "two.sided",
    paired: bool | None = None,
    method: str = "delong",
    conf_level: NumberLike = 0.95,
) -> HypothesisTest:
    """Compare the whole areas under two curves, as in pROC.

    Parameters
    ----------
    roc1, roc2 : Roc
    alternative : {"two.sided", "less", "greater"}
    paired : bool, optional
        Whether the curves are of the same cases; by default, if their responses are the same.
        A case that lacks either score is then left out of both.
    method : {"delong"}
    conf_level : float
        Of the two-sided interval that paired curves get.

    Returns
    -------
    HypothesisTest

    Examples
    --------
    >>> cars = data("mtcars")
    >>> by_weight, by_power = (roc(cars.am, x, quiet=True) for x in (cars.wt, cars.hp))
    >>> round(roc_test(by_weight, by_power).p_value, 4)
    0.0066
    """
    from scipy.special import stdtr

    match_arg(method, ["delong"], "method")
    alternative = match_arg(alternative, ["two.sided", "less", "greater"], "alternative")
    curves = {"roc1": roc1, "roc2": roc2}
    for name, curve in curves.items():
        if not isinstance(curve, Roc):
            raise wrong_type(curve, name, "the result of roc")
        if curve.region.bounds is not None:
            raise RError(f"DeLong's test compares whole areas, but '{name}' has a partial one")
    first, second = roc1.shared_scores(roc2), roc2.shared_scores(roc1)
    can_pair = len(set(first.is_case)) == 2 and np.array_equal(first.is_case, second.is_case)
    if paired and not can_pair:
        raise RError("the curves cannot be paired, since their responses differ")
    if can_pair and paired is False:
        warn("The ROC curves seem to be paired. Consider performing a paired roc.test.")
    if not (is_paired := can_pair and paired is not False):
        first, second = roc1.scores, roc2.scores
    areas = [full_area(each.controls, each.cases) for each in (first, second)]
    difference, limits, df = areas[0] - areas[1], None, np.inf
    if is_paired:
        gaps = (
            placements(first.controls, first.cases) - placements(second.controls, second.cases),
            placements(first.cases, first.controls) - placements(second.cases, second.controls),
        )
        error = np.sqrt(sum(each.var(ddof=1) / len(each) for each in gaps))
        reach = critical_value(conf_level, df) * error
        limits = interval(difference - reach, difference + reach, float(conf_level))
    else:
        variances = np.array([delong_variance(x.controls, x.cases) for x in (first, second)])
        sizes, error = np.array([len(first.is_case), len(second.is_case)]), np.sqrt(variances.sum())
        df = error**4 / np.sum(variances**2 / (sizes - 1))
    statistic = float(quotient(difference, error)) if difference else 0.0
    lower, upper = stdtr(df, [statistic, -statistic]).tolist()
    site = call_site(roc_test)
    return HypothesisTest(
        statistic=named({"Z" if is_paired else "D": statistic}),
        parameter=None if is_paired else named({"df": df}),
        p_value={"less": lower, "greater": upper, "two.sided": 2 * min(lower, upper)}[alternative],
        conf_int=limits,
        estimate=named(
            {
                f"AUC of {k}": area * curve.region.unit
                for (k, curve), area in zip(curves.items(), areas)
            }
        ),
        null_value=named({"difference in AUC": 0}),
        alternative=alternative,
        method=f"DeLong's test for two {'correlated ' * is_paired}ROC curves",
        data_name=" and ".join(site.label(name, curve) or name for name, curve in curves.items()),
    )
