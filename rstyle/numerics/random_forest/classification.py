"""Growing classification trees, and counting their votes on the rows that they have not seen."""

from typing import NamedTuple

import numpy as np

from rstyle.numerics.compiled import InPlaceKernel, jitable
from rstyle.numerics.random.sampler import Source
from rstyle.numerics.random_forest.draws import draw_rows, draw_variable, most_voted
from rstyle.numerics.random_forest.gini import (
    NO_SPLIT,
    WHOLE,
    best_cut,
    best_grouping,
)
from rstyle.numerics.random_forest.nodes import add_children, reserve_shuffles, start_node
from rstyle.numerics.random_forest.records import ZERO, Bagging, Batch, Rules, Sample, Workspace
from rstyle.numerics.random_forest.sorting import ROW, fill_keys, quick_order
from rstyle.numerics.trees.ensemble import Ensemble, close_tree, descend
from rstyle.numerics.trees.sorted_columns import LEFT, RIGHT, partition
from rstyle.numerics.typing import Array

ONE_CLASS = "the rows drawn for a tree had only one class, time after time"
_MOST_REDRAWS = 30


class Ballot(NamedTuple):
    """The votes so far: out of bag for training rows, and of every tree for test rows."""

    cutoffs: Array
    even_cutoffs: Array
    votes: Array  # rows by classes
    voters: Array  # by row
    winners: Array  # trees by rows: the class that leads after each tree, or -1


@InPlaceKernel
def grow_classification_trees(
    source: Source,
    sample: Sample,
    bagging: Bagging,
    rules: Rules,
    trees: Ensemble,
    batch: Batch,
    work: Workspace,
    ballot: Ballot,
) -> None:
    """Grow a tree for each row of `batch.in_bag`, and take its votes."""
    for tree in range(len(batch.in_bag)):
        nodes, sides = trees.nodes[trees.starts[tree, 0] :], trees.sides[trees.starts[tree, 1] :]
        index = factor_splits = ZERO
        distinct = _draw_sample(source, sample, bagging, batch.in_bag[tree], work)
        start_node(nodes, work.spans, index, index, distinct)
        count = index + 1
        while index < count and count + 2 <= rules.most_nodes:
            node, rows = nodes[index], work.rows[work.spans[index, 0] : work.spans[index, 1]]
            if not index or (len(rows) > rules.node_size and _tally(sample, rows, work) > 1):
                variable, cut, mask, gain = _choose_split(
                    source, sample, trees.levels, rules.mtry, rows, work
                )
                if variable != NO_SPLIT:
                    batch.purity[variable] += gain
                    node["variable"], node["cut"] = variable, cut
                    if trees.levels[variable]:
                        for level in range(trees.levels[variable]):
                            sides[factor_splits, level] = LEFT if mask >> level & 1 else RIGHT
                        node["cut"] = factor_splits
                        factor_splits += 1
                    lefts = _divide(sample, variable, trees.levels[variable], mask, rows, work)
                    add_children(nodes, work.spans, index, count, lefts)
                    count += 2
            index += 1
        for index in range(count):
            if not nodes[index]["left"]:
                _tally(sample, work.rows[work.spans[index, 0] : work.spans[index, 1]], work)
                totals = work.class_totals[WHOLE]
                nodes[index]["value"] = most_voted(source, totals, 1.0, ballot.even_cutoffs)
        close_tree(trees, tree, count, factor_splits)
        _vote(source, sample, trees, tree, batch.in_bag[tree], ballot, work)
        reserve_shuffles(source, trees, tree, rules, batch, work)


@jitable
def _draw_sample(
    source: Source, sample: Sample, bagging: Bagging, in_bag: Array, work: Workspace
) -> int:
    """Draw rows of more than one class; weigh and tally them, and count the distinct ones."""
    for redraws in range(_MOST_REDRAWS + 1):
        draw_rows(source, bagging, work, in_bag)
        is_mixed = len(bagging.sizes) > 1
        for row in work.drawn:
            is_mixed |= sample.y[row] != sample.y[work.drawn[0]]
        if is_mixed:
            break
        if redraws == _MOST_REDRAWS:
            raise ValueError(ONE_CLASS)
    distinct, totals = 0, work.class_totals[WHOLE]
    for row in range(len(in_bag)):
        work.weights[row], work.rows[distinct] = 0.0, row
        distinct += int(in_bag[row] > 0)
    for level in range(len(totals)):
        totals[level] = 0.0
    for row in work.drawn:
        work.weights[row] += sample.class_weights[sample.y[row]]
        totals[sample.y[row]] += sample.class_weights[sample.y[row]]
    return distinct


@jitable
def _tally(sample: Sample, rows: Array, work: Workspace) -> int:
    """Add up each class's weight in `work.class_totals`, and count the classes that have any."""
    totals, present = work.class_totals[WHOLE], 0
    for level in range(len(totals)):
        totals[level] = 0.0
    for row in rows:
        totals[sample.y[row]] += work.weights[row]
    for total in totals:
        present += int(total > 0)
    return present


@jitable
def _choose_split(
    source: Source, sample: Sample, levels: Array, mtry: int, rows: Array, work: Workspace
) -> tuple[int, float, int, float]:
    """The variable, its cut, the `_divide` that it stands for, and the fall in Gini's index."""
    squares = weight = 0.0
    for total in work.class_totals[WHOLE]:
        squares += total * total
        weight += total
    chosen, best, cut, bound, keys = NO_SPLIT, -np.inf, 0.0, 0, work.keys[: len(rows)]
    for tried in range(mtry):
        variable = draw_variable(source, work.variables, tried)
        ranks = sample.ranks[variable]
        if levels[variable]:
            count = levels[variable]
            best, mask = best_grouping(source, sample, ranks, count, rows, weight, best, work)
            if mask != NO_SPLIT:
                chosen, bound = variable, mask
            continue
        _sort_keys(sample, variable, rows, work)
        best, place = best_cut(source, sample, ranks, keys, squares, weight, best, work)
        if place != NO_SPLIT:
            below, above = keys[place] & ROW, keys[place + 1] & ROW
            chosen, bound = variable, int(ranks[below])
            cut = (sample.x[variable, below] + sample.x[variable, above]) / 2
    return chosen, cut, bound, max(best - squares / weight, 0.0)


@jitable
def _sort_keys(sample: Sample, variable: int, rows: Array, work: Workspace) -> None:
    keys = work.keys[: len(rows)]
    least, greatest = fill_keys(sample.sort_keys[variable], rows, keys)
    quick_order(keys, work.spare_keys, work.buckets, least, greatest)


@jitable
def _divide(
    sample: Sample, variable: int, levels: int, bound: int, rows: Array, work: Workspace
) -> int:
    """Put first the rows whose rank is at most `bound`, or whose level is among its bits."""
    if sample.has_fractions and not levels:  # R's later sums run in this variable's order.
        _sort_keys(sample, variable, rows, work)
        for i in range(len(rows)):
            rows[i] = work.keys[i] & ROW
    for row in rows:
        rank = np.int64(sample.ranks[variable, row])
        work.sides[row] = LEFT if (bound >> rank & 1 == 1 if levels else rank <= bound) else RIGHT
    return partition(rows, work.sides, work.pool)[0]


@jitable
def _vote(
    source: Source,
    sample: Sample,
    trees: Ensemble,
    tree: int,
    in_bag: Array,
    ballot: Ballot,
    work: Workspace,
) -> None:
    """Add the tree's votes, and find each row's leading class: the test rows' first."""
    rows, unseen = len(ballot.voters), 0
    for row in range(rows):
        work.pool[unseen] = row
        unseen += int(row >= len(in_bag) or in_bag[row] == 0)
    for i in range(unseen):
        work.rows[i] = work.pool[i]
    descend(trees, tree, sample.x, work.pool, unseen, work.leaves)
    for row in work.rows[:unseen]:
        ballot.votes[row, int(trees.nodes[trees.starts[tree, 0] + work.leaves[row]]["value"])] += 1
        ballot.voters[row] += 1
    for first, stop in ((len(in_bag), rows), (ZERO, len(in_bag))):
        for row in range(first, stop):
            winner, voters = -1, ballot.voters[row]
            if voters:
                winner = most_voted(source, ballot.votes[row], voters, ballot.cutoffs)
            ballot.winners[tree, row] = winner
