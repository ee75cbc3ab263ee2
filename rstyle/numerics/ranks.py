"""Stable orders and tied ranks of numbers, none of them NaN."""

import numpy as np

_SHORT = 512
_ALL_BUT_SIGN = 2**63 - 1


def stable_order(key: np.ndarray) -> np.ndarray:
    """The positions from 0 that sort `key`, with ties in their first order.

    numpy's unstable sort is vectorised and several times faster than its stable one, so a long key
    goes through that as plain integers, with each position packed into the last bits.

    >>> stable_order(np.array([2.0, 1.0, 2.0, 1.0])).tolist()
    [1, 3, 0, 2]
    """
    size = len(key)
    if size > _SHORT and key.dtype == np.float64:
        return _order_of_doubles(key)
    if size > _SHORT and key.dtype.kind == "i" and int(key.max()) - int(key.min()) < 2**31:
        return np.sort((key - key.min()) << 32 | np.arange(size)) & 0xFFFF_FFFF
    return np.argsort(key, kind="stable")


def _order_of_doubles(x: np.ndarray) -> np.ndarray:
    """Last bits give way to positions; the few that only those bits parted are put right."""
    position_bits = (1 << len(x).bit_length()) - 1
    keys = (x + 0.0).view(np.int64)  # Adding zero turns -0.0 into 0.0.
    keys ^= (keys >> 63) & _ALL_BUT_SIGN
    keys &= ~position_bits
    keys |= np.arange(len(x))
    keys.sort()
    keys &= position_bits
    nearly = x.take(keys)
    return keys[np.argsort(nearly, kind="stable")] if (nearly[1:] < nearly[:-1]).any() else keys


def tied_ranks(key: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The lowest and the highest rank, from 1, among the ties of each number."""
    positions = key.argsort()
    ordered, is_bound = key[positions], np.ones(len(key) + 1, dtype=bool)
    is_bound[1:-1] = ordered[1:] != ordered[:-1]
    (bounds,) = is_bound.nonzero()
    ties = bounds[1:] - bounds[:-1]
    lowest, highest = np.empty(len(key)), np.empty(len(key))
    lowest[positions], highest[positions] = (bounds[:-1] + 1).repeat(ties), bounds[1:].repeat(ties)
    return lowest, highest


def earlier_copies(values: np.ndarray) -> np.ndarray:
    """For each number, how many before it are the same.

    >>> earlier_copies(np.array([5, 2, 5, 5])).tolist()
    [0, 0, 1, 2]
    """
    order = stable_order(values)
    ordered, counts = values[order], np.empty(len(values), dtype=np.intp)
    counts[order] = np.arange(len(values)) - ordered.searchsorted(ordered)
    return counts
