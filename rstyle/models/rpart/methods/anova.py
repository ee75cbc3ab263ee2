"""Regression trees, whose nodes predict a mean."""

import numpy as np
import pandas as pd

from rstyle.errors import RError
from rstyle.formulas.variables import Variable
from rstyle.models.rpart.methods.method import Method, Parms, cases_of, compact, finite_numbers
from rstyle.numerics.rpart.criteria import deviance
from rstyle.numerics.rpart.records import ANOVA, WEIGHT, Criterion, Tree
from rstyle.objects import Vector


class Anova(Method):
    """Splits that lower the sum of squares."""

    name = "anova"
    title = "Regression tree"

    def __init__(
        self, response: Variable, weights: np.ndarray, offset: np.ndarray | None, parms: Parms
    ) -> None:
        y = finite_numbers(response, self.name)
        if y.size != len(weights):
            raise RError(f'method "anova" needs a response of one column, not {y.shape[1]}')
        self.cases = cases_of(y.ravel() - (0 if offset is None else offset), weights, weights)
        self.times = np.ones(len(weights))
        self.criterion = Criterion.without_classes(ANOVA)

    def y(self, names: pd.Index | None) -> Vector:
        return Vector(self.cases["y"].copy(), names=names)

    def loss(self, rows: np.ndarray, values: np.ndarray) -> np.ndarray:
        return deviance(ANOVA, self.cases["y"][rows], 1.0, values)

    def residuals(self, tree: Tree, row_nodes: np.ndarray, type: str) -> np.ndarray:
        return self.cases["y"] - tree.nodes["value"][row_nodes]

    def summaries(self, tree: Tree, shown: np.ndarray, digits: int) -> list[str]:
        nodes = tree.nodes[shown]
        means = compact(nodes["value"], digits)
        errors = compact(nodes["risk"] / tree.tallies[shown, WEIGHT], digits)
        return [f"  mean={mean}, MSE={error}" for mean, error in zip(means, errors)]

    def captions(self, tree: Tree, digits: int, use_n: bool) -> list[str]:
        means = compact(tree.nodes["value"], digits)
        return [f"{mean}\nn={n}" for mean, n in zip(means, tree.sizes)] if use_n else means
