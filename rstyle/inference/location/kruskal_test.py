"""The rank sum test of Kruskal and Wallis."""

from typing import Any

import numpy as np

from rstyle.inference.result import (
    HypothesisTest,
    chi_squared_test,
)
from rstyle.inference.samples import grouped_samples


def kruskal_test(
    x: Any = None,
    g: Any = None,
    *,
    formula: Any = None,
    data: Any = None,
    subset: Any = None,
    na_action: Any = None,
) -> HypothesisTest:
    """Test by ranks whether several groups share one location.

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
