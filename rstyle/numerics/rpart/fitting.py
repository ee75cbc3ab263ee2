"""A whole fit: the tree, its prunings and their cross-validation, on threads for large data."""

import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from rstyle.numerics.parallel import in_threads
from rstyle.numerics.progress import with_progress
from rstyle.numerics.rpart import growth
from rstyle.numerics.rpart.criteria import centred_on
from rstyle.numerics.rpart.cross_validation import Fold, Loss, cross_validated_risks, tested_fold
from rstyle.numerics.rpart.ordering import sorted_rows
from rstyle.numerics.rpart.pruning import prunings
from rstyle.numerics.rpart.records import Criterion, Rules, Sample, Tree
from rstyle.numerics.rpart.routing import final_nodes, nodes_of_rows
from rstyle.numerics.trees.sorted_columns import keep_rows

_CELLS_WORTH_THREADS = 20_000
# Compiling takes about ten seconds, once. Large data gets it at once, and small data only after
# keeping the interpreter busy for this long.
_MANY_ROWS, _PATIENCE_SECONDS = 25_000, 6
# Where a split must save the error of this many rows, most of those that are tried are dropped.
_ROWS_WORTH_A_DRAFT = 20


class Fitted(NamedTuple):
    """A tree, the node of each row, and a table of its prunings in units of the root's risk.

    The table's columns are penalty, splits and risk, then cross-validated risk and its error.
    """

    tree: Tree
    row_nodes: np.ndarray
    table: np.ndarray


def fit_tree(
    sample: Sample,
    criterion: Criterion,
    rules: Rules,
    cp: float,
    folds: np.ndarray | None,
    loss: Loss,
) -> Fitted:
    """Grow a tree whose splits each save `cp` of the root's risk; test it on `folds`, if given."""
    held_out = [] if folds is None else [folds == label for label in np.unique(folds)]
    steps = growth.interpreted_steps(sample, len(criterion.scales), rules, cp) * (len(held_out) + 2)
    run = growth.advance.sized(
        steps if len(sample.cases) < _MANY_ROWS else np.inf, _PATIENCE_SECONDS
    )
    compiled = run != growth.advance.interpreted
    orders = sorted_rows(sample, criterion, compiled)
    criterion = centred_on(criterion, sample.cases)
    root_risk = growth.root_risk(sample, criterion)
    rules = rules._replace(penalty=cp * root_risk)
    # Only where variables are screened is a draft cheap.
    is_screened = len(orders) > 2 and (compiled or len(criterion.scales) <= 2)
    mostly_pruned = is_screened and cp * orders.shape[1] > _ROWS_WORTH_A_DRAFT
    job = _Job(sample, criterion, rules, orders, loss, run, compiled, mostly_pruned)
    (tree, row_nodes), *tested = job.run_all(held_out)
    penalties, splits, risks = prunings(tree.nodes, rules.penalty)
    columns = [penalties, splits, risks]
    if tested and len(tree.nodes) == 1:
        columns += [np.zeros(1)] * 2  # As in R, which does not test a tree without splits.
    elif tested:
        columns += cross_validated_risks(tested, penalties, sample.cases["weight"].sum())
    table = tree.relative(np.column_stack(columns))
    table[:, 1] = splits
    return Fitted(tree, row_nodes, table)


@dataclass(frozen=True, eq=False)
class _Job:
    sample: Sample
    criterion: Criterion
    rules: Rules
    orders: np.ndarray
    loss: Loss
    run: Callable[..., tuple[int, int, bool]]
    compiled: bool
    mostly_pruned: bool
    abandoned: threading.Event = field(default_factory=threading.Event)

    def run_all(self, held_out: list[np.ndarray]) -> list[Any]:
        """The whole tree and then each fold, none of which needs another's result."""
        if not held_out:
            return [self._whole(watched=True)]
        tasks = [None, *held_out]
        if not self.compiled or self.orders.size < _CELLS_WORTH_THREADS:
            return list(with_progress(map(self._task, tasks), "trees", len(tasks)))
        results = in_threads(self._task, tasks, self.abandoned)
        return list(with_progress(results, "trees", len(tasks)))

    def _task(self, held_out: np.ndarray | None) -> Any:
        return self._whole(watched=False) if held_out is None else self._fold(held_out)

    def _whole(self, watched: bool) -> tuple[Tree, np.ndarray]:
        rules, rows, orders = self.rules, np.arange(self.orders.shape[1]), self.orders.copy()
        if self.mostly_pruned:
            # Competitors and surrogates cost most, so first learn which nodes will keep theirs.
            draft = self._grow(rules.bare(), rows, orders, watched).nodes
            orders[:] = self.orders
            tree = self._grow(rules._replace(plan=draft["right"] > 0), rows, orders, watched)
            tree.nodes["complexity"] = draft["complexity"]
        else:
            tree = self._grow(rules, rows, orders, watched)
        return tree, nodes_of_rows(tree.nodes, orders[0], len(rows))

    def _fold(self, held_out: np.ndarray) -> Fold:
        sample, kept = self.sample, ~held_out
        (train,), (test,), weights = kept.nonzero(), held_out.nonzero(), sample.cases["weight"]
        share = weights[train].sum() / weights.sum()
        orders = keep_rows(self.orders, kept)
        rules = self.rules.bare()._replace(penalty=self.rules.penalty * share)
        tree, use = self._grow(rules, train, orders, watched=False), rules.use_surrogates
        row_nodes = final_nodes(tree, sample.x, sample.levels, test, use, self.compiled)[test]
        with np.errstate(all="ignore"):
            return tested_fold(tree.nodes, share, test, row_nodes, weights, self.loss)

    def _grow(self, rules: Rules, rows: np.ndarray, orders: np.ndarray, watched: bool) -> Tree:
        criterion = centred_on(self.criterion, self.sample.cases, rows)
        growing = growth.Growth(self.sample, criterion, rules, rows, orders, self.run)
        for _ in with_progress(growing, "tree") if watched else growing:
            if self.abandoned.is_set():
                raise KeyboardInterrupt
        return growing.tree
