"""Bagged trees, and how their predictions are combined."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

import numpy as np

from rstyle.errors import RError
from rstyle.generics import observed
from rstyle.models.core import Call, Fit, ModelData
from rstyle.models.core.data import spread
from rstyle.models.core.folds import random_folds
from rstyle.models.rpart.fit import fitted_tree
from rstyle.models.rpart.growing import Settings
from rstyle.models.rpart.methods.classification import Classification
from rstyle.models.rpart.predict import class_probabilities
from rstyle.models.rpart.result import RpartFit
from rstyle.numerics.random.sampling import sample_indices
from rstyle.objects import Factor, Frame, RList, Vector

_LEAST_TREES_OUT_OF_BAG = 10


@dataclass(frozen=True, repr=False, eq=False, kw_only=True)
class BaggingFit(Fit):
    """What `bagging` returns. Where a method's `cases` are None, it predicts out of bag."""

    samples: list[np.ndarray]  # each tree's rows, from 0
    trees: list[RpartFit]
    sample_size: int | None
    err: float | None = None

    comb = False

    @classmethod
    def of(
        cls, call: Call, training: ModelData, nbagg: int, control: RList, sample_size: int | None
    ) -> Self:
        rows, settings = len(training), Settings(None, None, None, control)
        size, samples, trees = sample_size or rows, [], []
        if isinstance(xval := control["xval"], int) and xval:
            random_folds(rows, xval)  # ipred first draws the folds of a tree on all the rows.
        for _ in range(nbagg):
            sample = sample_indices(rows, size, size >= rows) if nbagg > 1 else np.arange(rows)
            samples.append(sample)
            trees.append(fitted_tree(call, training.take(sample), settings))
        return cls(
            call=call, training=training, samples=samples, trees=trees, sample_size=sample_size
        )

    @property
    def r_class(self) -> str:
        return "classbagg" if self.training.levels else "regbagg"

    def component_names(self) -> tuple[str, ...]:
        return ("y", "X", "mtrees", "OOB", "comb", *["err"] * self.OOB, "call")

    def refit(self, training: ModelData) -> Self:
        control = self.trees[0].control
        return self.of(self.call, training, len(self.trees), control, self.sample_size)

    def predict_response(self, cases: ModelData | None) -> Factor | Vector:
        if self.training.levels:
            return self.elected(self.votes(cases))
        predictions = np.full(
            (len(self.training if cases is None else cases), len(self.trees)), np.nan
        )
        for column, (tree, rows, nodes) in zip(predictions.T, self._leaves(cases)):
            column[rows] = tree.response.yval(tree.tree)[nodes]
        counts = (~np.isnan(predictions)).sum(axis=1)
        return Vector(np.nansum(predictions, axis=1) / np.where(counts, counts, np.nan))

    def votes(self, cases: ModelData | None, is_shared: bool = False) -> np.ndarray:
        """Cases by classes. A tree's vote goes to one class, or is shared as its leaf is."""
        votes = np.zeros(
            (len(self.training if cases is None else cases), len(self.training.levels))
        )
        for tree, rows, nodes in self._leaves(cases):
            classes = tree.response
            assert isinstance(classes, Classification)
            if is_shared:
                votes[rows] += class_probabilities(classes, tree.tree, nodes, None).values
            else:
                votes[rows, classes.codes(tree.tree)[nodes]] += 1
        return votes

    def elected(self, votes: np.ndarray) -> Factor:
        """The class with the most votes in each row. A tie is settled by a draw."""
        is_best, codes = votes == votes.max(axis=1, keepdims=True), votes.argmax(axis=1)
        for row in np.flatnonzero(is_best.sum(axis=1) > 1):
            tied = np.flatnonzero(is_best[row])
            codes[row] = tied[sample_indices(len(tied), 1)[0]]
        return Factor.of(codes, self.training.levels)

    def out_of_bag_error(self) -> float:
        """The share that is misclassified, or the root of the mean squared error."""
        predicted = self.predict_response(None)
        if isinstance(predicted, Factor):
            return float(np.mean(predicted.codes != self.training.classes.codes))
        errors = predicted.values - self.training.numeric_response()
        return float(np.sqrt(np.nanmean(errors**2)))

    def _leaves(self, cases: ModelData | None) -> Iterator[tuple[RpartFit, np.ndarray, np.ndarray]]:
        """Each tree, the cases on which it has a say, and the nodes at which they end."""
        if cases is None and len(self.trees) < _LEAST_TREES_OUT_OF_BAG:
            raise RError(
                f"out-of-bag predictions need at least {_LEAST_TREES_OUT_OF_BAG} trees; "
                "raise 'nbagg', or predict for 'newdata'"
            )
        for tree, sample in zip(self.trees, self.samples):
            nodes = tree.nodes_of(self.training if cases is None else cases)
            rows = np.delete(np.arange(len(nodes)), sample if cases is None else [])
            yield tree, rows, nodes[rows]

    @property
    def y(self) -> Factor | Vector:
        """The response."""
        return observed(self)

    @property
    def X(self) -> Frame:
        """The predictors."""
        return Frame.of(spread(self.training.variables), self.training.rows)

    @property
    def mtrees(self) -> RList:
        """For each tree, its rows `bindx` and the fit `btree`."""
        pairs = zip(self.samples, self.trees)
        return RList([RList({"bindx": Vector(rows + 1), "btree": tree}) for rows, tree in pairs])

    @property
    def OOB(self) -> bool:
        """Whether the error was estimated out of bag."""
        return self.err is not None
