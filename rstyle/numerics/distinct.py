"""The distinct rows of a matrix."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray


def distinct_rows(x: NDArray[np.float64]) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """Where each distinct row first appears, and which of those every row equals.

    >>> distinct_rows(np.array([[1.0, 2.0], [3.0, 4.0], [1.0, 2.0]]))
    (array([0, 1]), array([0, 1, 0]))
    """
    kinds = np.zeros(len(x), dtype=np.intp)
    for column in x.T:
        codes, values = pd.factorize(column)
        if len(values) == len(x):
            return codes, codes
        kinds, found = pd.factorize(kinds * len(values) + codes)
        if len(found) == len(x):
            break
    highest_so_far = np.maximum.accumulate(kinds)
    return np.flatnonzero(np.diff(highest_so_far, prepend=-1)), kinds
