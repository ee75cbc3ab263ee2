"""Householder's QR decomposition in the compact form that R shows, computed by LAPACK.

The triangle R is on and above the diagonal. Below it is each reflection's vector, whose first
element is in `qraux`.
"""

import numpy as np

from rstyle.numerics.regression.solution import solve
from rstyle.numerics.regression.triangle import householder

_WORK_PER_COLUMN = 64


def pivot_and_rank(x: np.ndarray, tol: float) -> tuple[np.ndarray, int]:
    """The order of the columns, with those that earlier ones determine last, and the rank."""
    solution = solve(householder(np.column_stack([x, np.zeros(len(x))])), tol)
    others = np.flatnonzero(solution.aliased)
    if solution.rank == len(x):  # The columns after the last pivot are never examined.
        others = np.roll(others, -np.searchsorted(others, solution.kept[-1]))
    return np.append(solution.kept, others), solution.rank


def compact_qr(x: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The compact matrix and `qraux` of the columns in their given order."""
    # LAPACK would take a reflection's sign from a negative zero, which adding zero removes.
    transposed, scales = np.linalg.qr(x + 0.0, mode="raw")
    packed, reflections = transposed.T, min(len(x) - 1, x.shape[1])
    qraux = np.append(scales[:reflections], np.abs(packed[-1, reflections:]))
    upper = np.triu(packed)
    # LAPACK skips a column that is already zero below the diagonal, and R reflects it all the same.
    skipped = np.flatnonzero((scales == 0)[:reflections] & (upper.diagonal() != 0)[:reflections])
    upper[skipped] *= -1
    qraux[skipped] = 2
    # LAPACK scales each vector to start with one.
    return upper + np.tril(packed, -1) * qraux, qraux


def times_q(
    compact: np.ndarray, qraux: np.ndarray, rank: int, y: np.ndarray, transpose: bool = False
) -> np.ndarray:
    """`Q @ y` or `Q.T @ y` for a matrix y, with the reflections of the first `rank` columns."""
    from scipy.linalg import lapack

    reflections = min(rank, len(compact) - 1)
    if not (reflections and y.size):
        return y.copy()
    scales = qraux[:reflections]
    vectors = compact[:, :reflections] / np.where(scales == 0, 1, scales)
    operation, work = "T" if transpose else "N", _WORK_PER_COLUMN * y.shape[1]
    return lapack.dormqr("L", operation, vectors, scales, y, work)[0]
