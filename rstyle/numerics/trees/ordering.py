"""The rows in the order of each variable, found once for a tree and all its folds."""

import numpy as np

from rstyle.numerics.trees.records import Sample


def sorted_rows(sample: Sample) -> np.ndarray:
    """Variables by positions. A factor's rows stay as they are, and a missing value sorts as 0."""
    orders = np.empty(sample.x.shape, np.uint32)
    for order, x, levels in zip(orders, sample.x, sample.levels):
        order[:] = np.arange(len(x)) if levels else np.argsort(np.nan_to_num(x), kind="stable")
    return orders
