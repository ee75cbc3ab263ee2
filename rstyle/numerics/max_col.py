"""The column that wins each row, with ties drawn from the random stream as R draws them.

R reads a row from the left and draws once for every entry that ties with the best so far, even if
a later entry beats both. The t-th member of a tie takes the lead with probability 1/t.
"""

import numpy as np
from numpy.typing import NDArray

from rstyle.numerics.parallel import in_threads, row_blocks
from rstyle.numerics.random.stream import stream
from rstyle.numerics.typing import Indices

NO_WINNER = -1

_BLOCK_ROWS = 1 << 15


def max_col(scores: NDArray[np.float64], tolerance: float = 1e-5) -> Indices:
    """Each row's largest column, from 0; `NO_WINNER` for a row with a NaN.

    Entries tie when they differ by at most `tolerance` times the row's largest finite magnitude.

    >>> from rstyle.numerics.max_col import max_col
    >>> max_col(np.array([[0.2, 0.8], [0.7, 0.3], [np.nan, 1.0]]))
    array([ 1,  0, -1])
    """
    winners = np.full(len(scores), NO_WINNER)
    blocks = row_blocks(len(scores), _BLOCK_ROWS) if scores.size else []
    standings = in_threads(lambda rows: _standings(scores[rows].T, tolerance), blocks)
    for (leaders, tied), rows in zip(standings, blocks):
        winners[rows] = _settle_ties(leaders, tied) if tied.size else leaders
    return winners


def _standings(columns: NDArray[np.float64], tolerance: float) -> tuple[Indices, Indices]:
    """The last column to take an outright lead in each row, and the (row, column) of each tie."""
    largest = np.abs(columns).max(axis=0)
    incomplete = np.empty(0, dtype=np.intp)
    if not largest.max() < np.inf:
        incomplete = np.flatnonzero(np.isnan(largest))
        largest = np.abs(columns).max(axis=0, where=np.isfinite(columns), initial=0)
    margin = tolerance * largest

    best = columns[0]
    leaders = np.zeros(len(best), dtype=np.intp)
    tied = np.zeros(columns.T.shape, dtype=bool)
    for index in range(1, len(columns)):
        column = columns[index]
        ahead = column > best + margin
        level = (column >= best - margin) ^ ahead
        if np.count_nonzero(level):
            tied[:, index], column = level, np.where(level, best, column)
        best = np.maximum(best, column)
        np.maximum(leaders, ahead * index, out=leaders)
    leaders[incomplete], tied[incomplete] = NO_WINNER, False
    return leaders, np.array(np.divmod(np.flatnonzero(tied), len(columns)))


def _settle_ties(leaders: Indices, tied: Indices) -> Indices:
    draws = stream.uniforms(tied.shape[1])
    for_the_lead = tied[1] > leaders[tied[0]]
    rows, columns = tied[:, for_the_lead]
    contenders = 2 + np.arange(len(rows)) - np.searchsorted(rows, rows)
    takes_over = contenders * draws[for_the_lead] < 1
    np.maximum.at(leaders, rows[takes_over], columns[takes_over])
    return leaders
