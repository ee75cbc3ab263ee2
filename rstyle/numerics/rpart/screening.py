"""An upper bound on each variable's best split, so that most need no exact search.

It costs one light pass, which ignores ties. With two classes it follows only the first, which
settles the second; with more, it bounds a run of cuts at a time. It decides which variables are
searched, and never what is found.
"""

import numpy as np

from rstyle.numerics.compiled import compiled_as, jitable
from rstyle.numerics.rpart.criteria import Numbers, bound_terms, improvement, rounding_slack
from rstyle.numerics.rpart.records import (
    AMOUNT,
    ANOVA,
    GINI,
    MASS,
    POISSON,
    Record,
    Sample,
    Sweep,
    Workspace,
)
from rstyle.numerics.trees.sorted_columns import count_known
from rstyle.numerics.typing import Array

UNKNOWN = np.inf
_MARGIN = 1 + 1e-6
_BOUNDS_PER_SEARCH = 4  # which take as long


@jitable
def set_bounds(
    sample: Sample,
    orders: Array,
    node: Record,
    gathered: Array,
    whole: Array,
    wanted: int,
    work: Workspace,
) -> None:
    """Bound the quality of each variable, in a node whose tally is `whole`.

    `gathered` are its rows, in the order in which `work.cases` holds them.
    """
    kind, scales, least = work.sweep.kind, work.sweep.scales, work.sweep.least
    work.bounds[:] = UNKNOWN
    if not scales[0] or (len(orders) - wanted) * _BOUNDS_PER_SEARCH <= len(orders):
        return
    mean, slack = whole[AMOUNT] / whole[MASS], rounding_slack(kind, scales, whole)
    if len(scales) <= 2:
        _set_residuals(work.cases[: len(gathered)], gathered, mean, work.residuals)
    for variable in range(len(orders)):
        rows = orders[variable][node["start"] : node["stop"]]
        known = count_known(sample.x[variable], rows)
        levels = sample.levels[variable]
        if known < 2 * least or (levels and len(scales) > 2):
            continue
        if len(scales) > 2:
            gain = _most_gain_by_runs(sample.cases, rows, known, whole, work.sweep)
        else:
            missing = _total(work.residuals, rows[known:])
            mass = whole[MASS] - missing.imag
            shift = -missing.real / mass  # of the mean, once the missing rows are left out
            if levels:
                codes, table = sample.x[variable], work.by_level[:levels]
                squares = _squares_between_levels(work.residuals, rows[:known], shift, codes, table)
            else:
                squares = mass * _largest_contrast(work.residuals, rows[:known], shift, mass, least)
            gain = squares * _coefficient(kind, scales[0], mean + shift)
        bound = improvement(kind, gain * _MARGIN + slack, node["risk"]) / sample.costs[variable]
        if bound >= 0:
            work.bounds[variable] = bound


@jitable
def _coefficient(kind: int, scale: float, mean: float) -> float:
    """The coefficients of `criteria.bound_terms`, all put on the first category."""
    if kind == ANOVA:
        return 1.0
    if kind == GINI:
        return 2 * scale * scale
    return abs(1 / mean if kind == POISSON else scale / (mean * (1 - scale * mean)))


def _set_residuals_loop(cases: Array, rows: Array, mean: float, residuals: Array) -> None:
    for place, row in enumerate(rows):
        case = cases[place]
        amount = case["y"] * case["weight"] * (case["category"] == 0)
        residuals[row] = complex(amount - mean * case["mass"], case["mass"])


@compiled_as(_set_residuals_loop)
def _set_residuals(cases: Array, rows: Array, mean: float, residuals: Array) -> None:
    """Pair each row's amount over the mean with its mass, as one number that is read at once."""
    amounts = cases["y"] * cases["weight"] * (cases["category"] == 0)
    residuals[rows] = amounts - mean * cases["mass"] + 1j * cases["mass"]


def _total_loop(residuals: Array, rows: Array) -> complex:
    total = 0j
    for row in rows:
        total += residuals[row]
    return total


@compiled_as(_total_loop)
def _total(residuals: Array, rows: Array) -> complex:
    return residuals.take(rows).sum()


def _largest_contrast_loop(
    residuals: Array, rows: Array, shift: float, mass: float, least: int
) -> float:
    left, largest = _total(residuals, rows[: least - 1]), 0.0
    for row in rows[least - 1 : len(rows) - least]:
        left += residuals[row]
        contrast = _contrast(left, shift, mass)
        largest = contrast if contrast > largest else largest
    return largest


@compiled_as(_largest_contrast_loop)
def _largest_contrast(
    residuals: Array, rows: Array, shift: float, mass: float, least: int
) -> float:
    """The largest contrast over all cuts that leave `least` rows on each side."""
    lefts = residuals.take(rows[: len(rows) - least]).cumsum()[least - 1 :]
    return np.fmax.reduce(_contrast(lefts, shift, mass), initial=0.0)


@jitable
def _contrast(left: Numbers, shift: float, mass: float) -> Numbers:
    """The squared sum of the residuals under a cut, over the product of the sides' masses."""
    residual = left.real - shift * left.imag
    return residual * residual / abs(left.imag * (mass - left.imag))


def _squares_between_levels_loop(
    residuals: Array, rows: Array, shift: float, codes: Array, table: Array
) -> float:
    table[:] = 0
    for row in rows:
        level = np.uint32(codes[row])
        table[level, AMOUNT] += residuals[row].real
        table[level, MASS] += residuals[row].imag
    squares = 0.0
    for level in table:
        if level[MASS]:
            squares += (level[AMOUNT] - shift * level[MASS]) ** 2 / level[MASS]
    return squares


@compiled_as(_squares_between_levels_loop)
def _squares_between_levels(
    residuals: Array, rows: Array, shift: float, codes: Array, table: Array
) -> float:
    """The sum of squares between all of a factor's levels, which no two groups of them exceed.

    The interpreter goes without, since a bound would cost it as much as the search.
    """
    return UNKNOWN


def _most_gain_by_runs_loop(
    cases: Array, rows: Array, known: int, whole: Array, sweep: Sweep
) -> float:
    kind, scales, least, left, run, means, coefficients = sweep
    run[:] = 0
    _add_classes(cases, rows[known:], run)
    for column in range(len(left)):
        left[column] = whole[column] - run[column]
    bound_terms(kind, scales, left, means, coefficients)
    mass, largest, start = left[MASS], 0.0, 0
    left[:] = 0
    while start < known - least:
        # Chance moves a class's excess by the root of the rows, so this costs the bound little.
        length = 1 + int(np.sqrt(min(start, known - start)) / 2)
        stop = min(start + length, known - least) if start else least
        run[:] = 0
        _add_classes(cases, rows[start:stop], run)
        spread = 0.0
        for category, mean in enumerate(means):
            # A class's excess is greatest if its rows come first in the run, and least if last.
            own, column = run[AMOUNT + category], AMOUNT + category
            excess, others = left[column] - mean * left[MASS], run[MASS] - scales[category] * own
            rise, fall = own * (1 - mean * scales[category]), mean * others
            furthest = max(excess + rise, fall - excess) if start else rise - fall
            spread += abs(coefficients[category]) * furthest**2
            left[column] += own
        before, after = left[MASS] if start else run[MASS], left[MASS] + run[MASS]
        balance = min(abs(before * (mass - before)), abs(after * (mass - after)))
        if spread > largest * balance:
            largest = spread / balance
        left[MASS], start = after, stop
    return largest * mass


@compiled_as(_most_gain_by_runs_loop)
def _most_gain_by_runs(cases: Array, rows: Array, known: int, whole: Array, sweep: Sweep) -> float:
    """`criteria.bound_terms`' bound over all cuts of the first `known` rows, loosened a little.

    The interpreter goes without this too.
    """
    return UNKNOWN


@jitable
def _add_classes(cases: Array, rows: Array, tally: Array) -> None:
    mass = 0.0
    for row in rows:
        mass += cases[row]["mass"]
        tally[np.uint64(AMOUNT + cases[row]["category"])] += cases[row]["weight"]
    tally[MASS] += mass
