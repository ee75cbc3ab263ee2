"""Cost-complexity: the price per split at which each subtree stops paying for itself."""

from typing import Any, NamedTuple

import numpy as np

from rstyle.numerics.compiled import jitable
from rstyle.numerics.rpart.records import Splits, Tree


class Prunings(NamedTuple):
    """The nested best subtrees, smallest first."""

    prices: np.ndarray  # the least at which each is best
    splits: np.ndarray
    risks: np.ndarray


@jitable
def hope_for_left(parent: Any, price: float) -> float:
    """The most complexity that a left child could turn out to have, before it is grown."""
    return min(parent["risk"], parent["complexity"]) - price


@jitable
def hope_for_right(parent: Any, left: Any, price: float) -> float:
    """The same for a right child, which supposes that it will fit its rows perfectly."""
    with_subtree = (parent["risk"] - left["subtree_risk"]) / (left["subtree_splits"] + 1)
    return min(max(with_subtree, parent["risk"] - left["risk"]), parent["complexity"]) - price


@jitable
def settle_complexity(node: Any, left: Any, right: Any) -> None:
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
def _saving_per_split(node: Any, left: Any, right: Any) -> float:
    saving = node["risk"] - (left["subtree_risk"] + right["subtree_risk"])
    return saving / (left["subtree_splits"] + right["subtree_splits"] + 1)


@jitable
def count_as_leaf(node: Any) -> None:
    """Let the node's ancestors reckon without its subtree."""
    node["subtree_risk"], node["subtree_splits"] = node["risk"], 0


@jitable
def cap_complexities(nodes: np.ndarray) -> None:
    """No node outlasts its parent."""
    for index in range(1, len(nodes)):
        node = nodes[index]
        node["complexity"] = min(node["complexity"], nodes[node["parent"]]["complexity"])


def prunings(nodes: np.ndarray, price: float) -> Prunings:
    """The subtrees that are best at `price` or more."""
    inner = nodes["right"] > 0
    if not inner[0]:
        return Prunings(nodes["complexity"], np.zeros(1), nodes["risk"])
    prices = np.append(np.unique(nodes["complexity"][inner])[::-1], price)
    opened = first_opened(nodes, prices)
    splits = np.bincount(opened[inner], minlength=len(prices)).cumsum()
    return Prunings(prices, splits, leaf_sums(nodes, opened, nodes["risk"], len(prices)))


def first_opened(nodes: np.ndarray, prices: np.ndarray) -> np.ndarray:
    """For each node, the first of the falling `prices` at which it is split; none for a leaf."""
    opened = np.searchsorted(-prices, -nodes["complexity"], side="right")
    return np.where(nodes["right"] > 0, opened, len(prices))


def leaf_sums(nodes: np.ndarray, opened: np.ndarray, values: np.ndarray, count: int) -> np.ndarray:
    """The sum of `values` over the leaves of each of `count` prunings.

    It works back from the largest tree, whose sum is least, so that nothing cancels.
    """
    children = np.bincount(nodes["parent"][1:], values[1:], len(nodes))
    changes = np.bincount(opened, values - children, count + 1)
    return changes[:0:-1].cumsum()[::-1]


def pruned(tree: Tree, closed: np.ndarray) -> tuple[Tree, np.ndarray]:
    """The tree without what lies under the `closed` nodes, and where each old node's rows go."""
    parents = tree.nodes["parent"]
    kept = np.ones(len(parents), bool)
    for _ in range(tree.nodes["depth"].max()):
        kept[1:] = (kept & ~closed)[parents[1:]]
    homes = kept.cumsum() - 1  # In preorder, the last node kept is the nearest kept ancestor.
    nodes = tree.nodes[kept]
    nodes["parent"], nodes["right"] = homes[nodes["parent"]], homes[nodes["right"]]
    for field in ("right", "primaries", "surrogates"):
        nodes[field][closed[kept]] = 0
    sizes = nodes["primaries"] + nodes["surrogates"]
    firsts = sizes.cumsum() - sizes
    taken = np.arange(sizes.sum()) + np.repeat(nodes["first_split"] - firsts, sizes)
    nodes["first_split"] = firsts
    splits = Splits(tree.splits.records[taken], tree.splits.sides[taken])
    return Tree(nodes, tree.tallies[kept], splits), homes
