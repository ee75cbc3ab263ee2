"""The search for each variable's best split of a node."""

import numpy as np

from rstyle.numerics.compiled import jitable
from rstyle.numerics.rpart.criteria import improvement, unsplit_score
from rstyle.numerics.rpart.groupings import best_grouping
from rstyle.numerics.rpart.passes import best_cut, gather, tally_levels
from rstyle.numerics.rpart.records import (
    AMOUNT,
    ANOVA,
    MASS,
    Record,
    Sample,
    Splits,
    Sweep,
    Workspace,
)
from rstyle.numerics.rpart.screening import UNKNOWN, set_bounds

# An improvement this far below the tree's largest is rounding error.
_NEGLIGIBLE = 1e-10
_SEARCHED = -1.0


@jitable
def find_splits(
    sample: Sample,
    orders: np.ndarray,
    node: Record,
    rows: np.ndarray,
    whole: np.ndarray,
    wanted: int,
    work: Workspace,
) -> None:
    """Make the candidates each variable's best split, or at least the `wanted` best of those.

    The others have a quality of 0. `work.cases` must hold the cases of the node's `rows`.
    """
    records, bounds, qualities = work.candidates.records, work.bounds, work.qualities
    set_bounds(sample, orders, node, rows, whole, wanted, work)
    qualities[:] = 0
    variable = _most_promising(bounds, qualities, wanted, 0)
    while variable >= 0:
        gain = _search(sample, variable, orders[variable][node["start"] : node["stop"]], work)
        qualities[variable] = (
            improvement(work.sweep.kind, gain, node["risk"]) / sample.costs[variable]
        )
        bounds[variable] = _SEARCHED
        variable = _most_promising(bounds, qualities, wanted, variable)
    for variable in range(len(orders)):
        improved = qualities[variable] * sample.costs[variable]
        work.largest_quality[0] = max(work.largest_quality[0], improved)
        split = records[variable]
        split["variable"], split["adjusted"] = variable, 0.0
        split["quality"] = (
            qualities[variable] if improved > work.largest_quality[0] * _NEGLIGIBLE else 0.0
        )


@jitable
def _most_promising(bounds: np.ndarray, qualities: np.ndarray, wanted: int, last: int) -> int:
    """The variable to search after `last`, or -1 if none that is left can be among the best."""
    for variable in range(last, len(bounds)):
        if bounds[variable] == UNKNOWN:
            return variable
    highest = ahead = 0
    for variable in range(len(bounds)):
        if bounds[variable] > bounds[highest]:
            highest = variable
    for quality in qualities:
        ahead += quality > bounds[highest]
    return highest if bounds[highest] != _SEARCHED and ahead < wanted else -1


@jitable
def _search(sample: Sample, variable: int, rows: np.ndarray, work: Workspace) -> float:
    """Record a variable's best split among the candidates, and give its gain in score."""
    sweep, split = work.sweep, work.candidates.records[variable]
    known = gather(sample.cases, sample.search_x[variable], rows, work.cases, work.x, sweep.right)
    split["count"] = known
    if known < 2 * sweep.least:
        return 0.0
    cases, x = work.cases[:known], work.x[:known]
    centre = _start_all_right(sweep)
    unsplit = unsplit_score(sweep.kind, sweep.scales, sweep.right)
    if sample.levels[variable]:
        tally_levels(cases, centre, x, work.by_level[: sample.levels[variable]])
        return best_grouping(variable, sample.levels[variable], unsplit, work) - unsplit
    best, last, split["below"] = best_cut(sweep, cases, x, centre, unsplit)
    split["cut"] = (x[last] + x[last + 1]) / 2
    return best - unsplit


@jitable
def _start_all_right(sweep: Sweep) -> float:
    """Empty the left tally, and give the centre from which both tallies' amounts are measured."""
    sweep.left[:] = 0
    if sweep.kind != ANOVA:
        return 0.0
    centre = sweep.right[AMOUNT] / sweep.right[MASS]
    sweep.right[AMOUNT] = 0.0
    return centre


@jitable
def keep_best(candidates: Splits, most: int, kept: Splits, first: int) -> int:
    """Move up to `most` candidates to `kept`, best and then earliest first; say how many."""
    records = candidates.records
    for count in range(most):
        best = 0
        for variable in range(1, len(records)):
            if records[variable]["quality"] > records[best]["quality"]:
                best = variable
        if not records[best]["quality"] > 0:
            return count
        kept.records[first + count] = records[best]
        for level in range(kept.sides.shape[1]):
            kept.sides[first + count, level] = candidates.sides[best, level]
        records[best]["quality"] = 0.0
    return most
