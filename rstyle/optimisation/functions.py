"""The user's function, and the interval on which to search it."""

import math
import sys
from collections.abc import Callable, Mapping, Sequence

import numpy as np

from rstyle.base.arguments import doubles, number
from rstyle.base.functions.match_fun import match_fun
from rstyle.errors import RError, warn
from rstyle.typing import FunctionLike, NumberLike, VectorLike

DEFAULT_TOLERANCE = sys.float_info.epsilon**0.25


def with_arguments(
    function: FunctionLike, argument: str, args: Sequence[object], kwargs: Mapping[str, object]
) -> Callable[[object], object]:
    """A function of its first argument alone, given R's `...`."""
    matched = match_fun(function, argument=argument)
    # numpy's floats overflow to Inf and have NaN for a negative's root, as R's do.
    return lambda x: matched(np.float64(x) if type(x) is float else x, *args, **kwargs)


def one_number(value: object, argument: str) -> float:
    """What a function returned, which must be one number but need not be finite."""
    if isinstance(value, float):
        return float(value)
    cells = doubles(value, f"{argument}()")
    if len(cells) != 1:
        raise RError(f"'{argument}' must return one number, not {len(cells)}")
    return cells.item()


def made_finite(value: float) -> float:
    """A value that a search of one variable can compare, with R's warning if it was replaced."""
    if math.isfinite(value):
        return value
    if value < 0:
        warn("-Inf replaced by maximally negative value")
        return -sys.float_info.max
    warn(f"{'Inf' if value > 0 else 'NA/NaN'} replaced by maximum positive value")
    return sys.float_info.max


def interval_ends(
    interval: VectorLike | None, lower: NumberLike | None, upper: NumberLike | None
) -> tuple[float, float]:
    """The ends of a search, each given by itself or else by `interval`."""
    if lower is None or upper is None:
        if interval is None or len(ends := doubles(interval, "interval")) < 2:
            raise RError("give the two ends as 'interval', or as 'lower' and 'upper'")
        lower, upper = (
            ends.min() if lower is None else lower,
            ends.max() if upper is None else upper,
        )
    low, high = number(lower, "lower"), number(upper, "upper")
    if low >= high:
        raise RError(f"'lower' must be less than 'upper', but they are {low:g} and {high:g}")
    return low, high


def tolerance(tol: NumberLike) -> float:
    """The accuracy asked of a search."""
    if (value := number(tol, "tol")) <= 0:
        raise RError(f"'tol' must be positive, not {value:g}")
    return value
