"""The best way to put the levels of an unordered factor in two groups."""

import numpy as np

from rstyle.numerics.compiled import jitable
from rstyle.numerics.rpart.criteria import side_of, split_score
from rstyle.numerics.rpart.records import AMOUNT, COUNT, MASS, POISSON, Workspace
from rstyle.numerics.trees.sorted_columns import LEFT, RIGHT, UNDECIDED


@jitable
def best_grouping(variable: int, levels: int, unsplit: float, work: Workspace) -> float:
    """Record the best sides for the levels in `work.by_level`, and give their score.

    With one category or two, the best grouping cuts the levels' order by mean response. With more,
    every grouping is tried, in a Gray code so that each differs from the last by one level.
    """
    table, order, sides = work.by_level, work.level_order, work.level_sides
    kind, scales, least, left, right, _, _ = work.sweep
    best_sides = work.candidates.sides[variable]
    present = 0
    for level in range(levels):
        sides[level] = RIGHT if table[level, COUNT] else UNDECIDED
        order[present] = level
        present += table[level, COUNT] > 0
    exhaustive = len(scales) > 2
    if not exhaustive:
        _sort_by_response(kind, table, order[:present], work.level_keys)
    best = unsplit
    for step in range(1, 1 << (present - 1) if exhaustive else present):
        level = order[_trailing_zeros(step) if exhaustive else step - 1]
        for column in range(len(left)):
            left[column] += sides[level] * table[level, column]
            right[column] -= sides[level] * table[level, column]
        sides[level] = -sides[level]
        if left[COUNT] < least or right[COUNT] < least:
            continue
        score = split_score(kind, scales, left, right)
        if score > best:
            best = score
            flip = side_of(kind, scales, left, right) * LEFT
            for level in range(levels):
                best_sides[level] = flip * sides[level]
    return best


@jitable
def _sort_by_response(kind: int, table: np.ndarray, order: np.ndarray, keys: np.ndarray) -> None:
    """A stable sort by the first category's share: rising, but falling for rates."""
    for placed in range(len(order)):
        level = order[placed]
        key = table[level, AMOUNT] / table[level, MASS] * (-1 if kind == POISSON else 1)
        slot = placed
        while slot and keys[slot - 1] > key:
            keys[slot], order[slot] = keys[slot - 1], order[slot - 1]
            slot -= 1
        keys[slot], order[slot] = key, level


@jitable
def _trailing_zeros(number: int) -> int:
    zeros = 0
    while not (number >> zeros) & 1:
        zeros += 1
    return zeros
