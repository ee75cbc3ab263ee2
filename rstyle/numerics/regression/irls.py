"""Fits a generalised linear model by iteratively reweighted least squares.

One pass over the rows both judges the latest coefficients and prepares the next regression, so
each iteration reads the design once.
"""

import math
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np

from rstyle.errors import RError, warn
from rstyle.numerics.extremes import smallest
from rstyle.numerics.parallel import on_one_team, steady_rounding
from rstyle.numerics.progress import with_progress
from rstyle.numerics.regression.blocks import Block, Rows, blocks_of, over_blocks
from rstyle.numerics.regression.links import Link
from rstyle.numerics.regression.solution import Solution, solve
from rstyle.numerics.regression.triangle import REFLECTIONS, quickest_reducer
from rstyle.numerics.regression.variances import Variance


class Problem(NamedTuple):
    """What is fitted. Absent weights are all one, and an absent offset is zero."""

    x: Rows
    y: np.ndarray
    weights: np.ndarray | None
    offset: np.ndarray | None
    link: Link
    variance: Variance

    def deviance(self, rows: slice, mu: np.ndarray) -> float:
        """The deviance of some rows, at their means."""
        weights = None if self.weights is None else self.weights[rows]
        return self.variance.total_deviance(self.y[rows], mu, weights)

    def total_deviance(self, mu: np.ndarray) -> float:
        """The deviance at one mean, or at one for each row."""
        return sum(
            over_blocks(
                lambda rows: self.deviance(rows, mu if len(mu) == 1 else mu[rows]),
                blocks_of(self.y),
            )
        )


class Estimate(NamedTuple):
    """`solution` and `working_weights` are those of the last regression, as in R.

    It was made at the `previous` coefficients, unless it was the first.
    """

    coefficients: np.ndarray
    solution: Solution
    working_weights: np.ndarray
    previous: np.ndarray | None
    eta: np.ndarray
    mu: np.ndarray
    deviance: float
    iterations: int
    converged: bool
    boundary: bool


class _Point(NamedTuple):
    """The fit at one linear predictor. `reduced` is the next regression, if it was prepared."""

    coefficients: np.ndarray | None
    deviance: float
    valid: bool
    reduced: np.ndarray | None
    working_weights: np.ndarray


@on_one_team
@np.errstate(all="ignore")
def irls(
    problem: Problem,
    start: np.ndarray | None = None,
    eta_start: np.ndarray | None = None,
    epsilon: float = 1e-8,
    maxit: int = 25,
    trace: Callable[[int, float], None] | None = None,
) -> Estimate:
    """Iterate from `eta_start`, or else from the coefficients `start`."""
    steady_rounding(math.prod(problem.x.shape))
    return _Iteration(problem, epsilon, maxit).run(start, eta_start, trace)


class _Iteration:
    def __init__(self, problem: Problem, epsilon: float, maxit: int) -> None:
        self.problem, self.epsilon, self.maxit = problem, epsilon, maxit
        self.blocks = blocks_of(problem.x)
        self.reducer = quickest_reducer(problem.x)
        self.eta, self.mu = np.empty(len(problem.y)), np.empty(len(problem.y))

    def run(
        self,
        start: np.ndarray | None,
        eta_start: np.ndarray | None,
        trace: Callable[[int, float], None] | None,
    ) -> Estimate:
        if eta_start is not None:
            self.eta[:] = eta_start
        point = self.visit(start if eta_start is None else None)
        if not point.valid:
            raise RError("cannot find valid starting values: please specify some with start=")
        retreat = start
        for iteration in with_progress(range(1, self.maxit + 1), "iterations"):
            origin, solution, gain = self.regress(point)
            coefficients = solution.coefficients()
            # The regression foretells the fall in deviance, and so whether another will follow.
            point = self.visit(coefficients, prepare=not self.is_small(gain, origin.deviance))
            if trace:
                trace(iteration, point.deviance)
            boundary = not (point.valid and math.isfinite(point.deviance))
            if boundary:
                point, coefficients = self.halve(point, coefficients, retreat)
            converged = self.is_small(point.deviance - origin.deviance, point.deviance)
            if converged:
                break
            retreat = coefficients
        return Estimate(
            coefficients, solution, origin.working_weights, origin.coefficients,
            self.eta, self.mu, point.deviance, iteration, converged, boundary,
        )  # fmt: skip

    def is_small(self, change: float, deviance: float) -> bool:
        return abs(change) / (0.1 + abs(deviance)) < self.epsilon

    def halve(
        self, point: _Point, coefficients: np.ndarray, retreat: np.ndarray | None
    ) -> tuple[_Point, np.ndarray]:
        """Step back towards the last good coefficients until the means are possible."""
        if retreat is None:
            raise RError(
                "no valid set of coefficients has been found: please supply starting values"
            )
        diverged = not math.isfinite(point.deviance)
        warn("step size truncated" + (" due to divergence" if diverged else ": out of bounds"))
        for _ in range(self.maxit):
            coefficients = (coefficients + retreat) / 2
            point = self.visit(coefficients)
            if point.valid and math.isfinite(point.deviance):
                return point, coefficients
        raise RError("cannot correct step size: try other starting values or another link")

    def regress(self, point: _Point) -> tuple[_Point, Solution, float]:
        """The weighted regression at `point`, and the fall in deviance that it promises."""
        if point.reduced is None:
            return self.regress(self.visit(point.coefficients))
        triangle = self.reducer.triangle(point.reduced)
        if triangle is None:
            self.reducer = REFLECTIONS
            return self.regress(self.visit(point.coefficients))
        gain = np.inf
        if point.coefficients is not None:
            # The response was the working residual: solving for a small step loses fewer digits.
            step = triangle[: len(point.coefficients), -1]
            gain = float(step.dot(step))
            triangle[:, -1] += triangle[:, :-1].dot(point.coefficients)
        return point, solve(triangle, min(1e-7, self.epsilon / 1000)), gain

    def visit(self, coefficients: np.ndarray | None, prepare: bool = True) -> _Point:
        """Move to `coefficients`, or with None stay at the present linear predictor."""
        weights = np.empty(len(self.eta) if prepare else 0)
        visit_block = partial(self.visit_block, coefficients, weights if prepare else None)
        if len(self.blocks) == 1:
            return _Point(coefficients, *visit_block(self.blocks[0]), weights)
        deviance, valid, total = 0.0, True, None
        for block_deviance, block_valid, piece in over_blocks(visit_block, self.blocks):
            deviance, valid = deviance + block_deviance, valid and block_valid
            if piece is not None:
                total = piece if total is None else self.reducer.combine(total, piece)
        return _Point(coefficients, deviance, valid, total, weights)

    def visit_block(
        self, coefficients: np.ndarray | None, weights: np.ndarray | None, rows: slice
    ) -> tuple[float, bool, np.ndarray | None]:
        """Some rows' deviance and validity; given `weights` to fill, also their next regression."""
        problem, block = self.problem, Block(self.problem.x, rows)
        eta = self.eta[rows]
        if coefficients is not None:
            block.x.dot(coefficients, out=eta)
            if problem.offset is not None:
                eta += problem.offset[rows]
        mu, slope = problem.link.back(eta)
        self.mu[rows], deviance = mu, problem.deviance(rows, mu)
        valid = problem.link.allows(eta) and problem.variance.allows(mu)
        if weights is None or not valid:
            return deviance, valid, None
        working = np.divide(slope * slope, problem.variance.of(mu), out=weights[rows])
        if problem.weights is not None:
            working *= problem.weights[rows]
        response = (problem.y[rows] - mu) / slope
        if coefficients is None:  # With none to take a step from, the whole working response.
            response += eta if problem.offset is None else eta - problem.offset[rows]
        if smallest(working) == 0:
            response[working == 0] = 0.0
        return deviance, valid, self.reducer.reduce(block.complete(response, working))
