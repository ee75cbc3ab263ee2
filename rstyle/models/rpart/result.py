"""A fitted tree, with R's components."""

import functools
from dataclasses import dataclass
from typing import Any

import numpy as np

from rstyle.formulas.frame import ModelFrame
from rstyle.models.linear.origin import Origin
from rstyle.models.rpart import components
from rstyle.models.rpart.methods.method import Method
from rstyle.models.rpart.predictors import Predictor, predictor_values
from rstyle.numerics.rpart.records import Tree
from rstyle.objects import Frame, Matrix, RList, Vector, as_r
from rstyle.results import Result
from rstyle.syntax.model_call import ModelCall

_CP_COLUMNS = ["CP", "nsplit", "rel error", "xerror", "xstd"]


@dataclass(frozen=True, repr=False, eq=False)
class TreeFit(Result):
    """What `rpart` returns. R's components are built from the grown tree when they are read."""

    call: ModelCall
    origin: Origin
    control: RList
    cp: float  # to which it was grown or pruned
    rows: ModelFrame
    response: Method
    predictors: list[Predictor]
    tree: Tree
    resting: np.ndarray  # each row's node
    prunings: np.ndarray

    r_class = "rpart"

    def component_names(self) -> tuple[str, ...]:
        always = ["frame", "where", "call", "terms", "cptable", "method", "parms", "control"]
        given, is_split = self.origin.arguments, len(self.tree.nodes) > 1
        present = {
            "numresp": True,
            "splits": is_split,
            "csplit": self.csplit is not None,
            "variable.importance": is_split,
            "model": given["model"],
            "y": given["y"] and not given["model"],
            "x": given["x"],
            "wt": given["x"],
            "ordered": True,
            "na.action": self.rows.omitted is not None,
        }
        return (*always, *(name for name, is_present in present.items() if is_present))

    @property
    def attributes(self) -> dict[str, Any]:
        levels = {name: as_r(list(each)) for name, each in self.rows.blueprint.xlevels.items()}
        classes = as_r(getattr(self.response, "levels", None))
        return {"xlevels": RList(levels), "ylevels": classes} | super().attributes

    @property
    def complexities(self) -> np.ndarray:
        """Each node's complexity, as a share of the root's risk."""
        return self.tree.relative(self.tree.nodes["complexity"])

    @property
    def frame(self) -> Frame:
        """A row for each node, labelled by its number."""
        return components.node_frame(self.tree, self.predictors, self.response)

    @property
    def where(self) -> Vector:
        """The row of `frame` in which each observation rests."""
        return Vector(self.resting + 1, names=self.rows.rows)

    @property
    def terms(self) -> Any:
        """The formula's terms."""
        return self.rows.terms

    @property
    def cptable(self) -> Matrix:
        """The best subtree for each complexity, with its error and cross-validated error."""
        count, width = self.prunings.shape
        return Matrix(self.prunings.copy(), dimnames=[range(1, count + 1), _CP_COLUMNS[:width]])

    @property
    def method(self) -> str:
        """The kind of response: anova, class or poisson."""
        return self.response.name

    @property
    def parms(self) -> Any:
        """The method's parameters, with defaults filled in."""
        return self.response.parms

    @property
    def numresp(self) -> int:
        """How many numbers describe a node's response."""
        return len(self.response.yval2(self.tree)) or 1

    @property
    def splits(self) -> Matrix:
        """For each inner node in turn: its split, the competitors and the surrogates."""
        return components.split_matrix(self.tree, self.predictors)

    @functools.cached_property
    def csplit(self) -> Matrix | None:
        """For each split on a factor, whether each level goes left (1), right (3) or is absent."""
        return components.level_matrix(self.tree, self.predictors)

    @property
    def variable_importance(self) -> Vector | None:
        """Each variable's improvements, in its own splits and as a surrogate."""
        return components.importance(self.tree, self.predictors, self.response)

    @property
    def ordered(self) -> Vector:
        """Whether each predictor is an ordered factor."""
        names, _, ordered = zip(*self.predictors)
        return Vector(np.array(ordered), names=names)

    @property
    def na_action(self) -> Vector | None:
        """The rows that were left out."""
        return self.rows.omitted.as_vector() if self.rows.omitted else None

    @property
    def model(self) -> Frame:
        """The model frame."""
        return self.rows.as_frame()

    @property
    def x(self) -> Matrix:
        """The predictors, with factors as their codes."""
        from_zero = [bool(p.levels) and not p.ordered for p in self.predictors]
        values = predictor_values(self.rows, self.predictors).T + from_zero
        return Matrix(values, dimnames=[self.rows.rows, [p.name for p in self.predictors]])

    @property
    def y(self) -> Any:
        """The response, with classes as their codes."""
        return self.response.y(self.rows.rows)

    @property
    def wt(self) -> Vector:
        """Each row's weight."""
        return Vector(self.response.cases["weight"].copy())
