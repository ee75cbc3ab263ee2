"""The error of each pruning on rows that its tree has not seen."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from rstyle.numerics.rpart.pruning import first_opened, leaf_sums
from rstyle.numerics.trees.preorder import paths

# The loss of each of some rows, given the value predicted for each.
Loss = Callable[[np.ndarray, np.ndarray], np.ndarray]


class Fold(NamedTuple):
    """A tree grown without some rows, and their weighted errors and squared errors at each node."""

    nodes: np.ndarray
    share: float  # of the total weight, that it was grown on
    passing: np.ndarray  # of the rows that reach a node
    stopped: np.ndarray  # of the rows that reach a split and can go no further


def tested_fold(
    nodes: np.ndarray,
    share: float,
    rows: np.ndarray,
    row_nodes: np.ndarray,
    weights: np.ndarray,
    loss: Loss,
) -> Fold:
    """Score the held-out `rows` at every node on the way up from the node at which each ended."""
    values = nodes["value"]

    def sums(rows: np.ndarray, at: np.ndarray) -> np.ndarray:
        error = loss(rows, values[at])
        weighted = error * weights[rows]
        return np.array([np.bincount(at, w, len(nodes)) for w in (weighted, weighted * error)])

    is_stopped = nodes["right"][row_nodes] > 0
    stopped = sums(rows[is_stopped], row_nodes[is_stopped])
    places, passed = paths(nodes, row_nodes)
    return Fold(nodes, share, sums(rows[places], passed), stopped)


def cross_validated_risks(
    folds: list[Fold], penalties: np.ndarray, total_weight: float
) -> tuple[np.ndarray, np.ndarray]:
    """The risk of each pruning and its standard error.

    Each fold is pruned at the geometric middle of the penalties for which the pruning is best.
    """
    with np.errstate(all="ignore"):
        middles = np.fmin.accumulate(
            np.append(10 * penalties[0], np.sqrt(penalties[:-1] * penalties[1:]))
        )
        risks, squares = np.sum([_fold_sums(fold, middles * fold.share) for fold in folds], axis=0)
        return risks, np.sqrt(squares - risks * risks / total_weight)


def _fold_sums(fold: Fold, penalties: np.ndarray) -> np.ndarray:
    opened, count = first_opened(fold.nodes, penalties), len(penalties)
    return np.array(
        [
            leaf_sums(fold.nodes, opened, passing, count)
            + np.bincount(opened, stopped, count + 1)[:count].cumsum()
            for passing, stopped in zip(fold.passing, fold.stopped)
        ]
    )
