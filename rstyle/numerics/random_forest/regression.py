"""Growing regression trees.

The order in which R adds up rows with tied values changes only the last bits of a score. So a node
is first searched in any order, and again in R's if some comparison was too close to call.
"""

import numpy as np

from rstyle.numerics.compiled import InPlaceKernel, jitable
from rstyle.numerics.random.sampler import Source
from rstyle.numerics.random_forest.draws import contest, draw_rows, draw_variable, skip_draws
from rstyle.numerics.random_forest.nodes import add_children, reserve_shuffles, start_node
from rstyle.numerics.random_forest.records import ZERO, Bagging, Batch, Rules, Sample, Workspace
from rstyle.numerics.random_forest.sorting import ROW, fill_keys, quick_order, singleton_sort
from rstyle.numerics.trees.ensemble import Ensemble, close_tree
from rstyle.numerics.trees.sorted_columns import LEFT, RIGHT, partition
from rstyle.numerics.typing import Array

_NO_SPLIT, _TOO_CLOSE = -1, -2
_NO_CUT = 1e305
_FEW_ROWS = 12  # where close calls are the rule
_ROUNDING = 1e-14  # of a score, over the sum of squares and the root of the number of rows
_SUM, _COUNT = range(2)


@InPlaceKernel
def grow_regression_trees(
    source: Source,
    sample: Sample,
    bagging: Bagging,
    rules: Rules,
    trees: Ensemble,
    batch: Batch,
    work: Workspace,
) -> None:
    """Grow a tree for each row of `batch.in_bag`."""
    for tree in range(len(batch.in_bag)):
        draw_rows(source, bagging, work, batch.in_bag[tree])
        for i in range(len(work.drawn)):
            work.rows[i] = work.drawn[i]
        nodes, sides = trees.nodes[trees.starts[tree, 0] :], trees.sides[trees.starts[tree, 1] :]
        index = factor_splits = ZERO
        start_node(nodes, work.spans, index, index, len(work.drawn))
        count = index + 1
        while index < count:
            node, start = nodes[index], work.spans[index, 0]
            rows = work.rows[start : work.spans[index, 1]]
            node["value"], squares = _mean_and_squares(sample.y, rows)
            if count + 2 <= rules.most_nodes and (len(rows) > rules.node_size or not index):
                variable, last, cut, gain = _choose_split(
                    source, sample, trees.levels, rules.mtry, rows, node["value"], squares, work
                )
                if variable != _NO_SPLIT:
                    batch.purity[variable] += gain
                    node["variable"], node["cut"] = variable, cut
                    lefts = _divide(sample, trees.levels, variable, last, cut, start, rows, work)
                    if trees.levels[variable]:
                        for level in range(trees.levels[variable]):
                            is_low = work.level_scores[level] < cut
                            sides[factor_splits, level] = LEFT if is_low else RIGHT
                        node["cut"] = factor_splits
                        factor_splits += 1
                    add_children(nodes, work.spans, index, count, lefts)
                    count += 2
            index += 1
        close_tree(trees, tree, count, factor_splits)
        reserve_shuffles(source, trees, tree, rules, batch, work)


@jitable
def _mean_and_squares(y: Array, rows: Array) -> tuple[float, float]:
    mean = squares = 0.0
    for i in range(len(rows)):
        value = y[rows[i]]
        mean = (i * mean + value) / (i + 1)
        squares += value * value
    return mean, squares


@jitable
def _choose_split(
    source: Source,
    sample: Sample,
    levels: Array,
    mtry: int,
    rows: Array,
    mean: float,
    squares: float,
    work: Workspace,
) -> tuple[int, int, float, float]:
    """The variable to split on, the last that was tried, the cut and the fall in squared error."""
    first_draw, total = source[1][0], len(rows) * mean
    slack = _ROUNDING * squares * np.sqrt(len(rows)) if len(rows) > _FEW_ROWS else 0.0
    while True:
        chosen, best, ties, is_rough = _NO_SPLIT, 0.0, ZERO + 1, False
        variable, cut, chosen_cut = _NO_SPLIT, 0.0, 0.0
        for tried in range(mtry):
            variable = draw_variable(source, work.variables, tried)
            keys = work.keys[: len(rows)]
            least, greatest = _make_keys(sample, levels, variable, rows, keys, work)
            if least == greatest:
                continue
            if sample.is_tied[variable] and not slack:
                singleton_sort(keys, work.buckets)
            else:
                quick_order(keys, work.spare_keys, work.buckets, least, greatest)
            own_slack = slack if sample.is_tied[variable] else 0.0
            score, place = _best_cut(source, sample.y, keys, total, own_slack)
            is_rough |= own_slack > 0
            if place == _TOO_CLOSE or (is_rough and abs(score - best) < slack):
                chosen = _TOO_CLOSE
                break
            if place != _NO_SPLIT:  # Otherwise, as in R, the last variable's cut stands.
                below = _value(sample, levels, variable, keys[place] & ROW, work)
                cut = (below + _value(sample, levels, variable, keys[place + 1] & ROW, work)) / 2
            if score >= best:
                is_chosen, ties = contest(source, score, best, ties)
                best = score
                if is_chosen:
                    chosen, chosen_cut = variable, cut
        if chosen != _TOO_CLOSE:
            return chosen, variable, chosen_cut, best
        source[1][0], slack = first_draw, 0.0


@jitable
def _best_cut(
    source: Source, y: Array, keys: Array, total: float, slack: float
) -> tuple[float, int]:
    """The best score of 0 or more, and the place of the last key under its cut."""
    count = len(keys)
    left, right, unsplit = 0.0, total, total * total / count
    best, ties, place, records = 0.0, ZERO + 1, _NO_SPLIT, 0
    on_left, on_right, key = 0.0, float(count), keys[0]
    for i, following in enumerate(keys[1:]):
        value = y[np.uint32(key & ROW)]
        left, right, on_left, on_right = left + value, right - value, on_left + 1, on_right - 1
        score = left * left / on_left + right * right / on_right - unsplit
        # A new best wins whatever it draws, so it needs no branch; within a run of ties it loses.
        score -= _NO_CUT * ((key ^ following) >> 32 == 0)
        if abs(score - best) <= slack:
            if slack:
                return best, _TOO_CLOSE
            skip_draws(source, records)
            is_chosen, ties = contest(source, score, best, 2 if records else ties)
            place, records = i if is_chosen else place, 0
        is_best = int(score > best)
        place, records = place + is_best * (i - place), records + is_best
        best, key = max(best, score), following
    skip_draws(source, records)
    return best, place


@jitable
def _make_keys(
    sample: Sample, levels: Array, variable: int, rows: Array, keys: Array, work: Workspace
) -> tuple[int, int]:
    """A factor is ranked by its levels' mean responses, which are left in `work.level_scores`."""
    least, greatest = fill_keys(sample.ranks[variable], rows, keys)
    count, totals, means = levels[variable], work.level_totals, work.level_scores
    if not count:
        return least, greatest
    for level in range(count):
        totals[level, _SUM] = totals[level, _COUNT] = 0.0
    for key in keys:
        totals[key >> 32, _SUM] += sample.y[key & ROW]
        totals[key >> 32, _COUNT] += 1
    for level in range(count):
        means[level] = totals[level, _SUM] / max(totals[level, _COUNT], 1.0)
    least, greatest = count, 0
    for level in range(count):
        if totals[level, _COUNT]:
            rank = 0
            for other in range(count):
                rank += int(means[other] < means[level])
            work.level_keys[level] = rank << 32
            least, greatest = min(least, rank), max(greatest, rank)
    for i in range(len(keys)):
        keys[i] = work.level_keys[keys[i] >> 32] | keys[i] & ROW
    return least, greatest


@jitable
def _value(sample: Sample, levels: Array, variable: int, row: int, work: Workspace) -> float:
    value = sample.x[variable, row]
    return work.level_scores[int(value)] if levels[variable] else value


@jitable
def _divide(
    sample: Sample,
    levels: Array,
    variable: int,
    last: int,
    cut: float,
    start: int,
    rows: Array,
    work: Workspace,
) -> int:
    """Put the rows in the order of the children, and say how many the left one has."""
    keys = work.keys[: len(rows)]
    if levels[variable]:
        _make_keys(sample, levels, variable, rows, keys, work)
    for row in rows:
        is_low = _value(sample, levels, variable, ZERO + row, work) <= cut
        work.sides[row] = LEFT if is_low else RIGHT
    lefts = partition(rows, work.sides, work.pool)[0]
    if lefts:
        return min(lefts, len(rows) - 1)
    # R fills an empty left child with a stray row, in place of the node's last. It takes the
    # position of the least value of the last variable for a position among the rows as drawn.
    _make_keys(sample, levels, last, rows, keys, work)
    for i in range(len(keys)):
        keys[i] = keys[i] & ~ROW | i
    singleton_sort(keys, work.buckets)
    stray = work.drawn[start + (keys[0] & ROW)]
    if levels[variable]:
        _make_keys(sample, levels, variable, rows, keys, work)
    for i in range(len(rows) - 1, 0, -1):
        rows[i] = rows[i - 1]
    rows[0] = stray
    return 1
