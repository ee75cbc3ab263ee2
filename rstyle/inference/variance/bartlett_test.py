"""Bartlett's test of equal variances."""

from typing import Any

import numpy as np

from rstyle.errors import RError
from rstyle.inference.result import (
    HypothesisTest,
    chi_squared_test,
)
from rstyle.inference.samples import grouped_samples


def bartlett_test(
    x: Any = None,
    g: Any = None,
    *,
    formula: Any = None,
    data: Any = None,
    subset: Any = None,
    na_action: Any = None,
) -> HypothesisTest:
    """Test whether several groups of normal values share one variance.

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
