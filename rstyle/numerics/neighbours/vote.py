"""Classification by the votes of the nearest neighbours."""

import math
from collections.abc import Callable, Iterator
from typing import TypeVar

import numpy as np

from rstyle.numerics.distinct import distinct_rows
from rstyle.numerics.max_col import max_col
from rstyle.numerics.neighbours.scan import QUERY_BLOCK, Scan
from rstyle.numerics.neighbours.slots import TIE_WIDTH, Floats, Indices, Mask
from rstyle.numerics.neighbours.tree import Tree
from rstyle.numerics.parallel import in_threads, row_blocks
from rstyle.numerics.progress import with_progress
from rstyle.numerics.random.stream import stream

T = TypeVar("T")

_PAIRS_WORTH_A_TREE = 2e7
_TREE_BLOCK_SLOTS = 1 << 13
_SPARE_SLOTS_TRIED = (1, 24)
_SAFE_EXPONENT = 400


class Election:
    """Training rows, with their `labels` from 0, vote on each test row.

    Without `test`, each training row is voted on by the others.
    """

    def __init__(
        self, train: Floats, labels: Indices, classes: int, test: Floats | None, k: int
    ) -> None:
        self.leave_one_out = test is None
        self.train, self.test = _in_safe_range(train, train if test is None else test)
        self.labels, self.classes, self.k = labels, classes, k

    def outcome(self, least: int, use_all: bool) -> tuple[Indices, Floats]:
        """Each winner, or -1 for doubt, and its share of the votes.

        >>> train, test = np.array([[0.0], [1.0], [5.0]]), np.array([[0.2]])
        >>> Election(train, np.array([0, 0, 1]), 2, test, k=3).outcome(least=0, use_all=True)
        (array([0]), array([0.66666667]))
        """
        if not len(self.test):
            return np.empty(0, dtype=np.intp), np.empty(0)
        tallies = [self.votes()] if use_all else self._votes_of_exactly_k()
        winners, shares = zip(*(self._declare(votes, least) for votes in tallies))
        return np.concatenate(winners), np.concatenate(shares)

    def _declare(self, votes: Indices, least: int) -> tuple[Indices, Floats]:
        """Doubt stands as a first candidate, with one vote too few."""
        voters = votes.sum(axis=1)
        doubt = least - 1 + voters - self.k if least > 0 else np.zeros(len(votes))
        ballot = np.column_stack([doubt, np.where(votes < least, -1, votes)]).astype(float)
        return max_col(ballot, tolerance=0) - 1, ballot.max(axis=1) / voters

    def votes(self) -> Indices:
        """For each test row, the votes for each class when all tied rows vote."""
        votes = np.zeros((len(self.test), self.classes), dtype=np.intp)
        queries = np.arange(len(self.test))
        if self._tree_pays():
            queries = self._count_by_tree(queries, votes)
        if len(queries):
            self._count_by_scan(queries, votes)
        return votes

    def _tree_pays(self) -> bool:
        rows, columns = self.train.shape
        visited = 30 * (self.k + 4) * 2.0 ** min(0.8 * columns, 64)
        return rows * len(self.test) > _PAIRS_WORTH_A_TREE and visited < rows

    def _count_by_tree(self, queries: Indices, votes: Indices) -> Indices:
        """Returns the queries that the tree cannot settle."""
        tree = Tree(self.train, self.test, self.k, self.leave_one_out)
        for spare in _SPARE_SLOTS_TRIED:

            def count(block: Indices, spare: int = spare) -> Indices:
                rows, voting, sure = tree.voters(block, spare)
                votes[block] = self._tally(rows, voting)
                return block[~sure]

            size = 1 + _TREE_BLOCK_SLOTS // (self.k + spare)
            queries = np.concatenate([queries[:0], *_in_blocks(count, queries, size)])
        return queries

    def _count_by_scan(self, queries: Indices, votes: Indices) -> None:
        scan = Scan(self.train, self.test, self.k, self.leave_one_out)
        first = copies = np.arange(len(queries))
        if not self.leave_one_out:
            first, copies = distinct_rows(self.test[queries])

        def count(block: Indices) -> Indices:
            return np.concatenate(
                [self._tally(slots.rows, slots.distances < np.inf) for slots in scan.slots(block)]
            )

        counted = np.concatenate(list(_in_blocks(count, queries[first], QUERY_BLOCK)))
        votes[queries] = counted[copies]

    def _tally(self, rows: Indices, voting: Mask) -> Indices:
        queries = np.arange(len(voting)).repeat(voting.sum(axis=1))
        cells = queries * self.classes + self.labels[rows[voting]]
        return np.bincount(cells, minlength=len(voting) * self.classes).reshape(-1, self.classes)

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


def _in_blocks(function: Callable[[Indices], T], queries: Indices, size: int) -> Iterator[T]:
    blocks = [queries[rows] for rows in row_blocks(len(queries), size)]
    return with_progress(in_threads(function, blocks), "knn", len(blocks))


def _in_safe_range(train: Floats, test: Floats) -> tuple[Floats, Floats]:
    """Row-major arrays, scaled by a power of two if their squares would overflow or vanish."""
    largest = max(train.max(), -train.min(), test.max(initial=0), -test.min(initial=0))
    exponent = math.frexp(largest)[1]
    if abs(exponent) > _SAFE_EXPONENT:
        train, test = np.ldexp(train, -exponent), np.ldexp(test, -exponent)
    return np.ascontiguousarray(train), np.ascontiguousarray(test)
