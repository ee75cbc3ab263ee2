"""Sorting a node's rows. A key holds a rank in its upper half and a row in its lower.

Sorting only the variables that are tried costs less than keeping every variable in order.
"""

import numpy as np

from rstyle.numerics.compiled import jitable
from rstyle.numerics.typing import Array

ROW = 0xFFFF_FFFF
_FEW = 40
_SHORT_RUN = 11


@jitable
def fill_keys(ranks: Array, rows: Array, keys: Array) -> tuple[int, int]:
    """Make the keys of `rows`, and give their least and greatest rank."""
    least, greatest = ROW, 0
    for i in range(len(rows)):
        rank = int(ranks[rows[i]])
        keys[i] = np.int64(rank) << 32 | rows[i]
        least, greatest = min(least, rank), max(greatest, rank)
    return least, greatest


@jitable
def quick_order(keys: Array, spare: Array, buckets: Array, least: int, greatest: int) -> None:
    """Sort by rank, with ties in any order: by counting if they are few, and else by radix."""
    count = len(keys)
    spare = spare[:count]
    if count <= _FEW:
        for i in range(count):
            spare[i] = keys[i] << 6 | i  # A row that was drawn twice needs two places.
        for key in spare:
            place = 0
            for i in range(count):
                place += int(spare[i] < key)
            keys[place] = key >> 6
        return
    bits, widest = 1, 6 if count < 100 else 8 if count < 2000 else 11
    while (greatest - least) >> bits:
        bits += 1
    passes = (bits + widest - 1) // widest
    width, floor = (bits + passes - 1) // passes, least << 32
    mask = (1 << width) - 1
    for digit in range(passes):
        shift, total = 32 + digit * width, 0
        for bucket in range(mask + 1):
            buckets[bucket] = 0
        for key in keys:
            buckets[np.uint32((key - floor) >> shift & mask)] += 1
        for bucket in range(mask + 1):
            buckets[bucket], total = total, total + buckets[bucket]
        for key in keys:
            home = np.uint32((key - floor) >> shift & mask)
            spare[np.uint32(buckets[home])] = key
            buckets[home] += 1
        keys, spare = spare, keys
    for i in range(count if passes % 2 else 0):
        spare[i] = keys[i]


@jitable
def singleton_sort(keys: Array, pending: Array) -> None:
    """Sort by rank, leaving ties as R's `sort(method = "quick")` does.

    This is Singleton's algorithm (CACM 347), with a pivot whose place moves from part to part.
    """
    first, last, depth, fraction = 0, len(keys) - 1, 0, 0.375
    while True:
        if last - first >= _SHORT_RUN or (first == 0 and last > 0):
            if last - first < _SHORT_RUN or (last == len(keys) - 1 and first == 0):
                fraction += 0.0390625 if fraction < 0.5898437 else -0.21875
            lower_last, upper_first = _divide(keys, first, last, fraction)
            if lower_last - first <= last - upper_first:
                pending[depth], pending[depth + 1], last = upper_first, last, lower_last
            else:
                pending[depth], pending[depth + 1], first = first, lower_last, upper_first
            depth += 2
            continue
        for placed in range(first + 1, last + 1):
            key, slot = keys[placed], placed
            while keys[slot - 1] >> 32 > key >> 32:
                keys[slot] = keys[slot - 1]
                slot -= 1
            keys[slot] = key
        if not depth:
            return
        depth -= 2
        first, last = pending[depth], pending[depth + 1]


@jitable
def _divide(keys: Array, first: int, last: int, fraction: float) -> tuple[int, int]:
    """Partition about a median of three; give the end of the lower part and start of the upper."""
    middle = first + int((last - first) * fraction)
    for low, high in ((first, middle), (middle, last), (first, middle)):
        if keys[low] >> 32 > keys[high] >> 32:
            keys[low], keys[high] = keys[high], keys[low]
    pivot, up, down = keys[middle] >> 32, first, last
    while True:
        up, down = up + 1, down - 1
        while keys[down] >> 32 > pivot:
            down -= 1
        while keys[up] >> 32 < pivot:
            up += 1
        if up > down:
            return down, up
        keys[up], keys[down] = keys[down], keys[up]
