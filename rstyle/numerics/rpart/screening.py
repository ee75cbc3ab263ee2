"""A ceiling on each variable's best split, so that most need no exact search.

It costs one light pass: it ignores ties, and follows only the first lane, which with two classes
settles the second. It decides which variables are searched, and never what is found.
"""

from typing import Any

import numpy as np

from rstyle.numerics.compiled import compiled_as, jitable
from rstyle.numerics.rpart.criteria import improvement, rounding_slack
from rstyle.numerics.rpart.records import AMOUNT, ANOVA, GINI, MASS, POISSON, Sample, Workspace
from rstyle.numerics.trees.sorted_columns import count_known

Array = np.ndarray

UNKNOWN = np.inf
_MARGIN = 1 + 1e-6


@jitable
def set_ceilings(
    sample: Sample, orders: Array, node: Any, whole: Array, wanted: int, work: Workspace
) -> None:
    """Bound the merit of each numeric variable, in a node whose tally is `whole`."""
    kind, scales, least = work.sweep.kind, work.sweep.scales, work.sweep.least
    work.ceilings[:] = UNKNOWN
    if len(scales) > 2 or not scales[0] or len(orders) <= wanted:
        return
    mean, slack = whole[AMOUNT] / whole[MASS], rounding_slack(kind, scales, whole)
    _set_excesses(sample.cases, orders[0][node["start"] : node["stop"]], mean, work.excesses)
    for variable in range(len(orders)):
        rows = orders[variable][node["start"] : node["stop"]]
        known = count_known(sample.x[variable], rows)
        if sample.levels[variable] or known < 2 * least:
            continue
        missing = _total(work.excesses, rows[known:])
        mass = whole[MASS] - missing.imag
        shift = -missing.real / mass  # of the mean, once the missing rows are left out
        gap = _widest_gap(work.excesses, rows[:known], shift, mass, least)
        gain = gap * mass * _stress(kind, scales[0], mean + shift) * _MARGIN + slack
        ceiling = improvement(kind, gain, node["risk"]) / sample.costs[variable]
        if ceiling >= 0:
            work.ceilings[variable] = ceiling


@jitable
def _stress(kind: int, scale: float, mean: float) -> float:
    """The stresses of `criteria.bound_terms`, all put on the first lane."""
    if kind == ANOVA:
        return 1.0
    if kind == GINI:
        return 2 * scale * scale
    return abs(1 / mean if kind == POISSON else scale / (mean * (1 - scale * mean)))


def _set_excesses_loop(cases: Array, rows: Array, mean: float, excesses: Array) -> None:
    for row in rows:
        case = cases[row]
        amount = case["y"] * case["weight"] * (case["lane"] == 0)
        excesses[row] = complex(amount - mean * case["mass"], case["mass"])


@compiled_as(_set_excesses_loop)
def _set_excesses(cases: Array, rows: Array, mean: float, excesses: Array) -> None:
    """Pair each row's amount over the mean with its mass, as one number that is read at once."""
    chosen = cases.take(rows)
    amounts = chosen["y"] * chosen["weight"] * (chosen["lane"] == 0)
    excesses[rows] = amounts - mean * chosen["mass"] + 1j * chosen["mass"]


def _total_loop(excesses: Array, rows: Array) -> complex:
    total = 0j
    for row in rows:
        total += excesses[row]
    return total


@compiled_as(_total_loop)
def _total(excesses: Array, rows: Array) -> complex:
    return excesses.take(rows).sum()


def _widest_gap_loop(excesses: Array, rows: Array, shift: float, mass: float, least: int) -> float:
    left, widest = _total(excesses, rows[: least - 1]), 0.0
    for row in rows[least - 1 : len(rows) - least]:
        left += excesses[row]
        gap = _gap(left, shift, mass)
        widest = gap if gap > widest else widest
    return widest


@compiled_as(_widest_gap_loop)
def _widest_gap(excesses: Array, rows: Array, shift: float, mass: float, least: int) -> float:
    """The greatest gap over all cuts that leave `least` rows on each side."""
    lefts = excesses.take(rows[: len(rows) - least]).cumsum()[least - 1 :]
    return np.fmax.reduce(_gap(lefts, shift, mass), initial=0.0)


@jitable
def _gap(left: Any, shift: float, mass: float) -> Any:
    excess = left.real - shift * left.imag
    return excess * excess / abs(left.imag * (mass - left.imag))
