"""Class by class moments and log densities for the naive Bayes classifier."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from rstyle.format.nan import NaN
from rstyle.numerics.summation import column_sums, refined_means
from rstyle.numerics.typing import Floats

_LOG_OF_UNDERFLOW = -745.13


@np.errstate(over="ignore")
def class_moments(x: NDArray[np.number], members: Sequence[NDArray[np.intp]]) -> Floats:
    """A row for each class: the mean and standard deviation of its values that are not NaN."""
    moments = np.full((len(members), 2), np.nan)
    for row, positions in zip(moments, members):
        values = x.take(positions).astype(np.float64, copy=False)
        values = values[~np.isnan(values)]
        if len(positions):
            row[0] = refined_means(values) if len(values) else NaN
        if len(values) > 1:
            row[1] = math.sqrt(column_sums((values - row[0]) ** 2) / (len(values) - 1))
    return moments


def normal_log_densities(x: Floats, moments: Floats, threshold: float, eps: float) -> Floats:
    """Log densities with a row for each class, and zero where `x` is missing.

    `threshold` stands in for any standard deviation or density that is at most `eps`.
    """
    means, spreads = moments.T[:, :, None]
    spreads = np.where(spreads <= eps, threshold, spreads)
    logs = (x - means) / spreads
    logs *= logs
    logs *= -0.5
    logs -= np.log(spreads * math.sqrt(2 * math.pi))
    logs[logs <= max(np.log(eps), _LOG_OF_UNDERFLOW)] = np.log(threshold)
    logs[:, np.isnan(x)] = 0
    return logs


def level_log_probabilities(
    codes: NDArray[np.integer], shares: Floats, threshold: float, eps: float
) -> Floats:
    """Log probabilities with a row for each class, and zero where the code is -1."""
    logs = np.log(np.where(shares <= eps, threshold, shares))
    return np.column_stack([logs, np.zeros(len(logs))]).take(codes, axis=1)
