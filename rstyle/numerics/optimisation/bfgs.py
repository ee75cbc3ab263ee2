"""The variable-metric method of Nash (1990), Compact Numerical Methods, chapter 15.

scipy's BFGS has another line search, and on a neural network ends at quite different weights.
"""

import itertools

import numpy as np

from rstyle.numerics.compiled import Kernel
from rstyle.numerics.optimisation.line_search import backtrack, ordered_dot
from rstyle.numerics.optimisation.problem import (
    CONVERGED,
    OUT_OF_ITERATIONS,
    Gradient,
    Minimum,
    Objective,
    Stopping,
    print_ending,
)
from rstyle.numerics.progress import with_progress


def bfgs(
    function: Objective,
    gradient: Gradient,
    start: np.ndarray,
    value: float,
    stopping: Stopping,
    report_every: int = 0,
) -> Minimum:
    """Minimise from `start`, where the function has `value`. An iteration takes one gradient."""
    if stopping.maxit == 0:
        return Minimum(start, value, 1, 1)
    if report_every:
        print(f"initial  value {value:f} ")
    point, slopes, size = start, gradient(start), len(start)
    evaluations = iteration = last_restart = 1
    for _ in with_progress(itertools.count(), "iterations", stopping.maxit):
        if is_fresh := last_restart == iteration:
            inverse = np.eye(size)
        direction = -_times.sized(size**2)(inverse, slopes)
        is_progress = False
        if (slope := ordered_dot(direction, slopes)) < 0:
            step = backtrack(function, point, value, direction, slope)
            evaluations += step.evaluations
            change = abs(step.value - value)
            is_enough = step.value > stopping.abstol and change > stopping.negligible(value)
            is_progress, point = step.accepted and is_enough, step.point
            if step.accepted or not is_enough:
                value = step.value
        if is_progress:
            before, slopes = slopes, gradient(point)
            iteration += 1
            if not _learn_curvature(inverse, step.length * direction, slopes - before):
                last_restart = iteration
        if report_every and iteration % report_every == 0:
            print(f"iter{iteration:4d} value {value:f}")
        if iteration >= stopping.maxit or (is_fresh and not is_progress):
            break
        if not is_progress or iteration - last_restart > 2 * size:
            last_restart = iteration
    converged = iteration < stopping.maxit
    if report_every:
        print_ending(value, converged, iteration)
    code = CONVERGED if converged else OUT_OF_ITERATIONS
    return Minimum(point, value, evaluations, iteration, code)


def _learn_curvature(inverse: np.ndarray, step: np.ndarray, turn: np.ndarray) -> bool:
    """Update the inverse Hessian from a step and its change of gradient, if they curve upwards."""
    curvature = ordered_dot(step, turn)
    if not curvature > 0:
        return False
    image = _times.sized(inverse.size)(inverse, turn)
    stretch = 1 + ordered_dot(image, turn) / curvature
    _add_rank_two.sized(inverse.size)(inverse, step, image, stretch, curvature)
    return True


@Kernel
def _times(symmetric: np.ndarray, vector: np.ndarray) -> np.ndarray:
    product = np.zeros(len(vector))
    for j in range(len(vector)):
        for i in range(len(vector)):
            product[i] += symmetric[j, i] * vector[j]
    return product


@Kernel
def _add_rank_two(
    inverse: np.ndarray, step: np.ndarray, image: np.ndarray, stretch: float, curvature: float
) -> None:
    for i in range(len(step)):
        for j in range(i + 1):
            change = stretch * step[i] * step[j] - step[j] * image[i] - step[i] * image[j]
            inverse[i, j] += change / curvature
            inverse[j, i] = inverse[i, j]
