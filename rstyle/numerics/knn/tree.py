"""k-d trees over ranges of the training rows, for when the columns are few."""

from typing import NamedTuple

import numpy as np

from rstyle.numerics.compiled import InPlaceKernel, jitable
from rstyle.numerics.typing import Floats, Indices

_LEAF_ROWS = 40

START, STOP, CHILDREN = range(3)
LEAF = 0


class Forest(NamedTuple):
    """Node i is the root of tree i. A node's rows lie together in `points`, inside its box."""

    points: Floats  # By row while the trees grow, and then by column.
    rows: Indices  # Where each point is in the training data.
    nodes: Indices  # START, STOP, and the first of two adjacent CHILDREN or else LEAF.
    boxes: Floats  # The least and the greatest of each column.


def plant(train: Floats, edges: list[int]) -> Forest:
    """A tree for the rows between each of `edges` and the next."""
    most = 2 * len(train)  # Room that is never written to costs no memory.
    nodes, boxes = np.empty((most, 3), dtype=np.intp), np.empty((most, train.shape[1], 2))
    trees = len(edges) - 1
    nodes[:trees, START], nodes[:trees, STOP] = edges[:-1], edges[1:]
    forest = Forest(train.copy(), np.arange(len(train)), nodes, boxes)
    count = _grow.compiled(forest, trees)
    return forest._replace(points=forest.points.T.copy(), nodes=nodes[:count], boxes=boxes[:count])


def nearby_together(points: Floats) -> Indices:
    """An order in which one point's search finds in the cache what the last one's left there."""
    return plant(points, [0, len(points)]).rows


@jitable
def _fit_box(points: Floats, box: Floats) -> int:
    """Returns the column in which the box is widest."""
    widest = 0
    for column in range(points.shape[1]):
        low = high = points[0, column]
        for row in range(len(points)):
            low, high = min(low, points[row, column]), max(high, points[row, column])
        box[column, 0], box[column, 1] = low, high
        if high - low > box[widest, 1] - box[widest, 0]:
            widest = column
    return widest


@jitable
def _partition(points: Floats, rows: Indices, column: int, cut: float) -> int:
    """Bring the points below `cut` to the front, without a branch to mispredict; count them."""
    below = 0
    for place in range(len(points)):
        is_below = points[place, column] < cut
        for each in range(points.shape[1]):
            points[place, each], points[below, each] = points[below, each], points[place, each]
        rows[place], rows[below] = rows[below], rows[place]
        below += is_below
    return below


@InPlaceKernel
def _grow(forest: Forest, count: int) -> int:
    """Split the first `count` nodes and all their descendants; return how many that makes."""
    nodes, node = forest.nodes, 0
    while node < count:
        start, stop = nodes[node, START], nodes[node, STOP]
        points, box = forest.points[start:stop], forest.boxes[node]
        column = _fit_box(points, box)
        nodes[node, CHILDREN] = LEAF
        if len(points) > _LEAF_ROWS and box[column, 0] < box[column, 1]:
            # The mean of a few spread rows is near the median, and is quicker to find.
            cut = 0.0
            for eighth in range(8):
                cut += points[len(points) * eighth // 8, column] / 8
            if not box[column, 0] < cut <= box[column, 1]:
                cut = box[column, 1]
            middle = start + _partition(points, forest.rows[start:stop], column, cut)
            nodes[node, CHILDREN] = count
            nodes[count, START], nodes[count, STOP] = start, middle
            nodes[count + 1, START], nodes[count + 1, STOP] = middle, stop
            count += 2
        node += 1
    return count
