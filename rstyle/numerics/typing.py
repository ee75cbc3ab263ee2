"""Names for the arrays that the arithmetic takes and returns."""

import numpy as np
from numpy.typing import NDArray

Array = np.ndarray

Floats = NDArray[np.float64]

Indices = NDArray[np.intp]
"""Positions from 0."""

Numbers = float | np.ndarray
"""One number, or an array of them."""

Condition = bool | np.bool_ | np.ndarray
"""One truth value, or an array of them."""
