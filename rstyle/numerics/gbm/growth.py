"""One step of boosting: draw a bag, grow a tree on its residuals, and add it to the fit."""

import numpy as np

from rstyle.numerics.compiled import InPlaceKernel, jitable
from rstyle.numerics.gbm.losses import (
    BERNOULLI,
    CURVATURE,
    DEVIANCE,
    GAUSSIAN,
    POISSON,
    RESIDUAL,
    leaf_step,
    row_terms,
)
from rstyle.numerics.gbm.records import COUNT, SUM, WEIGHT, Batch, Rules, Sample, Workspace
from rstyle.numerics.gbm.search import OWN, find_split
from rstyle.numerics.trees.ensemble import Ensemble, branch_of, close_tree, descend
from rstyle.numerics.trees.sorted_columns import LEFT, RIGHT, UNDECIDED, partition
from rstyle.numerics.typing import Array

TRAINING, VALIDATION, OUT_OF_BAG = range(3)


@InPlaceKernel
def add_trees(
    uniforms: Array,
    sample: Sample,
    rules: Rules,
    fit: Array,
    trees: Ensemble,
    batch: Batch,
    work: Workspace,
) -> None:
    """Add to `fit` a tree for each row of `uniforms`, which has a draw for each training row."""
    for row in range(len(fit)):
        _set_terms(sample, rules.loss, fit, row, work.terms)
    for tree in range(len(uniforms)):
        first = trees.starts[tree, 0]
        _draw_bag(uniforms[tree], sample, rules.bag_size, work)
        count, factor_splits = _grow(sample, rules, trees, tree, work)
        close_tree(trees, tree, count, factor_splits)
        nodes = trees.nodes[first : first + count]
        for row in range(len(fit)):
            work.rows[row] = row
        descend(trees, tree, sample.x, work.rows, len(fit), work.leaves)
        _set_values(sample, rules, fit, nodes, work)
        _take_step(sample, rules.loss, nodes, fit, batch.errors[tree], work)
        for index in range(count):
            batch.gains[first + index] = work.nodes[index]["gain"] if nodes[index]["left"] else 0.0
            batch.weights[first + index] = work.tallies[index, OWN, WEIGHT]


@jitable
def _set_terms(sample: Sample, loss: int, fit: Array, row: int, terms: Array) -> None:
    y, offset = sample.y[row], sample.offset[row]
    y, predicted = (y - offset, fit[row]) if loss == GAUSSIAN else (y, fit[row] + offset)
    terms[row, RESIDUAL], terms[row, CURVATURE], terms[row, DEVIANCE] = row_terms(
        loss, y, predicted
    )


@jitable
def _draw_bag(uniforms: Array, sample: Sample, size: int, work: Workspace) -> None:
    """Choose the rows, tally them as the root, and put them in the order of each variable."""
    in_bag, taken, total = work.in_bag, 0, 0j
    for row in range(len(uniforms)):
        is_in = int(uniforms[row] * (len(uniforms) - row) < size - taken)
        in_bag[row], taken, weight = is_in, taken + is_in, sample.weights[row] * is_in
        work.pairs[row] = pair = complex(weight * work.terms[row, RESIDUAL], weight)
        total += pair
    root = work.tallies[0, OWN]
    root[SUM], root[WEIGHT], root[COUNT] = total.real, total.imag, size
    for variable in range(len(work.orders)):
        kept, taken = work.orders[variable], 0
        for row in sample.orders[variable]:
            kept[np.uint64(taken)] = row
            taken += int(in_bag[row])


@jitable
def _grow(
    sample: Sample, rules: Rules, trees: Ensemble, tree: int, work: Workspace
) -> tuple[int, int]:
    """Split whichever leaf gains most, again and again; count the nodes and splits on factors."""
    nodes, sides = trees.nodes[trees.starts[tree, 0] :], trees.sides[trees.starts[tree, 1] :]
    growing, open_nodes, searched, count, factor_splits = work.nodes, work.open_nodes, 0, 1, 0
    growing[0]["start"], growing[0]["stop"], open_nodes[0] = 0, rules.bag_size, 0
    for split in range(rules.splits):
        for index in range(searched, count):
            find_split(sample, trees.levels, rules.least, index, work)
        searched, place = count, 0
        for other in range(2 * split + 1):
            if growing[open_nodes[other]]["gain"] > growing[open_nodes[place]]["gain"]:
                place = other
        index = open_nodes[place]
        best, node = growing[index], nodes[index]
        if not best["gain"]:
            break
        node["variable"], node["cut"], node["left"] = best["variable"], best["cut"], count
        is_factor = trees.levels[best["variable"]] > 0
        if is_factor:
            for level in range(sides.shape[1]):
                sides[factor_splits, level] = work.level_sides[index, level]
            node["cut"], factor_splits = factor_splits, factor_splits + 1
        start = best["start"]
        for child in range(3):
            open_nodes[2 * split + child if child else place] = count + child
            for column in range(3):
                work.tallies[count + child, OWN, column] = work.tallies[index, 1 + child, column]
            stop = start + int(work.tallies[index, 1 + child, COUNT])
            growing[count + child]["start"], growing[count + child]["stop"] = start, stop
            start = stop
        count += 3
        if split + 1 < rules.splits:
            x = sample.x[best["variable"]]
            for row in work.orders[0][best["start"] : best["stop"]]:
                branch = branch_of(x[row], node["cut"], is_factor, sides, trees.cut_goes_right)
                work.sides[row] = (LEFT, RIGHT, UNDECIDED)[branch]
            for order in work.orders:
                partition(order[best["start"] : best["stop"]], work.sides, work.rows)
    return count, factor_splits


@jitable
def _set_values(sample: Sample, rules: Rules, fit: Array, nodes: Array, work: Workspace) -> None:
    """Give each leaf its shrunken step, and each other node the mean of its children."""
    tallies = work.tallies[:, OWN]
    for leaf in work.nodes[: len(nodes)]:
        leaf["numerator"] = leaf["denominator"] = 0.0
        leaf["least_fit"], leaf["greatest_fit"] = np.inf, -np.inf
    for row in range(0 if rules.loss == GAUSSIAN else sample.orders.shape[1]):
        leaf, weight = work.nodes[work.leaves[row]], work.pairs[row].imag
        leaf["numerator"] += (
            weight * sample.y[row] if rules.loss == POISSON else work.pairs[row].real
        )
        leaf["denominator"] += weight * work.terms[row, CURVATURE]
        if rules.loss == POISSON:
            leaf["least_fit"] = min(leaf["least_fit"], fit[row])
            leaf["greatest_fit"] = max(leaf["greatest_fit"], fit[row])
    for index in range(len(nodes) - 1, -1, -1):
        node, leaf, first = nodes[index], work.nodes[index], nodes[index]["left"]
        if rules.loss == GAUSSIAN:
            leaf["numerator"], leaf["denominator"] = tallies[index, SUM], tallies[index, WEIGHT]
        if not first:
            step = leaf["numerator"], leaf["denominator"], leaf["least_fit"], leaf["greatest_fit"]
            node["value"] = leaf_step(rules.loss, step[0], step[1], step[2], step[3])
            continue
        # A missing branch with too few rows repeats its parent.
        is_small, total, weight = tallies[first + 2, COUNT] < rules.least, 0.0, 0.0
        for child in range(first, first + 3 - int(is_small)):
            total += tallies[child, WEIGHT] * nodes[child]["value"]
            weight += tallies[child, WEIGHT]
        node["value"] = total / weight
        if is_small:
            nodes[first + 2]["value"] = node["value"]
        if not tallies[first + 2, COUNT]:
            tallies[first + 2, WEIGHT] = tallies[index, WEIGHT]
    for node in nodes:
        node["value"] *= rules.shrinkage


@jitable
def _take_step(
    sample: Sample, loss: int, nodes: Array, fit: Array, errors: Array, work: Workspace
) -> None:
    """Add the tree to the fit, and record the mean deviances."""
    training = sample.orders.shape[1]
    for part, (start, stop) in enumerate(((np.int64(0), training), (training, len(fit)))):
        deviance = weight = fall = unseen_weight = np.float64(0)
        for row in range(start, stop):
            before, own = work.terms[row, DEVIANCE], sample.weights[row]
            fit[row] += nodes[np.uint32(work.leaves[row])]["value"]
            _set_terms(sample, loss, fit, row, work.terms)
            after, unseen = work.terms[row, DEVIANCE], own - work.pairs[row].imag
            deviance, weight = deviance + own * after, weight + own
            fall, unseen_weight = fall + unseen * (before - after), unseen_weight + unseen
        errors[part] = deviance / weight
        if part == TRAINING:
            errors[OUT_OF_BAG] = fall / unseen_weight / (2 if loss in (BERNOULLI, POISSON) else 1)
