"""A search that descends k-d trees.

One tree finds the rows within reach of a query. Only if they outnumber its slots does the order of
the training rows matter; then that order is replayed, through trees over ever longer ranges.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rstyle.numerics.compiled import InPlaceKernel, inlined, jitable
from rstyle.numerics.knn.slots import Candidates, Slots, holds_voters, offer, reach
from rstyle.numerics.knn.tree import CHILDREN, LEAF, START, STOP, Forest, plant
from rstyle.numerics.typing import Floats, Indices

_RANGE_GROWTH = 4
_SHORT_LIST = 24


class _Job(NamedTuple):
    labels: Indices
    test: Floats
    k: int
    leave_one_out: bool


class _Room(NamedTuple):
    slots: Slots
    pending: Candidates  # Nodes yet to visit, and how near their boxes are.
    found: Candidates


class Descent:
    """Trees over the training rows: one over them all, or several if `in_order`."""

    def __init__(
        self,
        train: Floats,
        labels: Indices,
        test: Floats,
        k: int,
        leave_one_out: bool,
        in_order: bool,
    ) -> None:
        self.job, self.in_order = _Job(labels, test, k, leave_one_out), in_order
        edges = [0]
        while edges[-1] < len(train):
            following = max(edges[-1] * _RANGE_GROWTH, k + 1) if in_order else len(train)
            edges.append(min(following, len(train)))
        self.forest, self.trees = plant(train, edges), len(edges) - 1

    def count(self, queries: Indices, votes: Indices) -> Indices:
        """Fill in the queries' rows of `votes`, and return the queries for which order matters."""
        rows, k = len(self.job.labels), self.job.k
        slots = Slots.empty(1, k, k)._replace(
            distances=np.empty((1, rows + 1)), rows=np.empty((1, rows + 1), dtype=np.intp)
        )
        room = _Room(slots, Candidates.empty(len(self.forest.nodes)), Candidates.empty(rows))
        if self.in_order:
            _replay.compiled(self.job, self.forest, self.trees, room, queries, votes)
            return queries[:0]
        settled = np.empty(len(queries), dtype=bool)
        _search.compiled(self.job, self.forest, room, queries, votes, settled)
        return queries[~settled]


@inlined
def _distances_to_boxes(point: Floats, boxes: Floats, left: int) -> tuple[float, float]:
    """To two siblings. Rounding is monotonic, so neither exceeds that to a point inside."""
    to_left = to_right = 0.0
    one, other = boxes[left], boxes[left + 1]
    for column in range(len(point)):
        value = point[column]
        to_left += (min(max(value, one[column, 0]), one[column, 1]) - value) ** 2
        to_right += (min(max(value, other[column, 0]), other[column, 1]) - value) ** 2
    return to_left, to_right


@inlined
def _list_leaf(
    point: Floats,
    forest: Forest,
    node: int,
    furthest: float,
    own: int,
    found: Candidates,
    count: int,
) -> int:
    """Add a leaf's rows within `furthest` to the `count` that are found; return the new count."""
    start, stop = forest.nodes[node, START], forest.nodes[node, STOP]
    rows, distances = forest.rows[start:stop], found.distances[count : count + stop - start]
    distances[:] = 0
    for column in range(len(point)):
        values, value = forest.points[column, start:stop], point[column]
        for place in range(len(values)):
            distances[place] += (values[place] - value) ** 2
    for place in range(len(rows)):
        distance = distances[place]
        found.rows[np.uint64(count)], found.distances[np.uint64(count)] = rows[place], distance
        count += (distance <= furthest) & (rows[place] != own)
    return count


@inlined
def _visit(
    job: _Job, forest: Forest, root: int | np.intp, room: _Room, query: int, at_once: np.bool_
) -> int:
    """Admit the rows within reach `at_once`, or else list them and return how many there are."""
    point, own = job.test[query], query if job.leave_one_out else -1
    nodes, gaps = room.pending
    nodes[0], gaps[0], depth, count = root, 0.0, 1, 0
    furthest = reach(room.slots, 0, job.k)
    while depth:
        depth -= 1
        node, left = nodes[depth], forest.nodes[nodes[depth], CHILDREN]
        if gaps[depth] > furthest:
            continue
        if left != LEAF:
            to_left, to_right = _distances_to_boxes(point, forest.boxes, left)
            nearer = int(to_right < to_left)
            nodes[depth], gaps[depth] = left + 1 - nearer, max(to_left, to_right)
            nodes[depth + 1], gaps[depth + 1] = left + nearer, min(to_left, to_right)
            depth += 2
            continue
        count = _list_leaf(point, forest, node, furthest, own, room.found, count)
        if at_once:
            offer(room.slots, 0, job.k, room.found, count)
            furthest, count = reach(room.slots, 0, job.k), 0
    return count


@jitable
def _clear(slots: Slots, k: int, allowed: int) -> None:
    slots.distances[0, k - 1], slots.filled[0], slots.allowed[0] = np.inf, 0, allowed


@jitable
def _tally(slots: Slots, labels: Indices, votes: Indices) -> None:
    for slot in range(slots.filled[0]):
        votes[labels[slots.rows[0, slot]]] += 1


@InPlaceKernel
def _search(
    job: _Job,
    forest: Forest,
    room: _Room,
    queries: Indices,
    votes: Indices,
    settled: NDArray[np.bool_],
) -> None:
    for place, query in enumerate(queries):
        _clear(room.slots, job.k, room.slots.rows.shape[1])
        # With bare constants, numba would compile `_visit` once for each caller.
        _visit(job, forest, np.intp(0), room, query, np.bool_(True))
        settled[place] = holds_voters(room.slots, 0, job.k)
        if settled[place]:
            _tally(room.slots, job.labels, votes[query])


@inlined
def _sort_by_row(found: Candidates, count: int) -> None:
    """Shell's sort makes no array, as numba's does, which would cost more than a few rows."""
    rows, distances = found
    gap = count
    while gap > 1:
        gap = gap // 3 + 1 if gap > _SHORT_LIST else 1
        for place in range(gap, count):
            row, distance, slot = rows[place], distances[place], place
            while slot >= gap and rows[slot - gap] > row:
                rows[slot], distances[slot] = rows[slot - gap], distances[slot - gap]
                slot -= gap
            rows[slot], distances[slot] = row, distance


@InPlaceKernel
def _replay(
    job: _Job, forest: Forest, trees: int, room: _Room, queries: Indices, votes: Indices
) -> None:
    for query in queries:
        _clear(room.slots, job.k, 2 * job.k - 1)
        for root in range(trees):
            count = _visit(job, forest, root, room, query, np.bool_(False))
            _sort_by_row(room.found, count)
            offer(room.slots, 0, job.k, room.found, count)
        _tally(room.slots, job.labels, votes[query])
