"""A single tree as records in preorder, the form in which it is printed, pruned and drawn."""

import numpy as np

from rstyle.numerics.typing import Array

LINKS = [
    ("parent", "i8"),
    ("right", "i8"),  # 0 in a leaf; a left child always follows its parent
    ("depth", "i8"),
    ("number", "i8"),  # 1 at the root; k has the children 2k and 2k + 1
]
"""The fields with which every such record begins."""


def snipped(nodes: Array, closed: Array) -> tuple[Array, Array, Array]:
    """The nodes without those under the `closed` ones, which were kept, and where each has gone."""
    parents, kept = nodes["parent"], np.ones(len(nodes), bool)
    for _ in range(nodes["depth"].max()):
        kept[1:] = (kept & ~closed)[parents[1:]]
    homes = kept.cumsum() - 1  # In preorder, the last node kept is the nearest kept ancestor.
    remaining = nodes[kept]
    remaining["parent"] = homes[remaining["parent"]]
    remaining["right"] = homes[remaining["right"]] * ~closed[kept]
    return remaining, kept, homes


def subtree_sums(nodes: Array, values: Array) -> Array:
    """For each node, the sum of `values` over it and all the nodes under it."""
    sums = values.astype(np.float64)
    for depth in range(nodes["depth"].max(), 0, -1):
        (level,) = (nodes["depth"] == depth).nonzero()
        np.add.at(sums, nodes["parent"][level], sums[level])
    return sums


def children_sums(nodes: Array, values: Array) -> Array:
    """For each node, the sum of its two children's `values`."""
    return np.bincount(nodes["parent"][1:], values[1:], len(nodes))


def paths(nodes: Array, ends: Array) -> tuple[Array, Array]:
    """Every node on the way up from each of `ends`: the positions in `ends`, and the nodes."""
    places, steps = [np.arange(len(ends))], [ends]
    while (climbing := steps[-1] > 0).any():
        places.append(places[-1][climbing])
        steps.append(nodes["parent"][steps[-1][climbing]])
    return np.concatenate(places), np.concatenate(steps)
