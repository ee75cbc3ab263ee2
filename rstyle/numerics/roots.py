"""The zero of a function of one variable, to the same rough tolerance as R finds it.

R prints more digits of some interval ends than its search settles, so those digits depend on the
steps taken. scipy's `brentq` takes other steps than Brent's own procedure (Brent 1973, chapter 4).
"""

import math
import sys
from collections.abc import Callable
from typing import NamedTuple

EPSILON = sys.float_info.epsilon
_MOST_STEPS = 1000


class Point(NamedTuple):
    """An argument, and the function's value there."""

    x: float
    y: float


class Zero(NamedTuple):
    """A zero, the width of the last interval known to hold it, and the evaluations that it took."""

    x: float
    precision: float
    evaluations: int


def find_zero(
    function: Callable[[float], float], low: float, high: float, tolerance: float = EPSILON**0.25
) -> float:
    """A point within `tolerance` of a change of sign, which there must be from `low` to `high`.

    >>> round(find_zero(lambda x: x * x - 2, 0, 2), 3)
    1.414
    """
    ends = Point(low, function(low)), Point(high, function(high))
    return zero_between(function, *ends, tolerance, _MOST_STEPS).x


def zero_between(
    function: Callable[[float], float], low: Point, high: Point, tolerance: float, most_steps: int
) -> Zero:
    """The same from known ends. If it does not converge, it takes `most_steps` and one more."""
    for end in (low, high):
        if end.y == 0:
            return Zero(end.x, 0.0, 0)
    previous, best, opposite = low, high, low
    for evaluations in range(most_steps + 1):
        last_step = best.x - previous.x
        if abs(opposite.y) < abs(best.y):
            previous, best, opposite = best, opposite, best
        least = 2 * EPSILON * abs(best.x) + tolerance / 2
        step = (opposite.x - best.x) / 2
        if abs(step) <= least or best.y == 0:
            return Zero(best.x, abs(opposite.x - best.x), evaluations)
        if abs(last_step) >= least and abs(previous.y) > abs(best.y):
            guess = _interpolated_step(previous, best, opposite)
            stays_inside = 0 <= guess / step < 1.5 - least / 2 / abs(step)
            step = guess if stays_inside and abs(guess) < abs(last_step) / 2 else step
        x = best.x + math.copysign(max(abs(step), least), step)
        previous, best = best, Point(x, function(x))
        if best.y * math.copysign(1, opposite.y) > 0:
            opposite = previous
    return Zero(best.x, abs(opposite.x - best.x), most_steps + 1)


def _interpolated_step(a: Point, b: Point, c: Point) -> float:
    """From `b` to the zero of the secant or, given three points, of the inverse parabola."""
    b_a = b.y / a.y
    if a.x == c.x:
        rise, run = (c.x - b.x) * b_a, 1 - b_a
    else:
        a_c, b_c = a.y / c.y, b.y / c.y
        rise = b_a * ((c.x - b.x) * a_c * (a_c - b_c) - (b.x - a.x) * (b_c - 1))
        run = (a_c - 1) * (b_c - 1) * (b_a - 1)
    return -rise / run if run else math.inf
