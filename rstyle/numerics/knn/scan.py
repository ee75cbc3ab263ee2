"""A search that reads every training row, in order.

Single-precision matrix products rule out nearly all rows. They only ever underestimate a distance,
so no voter is lost, and the rest are measured exactly. A small job just measures them all.
"""

import math
from collections.abc import Iterable, Iterator

import numpy as np
from numpy.typing import NDArray

from rstyle.numerics.compiled import InPlaceKernel, compiled_as
from rstyle.numerics.knn.slots import TIE_WIDTH, Candidates, Slots, offer
from rstyle.numerics.parallel import row_blocks
from rstyle.numerics.typing import Floats, Indices

QUERY_BLOCK = 256

_TRAIN_BLOCK = 2048
_SPARE_SLOTS = 32
_MOST_SLOTS = 1 << 21
_UNDERFLOW = 1e-30
_RUN = 64
_SECONDS_TO_COMPILE = 3
_STEPS_WORTH_PRODUCTS = 1_000_000


def _shortlist_by_runs(excess: NDArray[np.float32], first: int, rows: Indices) -> int:
    """Most runs hold one candidate or none, which one sum over many cells at once can tell.

    Each candidate adds the length of a run, and its own place in it.
    """
    count = 0
    for start in range(0, len(excess), _RUN):
        run, total = excess[start : start + _RUN], np.int32(0)
        for place in range(len(run)):
            total = np.int32(total + (np.int32(_RUN + place) if run[place] <= 0 else np.int32(0)))
        if total >= 2 * _RUN:
            for place in range(len(run)):
                rows[np.uint64(count)] = first + start + place
                count += run[place] <= 0
        elif total:
            rows[count] = first + start + total - _RUN
            count += 1
    return count


@compiled_as(_shortlist_by_runs)
def _shortlist(excess: NDArray[np.float32], first: int, rows: Indices) -> int:
    """List the rows, numbered from `first`, whose excess is not positive; return how many."""
    found = np.flatnonzero(excess <= 0)
    rows[: len(found)] = first + found
    return len(found)


@InPlaceKernel
def offer_block(
    slots: Slots,
    k: int,
    test: Floats,
    train: Floats,
    first: int,
    excess: NDArray[np.float32],
    own: Indices,
    candidates: Candidates,
) -> bool:
    """Offer each query its shortlist from a block, bar its `own` column. False if slots run out."""
    for query in range(len(test)):
        if 0 <= own[query] < excess.shape[1]:
            excess[query, own[query]] = 1
        count = _shortlist(excess[query], first, candidates.rows)
        if count and not offer(slots, query, k, test[query], train, candidates, count):
            return False
    return True


class Scan:
    """Prepared training and test rows. With `leave_one_out`, row i is no neighbour of query i."""

    def __init__(self, train: Floats, test: Floats, k: int, leave_one_out: bool) -> None:
        self.train, self.test, self.k, self.leave_one_out = train, test, k, leave_one_out
        admitted = len(test) * k * (1 + math.log2(len(train) / k))
        self.offer_block = offer_block.sized(
            admitted * (8 + k) + 500 * len(test), _SECONDS_TO_COMPILE
        )
        is_small = len(train) * len(test) * (train.shape[1] + 6) < _STEPS_WORTH_PRODUCTS
        is_compiled = self.offer_block != offer_block.interpreted
        self.screen = None if is_small and is_compiled else _Screen(train, test, k)

    def slots(self, queries: Indices, spare: int = _SPARE_SLOTS) -> Iterator[Slots]:
        """The final slots of consecutive runs of `queries`; runs are shorter when ties are many."""
        capacity = self.k + spare
        for block in row_blocks(len(queries), 1 + _MOST_SLOTS // capacity):
            slots = self._fill(queries[block], capacity)
            if slots is None:
                yield from self.slots(queries[block], 8 * spare)
            else:
                yield slots

    def _fill(self, queries: Indices, capacity: int) -> Slots | None:
        slots = Slots.empty(len(queries), self.k, capacity)
        test = self.test.take(queries, axis=0)
        blocks: Iterable[tuple[int, NDArray[np.float32]]]
        if self.screen is None:
            blocks = [(0, np.zeros((len(test), len(self.train)), dtype=np.float32))]
        else:
            blocks = self.screen.excesses(test, slots)
        for first, excess in blocks:
            own = queries - first if self.leave_one_out else np.full(len(queries), -1)
            room = Candidates.empty(excess.shape[1])
            if not self.offer_block(slots, self.k, test, self.train, first, excess, own, room):
                return None
        return slots


class _Screen:
    """The training rows in single precision."""

    def __init__(self, train: Floats, test: Floats, k: int) -> None:
        self.k = k
        self.centre = np.median(train[:: 1 + len(train) // 256], axis=0)
        extent = max(train.max(), test.max()) - min(train.min(), test.min())
        self.scale = 2.0 ** -math.frexp(extent)[1]
        self.train, norms = self._rough(train)
        self.train[:, :-2] *= -2
        self.train[:, -2] = norms

    def excesses(self, test: Floats, slots: Slots) -> Iterator[tuple[int, NDArray[np.float32]]]:
        """Each block's first row, and how far its rows lie beyond the latest reach of `slots`."""
        points, norms = self._rough(test)
        room = np.empty(_TRAIN_BLOCK * QUERY_BLOCK, dtype=np.float32)
        for block in self._train_blocks(len(room) // len(test)):
            # The product is |x - y|^2 = -2 x.y + |y|^2 + |x|^2, less the reach.
            furthest = slots.distances[:, self.k - 1] * (1 + TIE_WIDTH) * self.scale**2 + _UNDERFLOW
            points[:, -1] = norms - np.minimum(furthest, 8 * test.shape[1])
            others = self.train[block]
            excess = room[: len(points) * len(others)].reshape(len(points), len(others))
            yield block.start, np.matmul(points, others.T, out=excess)

    def _train_blocks(self, longest: int) -> Iterator[slice]:
        """Blocks double in size, so that each holds about k rows that beat those before it."""
        start = 0
        while start < len(self.train):
            stop = start + min(max(start, self.k + 1), longest)
            yield slice(start, stop)
            start = stop

    def _rough(self, x: Floats) -> tuple[NDArray[np.float32], Floats]:
        """Rows near the origin, each with two 1s appended, and their squared norms.

        The norms are shrunk by more than all the rounding in the product can add.
        """
        points = np.ones((len(x), x.shape[1] + 2), dtype=np.float32)
        norms = np.empty(len(x))
        for rows in row_blocks(len(x), _TRAIN_BLOCK):
            centred = (x[rows] - self.centre) * self.scale
            points[rows, :-2] = centred
            norms[rows] = np.einsum("ij,ij->i", centred, centred)
        return points, norms * (1 - (x.shape[1] + 8) * 6 * 2.0**-24)
