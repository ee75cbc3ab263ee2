"""The minimum of a function of one variable, by Brent (1973), chapter 5.

scipy's bounded search fixes the relative tolerance, which smoothing splines and GAMs each set
differently, and on which their printed smoothing parameters depend.
"""

import math
import sys
from collections.abc import Callable
from typing import NamedTuple

_GOLDEN_SECTION = (3 - math.sqrt(5)) / 2


class _Point(NamedTuple):
    x: float
    y: float


class Lowest(NamedTuple):
    """The best point, its value, and how many points were tried."""

    x: float
    value: float
    evaluations: int


def find_minimum(
    function: Callable[[float], float],
    low: float,
    high: float,
    tolerance: float,
    relative: float = math.sqrt(sys.float_info.epsilon),
    most_steps: float = math.inf,
) -> Lowest:
    """A local minimum between the bounds, by parabolas or else golden sections.

    >>> round(find_minimum(lambda x: (x - 1) ** 2, -3, 3, 1e-4).x, 4)
    1.0
    """
    x = low + _GOLDEN_SECTION * (high - low)
    best = second = third = _Point(x, function(x))
    step, earlier_step, evaluations = 0.0, 0.0, 1
    while evaluations <= most_steps:
        middle, least = (low + high) / 2, relative * abs(best.x) + tolerance / 3
        if abs(best.x - middle) <= 2 * least - (high - low) / 2:
            break
        rise, run = _to_vertex(best, second, third)
        is_converging = abs(earlier_step) > least and abs(rise) < abs(run * earlier_step / 2)
        if is_converging and run * (low - best.x) < rise < run * (high - best.x):
            earlier_step, step = step, rise / run
            if min(best.x + step - low, high - (best.x + step)) < 2 * least:
                step = least if best.x < middle else -least
        else:
            earlier_step = (high if best.x < middle else low) - best.x
            step = _GOLDEN_SECTION * earlier_step
        x = best.x + (max(step, least) if step > 0 else min(step, -least))
        new, evaluations = _Point(x, function(x)), evaluations + 1
        if new.y <= best.y:
            low, high = (low, best.x) if x < best.x else (best.x, high)
            best, second, third = new, best, second
            continue
        low, high = (x, high) if x < best.x else (low, x)
        if new.y <= second.y or second.x == best.x:
            second, third = new, second
        elif new.y <= third.y or third.x in (best.x, second.x):
            third = new
    return Lowest(best.x, best.y, evaluations)


def _to_vertex(a: _Point, b: _Point, c: _Point) -> tuple[float, float]:
    """From `a` to the vertex of the parabola, as a fraction whose denominator is not negative."""
    near, far = (a.x - b.x) * (a.y - c.y), (a.x - c.x) * (a.y - b.y)
    rise, run = (a.x - c.x) * far - (a.x - b.x) * near, 2 * (far - near)
    return (-rise, run) if run > 0 else (rise, -run)
