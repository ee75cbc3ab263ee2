"""A whole boosted model, and its predictions."""

import threading
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from rstyle.numerics.compiled import Kernel
from rstyle.numerics.gbm.growth import add_trees
from rstyle.numerics.gbm.records import Batch, Rules, Sample, Workspace
from rstyle.numerics.random.stream import Stream
from rstyle.numerics.trees.batches import batch_sizes
from rstyle.numerics.trees.ensemble import Ensemble, branch_of
from rstyle.numerics.typing import Array

_ROWS_PER_BATCH, _SEARCHES_PER_BATCH = 200_000, 20_000_000
_STEPS_PER_SEARCHED_ROW = 8
_COMPILE_SECONDS = 4


class Boosted(NamedTuple):
    """Trees, what was recorded of them, and the fit of every row after the last."""

    trees: Ensemble
    records: Batch
    fit: Array

    @classmethod
    def joined(cls, parts: Sequence["Boosted"]) -> "Boosted":
        """The model that these stretches of boosting make together."""
        records = Batch(*map(np.concatenate, zip(*(part.records for part in parts))))
        return cls(Ensemble.joined([part.trees for part in parts]), records, parts[-1].fit)


def boost(
    sample: Sample,
    levels: Array,
    rules: Rules,
    count: int,
    start: Array | float,
    stream: Stream,
    trace: Callable[[int, Array], None] | None = None,
    abandoned: threading.Event | None = None,
) -> Boosted:
    """Add `count` trees to the fit `start`.

    `trace` gets the number grown before each batch, and its errors. On a thread of its own the work
    shows no progress, and stops once it is `abandoned`.
    """
    work, fit = Workspace.fitting(sample, levels, rules), np.zeros(len(sample.y)) + start
    rows, searches = sample.orders.shape[1], sample.orders.size * rules.splits
    run = add_trees.sized(count * searches * _STEPS_PER_SEARCHED_ROW, _COMPILE_SECONDS)
    most, grown = min(_ROWS_PER_BATCH // len(fit), _SEARCHES_PER_BATCH // searches), 0
    parts = []
    with stream.lock:
        for size in batch_sizes(count, most, watched=abandoned is None):
            if abandoned is not None and abandoned.is_set():
                raise KeyboardInterrupt
            trees = Ensemble.with_room(size, len(work.nodes), levels, cut_goes_right=True)
            batch = Batch(np.zeros((size, 3)), *np.zeros((2, len(trees.nodes))))
            run(
                stream.uniforms(size * rows).reshape(size, rows),
                sample,
                rules,
                fit,
                trees,
                batch,
                work,
            )
            used = trees.starts[-1, 0]
            records = Batch(batch.errors, batch.gains[:used], batch.weights[:used])
            parts.append(Boosted(trees.trimmed(), records, fit))
            if trace:
                trace(grown, batch.errors)
            grown += size
    return Boosted.joined(parts)


def staged_predictions(trees: Ensemble, x: Array, start: float, counts: Array) -> Array:
    """Rows by `counts`: the fit after so many trees."""
    ordered, places = np.unique(counts, return_inverse=True)

    def accumulate(parts: Iterator[Array]) -> Array:
        fit, done, stages = np.full(1, start), 0, []
        for part in parts:
            part[0] += fit
            wanted = ordered[(ordered > done) & (ordered <= done + len(part))] - done - 1
            if len(wanted):
                stages.append(part.cumsum(axis=0)[wanted])
            fit, done = part.sum(axis=0), done + len(part)
        return np.concatenate(stages)[places].T

    return np.concatenate(trees.part(0, counts.max()).summarise(x, accumulate))


def partial_dependence(trees: Ensemble, weights: Array, variables: Array, grid: Array) -> Array:
    """The trees' sum at each column of `grid`, which sets `variables`; the others are averaged.

    At a split on another variable, a point goes both ways, in proportion to the nodes' `weights`.
    """
    places, sums = np.full(len(trees.levels), -1), np.zeros(grid.shape[1])
    places[variables] = np.arange(len(variables))
    _traverse.sized(10 * len(trees.nodes) * len(sums))(trees, weights, places, grid, sums)
    return sums


@Kernel
def _traverse(trees: Ensemble, weights: Array, places: Array, grid: Array, sums: Array) -> None:
    shares = np.zeros(len(trees.nodes))
    for tree in range(len(trees.starts) - 1):
        root, stop = trees.starts[tree, 0], trees.starts[tree + 1, 0]
        sides = trees.sides[trees.starts[tree, 1] :]
        for point in range(len(sums)):
            shares[root] = 1.0
            for index in range(root, stop):
                node, share = trees.nodes[index], shares[index]
                shares[index], left, variable = 0.0, root + node["left"], node["variable"]
                if not node["left"]:
                    sums[point] += share * node["value"]
                elif places[variable] < 0:
                    for child in (left, left + 1):
                        shares[child] = share * weights[child] / (weights[left] + weights[left + 1])
                else:
                    value, is_factor = grid[places[variable], point], trees.levels[variable] > 0
                    goes = branch_of(value, node["cut"], is_factor, sides, trees.cut_goes_right)
                    shares[left + goes] = share
