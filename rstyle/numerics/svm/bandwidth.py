"""kernlab's choice of a radial kernel's `sigma`."""

import numpy as np

from rstyle.errors import RError
from rstyle.numerics.random.sampling import sample_indices
from rstyle.numerics.typing import Floats


def estimate_sigma(x: Floats) -> float:
    """The middle of `sigma_range`."""
    return float(np.mean(sigma_range(x)))


def sigma_range(x: Floats) -> Floats:
    """The inverse squared distances of far and of near random pairs of rows."""
    first, second = (sample_indices(len(x), len(x) // 2, replace=True) for _ in range(2))
    squares = np.square(x[first] - x[second]).sum(axis=1)
    if not squares.any():
        raise RError("too few rows differ to choose 'sigma' by; give its value")
    return 1 / np.quantile(squares[squares > 0], [0.9, 0.1])
