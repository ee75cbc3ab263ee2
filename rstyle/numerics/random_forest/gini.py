"""The best split of a node on one variable, by Gini's index.

A split's score is the sum over its two sides of the squared class weights over the side's weight.
"""

import numpy as np

from rstyle.numerics.compiled import jitable
from rstyle.numerics.random.sampler import Source, uniform
from rstyle.numerics.random_forest.draws import contest
from rstyle.numerics.random_forest.records import ZERO, Sample, Workspace
from rstyle.numerics.random_forest.sorting import ROW
from rstyle.numerics.typing import Array

NO_SPLIT = -1
WHOLE, _LEFT_SIDE, _RIGHT_SIDE = range(3)
_LEAST_WEIGHT = 1e-5
_MOST_LEVELS_IN_FULL = 10
_RANDOM_GROUPINGS = 512


@jitable
def best_cut(
    source: Source,
    sample: Sample,
    ranks: Array,
    keys: Array,
    squares: float,
    weight: float,
    best: float,
    work: Workspace,
) -> tuple[float, int]:
    """The new `best`, and the place of the last key under its cut if this variable has won."""
    left, right = work.class_totals[_LEFT_SIDE], work.class_totals[_RIGHT_SIDE]
    for level in range(len(left)):
        left[level], right[level] = 0.0, work.class_totals[WHOLE, level]
    left_squares, right_squares, left_weight, right_weight = 0.0, squares, 0.0, weight
    ties, place = ZERO + 1, NO_SPLIT
    for i in range(len(keys) - 1):
        row = np.uint32(keys[i] & ROW)
        level, moved = sample.y[row], work.weights[row]
        left_squares += moved * (2 * left[level] + moved)
        right_squares += moved * (-2 * right[level] + moved)
        left_weight, right_weight = left_weight + moved, right_weight - moved
        left[level] += moved
        right[level] -= moved
        score = left_squares / left_weight + right_squares / right_weight
        is_cut = ranks[row] != ranks[np.uint32(keys[i + 1] & ROW)]
        if (score >= best) & is_cut and min(left_weight, right_weight) > _LEAST_WEIGHT:
            is_chosen, ties = contest(source, score, best, ties)
            best, place = score, i if is_chosen else place
    return best, place


@jitable
def best_grouping(
    source: Source,
    sample: Sample,
    codes: Array,
    levels: int,
    rows: Array,
    weight: float,
    best: float,
    work: Workspace,
) -> tuple[float, int]:
    """The new `best`, and the bits of the levels that go left if this factor has won.

    All groupings of a few levels are tried. Of many, with two classes those that cut the levels'
    order by the first class's share are, and with more classes a random choice.
    """
    totals, chosen = work.level_totals, NO_SPLIT
    if _tally_levels(sample, codes, levels, rows, work) < 2:
        return best, chosen
    is_many = levels > _MOST_LEVELS_IN_FULL
    is_ordered = is_many and totals.shape[1] == 2
    tries = levels - 1 if is_ordered else _RANDOM_GROUPINGS if is_many else 2 ** (levels - 1) - 1
    for attempt in range(tries):
        mask = 0 if is_many else attempt + 1
        for level in range(levels if is_many else 0):
            goes = work.level_keys[level] <= attempt if is_ordered else uniform(source) > 0.5
            mask |= int(goes) << level
        score = _grouping_score(totals, levels, mask, work.class_totals[WHOLE], weight)
        if score > best:
            best, chosen = score, mask
    return best, chosen


@jitable
def _tally_levels(sample: Sample, codes: Array, levels: int, rows: Array, work: Workspace) -> int:
    """Weigh the classes in each level, rank the levels by the first's share, count those in use."""
    totals, shares, present = work.level_totals, work.level_scores, 0
    for level in range(levels):
        for group in range(totals.shape[1]):
            totals[level, group] = 0.0
    for row in rows:
        totals[codes[row], sample.y[row]] += work.weights[row]
    for level in range(levels):
        weight = 0.0
        for total in totals[level]:
            weight += total
        present += int(weight > 0)
        shares[level] = totals[level, 0] / weight if weight else 0.0
    for level in range(levels):
        work.level_keys[level] = 0
        for other in range(levels):
            work.level_keys[level] += int(shares[other] < shares[level])
    return present


@jitable
def _grouping_score(totals: Array, levels: int, mask: int, whole: Array, weight: float) -> float:
    left_squares = right_squares = left_weight = 0.0
    for group in range(len(whole)):
        left = 0.0
        for level in range(levels):
            left += totals[level, group] * (mask >> level & 1)
        left_squares += left * left
        right_squares += (whole[group] - left) * (whole[group] - left)
        left_weight += left
    if min(left_weight, weight - left_weight) <= _LEAST_WEIGHT:
        return -np.inf
    return left_squares / left_weight + right_squares / (weight - left_weight)
