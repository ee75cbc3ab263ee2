"""Shapiro and Wilk's test."""

from typing import Any

import numpy as np

from rstyle.base.arguments import doubles, present
from rstyle.errors import RError
from rstyle.inference.result import HypothesisTest, named
from rstyle.inference.samples import labels


def shapiro_test(x: Any) -> HypothesisTest:
    """Test whether from 3 to 5000 numbers come from a normal distribution.

    >>> round(shapiro_test(data("cars").dist).p_value, 4)
    0.0391
    """
    from scipy.stats import shapiro

    values = present(doubles(x))
    if not 3 <= len(values) <= 5000:
        raise RError(f"sample size must be between 3 and 5000, not {len(values)}")
    if not np.isfinite(values).all():
        raise RError("'x' has infinite values")
    spread = np.ptp(values)
    if spread == 0:
        raise RError("all 'x' values are identical")
    w, p_value = shapiro((values - values.min()) / spread)
    return HypothesisTest(
        statistic=named({"W": w}),
        p_value=float(p_value),
        method="Shapiro-Wilk normality test",
        data_name=labels(shapiro_test, x=x)[0],
    )
