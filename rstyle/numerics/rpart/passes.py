"""The passes over a node's rows that add up or score responses.

Each has two forms that give the same bits: a loop to compile, and whole-array operations for the
interpreter, so that trees on course-sized data grow without waiting for a compiler.
"""

import numpy as np

from rstyle.numerics.compiled import compiled_as
from rstyle.numerics.rpart.criteria import (
    bound_terms,
    deviance,
    rounding_slack,
    side_of,
    split_score,
)
from rstyle.numerics.rpart.records import AMOUNT, COUNT, MASS, WEIGHT, Sweep
from rstyle.numerics.trees.sorted_columns import UNDECIDED
from rstyle.numerics.typing import Array


def _gather_loop(
    cases: Array, x: Array, rows: Array, out: Array, x_out: Array, whole: Array
) -> int:
    whole[:] = 0
    count, weight, mass, amount = 0, 0.0, 0.0, 0.0
    for row in rows:
        case, value = cases[row], x[row]
        if np.isnan(value):
            continue
        out[np.uint64(count)], x_out[np.uint64(count)] = case, value
        count, weight, mass = count + 1, weight + case["weight"], mass + case["mass"]
        if len(whole) > AMOUNT + 1:
            whole[np.uint64(AMOUNT + case["category"])] += case["y"] * case["weight"]
        else:  # A sum that stays in a register is three times as fast.
            amount += case["y"] * case["weight"]
    whole[AMOUNT] += amount
    whole[COUNT], whole[WEIGHT], whole[MASS] = count, weight, mass
    return count


@compiled_as(_gather_loop)
def gather(cases: Array, x: Array, rows: Array, out: Array, x_out: Array, whole: Array) -> int:
    """Copy out `cases` and `x` at the rows where `x` is known, tally them, and say how many."""
    values = x.take(rows)
    if (missing := np.isnan(values)).any():
        rows, values = rows[~missing], values[~missing]
    tally(cases.take(rows, out=out[: len(rows)], mode="clip"), whole)
    x_out[: len(rows)] = values
    return len(rows)


def tally(cases: Array, whole: Array) -> None:
    """Add up `cases` in `whole`."""
    amounts = cases["y"] * cases["weight"]
    whole[AMOUNT:] = np.bincount(cases["category"], amounts, len(whole) - AMOUNT)
    whole[:AMOUNT] = len(cases), _running_total(cases["weight"]), _running_total(cases["mass"])


def _tally_levels_loop(cases: Array, centre: float, codes: Array, table: Array) -> None:
    table[:] = 0
    for i in range(len(cases)):
        case, level = cases[i], np.uint32(codes[i])
        table[level, COUNT] += 1
        table[level, MASS] += case["mass"]
        table[level, AMOUNT + case["category"]] += (case["y"] - centre) * case["weight"]


@compiled_as(_tally_levels_loop)
def tally_levels(cases: Array, centre: float, codes: Array, table: Array) -> None:
    """Add up `cases` in the rows of `table` that `codes` name."""
    levels = codes.astype(np.intp)
    cells = levels * table.shape[1] + AMOUNT + cases["category"]
    table.flat[:] = np.bincount(cells, (cases["y"] - centre) * cases["weight"], table.size)
    table[:, COUNT] = np.bincount(levels, None, len(table))
    table[:, MASS] = np.bincount(levels, cases["mass"], len(table))


def _total_deviance_loop(kind: int, cases: Array, times: Array, value: float) -> float:
    total = 0.0
    for i in range(len(cases)):
        total += deviance(kind, cases[i]["y"], times[i], value) * cases[i]["weight"]
    return total


@compiled_as(_total_deviance_loop)
def total_deviance(kind: int, cases: Array, times: Array, value: float) -> float:
    """The weighted error of predicting `value` for all of `cases`."""
    return _running_total(deviance(kind, cases["y"], times, value) * cases["weight"])


def _running_total(terms: Array) -> float:
    return terms.cumsum()[-1] if len(terms) else 0.0


def _best_cut_loop(
    sweep: Sweep, cases: Array, x: Array, centre: float, unsplit: float
) -> tuple[float, int, int]:
    kind, scales, least, left, right, means, coefficients = sweep
    bound_terms(kind, scales, right, means, coefficients)
    mass, slack = right[MASS], rounding_slack(kind, scales, right)
    best, position, side, needed = unsplit, -1, UNDECIDED, -slack
    left_mass, right_mass, left_amount, right_amount = 0.0, mass, 0.0, right[AMOUNT]
    mean, coefficient, following = means[0], coefficients[0], x[1:]
    for i in range(len(cases) - least):
        case = cases[i]
        amount = (case["y"] - centre) * case["weight"]
        left_mass += case["mass"]
        right_mass -= case["mass"]
        if len(scales) > 1:
            left[np.uint64(AMOUNT + case["category"])] += amount
            right[np.uint64(AMOUNT + case["category"])] -= amount
            left_amount, right_amount = left[AMOUNT], right[AMOUNT]
        else:  # As in `gather`, a lone sum does not wait to be read back from memory.
            left_amount, right_amount = left_amount + amount, right_amount - amount
        if x[i] == following[i] or i + 1 < least:
            continue
        # The bound needs no division or logarithm, and rules out nearly every cut.
        spread = coefficient * (left_amount - mean * left_mass) ** 2
        for category in range(1, len(scales)):
            spread += (
                coefficients[category]
                * (left[AMOUNT + category] - means[category] * left_mass) ** 2
            )
        if spread * mass < needed * left_mass * right_mass:
            continue
        left[MASS], right[MASS] = left_mass, right_mass
        left[AMOUNT], right[AMOUNT] = left_amount, right_amount
        score = split_score(kind, scales, left, right)
        if score > best:
            best, position, side = score, i, side_of(kind, scales, left, right)
            needed = (best - unsplit) * (1 - 1e-9) - slack
    return best, position, side


@compiled_as(_best_cut_loop)
def best_cut(
    sweep: Sweep, cases: Array, x: Array, centre: float, unsplit: float
) -> tuple[float, int, int]:
    """Move sorted cases from the right tally to the left, and find the first cut that scores most.

    Gives its score, the position of the last case under it, and the side for those cases; the
    position is -1 if no cut that leaves enough on each side beats `unsplit`.
    """
    kind, scales, least = sweep.kind, sweep.scales, sweep.least
    inner = x[least - 1 : len(x) - least + 1]
    (cuts,) = (inner[1:] != inner[:-1]).nonzero()
    if not len(cuts):
        return unsplit, -1, UNDECIDED
    cuts += least
    amounts = (cases["y"] - centre) * cases["weight"]
    lefts, rights = {}, {}
    for column in range(MASS, len(sweep.right)):
        steps = np.empty(len(cases) + 1)
        steps[0] = 0
        steps[1:] = cases["mass"] if column == MASS else amounts
        if column > MASS and len(scales) > 1:
            steps[1:] *= cases["category"] == column - AMOUNT
        lefts[column] = steps.cumsum().take(cuts)
        steps[0] = sweep.right[column]
        rights[column] = np.subtract.accumulate(steps).take(cuts)
    scores = np.fmax(split_score(kind, scales, lefts, rights), unsplit)
    top = scores.argmax()
    if not scores[top] > unsplit:
        return unsplit, -1, UNDECIDED
    for column in lefts:
        sweep.left[column], sweep.right[column] = lefts[column][top], rights[column][top]
    return scores[top], cuts[top] - 1, side_of(kind, scales, sweep.left, sweep.right)
