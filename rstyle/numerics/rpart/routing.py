"""Sending rows down a tree: by each node's split, else its surrogates, else its majority."""

import numpy as np

from rstyle.numerics.compiled import InPlaceKernel, compiled_as, jitable
from rstyle.numerics.rpart.records import Record, Splits, Tree
from rstyle.numerics.trees.sorted_columns import RIGHT, UNDECIDED, partition
from rstyle.numerics.typing import Array


def final_nodes(
    tree: Tree, x: Array, levels: Array, rows: Array, use_surrogates: int, compiled: bool = False
) -> Array:
    """The node at which each of `rows` ends; other columns of `x` get -1."""
    nodes, splits = tree.nodes.copy(), Splits(tree.splits.records.copy(), tree.splits.sides)
    rows = rows.astype(np.uint32)
    nodes["start"][0], nodes["stop"][0] = 0, len(rows)
    steps = 100 * len(nodes) + len(rows) * nodes["depth"].max() / 15
    descend = _descend.compiled if compiled else _descend.sized(steps)
    sides = np.zeros(x.shape[1], np.int8)
    descend(nodes, splits, x, levels, rows, use_surrogates, sides, np.empty_like(rows))
    return nodes_of_rows(nodes, rows, x.shape[1])


def with_larger_child_as_majority(tree: Tree) -> Tree:
    """The tree as it treats new rows: those that no split can judge follow the most rows."""
    nodes = tree.nodes.copy()
    left, right = nodes["left_stop"] - nodes["start"], nodes["right_stop"] - nodes["left_stop"]
    nodes["majority"] = np.sign(right - left) * RIGHT
    return tree._replace(nodes=nodes)


def nodes_of_rows(nodes: Array, rows: Array, size: int) -> Array:
    """Each row's last node, read from the stretches of `rows` that the nodes hold."""
    starts = np.where(nodes["right"] > 0, nodes["right_stop"], nodes["start"])
    in_order = np.argsort(starts)
    row_nodes = np.full(size, -1)
    row_nodes[rows] = np.repeat(in_order, (nodes["stop"] - starts)[in_order])
    return row_nodes


@InPlaceKernel
def _descend(
    nodes: Array,
    splits: Splits,
    x: Array,
    levels: Array,
    rows: Array,
    use_surrogates: int,
    sides: Array,
    spare: Array,
) -> None:
    for index in range(len(nodes)):
        node = nodes[index]
        if not node["right"]:
            continue
        held = rows[node["start"] : node["stop"]]
        if apply_primary(node, splits, x, levels, held, sides) < len(held):
            apply_fallbacks(node, splits, x, levels, held, use_surrogates, sides)
        mark_stops(node, partition(held, sides, spare))
        left, right = nodes[index + 1], nodes[node["right"]]
        left["start"], left["stop"] = node["start"], node["left_stop"]
        right["start"], right["stop"] = node["left_stop"], node["right_stop"]


@jitable
def apply_primary(
    node: Record, splits: Splits, x: Array, levels: Array, rows: Array, sides: Array
) -> int:
    """Set the side of each row by the node's own split; say how many it could judge."""
    _set_sides(rows, sides, UNDECIDED, True)
    return _apply(splits, node["first_split"], x, levels, rows, sides)


@jitable
def apply_fallbacks(
    node: Record, splits: Splits, x: Array, levels: Array, rows: Array, use: int, sides: Array
) -> None:
    """Settle undecided rows as far as `use` allows, counting those that each surrogate takes."""
    first = node["first_split"] + node["primaries"]
    for index in range(first, first + (node["surrogates"] if use else 0)):
        splits.records[index]["count"] = _apply(splits, index, x, levels, rows, sides)
    if use == 2:
        _set_sides(rows, sides, node["majority"], False)


@jitable
def mark_stops(node: Record, counts: tuple[int, int]) -> None:
    """Record how many of a node's rows went left and right."""
    node["left_stop"] = node["start"] + counts[0]
    node["right_stop"] = node["left_stop"] + counts[1]


@jitable
def _apply(splits: Splits, index: int, x: Array, levels: Array, rows: Array, sides: Array) -> int:
    split = splits.records[index]
    by_level = splits.sides[index][: levels[split["variable"]]]
    return _assign_sides(x[split["variable"]], split["cut"], split["below"], by_level, rows, sides)


def _assign_sides_loop(
    x: Array, cut: float, below: int, by_level: Array, rows: Array, sides: Array
) -> int:
    judged = 0
    for row in rows:
        value = x[row]
        if sides[row] == UNDECIDED and value == value:
            sides[row] = by_level[int(value)] if len(by_level) else below * (2 * (value < cut) - 1)
            judged += sides[row] != UNDECIDED
    return judged


@compiled_as(_assign_sides_loop)
def _assign_sides(
    x: Array, cut: float, below: int, by_level: Array, rows: Array, sides: Array
) -> int:
    """Give a side to the undecided rows where `x` is known; say how many got one."""
    values = x.take(rows)
    is_open = (sides.take(rows) == UNDECIDED) & ~np.isnan(values)
    if not is_open.all():
        rows, values = rows[is_open], values[is_open]
    taken = by_level[values.astype(np.intp)] if len(by_level) else below * (2 * (values < cut) - 1)
    sides[rows] = taken
    return int(np.count_nonzero(taken))


def _set_sides_loop(rows: Array, sides: Array, side: int, overrule: bool) -> None:
    for row in rows:
        if overrule or sides[row] == UNDECIDED:
            sides[row] = side


@compiled_as(_set_sides_loop)
def _set_sides(rows: Array, sides: Array, side: int, overrule: bool) -> None:
    sides[rows if overrule else rows[sides.take(rows) == UNDECIDED]] = side
