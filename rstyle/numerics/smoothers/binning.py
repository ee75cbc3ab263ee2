"""Linear binning, which lets a kernel estimate work on a grid."""

import numpy as np


def binned(x: np.ndarray, masses: np.ndarray, grid: np.ndarray) -> np.ndarray:
    """Each mass shared between the grid points on either side of it, by nearness."""
    size = len(grid)
    # Counted from a spare point before the grid, which like those after it is thrown away.
    at = ((x - grid[0]) / ((grid[-1] - grid[0]) / (size - 1))).clip(-1, size) + 1
    before = at.astype(np.intp)
    beyond = masses * (at - before)
    shares = np.bincount(before, masses - beyond, size + 3) + np.bincount(
        before + 1, beyond, size + 3
    )
    return shares[1 : size + 1]
