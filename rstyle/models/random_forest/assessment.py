"""How a forest fares on its out-of-bag rows, or on its test rows."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from rstyle.base.arguments import text_vector
from rstyle.format.nan import mark_undefined
from rstyle.models.core import ModelData
from rstyle.numerics.random_forest.forest import Forest
from rstyle.numerics.random_forest.predictions import shared_leaves
from rstyle.objects import Factor, Matrix, Vector

OUT_OF_BAG, TEST = range(2)


class Assessment(NamedTuple):
    """The components that R gives for both sets of rows."""

    forest: Forest
    side: int
    cases: ModelData
    names: pd.Index | None
    levels: list[str]
    norm_votes: bool

    @property
    def span(self) -> slice:
        """These rows among the forest's."""
        return slice(len(self.cases)) if self.side == OUT_OF_BAG else slice(-len(self.cases), None)

    def results(self) -> dict[str, object]:
        """Every component, with None for those that need a response if there is none."""
        scores = (
            {"err.rate": self.error_rates, "confusion": self.confusion}
            if self.levels
            else {"mse": self.mse, "rsq": self.rsq}
        )
        scored = {name: None if self.cases.y is None else make() for name, make in scores.items()}
        votes = {"votes": self.votes()} if self.levels else {}
        return {"predicted": self.predicted(), **scored, **votes}

    def observed(self) -> np.ndarray:
        """Numbers, or the classes' codes."""
        cells = self.cases.classes.codes if self.levels else self.cases.numeric_response()
        return cells.astype(np.float64)

    def predicted(self) -> Factor | Vector:
        return labelled(self.forest.predictions[self.span], self.levels, self.names)

    def error_rates(self) -> Matrix:
        rates = mark_undefined(self.forest.errors[:, self.side].copy())
        return Matrix(
            rates, dimnames=[None, ["Test" if self.side == TEST else "OOB", *self.levels]]
        )

    def confusion(self) -> Matrix:
        predicted, size = self.forest.predictions[self.span], len(self.levels)
        cells = (self.observed() * size + predicted)[~np.isnan(predicted)].astype(np.intp)
        table = np.bincount(cells, minlength=size**2).reshape(size, size)
        with np.errstate(invalid="ignore"):
            errors = mark_undefined(1 - table.diagonal() / table.sum(axis=1))
        titles = [*self.levels, "class.error"]
        return Matrix(np.column_stack([table, errors]), dimnames=[self.levels, titles])

    def votes(self) -> Matrix:
        votes = self.forest.votes[self.span].copy()
        if self.norm_votes:
            with np.errstate(invalid="ignore"):
                votes = mark_undefined(votes / votes.sum(axis=1, keepdims=True))
        return vote_matrix(votes, self.levels, self.names)

    def mse(self) -> Vector:
        return Vector(mark_undefined(self.forest.errors[:, self.side, 0].copy()))

    def rsq(self) -> Vector:
        """R scales even the test rows' variance by the number of training rows."""
        y = self.observed()
        rows = len(self.forest.voters) - len(y) if self.side == TEST else len(y)
        with np.errstate(all="ignore"):
            variance = ((y - y.mean()) ** 2).sum() / (len(y) - 1) * (rows - 1) / rows
            return Vector(mark_undefined(1 - self.mse().values / variance))

    def proximity(self, out_of_bag: bool) -> Matrix:
        """The share of trees in which two rows share a leaf: of all, or of those that lack both."""
        leaves = self.forest.leaves[:, self.span]
        if out_of_bag:
            is_out = (self.forest.in_bag == 0).astype(np.float64)
            shares = shared_leaves(leaves, leaves, is_out) / np.maximum(is_out.T @ is_out, 1)
        else:
            shares = shared_leaves(leaves, leaves) / len(leaves)
        np.fill_diagonal(shares, 1)
        return Matrix(shares, dimnames=[self.names, self.names])

    def proximity_to_all(self, others: pd.Index | None) -> Matrix:
        """Of test rows: to each other, and then to the training rows, which `others` names."""
        leaves, own = self.forest.leaves, self.names
        shares = shared_leaves(leaves[:, self.span], np.roll(leaves, len(self.cases), axis=1))
        both = None if own is None or others is None else [*map(str, own), *map(str, others)]
        return Matrix(shares / len(leaves), dimnames=[own, both])


def labelled(values: np.ndarray, levels: list[str], names: pd.Index | None) -> Factor | Vector:
    """Predictions as R gives them: numbers, or the classes whose codes they are."""
    if not levels:
        return Vector(np.where(np.isnan(values), np.nan, values), names=names)
    return Factor.of(np.nan_to_num(values, nan=-1).astype(np.intp), levels, names=names)


def vote_matrix(votes: np.ndarray, levels: list[str], names: pd.Index | None) -> Matrix:
    """Rows by classes, with the class that R prints under it."""
    attributes = {"class": text_vector(["matrix", "array", "votes"])}
    return Matrix(votes, dimnames=[names, levels], attributes=attributes)
