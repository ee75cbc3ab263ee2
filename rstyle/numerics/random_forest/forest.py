"""A whole forest: its trees, and what they say of the rows that they have not seen."""

import functools
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from rstyle.numerics.compiled import InPlaceKernel
from rstyle.numerics.random.stream import stream
from rstyle.numerics.random_forest.classification import Ballot, grow_classification_trees
from rstyle.numerics.random_forest.importance import Permutations
from rstyle.numerics.random_forest.records import Bagging, Batch, Rules, Sample, Workspace
from rstyle.numerics.random_forest.regression import grow_regression_trees
from rstyle.numerics.random_forest.sorting import ROW, singleton_sort
from rstyle.numerics.trees.batches import batch_sizes
from rstyle.numerics.trees.ensemble import Ensemble
from rstyle.numerics.typing import Array

_ROWS_PER_BATCH, _SEARCHES_PER_BATCH = 60_000, 1_000_000
_STEPS_PER_SEARCHED_ROW = 120
_COMPILE_SECONDS = 5


class Kept(NamedTuple):
    """What to keep of the trees, beyond their predictions."""

    trees: bool
    leaves: bool  # with the counts in the bag
    rises_by_row: bool


class Forest(NamedTuple):
    """Rows are the training rows, which only trees that lack them judge, and then the test rows."""

    trees: Ensemble | None
    in_bag: Array  # trees by training rows, if they are kept
    leaves: Array  # trees by rows, likewise
    voters: Array  # by row: how many trees judged it
    predictions: Array  # by row: the centred mean, or the class from 0; NaN without a voter
    votes: Array  # rows by classes
    errors: Array  # after each tree, for training and test rows: overall, and then by class
    purity: Array  # by variable: the mean fall in impurity
    permutations: Permutations | None


def sample_of(x: Array, levels: Array, y: Array, class_weights: Array) -> Sample:
    """The sample whose first `len(y)` rows are for training."""
    ranks = np.empty((len(x), len(y)), np.uint32)
    for ranked, values, count in zip(ranks, x[:, : len(y)], levels):
        ranked[:] = values if count else np.unique(values, return_inverse=True)[1]
    is_tied = (ranks.max(axis=1) < len(y) - 1) | (levels > 0)
    has_fractions, sort_keys = bool((class_weights % 1).any()), ranks
    if has_fractions:
        sort_keys = ranks.copy()
        for variable in np.flatnonzero(is_tied & (levels == 0)):
            keys = ranks[variable].astype(np.int64) << 32 | np.arange(len(y))
            _sort.sized(50 * len(y))(keys, np.zeros(128, np.int64))
            sort_keys[variable, keys & ROW] = np.arange(len(y))
    y = y.astype(np.uint32 if len(class_weights) else np.float64)
    return Sample(x, ranks, sort_keys, is_tied, y, class_weights, has_fractions)


_sort = InPlaceKernel(singleton_sort)


def grow_forest(
    sample: Sample,
    levels: Array,
    bagging: Bagging,
    rules: Rules,
    count: int,
    cutoffs: Array,
    test_y: Array,
    kept: Kept,
    trace: Callable[[int, Array], None] | None = None,
) -> Forest:
    """Grow `count` trees. `trace` gets the number grown before each batch, and its errors."""
    growth = _Growth(sample, levels, bagging, rules, count, cutoffs)
    y, rows = np.concatenate([sample.y, test_y]), len(sample.y)
    permutations = Permutations(sample, rules.permutations, kept.rises_by_row)
    purity, sums, voters = np.zeros(len(levels)), np.zeros(len(y)), np.zeros(len(y), np.int64)
    parts, bags, leaves, errors = [], [], [], []
    most = min(_ROWS_PER_BATCH // len(y), _SEARCHES_PER_BATCH // (rows * rules.mtry))
    with stream.lock:
        for size in batch_sizes(count, most):
            trees, batch, uniforms = growth.next_trees(size)
            purity += batch.purity
            is_judge = np.pad(batch.in_bag == 0, [(0, 0), (0, len(test_y))], constant_values=True)
            reached = trees.leaves(sample.x) if kept.leaves or not len(cutoffs) else np.empty(0)
            if len(cutoffs):
                winners = growth.ballot.winners
                predictions = np.where(winners[-1] < 0, np.nan, winners[-1])
                errors.append(_error_rates(winners, y, rows, len(cutoffs)))
            else:
                running = sums + (trees.values_at(reached) * is_judge).cumsum(axis=0)
                with np.errstate(invalid="ignore"):
                    means = running / (voters + is_judge.cumsum(axis=0))
                sums, predictions = running[-1], means[-1]
                errors.append(_mean_squares(means, y, rows))
            voters += is_judge.sum(axis=0)
            if rules.permutations:
                permutations.add(trees, batch, uniforms)
            if kept.trees:
                parts.append(trees.trimmed())
            if kept.leaves:
                bags.append(batch.in_bag)
                leaves.append(reached)
            if trace:
                trace(sum(map(len, errors[:-1])), errors[-1])
    return Forest(
        trees=Ensemble.joined(parts) if kept.trees else None,
        in_bag=np.concatenate(bags or [np.empty(0)]),
        leaves=np.concatenate(leaves or [np.empty(0)]),
        voters=voters,
        predictions=predictions,
        votes=growth.ballot.votes,
        errors=np.concatenate(errors),
        purity=purity / count,
        permutations=permutations if rules.permutations else None,
    )


class _Growth:
    """Runs a kernel on uniforms that are read ahead, and again on more if they run out."""

    def __init__(
        self,
        sample: Sample,
        levels: Array,
        bagging: Bagging,
        rules: Rules,
        count: int,
        cutoffs: Array,
    ) -> None:
        self._sample, self._levels, self._bagging, self._rules = sample, levels, bagging, rules
        self._work, drawn = Workspace.fitting(sample, bagging, rules), int(bagging.sizes.sum())
        rows, classes = sample.x.shape[1], len(cutoffs)
        kernel = grow_classification_trees if classes else grow_regression_trees
        steps = count * (drawn * rules.mtry * _STEPS_PER_SEARCHED_ROW + rows * classes * 20)
        self._grow: Callable[..., None] = kernel.sized(steps, _COMPILE_SECONDS)
        shuffles = rules.permutations * len(levels) * len(sample.y) // 2
        self._draws_per_tree = drawn * (2 + 2 * rules.mtry) + 2 * rows * classes + shuffles + 100
        votes, voters = np.zeros((rows, classes)), np.zeros(rows)
        self.ballot = Ballot(cutoffs, np.ones(classes), votes, voters, np.zeros((0, 0), np.int32))

    def next_trees(self, count: int) -> tuple[Ensemble, Batch, Array]:
        """Some more trees, their records and the uniforms that they drew."""
        sample, rules, old = self._sample, self._rules, self.ballot
        trees = Ensemble.with_room(count, rules.most_nodes, self._levels, cut_goes_right=False)
        while True:
            in_bag = np.zeros((count, len(sample.y)), np.int32)
            batch = Batch(in_bag, np.zeros(len(sample.x)), np.zeros(count, np.int64))
            uniforms, used = stream.peek(count * self._draws_per_tree), np.zeros(1, np.int64)
            grow = functools.partial(
                self._grow, (uniforms, used), sample, self._bagging, rules, trees, batch, self._work
            )
            try:
                if len(old.cutoffs):
                    winners = np.zeros((count, len(old.voters)), np.int32)
                    votes, voters = old.votes.copy(), old.voters.copy()
                    self.ballot = old._replace(votes=votes, voters=voters, winners=winners)
                    grow(self.ballot)
                else:
                    grow()
            except FloatingPointError:
                self._draws_per_tree *= 2
                continue
            stream.skip(used[0])
            self._draws_per_tree = int(1.2 * used[0] / count) + 100
            return trees, batch, uniforms


def _mean_squares(means: Array, y: Array, rows: int) -> Array:
    squares, errors = (means - y) ** 2, np.empty((len(means), 2, 1))
    for side, part in enumerate((slice(rows), slice(rows, None))):
        is_known = ~np.isnan(squares[:, part])
        with np.errstate(invalid="ignore"):
            errors[:, side, 0] = squares[:, part].sum(axis=1, where=is_known) / is_known.sum(axis=1)
    return errors


def _error_rates(winners: Array, y: Array, rows: int, classes: int) -> Array:
    trees, true = len(winners), np.nan_to_num(y).astype(np.intp)
    cells = np.arange(trees)[:, None] * 2 * classes + true + classes * (np.arange(len(y)) >= rows)
    judged, wrong = (
        np.bincount(cells[chosen], minlength=trees * 2 * classes).reshape(trees, 2, classes)
        for chosen in (winners >= 0, (winners >= 0) & (winners != true))
    )
    judged, wrong = (np.dstack([each.sum(axis=2), each]) for each in (judged, wrong))
    with np.errstate(invalid="ignore"):
        return wrong / judged
