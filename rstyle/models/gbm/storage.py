"""Boosted trees as R stores them: a node, and then its left, right and missing branches."""

import numpy as np

from rstyle.numerics.gbm.boosting import Boosted
from rstyle.objects import RList, Vector


def tree_table(boosted: Boosted, tree: int) -> dict[str, Vector]:
    """One tree's nodes, by R's columns."""
    trees = boosted.trees
    root, factor_splits_before = trees.starts[tree]
    order = _preorder(trees.part(tree, tree + 1).nodes)
    nodes, places = trees.nodes[root + order], np.argsort(order)
    is_inner = nodes["left"] > 0
    on_factor = is_inner & (trees.levels[nodes["variable"]] > 0)
    codes = np.where(on_factor, factor_splits_before + on_factor.cumsum() - 1, nodes["cut"])
    columns = {
        "SplitVar": np.where(is_inner, nodes["variable"].astype(np.int64), -1),
        "SplitCodePred": np.where(is_inner, codes, nodes["value"]),
    }
    for branch, name in enumerate(["LeftNode", "RightNode", "MissingNode"]):
        columns[name] = np.where(is_inner, places[(nodes["left"] + branch) * is_inner], -1)
    columns["ErrorReduction"] = boosted.records.gains[root + order]
    columns["Weight"] = boosted.records.weights[root + order]
    columns["Prediction"] = nodes["value"].copy()
    return {name: Vector(values) for name, values in columns.items()}


def level_splits(boosted: Boosted) -> RList:
    """The sides of the levels in every split on a factor, in the order of the tables."""
    splits = []
    for tree in np.flatnonzero(np.diff(boosted.trees.starts[:, 1])).tolist():
        own = boosted.trees.part(tree, tree + 1)
        for node in own.nodes[_preorder(own.nodes)]:
            if node["left"] and (levels := own.levels[node["variable"]]):
                splits.append(Vector(own.sides[int(node["cut"]), :levels].astype(np.int64)))
    return RList(splits)


def _preorder(nodes: np.ndarray) -> np.ndarray:
    order, pending, lefts = [], [0], nodes["left"].tolist()
    while pending:
        order.append(index := pending.pop())
        pending += [lefts[index] + 2, lefts[index] + 1, lefts[index]] if lefts[index] else []
    return np.array(order)
