"""A search that measures every pair of rows at once, which is the quickest for a small job."""

import numpy as np

from rstyle.numerics.knn.slots import TIE_WIDTH, is_settled
from rstyle.numerics.typing import Floats, Indices


def count_votes(
    train: Floats, labels: Indices, test: Floats, k: int, leave_one_out: bool, votes: Indices
) -> Indices:
    """Fill in `votes`, and return the queries for which the order of the training rows matters."""
    distances, squares = np.zeros((2, len(test), len(train)))
    for ours, theirs in zip(test.T, np.ascontiguousarray(train.T)):
        np.subtract(theirs, ours[:, None], out=squares)
        distances += np.square(squares, out=squares)
    if leave_one_out:
        np.fill_diagonal(distances, np.inf)
    kth = distances.min(axis=1) if k == 1 else np.partition(distances, k - 1)[:, k - 1]
    pairs = np.flatnonzero(distances <= (kth * (1 + TIE_WIDTH))[:, None])
    queries, rows = np.divmod(pairs, len(train))
    cells = queries * votes.shape[1] + labels[rows]
    votes[:] = np.bincount(cells, minlength=votes.size).reshape(votes.shape)
    voters = np.bincount(queries)
    furthest = np.maximum.reduceat(distances.take(pairs), voters.cumsum() - voters)
    return np.flatnonzero(~is_settled(k, voters, kth, furthest))
