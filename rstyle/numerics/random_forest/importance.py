"""How much worse each tree predicts its out-of-bag rows once a variable is permuted among them."""

import numpy as np

from rstyle.numerics.compiled import Kernel
from rstyle.numerics.random_forest.records import Batch, Sample
from rstyle.numerics.trees.ensemble import STEPS_PER_DESCENT, Ensemble, descend
from rstyle.numerics.typing import Array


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
        observed = y.astype(np.float64)
        measure(trees, batch, uniforms, x, observed, groups, self._times, rises, self.by_row)
        self._rises.append(rises)

    def means_and_errors(self) -> tuple[Array, Array]:
        """The mean over the trees, and its standard error."""
        rises = np.concatenate(self._rises)
        means = rises.mean(axis=0)
        with np.errstate(invalid="ignore"):
            return means, np.sqrt(((rises * rises).mean(axis=0) - means * means) / len(rises))


@Kernel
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
) -> None:
    overall = rises.shape[2] - 1
    unseen, moving = np.empty(len(y), np.uint32), np.empty(len(y), np.uint32)
    before, after, kept = np.empty(len(y), np.int32), np.empty(len(y), np.int32), np.empty(len(y))
    for tree in range(len(rises)):
        nodes = trees.nodes[trees.starts[tree, 0] : trees.starts[tree + 1, 0]]
        count, draw = 0, batch.shuffles[tree]
        sizes, is_used = np.zeros(overall + 1), np.zeros(len(x))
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
