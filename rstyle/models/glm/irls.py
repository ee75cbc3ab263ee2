"""Runs the iterations of `glm` for a model, or for any part of its design."""

from typing import Any, NamedTuple, Self

import numpy as np

from rstyle.errors import RError, warn
from rstyle.format.nan import mark_undefined
from rstyle.models.glm.control import Control
from rstyle.models.glm.families import Family
from rstyle.models.glm.response import Response, family_response, starting_means
from rstyle.models.lm.data import RegressionData
from rstyle.models.lm.regression import Submodel
from rstyle.numerics.extremes import largest, smallest
from rstyle.numerics.regression.blocks import ColumnSubset, Rows, by_rows
from rstyle.numerics.regression.irls import Estimate, Problem, irls
from rstyle.numerics.regression.least_squares import least_squares
from rstyle.numerics.regression.links import EPSILON

_EDGE = 10 * EPSILON


class Irls(NamedTuple):
    """A response with its family and stopping rule, which can be fitted to any design."""

    training: RegressionData
    problem: Problem
    response: Response
    family: Family
    control: Control

    @classmethod
    def of(cls, training: RegressionData, family: Family, control: Control) -> Self:
        response = family_response(training, family)
        link, variance = family.link_function, family.variance_function
        problem = Problem(
            training.matrix, response.y, response.weights, training.offset, link, variance
        )
        return cls(training, problem, response, family, control)

    def run(
        self, start: np.ndarray | None = None, eta: np.ndarray | None = None, **changes: Any
    ) -> Estimate:
        """Fit, with `changes` to the design `x` or the `offset`."""
        if start is None and eta is None:
            eta = self.linked(starting_means(self.response, self.family))
        problem = self.problem._replace(**changes) if changes else self.problem
        control = self.control
        with self.training.naming_infinite_columns():
            estimate = irls(problem, start, eta, control.epsilon, int(control.maxit), control.show)
        self._warn_of_trouble(estimate)
        return estimate

    def on_columns(self, columns: np.ndarray) -> Estimate:
        """The estimate from some columns of the design."""
        # R starts these from the proportions and their weights, however the response was given.
        means = starting_means(self.response._replace(trials=None), self.family)
        return self.run(eta=self.linked(means), x=ColumnSubset(self.training.matrix, columns))

    def submodel(self, columns: np.ndarray) -> Submodel:
        estimate = self.on_columns(columns)
        return Submodel(estimate.solution.rank, estimate.deviance)

    def residuals_at(self, estimate: Estimate) -> np.ndarray:
        """The working residuals."""
        with np.errstate(all="ignore"):
            return (self.response.y - estimate.mu) / self.problem.link.slope(estimate.eta)

    def score(self, smaller: Estimate, x: Rows) -> float:
        """Rao's statistic: how much of a smaller model's residuals the design `x` explains."""
        found = least_squares(x, self.residuals_at(smaller), smaller.working_weights)
        effects = found.solution.effects[int(self.training.has_intercept) :]
        return float(effects @ effects)

    def linked(self, means: np.ndarray) -> np.ndarray:
        eta = by_rows(self.problem.link.forward, means)
        if not np.isfinite(eta).all():
            raise RError("cannot find valid starting values: please specify some with start=")
        return eta

    def _warn_of_trouble(self, estimate: Estimate) -> None:
        mu, family = estimate.mu, self.family.family
        if not estimate.converged:
            warn("glm.fit: algorithm did not converge")
        if estimate.boundary:
            warn("glm.fit: algorithm stopped at boundary value")
        if family == "binomial" and (smallest(mu) < _EDGE or largest(mu) > 1 - _EDGE):
            warn("glm.fit: fitted probabilities numerically 0 or 1 occurred")
        if family == "poisson" and smallest(mu) < _EDGE:
            warn("glm.fit: fitted rates numerically 0 occurred")

    def null_deviance(self, fitted: np.ndarray) -> float:
        """The deviance with no terms but any intercept and offset."""
        problem, intercept, count = self.problem, self.training.has_intercept, len(fitted)
        if intercept and problem.offset is not None:
            return self.run(eta=self.linked(fitted), x=np.ones((count, 1))).deviance
        if intercept and smallest(problem.y) == largest(problem.y):
            return 0.0
        with np.errstate(all="ignore"):
            if not intercept:
                mu = problem.link.inverse(np.zeros(1) if problem.offset is None else problem.offset)
            elif problem.weights is None:
                mu = problem.y.sum(keepdims=True) / count
            else:
                mu = np.average(problem.y, weights=problem.weights, keepdims=True)
        return mark_undefined(problem.total_deviance(mu))
