"""A ceiling on each variable's best split, so that most need no exact search.

It costs one light pass: it ignores ties, and follows only the first lane, which with two classes
settles the second. It decides which variables are searched, and never what is found.
"""

from typing import Any

import numpy as np

from rstyle.numerics.compiled import compiled_as, jitable
from rstyle.numerics.trees.criteria import bound_terms, improvement, rounding_slack
from rstyle.numerics.trees.records import MASS, Sample, Workspace

Array = np.ndarray

UNKNOWN = np.inf
_MARGIN = 1 + 1e-6


@jitable
def set_ceilings(
    sample: Sample, orders: Array, node: Any, whole: Array, wanted: int, work: Workspace
) -> None:
    """Bound the merit of each numeric variable that has no gaps, in a node with tally `whole`."""
    kind, scales, least, _, _, means, stresses = work.sweep
    work.ceilings[:] = UNKNOWN
    if len(scales) > 2 or len(orders) <= wanted or node["stop"] - node["start"] < 2 * least:
        return
    bound_terms(kind, scales, whole, means, stresses)
    stress = stresses[0] + (stresses[1] * (scales[0] / scales[1]) ** 2 if len(scales) > 1 else 0)
    slack = rounding_slack(kind, scales, whole)
    _set_excesses(sample.cases, orders[0][node["start"] : node["stop"]], means[0], work.excesses)
    for variable in range(len(orders)):
        if sample.levels[variable] or sample.gappy[variable]:
            continue
        rows = orders[variable][node["start"] : node["stop"]]
        gain = _widest_gap(work.excesses, rows, whole[MASS], least) * stress * whole[MASS]
        ceiling = improvement(kind, gain * _MARGIN + slack, node["risk"]) / sample.costs[variable]
        if ceiling >= 0:
            work.ceilings[variable] = ceiling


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


def _widest_gap_loop(excesses: Array, rows: Array, mass: float, least: int) -> float:
    total, widest = 0j, 0.0
    for row in rows[: least - 1]:
        total += excesses[row]
    for row in rows[least - 1 : len(rows) - least]:
        total += excesses[row]
        gap = total.real * total.real / abs(total.imag * (mass - total.imag))
        widest = gap if gap > widest else widest
    return widest


@compiled_as(_widest_gap_loop)
def _widest_gap(excesses: Array, rows: Array, mass: float, least: int) -> float:
    """The most, over all cuts, of the left's squared excess over the two masses."""
    totals = excesses.take(rows[: len(rows) - least]).cumsum()[least - 1 :]
    gaps = totals.real * totals.real / abs(totals.imag * (mass - totals.imag))
    return np.fmax.reduce(gaps, initial=0.0)
