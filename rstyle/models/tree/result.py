"""A fitted `tree`, with R's components."""

import dataclasses
import string
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
import pandas as pd

from rstyle.base.arguments import text_vector, wrong_type
from rstyle.errors import RError
from rstyle.models.core import Fit, ModelData
from rstyle.models.tree.control import Limits
from rstyle.models.trees.nodes import NodeFrame, level_names
from rstyle.models.trees.predictors import (
    Predictor,
    predictor_matrix,
    predictor_values,
    predictors_of,
    require_few_levels,
    unordered_levels,
)
from rstyle.models.trees.printing import LEAF
from rstyle.numerics.tree.growth import Tree, grow_tree
from rstyle.numerics.tree.routing import final_nodes
from rstyle.numerics.tree.search import Criterion
from rstyle.numerics.trees.preorder import snipped
from rstyle.numerics.trees.sorted_columns import LEFT, RIGHT
from rstyle.objects import Factor, Frame, Matrix, RList, Vector

_LETTERS = string.ascii_lowercase + "012345"
_MOST_LEVELS_IN_FULL = 25
_LARGEST = 1e140


class TreeFrame(NodeFrame):
    """The `frame` of a `tree`."""

    numeric_matrix = "yprob"

    @property
    def splits(self) -> Matrix | None:
        """The conditions for going left and right."""
        return self.gathered("splits")

    @property
    def yprob(self) -> Matrix | None:
        """Each class's share."""
        return self.gathered("yprob")


@dataclass(frozen=True, repr=False, eq=False, kw_only=True)
class TreeFit(Fit):
    """What `tree` returns. R's components are built from the grown tree when they are read."""

    limits: Limits
    by_gini: bool
    kept: tuple[str, ...]  # the optional components
    predictors: list[Predictor]
    grown: Tree
    row_nodes: np.ndarray
    pruned_to: int | None = None  # leaves

    @property
    def r_class(self) -> list[str]:
        return ["singlenode"] * (len(self.nodes) == 1) + ["tree"]

    def component_names(self) -> tuple[str, ...]:
        return ("frame", "where", "terms", "call", *self.kept)

    @property
    def attributes(self) -> dict[str, object]:
        levels = {p.name: text_vector(p.levels) if p.levels else None for p in self.predictors}
        classes = {"ylevels": text_vector(self.levels)} if self.levels else {}
        return super().attributes | {"xlevels": RList(levels)} | classes

    def refit(self, training: ModelData) -> Self:

        predictors, grown, row_nodes = grow(training, self.limits, self.by_gini)
        return dataclasses.replace(
            self, training=training, predictors=predictors, grown=grown, row_nodes=row_nodes
        )

    def predict_response(self, cases: ModelData) -> Factor | Vector:
        values = self.nodes["value"][self.nodes_of(cases)]
        if self.levels:
            return Factor.of(values.astype(np.intp), self.levels)
        return Vector(values if cases.offset is None else values + cases.offset)

    def nodes_of(self, cases: ModelData) -> np.ndarray:
        """The node at which each case ends."""
        if cases is self.training:
            return self.row_nodes
        return final_nodes(self.grown, predictor_values(cases, self.predictors))

    def closing(self, closed: np.ndarray) -> Self:
        """The tree with the `closed` nodes made into leaves."""
        nodes, kept, homes = snipped(self.nodes, closed)
        grown = Tree(nodes, self.grown.shares[kept], self.grown.sides[kept], self.grown.levels)
        return dataclasses.replace(self, grown=grown, row_nodes=homes[self.row_nodes])

    def cut_texts(self, length: int | None, separator: str = " ") -> list[tuple[str, str]]:
        """For each node, what follows its variable's name on the left and on the right."""
        names = [level_names(p.levels, length, _LETTERS) for p in self.predictors]
        texts = []
        for (right, variable, cut), sides in zip(
            self.nodes[["right", "variable", "cut"]].tolist(), self.grown.sides
        ):
            if not right:
                texts.append(("", ""))
            elif not names[variable]:
                texts.append((f"{separator}<{separator}{cut:g}", f"{separator}>{separator}{cut:g}"))
            else:
                groups = (
                    [n for n, s in zip(names[variable], sides) if s == w] for w in (LEFT, RIGHT)
                )
                start, gap = (":", "") if length is None else (": ", ",")
                left, other = (start + gap.join(group) for group in groups)
                texts.append((left, other))
        return texts

    def conditions(self, length: int | None) -> list[str]:
        """For each node, the condition that leads to it. `length` is as for `level_names`."""
        labels, names = ["root"] * len(self.nodes), self.split_variables
        for index, (right, texts) in enumerate(zip(self.nodes["right"], self.cut_texts(length))):
            if right:
                labels[index + 1], labels[right] = (names[index] + text for text in texts)
        return labels

    @cached_property
    def levels(self) -> list[str]:
        """The classes; there are none in regression."""
        return self.training.levels

    @property
    def nodes(self) -> np.ndarray:
        return self.grown.nodes

    @property
    def is_leaf(self) -> np.ndarray:
        return self.nodes["right"] == 0

    @property
    def split_variables(self) -> list[str]:
        """The name of the variable on which each node is split."""
        pairs = self.nodes[["variable", "right"]].tolist()
        return [self.predictors[variable].name if right else LEAF for variable, right in pairs]

    @property
    def frame(self) -> TreeFrame:
        """A row for each node, labelled by its number."""
        nodes, values = self.nodes, self.nodes["value"].copy()
        codes = np.where(self.is_leaf, 0, nodes["variable"] + 1)
        left, right = zip(*self.cut_texts(None, separator=""))
        columns: dict[str, Vector | Factor] = {
            "var": Factor.of(codes, [LEAF, *(predictor.name for predictor in self.predictors)]),
            "n": Vector(nodes["weight"].copy()),
            "dev": Vector(nodes["risk"].copy()),
            "yval": Factor.of(values.astype(np.intp), self.levels)
            if self.levels
            else Vector(values),
            "splits.cutleft": text_vector(left),
            "splits.cutright": text_vector(right),
        }
        shares = zip(self.levels, self.grown.shares.T.copy())
        columns |= {f"yprob.{level}": Vector(column) for level, column in shares}
        return TreeFrame.of(columns, pd.Index(nodes["number"].copy()))

    @property
    def where(self) -> Vector:
        """The row of `frame` at which each observation ends."""
        return Vector(self.row_nodes + 1, names=self.training.rows)

    @property
    def model(self) -> Frame:
        """The model frame."""
        return self.training.as_frame()

    @property
    def x(self) -> Matrix:
        """The predictors, with factors as their codes."""
        return predictor_matrix(self.training, self.predictors)

    @property
    def y(self) -> Factor | Vector:
        """The response, less any offset."""
        values, names = response_values(self.training), self.training.rows
        return (
            Factor.of(values, self.levels, names=names)
            if self.levels
            else Vector(values, names=names)
        )

    @property
    def weights(self) -> Vector:
        """Each row's weight."""
        return Vector(self.training.row_weights.copy())


def grow(
    training: ModelData, limits: Limits, by_gini: bool
) -> tuple[list[Predictor], Tree, np.ndarray]:
    """The predictors, the tree and the node of each row."""
    given = predictors_of(training)
    predictors = [predictor._replace(ordered=False) for predictor in given]
    # R reads whether a factor is ordered from the column before it, starting with the response.
    is_ordered = np.array([getattr(training.y, "ordered", False), *(p.ordered for p in given)])
    require_few_levels(predictors, len(_LETTERS), "tree")
    classes = len(training.y.levels) if isinstance(training.y, Factor) else 0
    if classes > 2:
        require_few_levels(predictors, _MOST_LEVELS_IN_FULL, "with more than two classes, tree")
    x, y = predictor_values(training, predictors), response_values(training)
    for variable in np.flatnonzero(np.isinf(x).any(axis=1)):
        raise RError(f"{predictors[variable].name!r} has infinite values; leave those rows out")
    if by_gini and np.isnan(x).any():
        raise RError("cannot use 'Gini' with missing values")
    criterion = Criterion.of(y, training.row_weights, classes, by_gini, limits.mincut, is_ordered)
    levels = unordered_levels(predictors)
    return predictors, *grow_tree(x, levels, criterion, limits.minsize, limits.mindev)


def response_values(cases: ModelData) -> np.ndarray:
    """Classes from 0, or numbers less any offset."""
    if isinstance(cases.y, Factor):
        if cases.offset is not None or cases.y.codes.min(initial=0) < 0:
            raise RError("a classification tree takes no offset, and no NA in its response")
        return cases.y.codes.astype(np.intp)
    y = cases.numeric_response()
    if y.ndim > 1 or np.abs(y).max(initial=0) > _LARGEST:
        raise RError(f"the response must be one column of numbers under {_LARGEST:g}")
    return y - (0 if cases.offset is None else cases.offset)


def as_tree(x: object, argument: str = "tree") -> TreeFit:
    """`x`, if it is a fitted tree."""
    if not isinstance(x, TreeFit):
        raise wrong_type(x, argument, "a tree from tree()")
    return x
