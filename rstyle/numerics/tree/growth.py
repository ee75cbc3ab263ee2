"""Growing one tree, depth first."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from rstyle.numerics.progress import with_progress
from rstyle.numerics.tree.search import Criterion, best_cuts, best_grouping
from rstyle.numerics.trees.preorder import LINKS
from rstyle.numerics.trees.sorted_columns import (
    LEFT,
    RIGHT,
    UNDECIDED,
    count_known,
    sorted_columns,
)
from rstyle.numerics.typing import Array

NODE = np.dtype(
    [
        *LINKS,
        ("variable", "i8"),
        ("cut", "f8"),
        ("weight", "f8"),
        ("risk", "f8"),  # the deviance
        ("value", "f8"),  # the mean, or the class from 0
    ]
)

DEEPEST = 62  # so that a node's number fits its field
_NEGLIGIBLE = 1e-6  # of the root's deviance
_CELLS_AT_ONCE = 1 << 16


class Tree(NamedTuple):
    """Nodes in preorder."""

    nodes: Array
    shares: Array  # nodes by classes
    sides: Array  # nodes by levels
    levels: Array  # of each variable; 0 unless it is split by its levels


def grow_tree(
    x: Array, levels: Array, criterion: Criterion, least_size: float, least_gain: float
) -> tuple[Tree, Array]:
    """The tree, and the node of each row. A row stays at a split whose variable it lacks.

    A split needs a node of `least_size`, and must save `least_gain` of the root's deviance.
    """
    row_nodes = np.zeros(x.shape[1], np.intp)
    growing = _nodes(x, levels, criterion, least_size, least_gain, row_nodes)
    records, shares, sides = zip(*with_progress(growing, "nodes"))
    nodes = np.array(list(records), NODE)
    (rights,) = (nodes["number"][1:] % 2).nonzero()
    nodes["right"][nodes["parent"][rights + 1]] = rights + 1
    return Tree(nodes, np.array(shares), np.array(sides), levels), row_nodes


def _nodes(
    x: Array,
    levels: Array,
    criterion: Criterion,
    least_size: float,
    least_gain: float,
    row_nodes: Array,
) -> Iterator[tuple[tuple[float, ...], Array, Array]]:
    """The last row of each node's sorted columns has its rows in their own order."""
    rows = np.arange(x.shape[1], dtype=np.uint32)
    pending = [(np.vstack([sorted_columns(x, levels), rows]), 0, 1)]
    row_sides, index, root_risk = np.zeros(len(rows), np.int8), 0, 0.0
    while pending:
        orders, parent, number = pending.pop()
        rows, depth = orders[-1], number.bit_length() - 1
        row_nodes[rows] = index
        # R gives a tie to the class of the row that has the parent's place among the nodes.
        favourite = criterion.y[parent % len(row_nodes)] if index else 0
        weight, value, shares, losses = _describe(criterion, rows, favourite)
        risk = float(losses.cumsum()[-1])
        root_risk = root_risk if index else risk
        target = (
            2 * weight * (1 - shares @ shares) if criterion.gini else risk - least_gain * root_risk
        )
        variable, cut, sides = -1, 0.0, np.zeros(levels.max(), np.int8)
        if weight >= least_size and target > _NEGLIGIBLE * root_risk and depth < DEEPEST:
            variable, cut, sides = _best_split(x, levels, criterion, orders, losses, target)
        if variable >= 0:
            values = x[variable].take(rows)
            if levels[variable]:
                taken = sides[np.nan_to_num(values).astype(np.intp)]
            else:
                taken = np.where(values < cut, LEFT, RIGHT)
            row_sides[rows] = np.where(np.isnan(values), UNDECIDED, taken)
            for side, child in ((RIGHT, 2 * number + 1), (LEFT, 2 * number)):
                kept = orders.compress((row_sides.take(orders) == side).ravel())
                pending.append((kept.reshape(len(orders), -1), index, child))
        yield (parent, 0, depth, number, variable, cut, weight, risk, value), shares, sides
        index += 1


def _describe(
    criterion: Criterion, rows: Array, favourite: float
) -> tuple[float, float, Array, Array]:
    """A node's weight, value and class shares, and each row's deviance."""
    y, weights = criterion.y.take(rows), criterion.weights.take(rows)
    weight = weights.cumsum()[-1]
    if not criterion.classes:
        mean = (weights * y).cumsum()[-1] / weight
        return weight, mean, np.zeros(0), weights * (y - mean) * (y - mean)
    counts = np.bincount(y, weights, criterion.classes)
    value = favourite if counts[int(favourite)] == counts.max() else float(counts.argmax())
    shares = counts / weight
    return weight, value, shares, weights * (-2 * np.log(shares + (shares == 0)))[y]


def _best_split(
    x: Array, levels: Array, criterion: Criterion, orders: Array, losses: Array, target: float
) -> tuple[int, float, Array]:
    """The first variable that leaves the least deviance, if that is under `target`, or else -1."""
    rows, variables = orders[-1], np.arange(len(x))
    deviances, places = np.full(len(x), np.inf), np.zeros(len(x), np.intp)
    sides = np.zeros((len(x), levels.max()), np.int8)
    has_missing = np.isnan(x[variables, orders[:-1, -1]])
    together, step = variables[~has_missing & (levels == 0)], max(_CELLS_AT_ONCE // len(rows), 1)
    for first in range(0, len(together), step):
        group = together[first : first + step]
        deviances[group], places[group] = best_cuts(
            criterion, x[group[:, None], orders[group]], orders[group]
        )
    for variable in variables[has_missing | (levels > 0)].tolist():
        known = orders[variable, : count_known(x[variable], orders[variable])]
        values = x[variable].take(known)
        if len(known) < 2:
            continue
        if levels[variable]:
            deviances[variable] = best_grouping(
                criterion, variable, values.astype(np.intp), known, sides[variable]
            )
        else:
            deviances[[variable]], places[[variable]] = best_cuts(
                criterion, values[None], known[None]
            )
        if has_missing[variable]:
            deviances[variable] += losses[np.isnan(x[variable].take(rows))].sum()
    best = int(deviances.argmin())
    if not deviances[best] < target:
        return -1, 0.0, np.zeros_like(sides[0])
    if levels[best]:
        return best, 0.0, sides[best].copy()
    below, above = x[best, orders[best, places[best] : places[best] + 2]].tolist()
    return best, _cut_between(below, above), sides[best].copy()


def _cut_between(below: float, above: float) -> float:
    """R predicts by the six digits that it prints. So do we, unless they would move a row."""
    middle = below / 2 + above / 2
    return next(cut for cut in (float(f"{middle:g}"), middle, above) if below < cut <= above)
