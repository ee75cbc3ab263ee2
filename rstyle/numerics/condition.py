"""The estimate of a triangle's condition number by Cline, Moler, Stewart and Wilkinson (1979).

LAPACK has Higham's later estimate, which gives another number than R's `kappa`.
"""

import math

import numpy as np


def estimated_condition(upper: np.ndarray) -> float:
    """The 1-norm of an upper triangle, times a lower bound on that of its inverse.

    >>> estimated_condition(np.eye(2))
    1.0
    """
    from scipy.linalg import solve_triangular

    if not upper.diagonal().all():
        return math.inf
    # Solve upper' y = e, choosing each sign of e = (+-1, ...) so that y grows the most.
    y, sign = np.zeros(len(upper)), 1.0
    for k, row in enumerate(upper):
        if y[k]:
            sign = math.copysign(1, -y[k])
        gaps = np.array([sign, -sign]) - y[k]
        later = y[k + 1 :] + np.outer(gaps / row[k], row[k + 1 :])
        best = np.argmax(np.abs(gaps) + np.abs(later).sum(axis=1))
        y[k], y[k + 1 :] = gaps[best] / row[k], later[best]
    growth = np.abs(solve_triangular(upper, y)).sum() / np.abs(y).sum()
    return float(np.abs(upper).sum(axis=0).max() * growth)
