"""The test that a smooth term is zero.

See Wood (2013), On p-values for smooth components of an extended generalized additive model,
Biometrika 100, 221-228.
"""

from typing import NamedTuple

import numpy as np

from rstyle.numerics.chi_squared_sums import upper_tail
from rstyle.numerics.regression.links import EPSILON
from rstyle.numerics.regression.triangle import householder


class SmoothTest(NamedTuple):
    statistic: float
    rank: float
    p_value: float


def smooth_test(
    beta: np.ndarray, x: np.ndarray, covariance: np.ndarray, rank: float, residual_df: float
) -> SmoothTest:
    """A Wald test of `x @ beta`, by a pseudo-inverse whose `rank` need not be whole.

    `residual_df` is infinite if the scale is known.
    """
    from scipy.special import chdtrc, fdtrc

    triangle = householder(x)
    values, vectors = np.linalg.eigh(triangle @ covariance @ triangle.T)
    usable = values > values[-1] * EPSILON**0.9
    values, vectors = values[usable][::-1], vectors[:, usable][:, ::-1]
    scores = triangle @ beta @ (vectors * np.copysign(1, vectors[0])) / np.sqrt(values)
    rank = min(max(rank, 1.0), len(values))
    whole, fraction = int(rank), rank % 1
    statistic = float(scores[:whole] @ scores[:whole])
    if fraction:
        last, extra = scores[whole - 1 : whole + 1]
        statistic += fraction * extra**2
        cross = 2 * np.sqrt(fraction * (1 - fraction) / 2) * last * extra
        # The sign of the cross term is as arbitrary as an eigenvector's, so both are tried.
        tails = [_tail(statistic + each, rank, residual_df) for each in (cross, -cross)]
        statistic += cross
        if (p_value := sum(tails) / 2) < 1:
            return SmoothTest(statistic, rank, p_value)
    if residual_df == np.inf:
        return SmoothTest(statistic, rank, float(chdtrc(rank, statistic)))
    return SmoothTest(statistic, rank, float(fdtrc(rank, residual_df, statistic / rank)))


def _tail(statistic: float, rank: float, residual_df: float) -> float:
    fraction = rank % 1
    larger = (1 + fraction + np.sqrt(1 - fraction**2)) / 2
    weights = np.array([*np.ones(int(rank) - 1), larger, 1 + fraction - larger])
    df = np.ones(len(weights))
    if residual_df == np.inf:
        return upper_tail(statistic, weights, df)
    whole_df = max(1, round(residual_df))
    return upper_tail(0.0, np.append(weights, -statistic / whole_df), np.append(df, whole_df))
