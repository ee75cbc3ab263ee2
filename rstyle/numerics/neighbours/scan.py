"""A search that reads every training row, in order.

Single-precision matrix products rule out nearly all rows. They only ever underestimate a distance,
so no voter is lost, and the rest are measured exactly.
"""

import math
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from rstyle.numerics.neighbours.slots import Floats, Indices, Slots, admit, reach, squared_distances
from rstyle.numerics.parallel import row_blocks

QUERY_BLOCK = 256

_TRAIN_BLOCK = 2048
_SPARE_SLOTS = 32
_MOST_SLOTS = 1 << 21
_UNDERFLOW = 1e-30


class Scan:
    """Prepared training and test rows. With `leave_one_out`, row i is no neighbour of query i."""

    def __init__(self, train: Floats, test: Floats, k: int, leave_one_out: bool) -> None:
        self.train, self.test, self.k, self.leave_one_out = train, test, k, leave_one_out
        self.centre = np.median(train[:: 1 + len(train) // 256], axis=0)
        extent = max(train.max(), test.max()) - min(train.min(), test.min())
        self.scale = 2.0 ** -math.frexp(extent)[1]
        points, norms = self._rough(train)
        points[:, :-2] *= -2
        points[:, -2] = norms
        self.rough_train = points
        admitted = len(test) * k * (1 + math.log2(len(train) / k))
        self.admit = admit.sized(admitted * (5 + k))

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
        test = self.test[queries]
        points, norms = self._rough(test)
        room = np.empty(_TRAIN_BLOCK * QUERY_BLOCK, dtype=np.float32)
        for block in self._train_blocks(len(room) // len(queries)):
            # The product is |x - y|^2 = -2 x.y + |y|^2 + |x|^2, less the reach.
            furthest = reach(slots.distances, self.k)[:, 0] * self.scale**2 + _UNDERFLOW
            points[:, -1] = norms - np.minimum(furthest, 8 * test.shape[1])
            others = self.rough_train[block]
            excess = room[: len(points) * len(others)].reshape(len(points), len(others))
            np.matmul(points, others.T, out=excess)
            askers, rows = np.divmod(np.flatnonzero(excess <= 0), len(others))
            rows += block.start
            if self.leave_one_out:
                apart = rows != queries[askers]
                askers, rows = askers[apart], rows[apart]
            distances = squared_distances(test, askers, self.train, rows)
            if not self.admit(slots, self.k, askers, rows, distances):
                return None
        return slots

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
