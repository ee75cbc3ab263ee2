"""Stable orders and tied ranks of numbers, none of them NaN."""

import numpy as np

_SHORT = 512


def stable_order(key: np.ndarray) -> np.ndarray:
    """The positions from 0 that sort `key`, with ties in their first order.

    numpy's unstable sorts are vectorised and several times faster than its stable one, so a long
    key is sorted by those, and then again with each position packed below its rank.

    >>> stable_order(np.array([2.0, 1.0, 2.0, 1.0])).tolist()
    [1, 3, 0, 2]
    """
    size = len(key)
    if size <= _SHORT:
        return np.argsort(key, kind="stable")
    if key.dtype.kind == "i" and int(key.max()) - int(key.min()) < 2**31:
        ranks, positions = key - key.min(), np.arange(size)
    else:
        positions = np.argsort(key)
        is_new = _starts_a_run(key[positions])
        if is_new.all():
            return positions
        ranks = np.cumsum(is_new)
    return np.sort(ranks << 32 | positions) & 0xFFFF_FFFF


def tied_ranks(key: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The lowest and the highest rank, from 1, among the ties of each number."""
    positions = np.argsort(key)
    bounds = np.append(np.flatnonzero(_starts_a_run(key[positions])), len(key))
    lowest, highest = np.empty((2, len(key)))
    lowest[positions] = np.repeat(bounds[:-1] + 1, np.diff(bounds))
    highest[positions] = np.repeat(bounds[1:], np.diff(bounds))
    return lowest, highest


def _starts_a_run(ordered: np.ndarray) -> np.ndarray:
    is_new = np.ones(len(ordered), dtype=bool)
    is_new[1:] = ordered[1:] != ordered[:-1]
    return is_new


def earlier_copies(values: np.ndarray) -> np.ndarray:
    """For each number, how many before it are the same.

    >>> earlier_copies(np.array([5, 2, 5, 5])).tolist()
    [0, 0, 1, 2]
    """
    order = stable_order(values)
    ordered, counts = values[order], np.empty(len(values), dtype=np.intp)
    counts[order] = np.arange(len(values)) - ordered.searchsorted(ordered)
    return counts
