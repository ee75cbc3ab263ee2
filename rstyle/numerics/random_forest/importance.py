"""How much worse each tree predicts its out-of-bag rows once a variable is permuted among them."""

from typing import NamedTuple

import numpy as np

from rstyle.numerics.compiled import InPlaceKernel
from rstyle.numerics.random_forest.records import ZERO, Batch, Sample
from rstyle.numerics.trees.ensemble import STEPS_PER_DESCENT, Ensemble, descend
from rstyle.numerics.typing import Array


class _Workspace(NamedTuple):
    """Scratch arrays. A kernel that makes none shares its compiled descent with the others."""

    unseen: Array  # the out-of-bag rows
    moving: Array
    before: Array  # each row's leaf
    after: Array
    kept: Array  # a variable's values before they are permuted
    sizes: Array  # of each class, and of all the out-of-bag rows
    is_used: Array  # by variable

    @classmethod
    def fitting(cls, sample: Sample) -> "_Workspace":
        variables, rows = sample.x.shape
        return cls(
            unseen=np.empty(rows, np.uint32),
            moving=np.empty(rows, np.uint32),
            before=np.empty(rows, np.int32),
            after=np.empty(rows, np.int32),
            kept=np.empty(rows),
            sizes=np.empty(len(sample.class_weights) + 1),
            is_used=np.empty(variables),
        )


class Permutations:
    """The rise in error by variable: for each class and then for all rows, and row by row."""

    def __init__(self, sample: Sample, times: int, by_row: bool) -> None:
        self._sample, self._times = sample, times
        self._rises: list[Array] = []
        self.by_row = np.zeros((len(sample.x), len(sample.y) if by_row else 0))

    def add(self, trees: Ensemble, batch: Batch, uniforms: Array) -> None:
        """Measure some more trees, with the draws that were set aside for them."""
        x, y, classes = self._sample.x, self._sample.y, len(self._sample.class_weights)
        groups = y.astype(np.intp) if classes else np.zeros(len(y), np.intp)
        rises = np.zeros((trees.size, len(x), classes + 1))
        measure = _measure.sized(trees.size * x.size * self._times * STEPS_PER_DESCENT)
        observed, work = y.astype(np.float64), _Workspace.fitting(self._sample)
        measure(trees, batch, uniforms, x, observed, groups, self._times, rises, self.by_row, work)
        self._rises.append(rises)

    def means_and_errors(self) -> tuple[Array, Array]:
        """The mean over the trees, and its standard error."""
        rises = np.concatenate(self._rises)
        means = rises.mean(axis=0)
        with np.errstate(invalid="ignore"):
            return means, np.sqrt(((rises * rises).mean(axis=0) - means * means) / len(rises))


@InPlaceKernel
def _measure(
    trees: Ensemble,
    batch: Batch,
    uniforms: Array,
    x: Array,
    y: Array,
    groups: Array,
    times: int,
    rises: Array,
    by_row: Array,
    work: _Workspace,
) -> None:
    overall = rises.shape[2] - 1
    unseen, moving, before, after, kept, sizes, is_used = work
    for tree in range(len(rises)):
        nodes = trees.nodes[trees.starts[tree, 0] : trees.starts[tree + 1, 0]]
        count, draw = ZERO, batch.shuffles[tree]
        sizes.fill(0.0)
        is_used.fill(0.0)
        for node in nodes:
            is_used[node["variable"]] += node["left"]
        for row in range(len(y)):
            if not batch.in_bag[tree, row]:
                unseen[count] = moving[count] = row
                sizes[groups[row]] += 1
                count += 1
        sizes[overall] = count
        descend(trees, tree, x, moving, count, before)
        for variable in range(len(x)):
            if not is_used[variable]:
                continue
            values, rise = x[variable], rises[tree, variable]
            for row in unseen[:count]:
                kept[row] = values[row]
            for _ in range(times):
                for last in range(count - 1, -1, -1):
                    one, other = unseen[last], unseen[int(uniforms[draw] * (last + 1))]
                    values[one], values[other], moving[last] = values[other], values[one], one
                    draw += 1
                descend(trees, tree, x, moving, count, after)
                for row in unseen[:count]:
                    old = nodes[before[row]]["value"] - y[row]
                    new = nodes[after[row]]["value"] - y[row]
                    if overall:
                        change = float(int(new != 0) - int(old != 0))
                        rise[groups[row]] += change
                    else:
                        change = (new * new - old * old) / times
                    rise[overall] += change
                    if by_row.size and new != old:
                        # R counts a change from one wrong class to another against the row too.
                        by_row[variable, row] += 1.0 if overall and new else change
            for row in unseen[:count]:
                values[row] = kept[row]
            for group in range(overall + 1):
                rise[group] /= max(sizes[group], 1.0)
