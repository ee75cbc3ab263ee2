"""Which training rows vote for a query. Among near ties, R's answer depends on their order.

R reads the training rows in order and keeps the nearest so far in 2k - 1 slots. Whenever more rows
tie exactly for k-th place than the slots hold, it adds one, for good. In the end a row in a slot
votes if its squared distance is within `TIE_WIDTH` of the k-th.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rstyle.numerics.compiled import Kernel

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]
Mask = NDArray[np.bool_]

TIE_WIDTH = 1e-4

_CELLS_IN_CACHE = 1 << 16


class Slots(NamedTuple):
    """For each query, the rows that would vote so far, nearest first. Empty slots are at Inf."""

    distances: Floats
    rows: Indices
    filled: Indices
    allowed: Indices

    @staticmethod
    def empty(queries: int, k: int, capacity: int) -> "Slots":
        """Slots that have seen no training row."""
        return Slots(
            distances=np.full((queries, capacity), np.inf),
            rows=np.zeros((queries, capacity), dtype=np.intp),
            filled=np.zeros(queries, dtype=np.intp),
            allowed=np.full(queries, 2 * k - 1, dtype=np.intp),
        )


def reach(distances: Floats, k: int) -> Floats:
    """For each row of sorted squared distances, the furthest that may vote, as a column."""
    return distances[:, k - 1 : k] * (1 + TIE_WIDTH)


def squared_distances(test: Floats, queries: Indices, train: Floats, rows: Indices) -> Floats:
    """The distance of each pair, summed from left to right so that R's ties are ours."""
    distances = np.zeros(len(rows))
    size = max(_CELLS_IN_CACHE // train.shape[1], 256)
    for start in range(0, len(rows), size):
        pairs = slice(start, start + size)
        gaps = train.take(rows[pairs], axis=0)
        gaps -= test.take(queries[pairs], axis=0)
        gaps *= gaps
        total = distances[pairs]
        for column in gaps.T:
            total += column
    return distances


@Kernel
def admit(slots: Slots, k: int, queries: Indices, rows: Indices, distances: Floats) -> bool:
    """Offer rows to queries, in training order. False if some query has run out of room."""
    nearest, members, filled, allowed = slots
    for pair in range(len(rows)):
        query, distance = queries[pair], distances[pair]
        if distance > nearest[query, k - 1] * (1 + TIE_WIDTH):
            continue
        last = slot = filled[query]
        if last == nearest.shape[1]:
            return False
        while slot > 0 and distance < nearest[query, slot - 1]:
            nearest[query, slot] = nearest[query, slot - 1]
            members[query, slot] = members[query, slot - 1]
            slot -= 1
        nearest[query, slot], members[query, slot] = distance, rows[pair]
        kth = nearest[query, k - 1]
        if last == allowed[query] and nearest[query, last] == kth:
            allowed[query] += 1
        while last == allowed[query] or nearest[query, last] > kth * (1 + TIE_WIDTH):
            nearest[query, last] = np.inf
            last -= 1
        filled[query] = last + 1
    return True
