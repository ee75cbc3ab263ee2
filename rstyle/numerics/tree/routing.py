"""Sending new rows down a tree."""

import numpy as np

from rstyle.numerics.tree.growth import Tree
from rstyle.numerics.trees import ensemble
from rstyle.numerics.trees.preorder import children_sums
from rstyle.numerics.typing import Array


def final_nodes(tree: Tree, x: Array) -> Array:
    """Each row's leaf, or the first split that lacks its value or its level."""
    nodes = tree.nodes
    (inner,) = nodes["right"].nonzero()
    # Each split gets a third child for such rows, which stands for the split's own node.
    origins = np.append(0, np.column_stack([inner + 1, nodes["right"][inner], inner]))
    flat = np.zeros(len(origins), ensemble.NODE)
    is_split = nodes["right"][origins] > 0
    is_split[3::3] = False
    splits = nodes[origins[is_split]]
    flat["left"][is_split] = 1 + 3 * inner.searchsorted(origins[is_split])
    flat["variable"][is_split] = splits["variable"]
    flat["cut"][is_split] = np.where(
        tree.levels[splits["variable"]], origins[is_split], splits["cut"]
    )
    starts = np.array([[0, 0], [len(flat), len(nodes)]])
    trees = ensemble.Ensemble(flat, tree.sides, starts, tree.levels, cut_goes_right=True)
    return origins[trees.leaves(x)[0]]


def shared_predictions(tree: Tree, x: Array, values: Array) -> Array:
    """The mean of the leaves' `values`, where a row that a split cannot judge goes both ways.

    The two sides count as much as the training rows that they got.
    """
    nodes, ends = tree.nodes, final_nodes(tree, x)
    predictions, both = values[ends], children_sums(nodes, nodes["weight"])
    for index in np.unique(ends[nodes["right"][ends] > 0]).tolist():
        rows, parts = ends == index, []
        for child in (index + 1, nodes["right"][index]):
            below = shared_predictions(_subtree(tree, child), x[:, rows], values[child:])
            parts.append(below * nodes["weight"][child] / both[index])
        predictions[rows] = parts[0] + parts[1]
    return predictions


def _subtree(tree: Tree, root: int) -> Tree:
    depths = np.append(tree.nodes["depth"][root + 1 :], 0)
    span = slice(root, root + 1 + int((depths <= tree.nodes["depth"][root]).argmax()))
    nodes = tree.nodes[span].copy()
    nodes["parent"], nodes["right"] = (np.maximum(nodes[f] - root, 0) for f in ("parent", "right"))
    return Tree(nodes, tree.shares[span], tree.sides[span], tree.levels)
