"""The rank sum test of Kruskal and Wallis."""

import numpy as np

from rstyle.inference.result import (
    HypothesisTest,
    chi_squared_test,
)
from rstyle.inference.samples import grouped_samples
from rstyle.typing import DataLike, FormulaLike, FunctionLike, VectorLike


def kruskal_test(
    x: VectorLike | FormulaLike | None = None,
    g: VectorLike | None = None,
    *,
    formula: FormulaLike | None = None,
    data: DataLike | None = None,
    subset: VectorLike | None = None,
    na_action: FunctionLike | None = None,
) -> HypothesisTest:
    """Test by ranks whether several groups share one location.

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
    >>> round(kruskal_test("weight ~ group", data=data("PlantGrowth")).p_value, 5)
    0.01842
    """
    from scipy.stats import kruskal

    samples, name = grouped_samples(
        kruskal_test, x, g, formula=formula, data=data, subset=subset, na_action=na_action
    )
    pooled = np.concatenate(samples)
    statistic = kruskal(*samples).statistic if pooled.min() < pooled.max() else np.nan
    method = "Kruskal-Wallis rank sum test"
    return chi_squared_test("Kruskal-Wallis chi-squared", statistic, len(samples) - 1, method, name)
