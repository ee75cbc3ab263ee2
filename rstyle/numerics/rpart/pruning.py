"""Cost-complexity: the penalty per split at which each subtree is pruned away."""

from typing import NamedTuple

import numpy as np

from rstyle.numerics.compiled import jitable
from rstyle.numerics.rpart.records import Record, Splits, Tree
from rstyle.numerics.trees.preorder import children_sums, snipped


class Prunings(NamedTuple):
    """The nested best subtrees, smallest first."""

    penalties: np.ndarray  # the least at which each is best
    splits: np.ndarray
    risks: np.ndarray


@jitable
def left_complexity_bound(parent: Record, penalty: float) -> float:
    """An upper bound on the complexity of a left child, before it is grown."""
    return min(parent["risk"], parent["complexity"]) - penalty


@jitable
def right_complexity_bound(parent: Record, left: Record, penalty: float) -> float:
    """The same for a right child, which supposes that it will fit its rows perfectly."""
    with_subtree = (parent["risk"] - left["subtree_risk"]) / (left["subtree_splits"] + 1)
    return min(max(with_subtree, parent["risk"] - left["risk"]), parent["complexity"]) - penalty


@jitable
def settle_complexity(node: Record, left: Record, right: Record) -> None:
    """Find the risk that a node saves per split, leaving out subtrees that are pruned before it."""
    weaker, stronger = (left, right) if left["complexity"] < right["complexity"] else (right, left)
    for child in (weaker, stronger):
        if _saving_per_split(node, left, right) <= child["complexity"]:
            break
        count_as_leaf(child)
    node["complexity"] = _saving_per_split(node, left, right)
    node["subtree_risk"] = left["subtree_risk"] + right["subtree_risk"]
    node["subtree_splits"] = left["subtree_splits"] + right["subtree_splits"] + 1


@jitable
def _saving_per_split(node: Record, left: Record, right: Record) -> float:
    saving = node["risk"] - (left["subtree_risk"] + right["subtree_risk"])
    return saving / (left["subtree_splits"] + right["subtree_splits"] + 1)


@jitable
def count_as_leaf(node: Record) -> None:
    """Treat the node as a leaf when its ancestors' complexities are found."""
    node["subtree_risk"], node["subtree_splits"] = node["risk"], 0


@jitable
def cap_complexities(nodes: np.ndarray) -> None:
    """Lower each node's complexity to its parent's, since it is pruned no later."""
    for index in range(1, len(nodes)):
        node = nodes[index]
        node["complexity"] = min(node["complexity"], nodes[node["parent"]]["complexity"])


def prunings(nodes: np.ndarray, penalty: float) -> Prunings:
    """The subtrees that are best at `penalty` or more."""
    inner = nodes["right"] > 0
    if not inner[0]:
        return Prunings(nodes["complexity"], np.zeros(1), nodes["risk"])
    penalties = np.append(np.unique(nodes["complexity"][inner])[::-1], penalty)
    opened = first_opened(nodes, penalties)
    splits = np.bincount(opened[inner], minlength=len(penalties)).cumsum()
    return Prunings(penalties, splits, leaf_sums(nodes, opened, nodes["risk"], len(penalties)))


def first_opened(nodes: np.ndarray, penalties: np.ndarray) -> np.ndarray:
    """For each node, the first of the falling `penalties` at which it is split; none for a leaf."""
    opened = np.searchsorted(-penalties, -nodes["complexity"], side="right")
    return np.where(nodes["right"] > 0, opened, len(penalties))


def leaf_sums(nodes: np.ndarray, opened: np.ndarray, values: np.ndarray, count: int) -> np.ndarray:
    """The sum of `values` over the leaves of each of `count` prunings.

    It works back from the largest tree, whose sum is least, so that nothing cancels.
    """
    changes = np.bincount(opened, values - children_sums(nodes, values), count + 1)
    return changes[:0:-1].cumsum()[::-1]


def pruned(tree: Tree, closed: np.ndarray) -> tuple[Tree, np.ndarray]:
    """The tree without what lies under the `closed` nodes, and where each old node's rows go."""
    nodes, kept, new_places = snipped(tree.nodes, closed)
    for field in ("primaries", "surrogates"):
        nodes[field][closed[kept]] = 0
    sizes = nodes["primaries"] + nodes["surrogates"]
    firsts = sizes.cumsum() - sizes
    taken = np.arange(sizes.sum()) + np.repeat(nodes["first_split"] - firsts, sizes)
    nodes["first_split"] = firsts
    splits = Splits(tree.splits.records[taken], tree.splits.sides[taken])
    return Tree(nodes, tree.tallies[kept], splits), new_places
