"""Growing one tree, depth first, in batches short enough for Ctrl-C to be heard."""

import functools
from collections.abc import Callable, Iterator

import numpy as np

from rstyle.numerics.compiled import InPlaceKernel, jitable
from rstyle.numerics.rpart import pruning, routing
from rstyle.numerics.rpart.criteria import class_risk, fitted_value
from rstyle.numerics.rpart.passes import gather, tally, total_deviance
from rstyle.numerics.rpart.records import (
    AMOUNT,
    GINI,
    NODE,
    Criterion,
    Record,
    Rules,
    Sample,
    Splits,
    Tree,
    Workspace,
)
from rstyle.numerics.rpart.search import find_splits, keep_best
from rstyle.numerics.rpart.surrogates import find_surrogates
from rstyle.numerics.trees.sorted_columns import UNDECIDED, count_known, partition

_STEPS_PER_BATCH = 10_000_000
_FIRST_ROOM = 64


class Growth:
    """A tree that grows as it is iterated over.

    It is grown on `rows`, and it reorders `orders`, which has them in the order of each variable.
    """

    def __init__(
        self,
        sample: Sample,
        criterion: Criterion,
        rules: Rules,
        rows: np.ndarray,
        orders: np.ndarray,
        run: Callable[..., tuple[int, int, bool]],
    ) -> None:
        categories, work = len(criterion.scales), Workspace.fitting(sample, criterion, rules)
        work.rows[: len(rows)] = rows
        self._advance = functools.partial(run, sample, criterion, rules, orders, work)
        self._budget = _STEPS_PER_BATCH // (
            len(orders) * categories + _groupings(sample, categories) // 100
        )
        self._splits_per_node = most = min(
            1 + rules.max_competitors + rules.max_surrogates, 2 * len(orders)
        )
        nodes, tallies = np.zeros(_FIRST_ROOM, NODE), np.zeros((_FIRST_ROOM, AMOUNT + categories))
        root = nodes[0]
        root["number"], root["stop"], root["complexity"] = 1, len(rows), np.inf
        self.tree = Tree(nodes, tallies, Splits.empty(most * _FIRST_ROOM, sample.levels.max()))

    def __iter__(self) -> Iterator[None]:
        newest, splits, finished = 0, 0, False
        while not finished:
            yield
            if newest + 1 == len(self.tree.nodes):
                room = 2 * len(self.tree.nodes)
                self._resize(room, room * self._splits_per_node)
            newest, splits, finished = self._advance(self.tree, newest, self._budget)
        self._resize(newest + 1, splits)

    def _resize(self, nodes: int, splits: int) -> None:
        tree = self.tree
        self.tree = Tree(
            _resized(tree.nodes, nodes),
            _resized(tree.tallies, nodes),
            Splits(*(_resized(part, splits) for part in tree.splits)),
        )


def _resized(array: np.ndarray, length: int) -> np.ndarray:
    resized = np.zeros((length, *array.shape[1:]), array.dtype)
    resized[: len(array)] = array[:length]
    return resized


def _groupings(sample: Sample, categories: int) -> int:
    return sum(2 ** min(int(levels), 40) for levels in sample.levels) if categories > 2 else 0


def interpreted_steps(sample: Sample, categories: int, rules: Rules, cp: float) -> float:
    """Roughly what one tree costs the interpreter, in the steps by which a kernel is sized."""
    variables, rows = sample.x.shape
    most = min(rows / max(rules.min_split, 2 * rules.min_bucket), 2**rules.max_depth)
    nodes = 1 + min(most, 0.3 / cp if cp > 0 else most)
    passes = variables * (
        nodes * (150 + 50 * categories) + rows * np.log2(nodes + 1) * categories / 5
    )
    return passes + nodes * _groupings(sample, categories) * categories * 2


@InPlaceKernel
def advance(
    sample: Sample,
    criterion: Criterion,
    rules: Rules,
    orders: np.ndarray,
    work: Workspace,
    tree: Tree,
    newest: int,
    budget: int,
) -> tuple[int, int, bool]:
    """Grow from the newest node until the tree is done or room or the budget of rows runs out.

    Gives the newest node, the number of splits stored, and whether the tree is done.
    """
    nodes = tree.nodes
    while budget >= 0 and newest + 1 < len(nodes):
        node = nodes[newest]
        rows = (orders[0] if newest else work.rows)[node["start"] : node["stop"]]
        budget -= len(rows)
        whole = tree.tallies[newest]
        gather(sample.cases, sample.times, rows, work.cases, work.x, whole)
        _describe(criterion, work.cases[: len(rows)], work.x[: len(rows)], node, whole)
        if rules.plan[newest] if len(rules.plan) else _worth_searching(node, rules):
            most = rules.max_competitors + 1
            find_splits(sample, orders, node, rows, whole, most, work)
            node["primaries"] = keep_best(work.candidates, most, tree.splits, node["first_split"])
        if node["primaries"]:
            _divide(sample, rules, orders, node, tree.splits, work)
            _add_child(
                nodes, newest, newest + 1, pruning.left_complexity_bound(node, rules.penalty)
            )
        else:
            node["complexity"] = rules.penalty
            pruning.count_as_leaf(node)
            finished, newest = _close_ancestors(nodes, newest, rules.penalty)
            if finished == 0:
                pruning.cap_complexities(nodes[: newest + 1])
                return newest, nodes[newest]["first_split"], True
            parent = nodes[finished]["parent"]
            bound = pruning.right_complexity_bound(nodes[parent], nodes[finished], rules.penalty)
            _add_child(nodes, parent, newest + 1, bound)
        newest += 1
    return newest, nodes[newest]["first_split"], False


@jitable
def _describe(
    criterion: Criterion, cases: np.ndarray, times: np.ndarray, node: Record, whole: np.ndarray
) -> None:
    node["value"] = value = fitted_value(criterion, whole)
    if criterion.kind >= GINI:
        node["risk"] = class_risk(criterion, whole, int(value))
    else:
        node["risk"] = total_deviance(criterion.kind, cases, times, value)


@jitable
def _worth_searching(node: Record, rules: Rules) -> bool:
    return (
        node["stop"] - node["start"] >= rules.min_split
        and node["depth"] < rules.max_depth
        and node["risk"] > rules.penalty
        and node["complexity"] > rules.penalty
    )


@jitable
def _divide(
    sample: Sample, rules: Rules, orders: np.ndarray, node: Record, splits: Splits, work: Workspace
) -> None:
    """Find the node's surrogates, and put its rows in the order of its children."""
    first, start, stop = node["first_split"], node["start"], node["stop"]
    primary = splits.records[first]["variable"]
    rows = orders[primary][start:stop]
    judged = routing.apply_primary(node, splits, sample.x, sample.levels, rows, work.sides)
    can_fail = sample.has_missing[primary]
    for level in range(sample.levels[primary]):
        can_fail |= splits.sides[first, level] == UNDECIDED
    if rules.max_surrogates and (rules.all_surrogates or can_fail):
        node["majority"] = find_surrogates(
            sample, orders, node, primary, rules.agree_among_known, work
        )
        after = first + node["primaries"]
        node["surrogates"] = keep_best(work.candidates, rules.max_surrogates, splits, after)
    if judged < len(rows):
        # A level that only weightless rows have is known, and so stays behind.
        rows = rows[count_known(sample.x[primary], rows) :]
        use = rules.use_surrogates
        routing.apply_fallbacks(node, splits, sample.x, sample.levels, rows, use, work.sides)
    for variable in range(len(orders)):
        counts = partition(orders[variable][start:stop], work.sides, work.rows)
        routing.mark_stops(node, counts)


@jitable
def _add_child(nodes: np.ndarray, parent_index: int, index: int, bound: float) -> None:
    parent, previous, child = nodes[parent_index], nodes[index - 1], nodes[index]
    is_right = index > parent_index + 1
    if is_right:
        parent["right"] = index
    child["parent"], child["depth"] = parent_index, parent["depth"] + 1
    child["number"], child["complexity"] = 2 * parent["number"] + is_right, bound
    child["start"] = parent["left_stop"] if is_right else parent["start"]
    child["stop"] = parent["right_stop"] if is_right else parent["left_stop"]
    child["first_split"] = previous["first_split"] + previous["primaries"] + previous["surrogates"]
    child["right"] = child["primaries"] = child["surrogates"] = child["majority"] = 0


@jitable
def _close_ancestors(nodes: np.ndarray, leaf: int, penalty: float) -> tuple[int, int]:
    """Climb while the subtree just finished is a right one, pruning any that saves too little.

    Gives the root or left child where that ends, and the last node that is left.
    """
    index = last = leaf
    while index and nodes[nodes[index]["parent"]]["right"] == index:
        right, index = index, nodes[index]["parent"]
        node = nodes[index]
        pruning.settle_complexity(node, nodes[index + 1], nodes[right])
        if node["complexity"] <= penalty:
            node["right"] = node["primaries"] = node["surrogates"] = 0
            pruning.count_as_leaf(node)
            last = index
    return index, last


def root_risk(sample: Sample, criterion: Criterion) -> float:
    """The risk of a tree without splits."""
    root, whole = np.zeros(1, NODE)[0], np.zeros(AMOUNT + len(criterion.scales))
    with np.errstate(all="ignore"):
        tally(sample.cases, whole)
        _describe(criterion, sample.cases, sample.times, root, whole)
    return float(root["risk"])
