"""Which training rows vote for a query. Among near ties, R's answer depends on their order.

R reads the training rows in order and keeps the nearest so far in 2k - 1 slots. Whenever more rows
tie exactly for k-th place than the slots hold, it adds one, for good. In the end a row in a slot
votes if its squared distance is within `TIE_WIDTH` of the k-th.
"""

from typing import Any, NamedTuple

import numpy as np

from rstyle.numerics.compiled import compiled_as, inlined, jitable
from rstyle.numerics.typing import Floats, Indices

TIE_WIDTH = 1e-4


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


class Candidates(NamedTuple):
    """Room for some training rows and their squared distances from one query."""

    rows: Indices
    distances: Floats

    @staticmethod
    def empty(capacity: int) -> "Candidates":
        return Candidates(np.empty(capacity, dtype=np.intp), np.empty(capacity))


@jitable
def reach(slots: Slots, query: int | Indices, k: int) -> Any:
    """The squared distance beyond which a row cannot vote, for one query or several."""
    return slots.distances[query, k - 1] * (1 + TIE_WIDTH)


@jitable
def is_settled(k: int, count: Any, kth: Any, furthest: Any) -> Any:
    """Whether all `count` rows within reach vote, whatever their order; for one query or many."""
    return (count < 2 * k) | (furthest == kth)


@jitable
def holds_voters(slots: Slots, query: int | Indices, k: int) -> Any:
    """`is_settled`, of slots that have been allowed every row within reach."""
    count, distances = slots.filled[query], slots.distances
    return is_settled(k, count, distances[query, k - 1], distances[query, count - 1])


@inlined
def _admit(slots: Slots, query: int, k: int, row: int, distance: float) -> None:
    """Give a slot to a row that is within reach. There must be an empty one."""
    nearest, members = slots.distances[query], slots.rows[query]
    last = slot = slots.filled[query]
    while slot > 0 and distance < nearest[slot - 1]:
        nearest[slot], members[slot] = nearest[slot - 1], members[slot - 1]
        slot -= 1
    nearest[slot], members[slot] = distance, row
    if last == slots.allowed[query] and nearest[last] == nearest[k - 1]:
        slots.allowed[query] += 1
    while last == slots.allowed[query] or nearest[last] > reach(slots, query, k):
        nearest[last] = np.inf
        last -= 1
    slots.filled[query] = last + 1


def _measure_by_fours(point: Floats, train: Floats, candidates: Candidates, count: int) -> None:
    """Four sums at a time keep the processor busy without reordering any of them."""
    rows, distances = candidates
    for first in range(0, count, 4):
        second, third = min(first + 1, count - 1), min(first + 2, count - 1)
        fourth = min(first + 3, count - 1)
        w, x, y, z = (
            train[rows[first]],
            train[rows[second]],
            train[rows[third]],
            train[rows[fourth]],
        )
        a = b = c = d = 0.0
        for column, value in enumerate(point):
            a += (w[column] - value) ** 2
            b += (x[column] - value) ** 2
            c += (y[column] - value) ** 2
            d += (z[column] - value) ** 2
        distances[first], distances[second], distances[third], distances[fourth] = a, b, c, d


@compiled_as(_measure_by_fours)
def measure(point: Floats, train: Floats, candidates: Candidates, count: int) -> None:
    """Squares are summed from left to right, so that R's ties are ours."""
    squares = (train[candidates.rows[:count]] - point) ** 2
    candidates.distances[:count] = squares.cumsum(axis=1)[:, -1]


@inlined
def offer(slots: Slots, query: int, k: int, candidates: Candidates, count: int) -> bool:
    """Offer the first `count` candidates in turn. False if the query runs out of slots."""
    for place in range(count):
        if candidates.distances[place] <= reach(slots, query, k):
            if slots.filled[query] == slots.rows.shape[1]:
                return False
            _admit(slots, query, k, candidates.rows[place], candidates.distances[place])
    return True
