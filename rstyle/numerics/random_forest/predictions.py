"""What a grown forest says of new rows."""

import functools
from collections.abc import Iterator

import numpy as np

from rstyle.numerics.compiled import InPlaceKernel
from rstyle.numerics.random.sampler import Source
from rstyle.numerics.random.stream import stream
from rstyle.numerics.random_forest.draws import most_voted
from rstyle.numerics.trees.ensemble import Ensemble
from rstyle.numerics.typing import Array


def count_votes(trees: Ensemble, x: Array, classes: int) -> Array:
    """Rows by classes: how many trees vote for each."""

    def count(parts: Iterator[Array]) -> Array:
        return functools.reduce(np.add, (_tally_votes(part, classes) for part in parts))

    return np.concatenate(trees.summarise(x, count)).astype(np.float64)


def _tally_votes(predicted: Array, classes: int) -> Array:
    rows = predicted.shape[1]
    cells = predicted.astype(np.intp) + np.arange(rows) * classes
    return np.bincount(cells.ravel(), minlength=rows * classes).reshape(rows, classes)


def mean_predictions(trees: Ensemble, x: Array) -> Array:
    """Each row's mean over the trees."""
    sums = trees.summarise(x, lambda parts: np.sum([part.sum(axis=0) for part in parts], axis=0))
    return np.concatenate(sums) / trees.size


def winning_classes(votes: Array, trees: int, cutoffs: Array) -> Array:
    """Each row's class. As in R, the draws that break ties leave the stream where it was."""
    winners, used = np.empty(len(votes), np.intp), np.zeros(1, np.int64)
    unsaved = stream.unsaved()
    with unsaved.lock:
        source = (unsaved.peek(votes.size), used)
        _elect.sized(20 * votes.size, compile_seconds=0.2)(
            source, votes, float(trees), cutoffs, winners
        )
        unsaved.skip(used[0])
    return winners


@InPlaceKernel
def _elect(source: Source, votes: Array, trees: float, cutoffs: Array, winners: Array) -> None:
    for row in range(len(votes)):
        winners[row] = most_voted(source, votes[row], trees, cutoffs)


def shared_leaves(leaves: Array, others: Array, counted: Array | None = None) -> Array:
    """For each row of `leaves` and each of `others`, the trees in which they share a leaf.

    Both are trees by rows. Where `counted` is given, a row counts only in the trees that it marks.
    """
    from scipy import sparse

    widths = np.maximum(leaves.max(axis=1, initial=0), others.max(axis=1, initial=0)) + 1

    def memberships(reached: Array) -> sparse.csr_array:
        columns = (reached + (widths.cumsum() - widths)[:, None]).T.ravel()
        marks = np.ones(reached.size) if counted is None else counted.T.ravel().astype(float)
        starts = np.arange(0, reached.size + 1, len(reached))
        return sparse.csr_array((marks, columns, starts), (reached.shape[1], widths.sum()))

    return (memberships(leaves) @ memberships(others).T).toarray()
