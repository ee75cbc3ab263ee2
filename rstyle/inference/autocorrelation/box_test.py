"""The Box-Pierce and Ljung-Box tests of autocorrelation."""

import numpy as np

from rstyle.base.arguments import count, doubles, non_missing
from rstyle.errors import RError, match_arg
from rstyle.inference.autocorrelation.acf import acf
from rstyle.inference.result import HypothesisTest, chi_squared_test
from rstyle.inference.samples import labels
from rstyle.typing import NumberLike, VectorLike


def Box_test(
    x: VectorLike, lag: NumberLike = 1, type: str = "Box-Pierce", fitdf: NumberLike = 0
) -> HypothesisTest:
    """Test whether a series, such as a model's residuals, is free of autocorrelation.

    Parameters
    ----------
    x : vector
        One series.
    lag : int
        How many autocorrelations to test together.
    type : {"Box-Pierce", "Ljung-Box"}
        The statistic.
    fitdf : int
        The degrees of freedom that a model of the series has used.

    Returns
    -------
    HypothesisTest
        It prints as R's does, and has components such as `statistic` and `p_value`.

    Examples
    --------
    >>> round(Box_test(data("lh"), 3, "Ljung-Box").p_value, 5)
    0.00019
    """
    type = match_arg(type, ["Box-Pierce", "Ljung-Box"], "type")
    lag, n = count(lag, "lag", least=1), len(non_missing(doubles(x)))
    if not count(fitdf, "fitdf") < lag < n:
        raise RError(f"'lag' must be above 'fitdf' and below the {n} observations, not {lag}")
    squares = doubles(acf(x, lag, plot=False, na_action="na.pass").acf)[1:] ** 2
    weights = 1 if type == "Box-Pierce" else (n + 2) / (n - np.arange(1, lag + 1))
    method = "Box-Pierce test" if type == "Box-Pierce" else "Box-Ljung test"
    statistic, df = n * (weights * squares).sum(), lag - count(fitdf, "fitdf")
    return chi_squared_test("X-squared", statistic, df, method, *labels(Box_test, x=x))
