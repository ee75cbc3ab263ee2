"""The rows in the order of each variable, found once for a tree and all its folds."""

import numpy as np

from rstyle.numerics.parallel import in_threads
from rstyle.numerics.trees.records import Sample

_MANY_ROWS = 2000
_ROWS_WORTH_THREADS = 30_000
_ALL_BUT_SIGN = 2**63 - 1


def sorted_rows(sample: Sample) -> np.ndarray:
    """Variables by positions. A factor's rows stay as they are, and a missing value sorts as 0."""
    variables, rows = sample.x.shape
    orders = np.empty((variables, rows), np.uint32)

    def fill(j: int) -> None:
        x = np.nan_to_num(sample.x[j]) if sample.gappy[j] else sample.x[j]
        orders[j] = np.arange(rows) if sample.levels[j] else stable_order(x)

    list((in_threads if rows >= _ROWS_WORTH_THREADS else map)(fill, range(variables)))
    return orders


def stable_order(x: np.ndarray) -> np.ndarray:
    """numpy's stable `argsort` of finite numbers, several times sooner.

    Plain integers sort fastest, so each number's last bits give way to its position. The few
    numbers that those bits alone told apart are then put right.

    >>> stable_order(np.array([2.0, -1.0, 2.0, 0.5])).tolist()
    [1, 3, 0, 2]
    """
    if len(x) < _MANY_ROWS:
        return np.argsort(x, kind="stable")
    position_bits = (1 << len(x).bit_length()) - 1
    keys = (x + 0.0).view(np.int64)  # Adding zero turns -0.0 into 0.0.
    keys ^= (keys >> 63) & _ALL_BUT_SIGN
    keys &= ~position_bits
    keys |= np.arange(len(x))
    keys.sort()
    keys &= position_bits
    nearly = x.take(keys)
    return keys[np.argsort(nearly, kind="stable")] if (nearly[1:] < nearly[:-1]).any() else keys
