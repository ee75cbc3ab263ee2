"""A fitted tree, with R's components."""

import dataclasses
import functools
from dataclasses import dataclass
from typing import Self

import numpy as np

from rstyle.base.arguments import wrong_type
from rstyle.base.factors.factor import factor
from rstyle.generics import nobs, observed
from rstyle.models.core import Fit, ModelData
from rstyle.models.rpart import components
from rstyle.models.rpart.growing import Settings, grow, read_response
from rstyle.models.rpart.methods.classification import Classification
from rstyle.models.rpart.methods.method import Method
from rstyle.models.rpart.methods.poisson import Poisson, exposures
from rstyle.models.trees.predictors import (
    Predictor,
    predictor_matrix,
    predictor_values,
    unordered_levels,
)
from rstyle.numerics.rpart.records import Tree
from rstyle.numerics.rpart.routing import final_nodes, with_larger_child_as_majority
from rstyle.objects import Factor, Frame, Matrix, RList, Vector, as_r

_CP_COLUMNS = ["CP", "nsplit", "rel error", "xerror", "xstd"]


@dataclass(frozen=True, repr=False, eq=False, kw_only=True)
class RpartFit(Fit):
    """What `rpart` returns. R's components are built from the grown tree when they are read."""

    settings: Settings
    kept: tuple[str, ...]  # the optional components
    complexity: float  # the cp to which it was grown or pruned
    response: Method
    predictors: list[Predictor]
    tree: Tree
    row_nodes: np.ndarray
    prunings: np.ndarray

    r_class = "rpart"

    def component_names(self) -> tuple[str, ...]:
        always = ["frame", "where", "call", "terms", "cptable", "method", "parms", "control"]
        is_split = len(self.tree.nodes) > 1
        present = {
            "functions": True,
            "numresp": True,
            "splits": is_split,
            "csplit": self.csplit is not None,
            "variable.importance": is_split,
            **dict.fromkeys(self.kept, True),
            "ordered": True,
            "na.action": self.training.omitted is not None,
        }
        return (*always, *(name for name, is_present in present.items() if is_present))

    @property
    def attributes(self) -> dict[str, object]:
        classes = as_r(getattr(self.response, "levels", None))
        return {"xlevels": self.xlevels, "ylevels": classes} | super().attributes

    def refit(self, training: ModelData) -> Self:
        """A tree that was pruned is grown again to the complexity at which it was pruned."""
        control = self.control
        control["xval"], control["cp"] = 0, self.complexity
        if isinstance(self.response, Classification):
            # Classes keep their codes, although the rows may lack some of a numeric response's.
            training = dataclasses.replace(training, y=factor(training.y, self.response.levels))
        settings = self.settings._replace(control=control)
        response = read_response(training, settings)
        predictors, (tree, row_nodes, prunings) = grow(training, response, settings)
        return dataclasses.replace(
            self,
            training=training,
            response=response,
            predictors=predictors,
            tree=tree,
            row_nodes=row_nodes,
            prunings=prunings,
        )

    def predict_response(self, cases: ModelData) -> Factor | Vector:
        is_rate = isinstance(self.response, Poisson)
        times = exposures(cases.y, cases.offset, len(cases)) if is_rate else np.ones(len(cases))
        return self.response.expected(self.tree, self.nodes_of(cases), times)

    def nodes_of(self, cases: ModelData) -> np.ndarray:
        """The node at which each case ends."""
        if cases is self.training:
            return self.row_nodes
        x, levels = predictor_values(cases, self.predictors), unordered_levels(self.predictors)
        tree, use = with_larger_child_as_majority(self.tree), self.settings.control["usesurrogate"]
        return final_nodes(tree, x, levels, np.arange(len(cases)), use)

    @property
    def control(self) -> RList:
        """The limits on its growth, as from `rpart_control`."""
        return self.settings.control.copy()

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
        """The row of `frame` at which each observation ends."""
        return Vector(self.row_nodes + 1, names=self.training.rows)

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
    def parms(self) -> RList | Vector | None:
        """The method's parameters, with defaults filled in."""
        return self.response.parms

    @property
    def functions(self) -> RList:
        """What describes its nodes in `summary`, `print` and `text`."""
        own = self.response
        return RList({"summary": own.summaries, "print": own.printed, "text": own.captions})

    @property
    def numresp(self) -> int:
        """How many numbers describe a node's response."""
        columns = len(self.response.yval2(self.tree))
        # The classes' probabilities follow from their counts.
        return columns - len(getattr(self.response, "levels", ())) or 1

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
    def model(self) -> Frame:
        """The model frame."""
        return self.training.as_frame()

    @property
    def x(self) -> Matrix:
        """The predictors, with factors as their codes."""
        return predictor_matrix(self.training, self.predictors)

    @property
    def y(self) -> Vector | Matrix:
        """The response, with classes as their codes."""
        return self.response.y(self.training.rows)

    @property
    def wt(self) -> Vector:
        """Each row's weight."""
        return Vector(self.response.cases["weight"].copy())


@nobs.register
def _nobs(object: RpartFit) -> int:
    """As in its printout, rows of no weight count."""
    return len(object.training)


@observed.register
def _observed(fit: RpartFit) -> Factor | Vector:
    return fit.response.observed()


def as_rpart(x: object, argument: str = "x") -> RpartFit:
    """`x`, if it is a fitted tree."""
    if not isinstance(x, RpartFit):
        raise wrong_type(x, argument, "a tree from rpart()")
    return x
