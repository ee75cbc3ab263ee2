"""The split of a node into left, right and missing that most lowers its residuals' squares."""

from rstyle.numerics.compiled import jitable
from rstyle.numerics.gbm.records import COUNT, SUM, WEIGHT, Sample, Workspace
from rstyle.numerics.trees.sorted_columns import LEFT, RIGHT, count_known
from rstyle.numerics.typing import Array

Tally = tuple[float, float, float]

OWN = 0
_MARGIN = 1 - 1e-9
_MANY_ROWS, _BLOCK = 400, 32


@jitable
def find_split(sample: Sample, levels: Array, least: int, index: int, work: Workspace) -> None:
    """Record a node's best split, with a gain of 0 if it has none."""
    node, own = work.nodes[index], work.tallies[index, OWN]
    node["gain"] = 0.0
    for variable in range(len(levels) if own[COUNT] >= 2 * least else 0):
        x, rows = sample.x[variable], work.orders[variable][node["start"] : node["stop"]]
        known, total, weight = count_known(x, rows), own[SUM], own[WEIGHT]
        missing_total = missing_weight = 0.0
        for row in rows[known:]:
            pair = work.pairs[row]
            missing_total, missing_weight = missing_total + pair.real, missing_weight + pair.imag
            total, weight = total - pair.real, weight - pair.imag
        right, gain = (total, weight, float(known)), node["gain"]
        missing = (missing_total, missing_weight, float(len(rows) - known))
        if levels[variable]:
            _best_grouping(x, rows[:known], levels[variable], least, right, missing, index, work)
        elif known >= 2 * least:
            sign = sample.monotone[variable]
            _best_cut(x, rows[:known], sign, least, right, missing, index, work)
        if node["gain"] > gain:
            node["variable"] = variable


@jitable
def _best_cut(
    x: Array,
    rows: Array,
    sign: int,
    least: int,
    known: Tally,
    missing: Tally,
    index: int,
    work: Workspace,
) -> None:
    node, pairs = work.nodes[index], work.pairs
    # Every cut gains as much from setting the missing rows apart, and must win by the rest.
    shared = (
        _pair_gain(known, missing) / (known[WEIGHT] + missing[WEIGHT]) if missing[WEIGHT] else 0
    )
    needed = (node["gain"] * _MARGIN - shared) * known[WEIGHT]
    if len(rows) > _MANY_ROWS and not _may_reach(pairs, rows, known, least, needed):
        return
    left, right = 0j, complex(known[SUM], known[WEIGHT])
    for i, row in enumerate(rows[: len(rows) - max(least, 1)]):
        pair = pairs[row]
        left, right = left + pair, right - pair
        # This test needs no division, and rules out nearly every cut.
        slope = right.real * left.imag - left.real * right.imag
        if slope * slope < needed * left.imag * right.imag or i + 1 < least:
            continue
        below, above = x[row], x[rows[i + 1]]
        if below == above or (sign and sign * slope <= 0):
            continue
        sides = (left.real, left.imag, i + 1.0), (right.real, right.imag, known[COUNT] - i - 1)
        if _improves(sides[0], sides[1], missing, index, work):
            node["cut"] = 0.5 * (below + above)
            needed = (node["gain"] * _MARGIN - shared) * known[WEIGHT]


@jitable
def _may_reach(pairs: Array, rows: Array, known: Tally, least: int, needed: float) -> bool:
    """Whether any cut passes the test of `_best_cut`, which most variables of a large node fail.

    Within a block, the sum of the residuals strays from the middle of its ends by at most half of
    their absolute sum. So most blocks are ruled out by sums that need not wait for one another.
    """
    mean, weight = known[SUM] / known[WEIGHT], known[WEIGHT]
    limit, left = needed * _MARGIN / (weight * weight), 0j
    for start in range(0, len(rows), _BLOCK):
        block, even, odd, spread = rows[start : start + _BLOCK], 0j, 0j, 0.0
        for i in range(len(block) // 2):
            one, other = pairs[block[2 * i]], pairs[block[2 * i + 1]]
            even, odd, spread = even + one, odd + other, spread + (abs(one.real) + abs(other.real))
        end = left + (even + odd)
        middle, spread = (left + end) * 0.5, spread + abs(mean) * (end.imag - left.imag)
        reach = abs(middle.real - mean * middle.imag) + spread / 2
        narrowest = min(left.imag * (weight - left.imag), end.imag * (weight - end.imag))
        if len(block) == _BLOCK and reach * reach < limit * narrowest:
            left = end
            continue
        for i, row in enumerate(block):
            left += pairs[row]
            excess = left.real - mean * left.imag
            is_allowed = least <= start + i + 1 <= len(rows) - max(least, 1)
            if excess * excess >= limit * left.imag * (weight - left.imag) and is_allowed:
                return True
    return False


@jitable
def _best_grouping(
    codes: Array,
    rows: Array,
    levels: int,
    least: int,
    right: Tally,
    missing: Tally,
    index: int,
    work: Workspace,
) -> None:
    """Cut the levels' order by mean residual. Levels without rows go right."""
    table, order, present = work.level_tallies, work.level_order, 0
    for level in range(levels):
        table[level, SUM] = table[level, WEIGHT] = table[level, COUNT] = 0.0
    for row in rows:
        level = int(codes[row])
        table[level, SUM] += work.pairs[row].real
        table[level, WEIGHT] += work.pairs[row].imag
        table[level, COUNT] += 1
    for level in range(levels):
        if table[level, WEIGHT]:
            mean, slot = table[level, SUM] / table[level, WEIGHT], present
            while slot and table[order[slot - 1], SUM] / table[order[slot - 1], WEIGHT] > mean:
                order[slot] = order[slot - 1]
                slot -= 1
            order[slot] = level
            present += 1
    left, lefts = (0.0, 0.0, 0.0), 0
    for i in range(present - 1):
        moved = table[order[i]]
        left = (left[SUM] + moved[SUM], left[WEIGHT] + moved[WEIGHT], left[COUNT] + moved[COUNT])
        right = (right[0] - moved[SUM], right[1] - moved[WEIGHT], right[2] - moved[COUNT])
        if min(left[COUNT], right[COUNT]) >= least and _improves(left, right, missing, index, work):
            lefts = i + 1
    for level in range(work.level_sides.shape[1] if lefts else 0):
        work.level_sides[index, level] = RIGHT
    for level in order[:lefts]:
        work.level_sides[index, level] = LEFT


@jitable
def _improves(left: Tally, right: Tally, missing: Tally, index: int, work: Workspace) -> bool:
    """Keep the tallies and the gain of a split, if it is the node's best so far."""
    if not (left[WEIGHT] and right[WEIGHT]):
        return False
    gain = _pair_gain(left, right)
    if missing[WEIGHT]:
        gain = gain + _pair_gain(left, missing) + _pair_gain(right, missing)
    gain /= left[WEIGHT] + right[WEIGHT] + missing[WEIGHT]
    if not gain > work.nodes[index]["gain"]:
        return False
    work.nodes[index]["gain"], tallies = gain, work.tallies[index]
    for column in range(3):
        tallies[1, column], tallies[2, column] = left[column], right[column]
        tallies[3, column] = missing[column]
    return True


@jitable
def _pair_gain(one: Tally, other: Tally) -> float:
    difference = one[SUM] / one[WEIGHT] - other[SUM] / other[WEIGHT]
    return one[WEIGHT] * other[WEIGHT] * difference * difference
