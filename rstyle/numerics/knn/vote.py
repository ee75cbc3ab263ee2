"""Classification by the votes of the nearest neighbours."""

import functools
import math
from collections.abc import Callable, Iterator
from typing import TypeVar

import numpy as np

from rstyle.numerics.distinct import distinct_rows
from rstyle.numerics.knn import all_pairs
from rstyle.numerics.knn.descent import Descent
from rstyle.numerics.knn.scan import QUERY_BLOCK, Scan
from rstyle.numerics.knn.slots import TIE_WIDTH, Slots
from rstyle.numerics.knn.tree import nearby_together
from rstyle.numerics.max_col import max_col
from rstyle.numerics.parallel import cores, in_threads, on_one_team, row_blocks
from rstyle.numerics.progress import with_progress
from rstyle.numerics.random.stream import stream
from rstyle.numerics.typing import Floats, Indices

T = TypeVar("T")

_STEPS_WORTH_A_SCREEN, _PAIRS_PER_CALL = 2e6, 4000
_PAIRS_WORTH_A_TREE = 5e7
_MOST_QUERIES_AT_ONCE = 512
_BLOCK_CELLS = 1 << 22
_SAFE_EXPONENT = 400


class NeighbourVote:
    """Training rows, with their `labels` from 0, vote on each test row.

    Without `test`, each training row is voted on by the others.
    """

    def __init__(
        self, train: Floats, labels: Indices, classes: int, test: Floats | None, k: int
    ) -> None:
        self.leave_one_out = test is None
        self.train, self.test = in_safe_range(train, train if test is None else test)
        self.labels, self.classes, self.k = labels, classes, k

    def winners(self, least: int, use_all: bool) -> tuple[Indices, Floats]:
        """Each winner, or -1 if none has `least` votes, and its share of the votes.

        >>> train, test = np.array([[0.0], [1.0], [5.0]]), np.array([[0.2]])
        >>> NeighbourVote(train, np.array([0, 0, 1]), 2, test, k=3).winners(least=0, use_all=True)
        (array([0]), array([0.66666667]))
        """
        if not len(self.test):
            return np.empty(0, dtype=np.intp), np.empty(0)
        counts = self._votes_by_block() if use_all else self._votes_of_exactly_k()
        winners, shares = zip(*(self._majority(votes, least) for votes in counts))
        return np.concatenate(winners), np.concatenate(shares)

    def _votes_by_block(self) -> Iterator[Indices]:
        votes = self.votes()
        return (votes[rows] for rows in row_blocks(len(votes), 1 + _BLOCK_CELLS // self.classes))

    def _majority(self, votes: Indices, least: int) -> tuple[Indices, Floats]:
        """The class NA competes as a first column, with one vote fewer than a winner needs."""
        voters = votes.sum(axis=1)
        columns = np.zeros((len(votes), 1 + self.classes), order="F")
        columns[:, 1:] = votes
        if least > 0:
            columns[:, 1:][votes < least] = -1
            columns[:, 0] = least - 1 + voters - self.k
        return max_col(columns, tolerance=0) - 1, columns.max(axis=1) / voters

    @on_one_team
    def votes(self) -> Indices:
        """For each test row, the votes for each class when all tied rows vote."""
        votes = np.zeros((len(self.test), self.classes), dtype=np.intp)
        if self._is_small():
            unsettled = all_pairs.count_votes(
                self.train, self.labels, self.test, self.k, self.leave_one_out, votes
            )
            if len(unsettled):
                self._count_by_scan(unsettled, votes)
            return votes
        queries = copies = np.arange(len(self.test))
        if not self.leave_one_out and len(queries) > QUERY_BLOCK:
            queries, copies = distinct_rows(self.test)
        (self._count_by_trees if self._is_tree_faster() else self._count_by_scan)(queries, votes)
        return votes.take(queries[copies], axis=0)

    def _is_small(self) -> bool:
        rows, columns = self.train.shape
        return (rows * len(self.test) + _PAIRS_PER_CALL) * (columns + 4) < _STEPS_WORTH_A_SCREEN

    def _is_tree_faster(self) -> bool:
        rows, columns = self.train.shape
        visited = 4 * (self.k + 4) * 2.0 ** min(columns, 64)
        return rows * len(self.test) > _PAIRS_WORTH_A_TREE and visited < rows

    def _count_by_trees(self, queries: Indices, votes: Indices) -> None:
        queries = queries[nearby_together(self.test[queries])]
        plant = functools.partial(
            Descent, self.train, self.labels, self.test, self.k, self.leave_one_out
        )
        # Only ties need the trees in order, but a core that would be idle can plant them meanwhile.
        for descent in in_threads(plant, (False, True)):
            count = functools.partial(descent.count, votes=votes)
            queries = np.concatenate(list(_in_blocks(count, queries)))
            if not len(queries):
                break

    def _count_by_scan(self, queries: Indices, votes: Indices) -> None:
        scan = Scan(self.train, self.test, self.k, self.leave_one_out)

        def count(block: Indices) -> Indices:
            return np.concatenate([self._tally(slots) for slots in scan.slots(block)])

        votes[queries] = np.concatenate(list(_in_blocks(count, queries)))

    def _tally(self, slots: Slots) -> Indices:
        queries = len(slots.filled)
        offsets = (np.arange(queries) * self.classes).repeat(slots.filled)
        cells = offsets + self.labels[slots.rows[slots.distances < np.inf]]
        return np.bincount(cells, minlength=queries * self.classes).reshape(queries, -1)

    def _votes_of_exactly_k(self) -> Iterator[Indices]:
        """One query at a time, since its draws come between those that settle tied votes."""
        scan = Scan(self.train, self.test, self.k, self.leave_one_out)
        for block in with_progress(row_blocks(len(self.test), QUERY_BLOCK), "knn"):
            for slots in scan.slots(np.arange(block.start, block.stop)):
                for distances, rows, filled, _ in zip(*slots):
                    voters = _thin_ties(distances[:filled], rows[:filled], self.k)
                    yield np.bincount(self.labels[voters], minlength=self.classes)[None, :]


def _thin_ties(distances: Floats, rows: Indices, k: int) -> Indices:
    """Exactly k voters, by reservoir sampling among those tied for the last places."""
    clear = int(np.searchsorted(distances, distances[k - 1] * (1 - TIE_WIDTH)))
    voters, places = rows[:k].copy(), k - clear
    if places == 1:  # R draws nothing for a single place: the earliest row has it.
        return voters
    for seen, row in enumerate(rows[k:], start=places + 1):
        if seen * stream.uniform() < places:
            # R counts past the clear voters twice, so some draws replace nobody.
            place = 2 * clear + int(stream.uniform() * places)
            voters[place : place + 1] = row
    return voters


def _in_blocks(function: Callable[[Indices], T], queries: Indices) -> Iterator[T]:
    """`function` of equal blocks of queries, the same number for each core."""
    if len(queries) <= QUERY_BLOCK:
        return iter([function(queries)])
    rounds = math.ceil(len(queries) / (cores() * _MOST_QUERIES_AT_ONCE))
    blocks = np.array_split(queries, min(rounds * cores(), 2 * len(queries) // QUERY_BLOCK))
    return with_progress(in_threads(function, blocks), "knn", len(blocks))


def in_safe_range(train: Floats, test: Floats) -> tuple[Floats, Floats]:
    """Row-major arrays, scaled by a power of two if their squares would overflow or vanish."""
    largest = max(train.max(), -train.min(), test.max(initial=0), -test.min(initial=0))
    exponent = math.frexp(largest)[1]
    if abs(exponent) > _SAFE_EXPONENT:
        train, test = np.ldexp(train, -exponent), np.ldexp(test, -exponent)
    return np.ascontiguousarray(train), np.ascontiguousarray(test)
