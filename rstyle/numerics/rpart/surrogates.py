"""Splits on other variables that mimic a node's split, for rows where its variable is missing.

Each row has a vote: its weight, signed by the side to which the node's split sends it.
"""

import numpy as np

from rstyle.numerics.compiled import compiled_as, jitable
from rstyle.numerics.rpart.records import Record, Sample, Workspace
from rstyle.numerics.trees.sorted_columns import LEFT, RIGHT, UNDECIDED, count_known
from rstyle.numerics.typing import Array

_FOR_LEFT, _FOR_RIGHT, _LEFT_VOTERS, _RIGHT_VOTERS = range(4)
_LEAST_VOTERS = 2
_NEGLIGIBLE = 1e-10


@jitable
def find_surrogates(
    sample: Sample, orders: Array, node: Record, primary: int, among_known: bool, work: Workspace
) -> int:
    """Make the candidates those splits that predict `work.sides` better than the majority does.

    Gives the majority's side.
    """
    start, stop, votes = node["start"], node["stop"], work.votes
    _set_votes(sample.cases, work.sides, orders[primary][start:stop], votes)
    _, all_left, all_right = _count_votes(votes, orders[primary][start:stop])
    for variable in range(len(orders)):
        split = work.candidates.records[variable]
        split["count"], split["quality"] = 0, 0.0
        x, rows = sample.x[variable], orders[variable][start:stop]
        rows = rows[: count_known(x, rows)]
        if variable == primary or len(rows) < 2 * _LEAST_VOTERS:
            continue
        if sample.levels[variable]:
            table = work.by_level[: sample.levels[variable]]
            _count_level_votes(votes, x, rows, table)
            agreed, left, right = _surrogate_by_level(table, work.candidates.sides[variable])
        else:
            voters, left, right = _count_votes(votes, rows[::-1])
            agreed, first, split["below"] = _surrogate_by_cut(votes, x, rows, voters, left, right)
            split["cut"] = (x[rows[first - 1]] + x[rows[first]]) / 2
        if not among_known:
            left, right = all_left, all_right
        agreement, blind = agreed / (left + right), max(left, right) / (left + right)
        split["adjusted"] = (agreement - blind) / (1 - blind)
        if split["adjusted"] > _NEGLIGIBLE:
            split["quality"] = agreement
    return UNDECIDED if all_left == all_right else LEFT if all_left > all_right else RIGHT


@jitable
def _surrogate_by_level(table: Array, sides: Array) -> tuple[float, float, float]:
    """Send each level the way of most of its weight. Gives the weight agreeing, left and right.

    R discards a surrogate on a factor unless two rows dissent from it, and so do we.
    """
    left = right = agreed = dissenters = 0.0
    for level in range(len(table)):
        left += table[level, _FOR_LEFT]
        right += table[level, _FOR_RIGHT]
    for level in range(len(table)):
        for_left, for_right = table[level, _FOR_LEFT], table[level, _FOR_RIGHT]
        agreed += max(for_left, for_right)
        if not for_left + for_right:
            sides[level] = UNDECIDED
        elif for_left > for_right or (for_left == for_right and left > right):
            sides[level] = LEFT
            dissenters += table[level, _RIGHT_VOTERS]
        else:
            sides[level] = RIGHT
            dissenters += table[level, _LEFT_VOTERS]
    return agreed if dissenters >= _LEAST_VOTERS else 0.0, left, right


def _set_votes_loop(cases: Array, sides: Array, rows: Array, votes: Array) -> None:
    for row in rows:
        votes[row] = cases[row]["weight"] * sides[row]


@compiled_as(_set_votes_loop)
def _set_votes(cases: Array, sides: Array, rows: Array, votes: Array) -> None:
    votes[rows] = cases["weight"][rows] * sides.take(rows)


def _count_votes_loop(votes: Array, rows: Array) -> tuple[int, float, float]:
    voters, left, right = 0, 0.0, 0.0
    for row in rows:
        voters += votes[row] != 0
        left += max(votes[row] * LEFT, 0.0)
        right += max(votes[row] * RIGHT, 0.0)
    return voters, left, right


@compiled_as(_count_votes_loop)
def _count_votes(votes: Array, rows: Array) -> tuple[int, float, float]:
    """How many of `rows` vote, and the weight for each side."""
    voters, left, right = _vote_columns(votes.take(rows)).cumsum(axis=1)[:, -1]
    return voters, left, right


def _vote_columns(votes: Array) -> Array:
    return np.array([votes != 0, np.maximum(votes * LEFT, 0), np.maximum(votes * RIGHT, 0)])


def _count_level_votes_loop(votes: Array, codes: Array, rows: Array, table: Array) -> None:
    table[:] = 0
    for row in rows:
        vote, level = votes[row], np.uint32(codes[row])
        side = np.uint32(vote * RIGHT > 0)
        table[level, _FOR_LEFT + side] += abs(vote)
        table[level, _LEFT_VOTERS + side] += vote != 0


@compiled_as(_count_level_votes_loop)
def _count_level_votes(votes: Array, codes: Array, rows: Array, table: Array) -> None:
    """Add up the votes of `rows` into the rows of `table` that their `codes` name."""
    levels, (_, for_left, for_right) = (
        codes.take(rows).astype(np.intp),
        _vote_columns(votes.take(rows)),
    )
    for column, ballots in enumerate((for_left, for_right, for_left > 0, for_right > 0)):
        table[:, column] = np.bincount(levels, ballots, len(table))


def _surrogate_by_cut_loop(
    votes: Array, x: Array, rows: Array, voters: int, left_over: float, right_over: float
) -> tuple[float, int, int]:
    left_under = right_under = 0.0
    best, first, below, passed = max(left_over, right_over), 0, UNDECIDED, 0
    for i, row in enumerate(rows):
        rising, falling = left_under + right_over, left_over + right_under
        better = max(rising, falling) > best and min(passed, voters - passed) >= _LEAST_VOTERS
        if better and x[row] != x[rows[i - 1]]:
            best, first, below = max(rising, falling), i, LEFT if rising > falling else RIGHT
        for_left, for_right = max(votes[row] * LEFT, 0.0), max(votes[row] * RIGHT, 0.0)
        passed += votes[row] != 0
        left_under, left_over = left_under + for_left, left_over - for_left
        right_under, right_over = right_under + for_right, right_over - for_right
    return best if first else 0.0, first, below


@compiled_as(_surrogate_by_cut_loop)
def _surrogate_by_cut(
    votes: Array, x: Array, rows: Array, voters: int, left: float, right: float
) -> tuple[float, int, int]:
    """The first cut of sorted rows that agrees most, if any beats the majority.

    Gives the weight that agrees, the position of the first row over it, and the side under it.
    """
    steps, values = np.zeros((3, len(rows))), x.take(rows)
    steps[:, 1:] = _vote_columns(votes.take(rows[:-1]))
    passed, left_under, right_under = steps.cumsum(axis=1)
    steps[:, 0] = voters, left, right
    to_come, left_over, right_over = np.subtract.accumulate(steps, axis=1)
    allowed = np.minimum(passed, to_come) >= _LEAST_VOTERS
    allowed[1:] &= values[1:] != values[:-1]
    rising, falling = left_under + right_over, left_over + right_under
    agreed = np.maximum(rising, falling) * allowed
    first = agreed.argmax()
    if not agreed[first] > max(left, right):
        return 0.0, 0, UNDECIDED
    return agreed[first], first, LEFT if rising[first] > falling[first] else RIGHT
