"""Conjugate gradients, as in Nash (1990), Compact Numerical Methods, chapter 16."""

import math

import numpy as np

from rstyle.numerics.optimisation.line_search import backtrack, ordered_dot
from rstyle.numerics.optimisation.problem import (
    OUT_OF_ITERATIONS,
    Gradient,
    Minimum,
    Objective,
    Stopping,
)
from rstyle.numerics.progress import with_progress

FLETCHER_REEVES, POLAK_RIBIERE, BEALE_SORENSON = 1, 2, 3
_STEP_GROWTH = 1.7


def conjugate_gradients(
    function: Objective,
    gradient: Gradient,
    start: np.ndarray,
    value: float,
    stopping: Stopping,
    update: int,
) -> Minimum:
    """Minimise from `start`, going straight downhill again after as many steps as parameters."""
    if stopping.maxit <= 0:
        return Minimum(start, value, 1, 1)
    size, point, origin = len(start), start, start
    tolerance = stopping.reltol * size * math.sqrt(stopping.reltol)
    evaluations, cycle = 1, 0
    for gradients in with_progress(range(1, stopping.maxit + 1), "iterations", stopping.maxit):
        if cycle == 0:
            direction, before, length = np.zeros(size), np.zeros(size), 1.0
        origin, slopes, cycle = point, gradient(point), cycle + 1
        turn = slopes - before
        above = ordered_dot(slopes, slopes if update == FLETCHER_REEVES else turn)
        below = ordered_dot(*((direction, turn) if update == BEALE_SORENSON else (before, before)))
        before, moved = slopes, False
        if above > tolerance:
            direction = direction * (above / below if below > 0 else 1.0) - slopes
            slope = ordered_dot(direction, slopes)
            step = backtrack(function, origin, value, direction, slope, length)
            point, moved, evaluations = step.point, step.accepted, evaluations + step.evaluations
            length = min(1.0, _STEP_GROWTH * step.length)
        if moved:
            value = step.value
            if (bend := -2 * (slope * step.length)) > 0:
                trial = origin - slope * step.length * step.length / bend * direction
                evaluations += 1
                if (found := function(trial)) < value:
                    point, value = trial, found
        if cycle == size or not moved:
            if cycle == 1 and not (moved and value > stopping.abstol):
                return Minimum(origin, value, evaluations, gradients)
            cycle = 0
    return Minimum(origin, value, evaluations, stopping.maxit + 1, OUT_OF_ITERATIONS)
