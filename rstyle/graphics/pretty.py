"""Round numbers that cover a range: `pretty`, and the ticks of an axis."""

import math
import sys
from typing import Any

import numpy as np

from rstyle.base.arguments import allowed_length, count, doubles, number
from rstyle.errors import RError
from rstyle.objects import Vector
from rstyle.typing import NumberLike, VectorLike

_SLACK = 1e-10  # In steps: a bound this near to a round number counts as being on it.
_MULTIPLES = {1: [1], 2: [1, 5], 3: [1, 2, 5]}


def pretty(
    x: VectorLike,
    n: NumberLike = 5,
    min_n: NumberLike | None = None,
    shrink_sml: NumberLike = 0.75,
    high_u_bias: NumberLike = 1.5,
    u5_bias: NumberLike | None = None,
) -> Vector:
    """About `n` + 1 evenly spaced round numbers that cover the range of `x`.

    >>> pretty(c(0, 97))
    [1]   0  20  40  60  80 100
    """
    values = doubles(x)
    values = values[np.isfinite(values)]
    if not len(values):
        return Vector(values)
    low, high = float(values.min()), float(values.max())
    wanted = allowed_length(count(n, "n"))
    least = wanted // 3 if min_n is None else count(min_n, "min_n")
    bias = number(high_u_bias, "high_u_bias")
    five_bias = 0.5 + 1.5 * bias if u5_bias is None else number(u5_bias, "u5_bias")
    rough = _rough_step(low, high, wanted, least, number(shrink_sml, "shrink_sml"))
    step = _round_step(rough, bias, five_bias)
    first, last = math.floor(low / step + _SLACK), math.ceil(high / step - _SLACK)
    if (lacking := least - (last - first)) > 0:
        # The odd step goes on the side of zero.
        below = (lacking + (first >= 0 and last >= 0)) // 2
        first, last = first - below, last + lacking - below
    breaks = np.linspace(min(first * step, low), max(last * step, high), last - first + 1)
    breaks[np.abs(breaks) < 1e-14 * step] = 0
    # R's are integers if they can be, unless one is zero; it shows in how large ones print.
    whole = (
        (breaks == np.rint(breaks)) & (np.abs(breaks) < 2**31) & ((breaks != 0) | (last == first))
    )
    return Vector(breaks.astype(np.int64) if whole.all() else breaks)


def linear_ticks(low: float, high: float, intervals: int = 5) -> np.ndarray:
    """The round numbers between an axis's limits."""
    step = _round_step(_rough_step(low, high, intervals, 1, 0.25), 0.8, 1.7)
    first, last = math.ceil(low / step - _SLACK), math.floor(high / step + _SLACK)
    return (first + np.arange(last - first + 1, dtype=float)) * step


def tick_range(low: float, high: float, intervals: int, log: bool) -> tuple[float, float, int]:
    """R's `xaxp`: the first and the last tick, and the number of intervals between them.

    On a logarithmic axis that number is negative. If it is not, the ends are powers of ten, and it
    is the number of ticks to each power.
    """
    if log:
        first, last = math.ceil(math.log10(low)), math.floor(math.log10(high))
        if last > first or high / low > 10:
            return 10.0**first, 10.0**last, min(max(5 - (last - first), 1), 3)
    ticks = linear_ticks(low, high, intervals)
    return ticks[0], ticks[-1], (len(ticks) - 1) * (-1 if log else 1)


def log_ticks(low: float, high: float, axp: Any, intervals: float) -> np.ndarray:
    """Ticks at 1, 2 and 5 times the powers of ten, or at as few of those as `axp` asks for."""
    if axp[2] not in _MULTIPLES or min(axp[:2]) <= 0:
        raise RError("a logarithmic axis needs positive ends, and 1, 2 or 3 ticks to a decade")
    first, last = sorted(round(math.log10(end)) for end in axp[:2])
    stride = max(1, (last - first) // intervals) if axp[2] == 1 else 1
    powers = 10.0 ** np.arange(first - (axp[2] > 1), last + 1, stride)
    ticks = np.outer(powers, _MULTIPLES[axp[2]]).ravel()
    return ticks[(ticks >= low * (1 - _SLACK)) & (ticks <= high * (1 + _SLACK))]


def _rough_step(low: float, high: float, intervals: int, least: int, shrink: float) -> float:
    """The range over the intervals or, for a range that rounding swamps, a share of its size."""
    size, parts = max(abs(low), abs(high)), max(intervals, 1)
    if high - low > 4.2 * size * parts * sys.float_info.epsilon:
        rough = (high - low) / parts if math.isfinite(high - low) else high / parts - low / parts
    else:
        rough = (9 + size / 10 if size > 10 else size or 1) * shrink / max(least, 1)
    return min(max(rough, sys.float_info.min), sys.float_info.max / 10)


def _round_step(rough: float, bias: float, five_bias: float) -> float:
    """1, 2, 5 or 10 times a power of ten. Each larger step wins if, with its bias, it is nearer."""
    step = power = 10.0 ** math.floor(math.log10(rough))
    for multiple, favour in ((2, bias), (5, five_bias), (10, bias)):
        if multiple * power - rough < favour * (rough - step):
            step = multiple * power
    return step
