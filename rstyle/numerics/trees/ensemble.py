"""Many trees in flat arrays, and the leaf that each row reaches in each."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, TypeVar

import numpy as np

from rstyle.numerics.compiled import InPlaceKernel, jitable
from rstyle.numerics.parallel import in_threads, row_blocks
from rstyle.numerics.progress import with_progress
from rstyle.numerics.trees.sorted_columns import RIGHT, UNDECIDED
from rstyle.numerics.typing import Array

T = TypeVar("T")

NODE = np.dtype(
    [
        ("variable", "i4"),
        ("left", "i4"),  # within its tree, and 0 in a leaf; the right and missing children follow
        ("cut", "f8"),  # for a factor, a row of its tree's `sides`
        ("value", "f8"),
    ]
)

_ROWS_IN_CACHE = 256
_ROWS_PER_TASK = 4000  # At a power of two, the variables would contend for the same cache lines.
_LEAVES_AT_ONCE = 1 << 17
STEPS_PER_DESCENT = 200


class Ensemble(NamedTuple):
    """Trees laid end to end. Predictors are variables by rows, with NaN for a missing value."""

    nodes: Array
    sides: Array  # splits on factors by levels
    starts: Array  # for each tree and for the end, its first node and its first row of `sides`
    levels: Array  # of each variable; 0 unless it is an unordered factor, whose codes start at 0
    cut_goes_right: bool  # the side for a value that equals the cut

    @classmethod
    def with_room(cls, trees: int, nodes: int, levels: Array, cut_goes_right: bool) -> "Ensemble":
        """Space for a kernel to grow `trees` trees of at most `nodes` nodes."""
        sides = np.zeros((trees * (nodes // 2) if levels.any() else 0, levels.max()), np.int8)
        starts = np.zeros((trees + 1, 2), np.int64)
        return cls(np.zeros(trees * nodes, NODE), sides, starts, levels, cut_goes_right)

    @classmethod
    def joined(cls, parts: Sequence["Ensemble"]) -> "Ensemble":
        """The trees of all the parts, in order."""
        sizes = np.concatenate([[[0, 0]], *(np.diff(part.starts, axis=0) for part in parts)])
        nodes = np.concatenate([part.nodes for part in parts])
        sides = np.concatenate([part.sides for part in parts])
        return parts[0]._replace(nodes=nodes, sides=sides, starts=sizes.cumsum(axis=0))

    @property
    def size(self) -> int:
        """The number of trees."""
        return len(self.starts) - 1

    @property
    def owners(self) -> Array:
        """The tree of each node."""
        return np.repeat(np.arange(self.size), np.diff(self.starts[:, 0]))

    def part(self, first: int, stop: int) -> "Ensemble":
        """The trees from `first` up to `stop`, sharing this one's memory."""
        starts = self.starts[first : stop + 1]
        nodes, sides = (
            self.nodes[slice(*starts[[0, -1], 0])],
            self.sides[slice(*starts[[0, -1], 1])],
        )
        return self._replace(nodes=nodes, sides=sides, starts=starts - starts[0])

    def trimmed(self) -> "Ensemble":
        """A copy without the room that is left."""
        return Ensemble.joined([self.part(0, self.size)])

    def leaves(self, x: Array) -> Array:
        """Trees by rows: the leaf that is reached, counted within its tree."""
        x = np.ascontiguousarray(x)
        leaves = np.zeros((self.size, x.shape[1]), np.int32)
        find = _find_leaves.sized(leaves.size * STEPS_PER_DESCENT)
        find(self, x, leaves, np.empty(_ROWS_IN_CACHE, np.uint32))
        return leaves

    def values_at(self, leaves: Array) -> Array:
        """The predictions of `leaves`, which are trees by rows."""
        return self.nodes["value"].take(leaves + self.starts[:-1, :1], mode="clip")

    def summarise(self, x: Array, summary: Callable[[Iterator[Array]], T]) -> list[T]:
        """For each block of rows, `summary` of its predictions, given a few trees at a time."""

        def summarise_block(rows: slice) -> T:
            step = _LEAVES_AT_ONCE // max(rows.stop - rows.start, 1)
            block = np.ascontiguousarray(x[:, rows])
            parts = (self.part(first, first + step) for first in range(0, self.size, step))
            return summary(part.values_at(part.leaves(block)) for part in parts)

        blocks = row_blocks(x.shape[1], _ROWS_PER_TASK) or [slice(0, 0)]
        return list(with_progress(in_threads(summarise_block, blocks), "predicting", len(blocks)))


@InPlaceKernel
def _find_leaves(trees: Ensemble, x: Array, leaves: Array, rows: Array) -> None:
    for tree in range(len(leaves)):
        for start in range(0, x.shape[1], len(rows)):
            count = min(len(rows), x.shape[1] - start)
            for i in range(count):
                rows[i] = start + i
            descend(trees, tree, x, rows, count, leaves[tree])


@jitable
def descend(trees: Ensemble, tree: int, x: Array, rows: Array, count: int, leaves: Array) -> None:
    """Set the `leaves` of the first `count` of `rows`, which are overwritten.

    All the rows take a step before any takes the next, so that none waits for memory alone.
    """
    nodes = trees.nodes[trees.starts[tree, 0] :]
    sides, levels = trees.sides[trees.starts[tree, 1] :], trees.levels
    for i in range(count):
        leaves[rows[i]] = 0
    while count and nodes[0]["left"]:
        moving = 0
        for i in range(count):
            row = rows[i]
            node = nodes[np.uint32(leaves[row])]
            variable = np.uint32(node["variable"])
            value, is_factor = x[variable, row], levels[variable] > 0
            branch = branch_of(value, node["cut"], is_factor, sides, trees.cut_goes_right)
            child = np.uint32(node["left"] + branch)
            leaves[row], rows[np.uint32(moving)] = child, row
            moving += int(nodes[child]["left"] != 0)
        count = moving


@jitable
def branch_of(value: float, cut: float, is_factor: bool, sides: Array, cut_goes_right: bool) -> int:
    """The child that takes a value: 0 for the left, 1 for the right and 2 for the missing."""
    if np.isnan(value):
        return 2
    if is_factor:
        side = sides[int(cut), int(value)]
        return int(side == RIGHT) + 2 * int(side == UNDECIDED)
    return int((value > cut) | ((value == cut) & cut_goes_right))


@jitable
def close_tree(trees: Ensemble, tree: int, nodes: int, factor_splits: int) -> None:
    """Record the size of a tree that a kernel has grown, which is where the next one starts."""
    trees.starts[tree + 1, 0] = trees.starts[tree, 0] + nodes
    trees.starts[tree + 1, 1] = trees.starts[tree, 1] + factor_splits
