"""The order in which R takes rows with equal values.

It decides how sums are rounded, and so which of two equally good splits wins. R shows that order
to a user-written split function, and it is the one that a textbook quicksort leaves: Wirth's
partition about a median of three, never moving equal keys, with short runs finished by insertion.
"""

from typing import Any

import numpy as np

from rstyle.numerics.compiled import Kernel, jitable

_SHORT_RUN = 11
_MOST_PASSES = 200  # over the rows; only input that makes quicksort quadratic needs more


def quicksort_order(x: np.ndarray, compiled: bool) -> np.ndarray | None:
    """The positions that sort `x`, or None if quicksort would take too long."""
    sort = _quicksort.compiled if compiled else _quicksort.sized(10 * len(x), compile_seconds=2)
    keys: Any = x.copy()
    order: Any = np.arange(len(x), dtype=np.uint32)
    if sort == _quicksort.interpreted:
        keys, order = keys.tolist(), order.tolist()
    return np.asarray(order) if sort(keys, order) else None


@Kernel
def _quicksort(keys: Any, order: Any) -> bool:
    pending, budget = [(0, len(keys) - 1)], _MOST_PASSES * len(keys)
    while pending:
        first, last = pending.pop()
        if last - first < _SHORT_RUN:
            continue
        budget -= last - first
        if budget < 0:
            return False
        lower_last, upper_first = _partition(keys, order, first, last)
        pending.append((first, lower_last))
        pending.append((upper_first, last))
    for placed in range(1, len(keys)):
        key, row, slot = keys[placed], order[placed], placed
        while slot and keys[slot - 1] > key:
            keys[slot], order[slot] = keys[slot - 1], order[slot - 1]
            slot -= 1
        keys[slot], order[slot] = key, row
    return True


@jitable
def _partition(keys: Any, order: Any, first: int, last: int) -> tuple[int, int]:
    """Gives the end of the lower part and the start of the upper; what lies between is placed."""
    low, high = min(keys[first], keys[last]), max(keys[first], keys[last])
    pivot = min(max(keys[(first + last) // 2], low), high)
    up, down = first, last
    while up <= down:
        while keys[up] < pivot:
            up += 1
        while keys[down] > pivot:
            down -= 1
        if up <= down:
            if keys[up] != keys[down]:
                keys[up], keys[down] = keys[down], keys[up]
                order[up], order[down] = order[down], order[up]
            up, down = up + 1, down - 1
    while down > first and keys[down] == pivot:
        down -= 1
    while up < last and keys[up] == pivot:
        up += 1
    return down, up
