"""Bartlett's test of equal variances."""

import numpy as np

from rstyle.errors import RError
from rstyle.inference.result import (
    HypothesisTest,
    chi_squared_test,
)
from rstyle.inference.samples import grouped_samples
from rstyle.typing import DataLike, FormulaLike, FunctionLike, VectorLike


def bartlett_test(
    x: VectorLike | FormulaLike | None = None,
    g: VectorLike | None = None,
    *,
    formula: FormulaLike | None = None,
    data: DataLike | None = None,
    subset: VectorLike | None = None,
    na_action: FunctionLike | None = None,
) -> HypothesisTest:
    """Test whether several groups of normal values share one variance.

    Parameters
    ----------
    x : vector, list or formula
        The values, a list of samples, or "y ~ group".
    g : vector
        Each value's group.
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
    >>> round(bartlett_test("len ~ dose", data=data("ToothGrowth")).p_value, 3)
    0.717
    """
    from scipy.stats import bartlett

    samples, name = grouped_samples(
        bartlett_test, x, g, formula=formula, data=data, subset=subset, na_action=na_action
    )
    samples = [sample[np.isfinite(sample)] for sample in samples]
    if min(map(len, samples)) < 2:
        raise RError("there must be at least 2 observations in each group")
    with np.errstate(all="ignore"):
        statistic = bartlett(*samples).statistic
    method = "Bartlett test of homogeneity of variances"
    return chi_squared_test("Bartlett's K-squared", statistic, len(samples) - 1, method, name)
