"""The search for each variable's best split of a node."""

from typing import Any

import numpy as np

from rstyle.numerics.compiled import jitable
from rstyle.numerics.rpart.criteria import improvement, unsplit_score
from rstyle.numerics.rpart.groupings import best_grouping
from rstyle.numerics.rpart.passes import best_cut, gather, tally, tally_levels
from rstyle.numerics.rpart.records import (
    AMOUNT,
    ANOVA,
    MASS,
    Sample,
    Splits,
    Sweep,
    Workspace,
)
from rstyle.numerics.rpart.screening import UNKNOWN, set_ceilings

# An improvement this far below the tree's largest is rounding error.
_NEGLIGIBLE = 1e-10
_SEARCHED = -1.0


@jitable
def find_splits(
    sample: Sample, orders: np.ndarray, node: Any, whole: np.ndarray, wanted: int, work: Workspace
) -> None:
    """Make the candidates each variable's best split, or at least the `wanted` best of those.

    The others have a merit of 0.
    """
    records, ceilings, merits = work.candidates.records, work.ceilings, work.merits
    set_ceilings(sample, orders, node, whole, wanted, work)
    merits[:] = 0
    variable = _most_promising(ceilings, merits, wanted, 0)
    while variable >= 0:
        rows = orders[variable][node["start"] : node["stop"]]
        gain = _search(sample, variable, rows, work)
        merits[variable] = improvement(work.sweep.kind, gain, node["risk"]) / sample.costs[variable]
        ceilings[variable] = _SEARCHED
        variable = _most_promising(ceilings, merits, wanted, variable)
    for variable in range(len(orders)):
        improved = merits[variable] * sample.costs[variable]
        work.largest_merit[0] = max(work.largest_merit[0], improved)
        split = records[variable]
        split["variable"], split["adjusted"] = variable, 0.0
        split["merit"] = merits[variable] if improved > work.largest_merit[0] * _NEGLIGIBLE else 0.0


@jitable
def _most_promising(ceilings: np.ndarray, merits: np.ndarray, wanted: int, last: int) -> int:
    """The variable to search after `last`, or -1 if none that is left can be among the best."""
    for variable in range(last, len(ceilings)):
        if ceilings[variable] == UNKNOWN:
            return variable
    highest = ahead = 0
    for variable in range(len(ceilings)):
        if ceilings[variable] > ceilings[highest]:
            highest = variable
    for merit in merits:
        ahead += merit > ceilings[highest]
    return highest if ceilings[highest] != _SEARCHED and ahead < wanted else -1


@jitable
def _search(sample: Sample, variable: int, rows: np.ndarray, work: Workspace) -> float:
    """Record a variable's best split among the candidates, and give its gain in score."""
    sweep, split = work.sweep, work.candidates.records[variable]
    known = gather(sample.cases, sample.weighty_x[variable], rows, work.cases, work.x)
    split["count"] = known
    if known < 2 * sweep.least:
        return 0.0
    cases, x = work.cases[:known], work.x[:known]
    centre = _start_all_right(sweep, cases)
    unsplit = unsplit_score(sweep.kind, sweep.scales, sweep.right)
    if sample.levels[variable]:
        tally_levels(cases, centre, x, work.by_level[: sample.levels[variable]])
        return best_grouping(variable, sample.levels[variable], unsplit, work) - unsplit
    best, last, split["below"] = best_cut(sweep, cases, x, centre, unsplit)
    split["cut"] = (x[last] + x[last + 1]) / 2
    return best - unsplit


@jitable
def _start_all_right(sweep: Sweep, cases: np.ndarray) -> float:
    """Set the two tallies, and give the centre from which their amounts are measured."""
    sweep.left[:] = 0
    tally(cases, sweep.right)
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
            if records[variable]["merit"] > records[best]["merit"]:
                best = variable
        if not records[best]["merit"] > 0:
            return count
        kept.records[first + count] = records[best]
        for level in range(kept.sides.shape[1]):
            kept.sides[first + count, level] = candidates.sides[best, level]
        records[best]["merit"] = 0.0
    return most
