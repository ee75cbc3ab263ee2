"""The zero of a function of one variable."""

import math
from collections.abc import Callable

import numpy as np

from rstyle.base.arguments import count, flag
from rstyle.errors import RError, match_arg, warn
from rstyle.numerics.roots import Point, zero_between
from rstyle.objects import RList, Vector
from rstyle.optimisation.functions import (
    DEFAULT_TOLERANCE,
    interval_ends,
    made_finite,
    one_number,
    tolerance,
    with_arguments,
)
from rstyle.typing import FunctionLike, NumberLike, VectorLike

_SLOPES = {"no": None, "yes": 0, "downX": -1, "upX": 1}


def uniroot(
    f: FunctionLike,
    interval: VectorLike | None = None,
    *args: object,
    lower: NumberLike | None = None,
    upper: NumberLike | None = None,
    f_lower: NumberLike | None = None,
    f_upper: NumberLike | None = None,
    extendInt: str = "no",
    check_conv: bool = False,
    tol: NumberLike = DEFAULT_TOLERANCE,
    maxiter: NumberLike = 1000,
    trace: NumberLike = 0,
    **kwargs: object,
) -> RList:
    """A zero of a function of one number, by Brent's method.

    Parameters
    ----------
    f : function
        Takes a number and returns one.
    interval : vector
        Two ends, at which `f` has opposite signs.
    *args, **kwargs
        Passed on to `f`.
    lower, upper : float
        The ends, in place of `interval`.
    f_lower, f_upper : float
        The values at the ends, if they are known.
    extendInt : {"no", "yes", "downX", "upX"}
        Whether to widen the interval until the sign changes: at both ends, or as suits a falling
        or a rising function.
    check_conv : bool
        Whether failing to converge is an error, rather than a warning.
    tol : float
        The accuracy wanted.
    maxiter : int
        The most steps.
    trace : int
        1 reports the widened interval, and 2 each step of the widening.

    Returns
    -------
    RList
        `root`, `f_root`, `iter`, `init_it` (the steps of widening) and `estim_prec`.

    Examples
    --------
    >>> round(uniroot(lambda x: x**3 - 2, c(0, 2), tol=1e-9).root, 6)
    1.259921
    """
    function, most_steps = with_arguments(f, "f", args, kwargs), count(maxiter, "maxiter", least=1)
    slope = _SLOPES[match_arg(extendInt, list(_SLOPES), "extendInt")]

    def at(x: float) -> float:
        return one_number(function(x), "f")

    ends = [
        Point(x, at(x) if known is None else one_number(known, "f"))
        for x, known in zip(interval_ends(interval, lower, upper), (f_lower, f_upper))
    ]
    for end, name in zip(ends, ("lower", "upper")):
        if math.isnan(end.y):
            raise RError(f"f.{name} = f({name}) is NA")
    widened = 0 if slope is None else _widen(at, ends, slope, most_steps, count(trace, "trace"))
    if np.sign(ends[0].y) * np.sign(ends[1].y) > 0:
        raise RError('f() values at end points not of opposite sign; try extendInt="yes"')
    low, high = (Point(end.x, float(np.nan_to_num(end.y))) for end in ends)
    zero = zero_between(lambda x: made_finite(at(x)), low, high, tolerance(tol), most_steps)
    if zero.evaluations > most_steps:
        message = f"_NOT_ converged in {most_steps} iterations"
        if flag(check_conv, "check_conv"):
            raise RError(message)
        warn(message)
    return RList({
        "root": zero.x,
        "f.root": function(zero.x),
        "iter": Vector(np.array([widened + min(zero.evaluations, most_steps)])),
        "init.it": Vector(np.array([widened or np.nan]), "integer"),
        "estim.prec": zero.precision,
    })  # fmt: skip


def _widen(
    function: Callable[[float], float], ends: list[Point], slope: int, most_steps: int, trace: int
) -> int:
    """Move `ends` apart by doubling steps until they hold a change of sign; count the steps."""
    strides = [side * 0.01 * max(1e-4, abs(end.x)) for side, end in zip((-1, 1), ends)]

    def sides_to_move() -> list[int]:
        if slope:
            return [0] if slope * ends[0].y > 0 else [1] if slope * ends[1].y < 0 else []
        return [0, 1] if ends[0].y * ends[1].y > 0 else []

    steps = 0
    if trace and sides_to_move():
        print(f"search in [{ends[0].x:g},{ends[1].x:g}]", end="\n" if trace > 1 else " ... ")
    while sides := sides_to_move():
        if (steps := steps + 1) > most_steps:
            raise RError(f"no sign change found in {most_steps} iterations")
        for side in sides:
            x = ends[side].x + strides[side]
            if math.isnan(y := function(x)):
                strides[side] /= 2
            else:
                ends[side], strides[side] = Point(x, y), 2 * strides[side]
        if trace > 1 and slope:
            print(f" .. modified {('lower', 'upper')[side]}: {ends[side].x:g}")
        elif trace > 1:
            print(f" .. modified lower,upper: ({ends[0].x:15g},{ends[1].x:15g})")
    if trace == 1 and steps:
        print(f"extended to [{ends[0].x:g}, {ends[1].x:g}] in {steps} steps")
    return steps
