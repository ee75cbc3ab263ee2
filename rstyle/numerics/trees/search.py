"""The search for each variable's best split of a node."""

from typing import Any

import numpy as np

from rstyle.numerics.compiled import jitable
from rstyle.numerics.trees.criteria import improvement, unsplit_score
from rstyle.numerics.trees.groupings import best_grouping
from rstyle.numerics.trees.passes import best_cut, gather, tally, tally_levels
from rstyle.numerics.trees.records import (
    AMOUNT,
    ANOVA,
    MASS,
    Sample,
    Splits,
    Sweep,
    Workspace,
)

# An improvement this far below the tree's largest is rounding error.
_NEGLIGIBLE = 1e-10


@jitable
def find_splits(sample: Sample, orders: np.ndarray, node: Any, work: Workspace) -> None:
    """Put each variable's best split among the candidates, with a merit of 0 if it has none."""
    sweep = work.sweep
    for variable in range(len(orders)):
        rows = orders[variable][node["start"] : node["stop"]]
        known = gather(sample.cases, sample.weighty_x[variable], rows, work.cases, work.x)
        split = work.candidates.records[variable]
        split["variable"], split["count"] = variable, known
        split["merit"] = split["adjusted"] = 0.0
        if known < 2 * sweep.least:
            continue
        cases, x = work.cases[:known], work.x[:known]
        centre = _start_all_right(sweep, cases)
        unsplit = unsplit_score(sweep.kind, sweep.scales, sweep.right)
        if sample.levels[variable]:
            tally_levels(cases, centre, x, work.by_level[: sample.levels[variable]])
            best = best_grouping(variable, sample.levels[variable], unsplit, work)
        else:
            best, last, split["below"] = best_cut(sweep, cases, x, centre, unsplit)
            split["cut"] = (x[last] + x[last + 1]) / 2
        merit = improvement(sweep.kind, best - unsplit, node["risk"])
        work.largest_merit[0] = max(work.largest_merit[0], merit)
        if merit > work.largest_merit[0] * _NEGLIGIBLE:
            split["merit"] = merit / sample.costs[variable]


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
