"""Weakest-link pruning: the nested subtrees that are best at some cost for each leaf."""

from typing import NamedTuple

import numpy as np

from rstyle.numerics.trees.preorder import subtree_sums
from rstyle.numerics.typing import Array

_NEARLY_EQUAL = 1e-4


class Pruning(NamedTuple):
    """Each snip in turn, after a first entry for the whole tree."""

    snips: Array  # the node that becomes a leaf
    costs: Array
    sizes: Array  # the leaves that are left
    errors: Array


def weakest_links(
    nodes: Array, risks: Array, kept_risks: Array, errors: Array, kept_errors: Array
) -> Pruning:
    """Snip the node that saves least of the `risks` for each leaf, until only the root is left.

    The `kept` part of a node's risk is that of the rows that go no further. `errors` are like
    `risks`, but only reported.
    """
    is_open, parents = nodes["right"] > 0, nodes["parent"].tolist()
    own = np.column_stack([np.ones(len(nodes)), risks, errors])
    below = subtree_sums(nodes, np.column_stack([~is_open, kept_risks, kept_errors]))
    ends = np.arange(len(nodes)) + 2 * below[:, 0].astype(np.intp) - 1
    steps = [(0, -np.inf, below[0, 0], below[0, 2])]
    while is_open[0]:
        (inner,) = is_open.nonzero()
        savings = (risks[inner] - below[inner, 1]) / (below[inner, 0] - 1)
        cost = savings.min()
        for index in inner[savings - cost < _NEARLY_EQUAL * (1 + abs(cost))].tolist():
            if not is_open[index]:
                continue
            is_open[index : ends[index]], line = False, [index]
            while line[-1]:
                line.append(parents[line[-1]])
            below[line] += own[index] - below[index]
            steps.append((index, cost, below[0, 0], below[0, 2]))
    return Pruning(*map(np.array, zip(*steps)))
