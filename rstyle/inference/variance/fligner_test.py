"""The Fligner-Killeen test of equal variances."""

import numpy as np

from rstyle.inference.result import HypothesisTest, chi_squared_test
from rstyle.inference.samples import grouped_samples
from rstyle.typing import DataLike, FormulaLike, FunctionLike, VectorLike


def fligner_test(
    x: VectorLike | FormulaLike | None = None,
    g: VectorLike | None = None,
    *,
    formula: FormulaLike | None = None,
    data: DataLike | None = None,
    subset: VectorLike | None = None,
    na_action: FunctionLike | None = None,
) -> HypothesisTest:
    """Test by ranks whether several groups share one variance.

    Parameters
    ----------
    x, g, formula, data, subset, na_action
        As for `bartlett_test`.

    Returns
    -------
    HypothesisTest
        It prints as R's does, and has components such as `statistic` and `p_value`.

    Examples
    --------
    >>> round(fligner_test("mpg ~ cyl", data=data("mtcars")).p_value, 5)
    0.03319
    """
    from scipy.stats import fligner

    samples, name = grouped_samples(
        fligner_test, x, g, formula=formula, data=data, subset=subset, na_action=na_action
    )
    with np.errstate(all="ignore"):
        statistic = fligner(*samples).statistic
    method = "Fligner-Killeen test of homogeneity of variances"
    symbol = "Fligner-Killeen:med chi-squared"
    return chi_squared_test(symbol, statistic, len(samples) - 1, method, name)
