"""The simplex search of Nelder and Mead, as in Nash (1990), Compact Numerical Methods, chapter 14.

scipy's starts from another simplex and has another test, so it stops up to 5e-4 from R's answer.
"""

import itertools
from typing import NamedTuple

import numpy as np

from rstyle.numerics.optimisation.problem import (
    CONVERGED,
    DEGENERATE_SIMPLEX,
    OUT_OF_ITERATIONS,
    Minimum,
    Objective,
    Stopping,
    finite_or_huge,
)
from rstyle.numerics.progress import with_progress


class Factors(NamedTuple):
    """How far each kind of move goes."""

    reflection: float
    contraction: float
    expansion: float


class _Simplex:
    def __init__(self, function: Objective, start: np.ndarray, value: float, step: float) -> None:
        self.function, self.evaluations = function, 1
        self.points = np.vstack([start, start + step * np.eye(len(start))])
        self.values = np.full(len(self.points), value)
        self.lowest = self.highest = 0
        self.size = 10 * step * len(start)
        self.evaluate_others()

    def at(self, point: np.ndarray) -> float:
        self.evaluations += 1
        return finite_or_huge(self.function(point))

    def evaluate_others(self) -> None:
        for vertex, point in enumerate(self.points):
            if vertex != self.lowest:
                self.values[vertex] = self.at(point)

    def find_extremes(self) -> tuple[float, float]:
        """The lowest and highest values. Of equal lowest, the one that was lowest before stays."""
        if self.values.min() < self.values[self.lowest]:
            self.lowest = int(self.values.argmin())
        self.highest = int(self.values.argmax())
        return self.values[self.lowest], self.values[self.highest]

    def replace_highest(self, point: np.ndarray, value: float) -> None:
        self.points[self.highest], self.values[self.highest] = point, value

    def move(self, factors: Factors) -> str:
        """Try to better the highest vertex, and name the move; a SHRINK is yet to be made."""
        alpha, beta, gamma = factors
        worst, highest = self.points[self.highest], self.values[self.highest]
        centroid = sum(self.points, -worst) / len(worst)
        reflected = (1 + alpha) * centroid - alpha * worst
        value = self.at(reflected)
        if value < self.values[self.lowest]:
            extended = gamma * reflected + (1 - gamma) * centroid
            if (further := self.at(extended)) < value:
                self.replace_highest(extended, further)
                return "EXTENSION"
            self.replace_highest(reflected, value)
            return "REFLECTION"
        if value < highest:
            self.replace_highest(reflected, value)
        contracted = (1 - beta) * self.points[self.highest] + beta * centroid
        if (nearer := self.at(contracted)) < self.values[self.highest]:
            self.replace_highest(contracted, nearer)
        elif value >= highest:
            return "SHRINK"
        return "LO-REDUCTION" if value < highest else "HI-REDUCTION"

    def shrink(self, factor: float) -> bool:
        """Draw the vertices towards the lowest, and say whether that made the simplex smaller."""
        best = self.points[self.lowest].copy()
        self.points = factor * (self.points - best) + best
        before, self.size = self.size, np.abs(self.points - best).sum()
        return self.size < before


def nelder_mead(
    function: Objective,
    start: np.ndarray,
    value: float,
    stopping: Stopping,
    factors: Factors,
    trace: bool = False,
) -> Minimum:
    """Minimise from `start`, where the function has `value`. `maxit` counts evaluations."""
    if stopping.maxit <= 0:
        return Minimum(start, value, 0)
    tolerance, step = stopping.negligible(value), 0.1 * np.abs(start).max() or 0.1
    if trace:
        print("  Nelder-Mead direct search function minimizer")
        print(f"function value for initial parameters = {value:f}")
        print(f"  Scaled convergence tolerance is {tolerance:g}\nStepsize computed as {step:f}")
    simplex, move, code = _Simplex(function, start, value, step), "BUILD", CONVERGED
    for _ in with_progress(itertools.count(), "simplex steps"):
        lowest, highest = simplex.find_extremes()
        if highest <= lowest + tolerance or lowest <= stopping.abstol:
            break
        if trace:
            print(f"{move:<16}{simplex.evaluations:4d} {highest:f} {lowest:f}")
        move = simplex.move(factors)
        if move == "SHRINK" and not simplex.shrink(factors.contraction):
            code = DEGENERATE_SIMPLEX
            break
        if simplex.evaluations > stopping.maxit:
            break
        if move == "SHRINK":
            simplex.evaluate_others()
    if trace:
        print("Exiting from Nelder Mead minimizer")
        print(f"    {simplex.evaluations} function evaluations used")
    if simplex.evaluations > stopping.maxit:
        code = OUT_OF_ITERATIONS
    best = simplex.lowest
    return Minimum(simplex.points[best], simplex.values[best], simplex.evaluations, None, code)
