"""The singular values and right singular vectors of a matrix, with R's signs."""

import numpy as np


def principal_axes(x: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The singular values, and the axes as columns."""
    rows, width = x.shape
    # LAPACK starts a tall SVD with the same QR, so the signs are R's; this spares its left vectors.
    reduced = np.linalg.qr(x, mode="r") if rows >= 2 * width else x
    _, singular, axes = np.linalg.svd(reduced, full_matrices=False)
    return singular, axes.T
