"""Regression trees, whose nodes predict a mean."""

from typing import Any

import numpy as np

from rstyle.errors import RError
from rstyle.models.rpart.methods.method import Method, cases_of, compact, finite_numbers
from rstyle.numerics.rpart.criteria import deviance
from rstyle.numerics.rpart.records import ANOVA, WEIGHT, Criterion, Tree
from rstyle.objects import Vector


class Means(Method):
    """Splits that lower the sum of squares."""

    name = "anova"
    title = "Regression tree"

    def __init__(self, response: Any, weights: np.ndarray, offset: Any, parms: Any) -> None:
        y = finite_numbers(response, self.name)
        if y.size != len(weights):
            raise RError(f'method "anova" needs a response of one column, not {y.shape[1]}')
        self.cases = cases_of(y.ravel() - (0 if offset is None else offset), weights, weights)
        self.times = np.ones(len(weights))
        self.criterion = Criterion.without_classes(ANOVA)

    def y(self, names: Any) -> Vector:
        return Vector(self.cases["y"].copy(), names=names)

    def errors(self, rows: np.ndarray, values: np.ndarray) -> np.ndarray:
        return deviance(ANOVA, self.cases["y"][rows], 1.0, values)

    def residuals(self, tree: Tree, resting: np.ndarray, type: str) -> np.ndarray:
        return self.cases["y"] - tree.nodes["value"][resting]

    def summaries(self, tree: Tree, shown: np.ndarray, digits: int) -> list[str]:
        nodes = tree.nodes[shown]
        means = compact(nodes["value"], digits)
        errors = compact(nodes["risk"] / tree.tallies[shown, WEIGHT], digits)
        return [f"  mean={mean}, MSE={error}" for mean, error in zip(means, errors)]

    def captions(self, tree: Tree, digits: int, use_n: bool) -> list[str]:
        means = compact(tree.nodes["value"], digits)
        return [f"{mean}\nn={n}" for mean, n in zip(means, tree.sizes)] if use_n else means
