"""Classification by the single nearest neighbour, whose ties R treats otherwise than `knn`'s.

R reads the training rows in order. A row within `TIE_WIDTH` of the last one to be accepted joins
the voters, and one that is nearer by more than that replaces them all.
"""

import numpy as np

from rstyle.numerics.compiled import InPlaceKernel
from rstyle.numerics.knn.slots import TIE_WIDTH
from rstyle.numerics.knn.vote import in_safe_range
from rstyle.numerics.max_col import max_col
from rstyle.numerics.parallel import in_threads, row_blocks
from rstyle.numerics.progress import with_progress
from rstyle.numerics.typing import Floats, Indices

_BLOCK_ROWS = 256


def nearest_classes(train: Floats, labels: Indices, classes: int, test: Floats) -> Indices:
    """The class from 0 of each test row's nearest training row.

    >>> nearest_classes(np.array([[0.0], [5.0]]), np.array([1, 0]), 2, np.array([[1.0]]))
    array([1])
    """
    train, test = in_safe_range(train, test)
    count_votes = _count_votes.sized(train.size * len(test))

    def votes_in(rows: slice) -> Indices:
        votes = np.zeros((len(test[rows]), classes), dtype=np.intp)
        count_votes(train, labels, test[rows], votes, np.empty(len(train), dtype=np.intp))
        return votes

    winners, blocks = np.empty(len(test), dtype=np.intp), row_blocks(len(test), _BLOCK_ROWS)
    for votes, rows in zip(
        with_progress(in_threads(votes_in, blocks), "knn1", len(blocks)), blocks
    ):
        leaders, shared = votes.argmax(axis=1), votes.sum(axis=1) > 1
        leaders[shared] = max_col(votes[shared].astype(float), tolerance=0)
        winners[rows] = leaders
    return winners


@InPlaceKernel
def _count_votes(
    train: Floats, labels: Indices, test: Floats, votes: Indices, voters: Indices
) -> None:
    for query in range(len(test)):
        accepted, count = np.inf, 0
        for row in range(len(train)):
            distance = 0.0
            for column in range(train.shape[1]):
                distance += (train[row, column] - test[query, column]) ** 2
            if distance <= accepted * (1 + TIE_WIDTH):
                if distance < accepted * (1 - TIE_WIDTH):
                    count = 0
                voters[count], accepted = labels[row], distance
                count += 1
        for label in voters[:count]:
            votes[query, label] += 1
