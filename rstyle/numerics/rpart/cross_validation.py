"""The error of each pruning on rows that its tree has not seen."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from rstyle.numerics.rpart.pruning import first_opened, leaf_sums

# The error of each of some rows, given the value predicted for each.
Errors = Callable[[np.ndarray, np.ndarray], np.ndarray]


class Fold(NamedTuple):
    """A tree grown without some rows, and their weighted errors and squared errors at each node."""

    nodes: np.ndarray
    share: float  # of the total weight, that it was grown on
    passing: np.ndarray  # of the rows that reach a node
    stranded: np.ndarray  # of the rows that reach a split and can go no further


def tested_fold(
    nodes: np.ndarray,
    share: float,
    rows: np.ndarray,
    resting: np.ndarray,
    weights: np.ndarray,
    errors: Errors,
) -> Fold:
    """Score the held-out `rows` at every node on the way up from where they came to rest."""
    parents, values = nodes["parent"], nodes["value"]

    def sums(rows: np.ndarray, at: np.ndarray) -> np.ndarray:
        error = errors(rows, values[at])
        weighted = error * weights[rows]
        return np.array([np.bincount(at, w, len(nodes)) for w in (weighted, weighted * error)])

    is_stranded = nodes["right"][resting] > 0
    stranded = sums(rows[is_stranded], resting[is_stranded])
    path_rows, path_nodes = [rows], [resting]
    while (climbing := path_nodes[-1] > 0).any():
        path_rows.append(path_rows[-1][climbing])
        path_nodes.append(parents[path_nodes[-1][climbing]])
    return Fold(nodes, share, sums(np.concatenate(path_rows), np.concatenate(path_nodes)), stranded)


def cross_validated_risks(
    folds: list[Fold], prices: np.ndarray, total_weight: float
) -> tuple[np.ndarray, np.ndarray]:
    """The risk of each pruning and its standard error.

    Each fold is pruned at the geometric middle of the prices for which the pruning is best.
    """
    with np.errstate(all="ignore"):
        middles = np.fmin.accumulate(np.append(10 * prices[0], np.sqrt(prices[:-1] * prices[1:])))
        risks, squares = np.sum([_fold_sums(fold, middles * fold.share) for fold in folds], axis=0)
        return risks, np.sqrt(squares - risks * risks / total_weight)


def _fold_sums(fold: Fold, prices: np.ndarray) -> np.ndarray:
    opened, count = first_opened(fold.nodes, prices), len(prices)
    return np.array(
        [
            leaf_sums(fold.nodes, opened, passing, count)
            + np.bincount(opened, stranded, count + 1)[:count].cumsum()
            for passing, stranded in zip(fold.passing, fold.stranded)
        ]
    )
