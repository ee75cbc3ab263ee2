"""Shapiro and Wilk's test, by Royston's approximations (1992, 1995; AS R94).

scipy's version uses rougher normal quantiles, which show in the seventh digit of a p-value.
"""

import math

import numpy as np
from numpy.polynomial.polynomial import polyval

from rstyle.base.arguments import doubles, non_missing
from rstyle.errors import RError
from rstyle.inference.result import HypothesisTest, named
from rstyle.inference.samples import labels
from rstyle.typing import VectorLike

# Polynomials, from the constant term up.
_OUTER_WEIGHTS = (
    (0, 0.221157, -0.147981, -2.07119, 4.434685, -2.706056),
    (0, 0.042981, -0.293762, -1.752461, 5.682633, -3.582633),
)
_SMALL_LIMIT = (-2.273, 0.459)
_SMALL_MEAN = (0.544, -0.39978, 0.025054, -6.714e-4)
_SMALL_LOG_SD = (1.3822, -0.77857, 0.062767, -0.0020322)
_LARGE_MEAN = (-1.5861, -0.31082, -0.083751, 0.0038915)
_LARGE_LOG_SD = (-0.4803, -0.082676, 0.0030302)


def shapiro_test(x: VectorLike) -> HypothesisTest:
    """Test whether from 3 to 5000 numbers come from a normal distribution.

    Parameters
    ----------
    x : vector
        A sample of 3 to 5,000 values.

    Returns
    -------
    HypothesisTest
        It prints as R's does, and has components such as `statistic` and `p_value`.

    Examples
    --------
    >>> round(shapiro_test(data("cars").dist).p_value, 4)
    0.0391
    """
    values = np.sort(non_missing(doubles(x)))
    if not 3 <= len(values) <= 5000:
        raise RError(f"sample size must be between 3 and 5000, not {len(values)}")
    if not np.isfinite(values).all():
        raise RError("'x' has infinite values")
    if values[0] == values[-1]:
        raise RError("all 'x' values are identical")
    centred = (values - values.mean()) / (values[-1] - values[0])
    w = min(1.0, float((_weights(len(values)) @ centred) ** 2 / (centred @ centred)))
    return HypothesisTest(
        statistic=named({"W": w}),
        p_value=_p_value(w, len(values)),
        method="Shapiro-Wilk normality test",
        data_name=labels(shapiro_test, x=x)[0],
    )


def _weights(n: int) -> np.ndarray:
    """Normal scores of unit length, with the outer one or two pairs corrected."""
    from scipy.special import ndtri

    scores = -ndtri((np.arange(1, n // 2 + 1) - 0.375) / (n + 0.25))
    weights = scores / math.sqrt(2 * scores @ scores)
    if n > 3:
        outer, inner = np.split(weights, [2 if n > 5 else 1])
        outer += [polyval(n**-0.5, terms) for terms in _OUTER_WEIGHTS[: len(outer)]]
        inner *= math.sqrt((0.5 - outer @ outer) / (inner @ inner))
    return np.concatenate([-weights, np.zeros(n % 2), weights[::-1]])


def _p_value(w: float, n: int) -> float:
    """Exact for three values; otherwise a transform of W is close to normal."""
    if n == 3:
        return max(0.0, 6 / math.pi * math.asin(math.sqrt(w)) - 2)
    if w == 1:
        return 1.0
    y = math.log1p(-w)
    if n <= 11:
        y = -math.log(polyval(n, _SMALL_LIMIT) - y)
        mean, log_sd = polyval(n, _SMALL_MEAN), polyval(n, _SMALL_LOG_SD)
    else:
        mean, log_sd = polyval(math.log(n), _LARGE_MEAN), polyval(math.log(n), _LARGE_LOG_SD)
    return math.erfc((y - mean) / math.exp(log_sd) / math.sqrt(2)) / 2
