"""Adaptive quadrature. scipy and R both run QUADPACK, so the estimates and errors agree."""

import math
import sys
from dataclasses import dataclass

import numpy as np

from rstyle.base.arguments import count, doubles, flag, number
from rstyle.errors import RError
from rstyle.format.numbers import format_number
from rstyle.objects import Vector, report
from rstyle.optimisation.functions import DEFAULT_TOLERANCE, with_arguments
from rstyle.results import Result
from rstyle.syntax.model_call import ModelCall, model_call
from rstyle.typing import FunctionLike, NumberLike

# scipy reports a failure only in words. These are the first of each, and R's message for it.
_FAILURES = {
    "The maximum number of subdivisions": "maximum number of subdivisions reached",
    "The occurrence of roundoff error": "roundoff error was detected",
    "Extremely bad integrand": "extremely bad integrand behaviour",
    "The algorithm does not converge": "roundoff error is detected in the extrapolation table",
    "The integral is probably divergent": "the integral is probably divergent",
}


@dataclass(frozen=True, repr=False, eq=False)
class Integral(Result):
    """The result of `integrate`."""

    value: float
    abs_error: float
    subdivisions: int
    message: str
    call: ModelCall

    r_class = "integrate"


def integrate(
    f: FunctionLike,
    lower: NumberLike,
    upper: NumberLike,
    *args: object,
    subdivisions: NumberLike = 100,
    rel_tol: NumberLike = DEFAULT_TOLERANCE,
    abs_tol: NumberLike | None = None,
    stop_on_error: bool = True,
    **kwargs: object,
) -> Integral:
    """The integral of a function of one variable, over a finite or infinite interval.

    Parameters
    ----------
    f : function
        Takes a vector and returns one of the same length. It is given one point at a time.
    lower, upper : float
        The limits, which may be infinite.
    *args, **kwargs
        Passed on to `f`.
    subdivisions : int
        The most subintervals.
    rel_tol, abs_tol : float
        The relative and absolute accuracy wanted. The second defaults to the first.
    stop_on_error : bool
        If False, a failure is told in `message` rather than raised.

    Returns
    -------
    Integral
        With `value`, `abs_error`, `subdivisions`, `message` and `call`.

    Examples
    --------
    >>> integrate(dnorm, -Inf, Inf)
    1 with absolute error < 9.4e-05
    """
    from scipy.integrate import quad

    call = model_call(integrate, f=f, lower=lower, upper=upper)
    function, relative = with_arguments(f, "f", args, kwargs), number(rel_tol, "rel_tol")
    absolute = relative if abs_tol is None else number(abs_tol, "abs_tol")
    if absolute <= 0 and relative < 50 * sys.float_info.epsilon:
        raise RError("'rel_tol' must be at least 1.1e-14 unless 'abs_tol' is positive")

    def at(x: float) -> float:
        values = doubles(function(Vector(np.array([x]))), "f()")
        if len(values) != 1:
            raise RError("evaluation of function gives a result of incorrect length")
        if not math.isfinite(value := values.item()):
            raise RError(f"non-finite function value at {x:g}")
        return value

    value, error, details, *failure = quad(
        at,
        _limit(lower, "lower"),
        _limit(upper, "upper"),
        full_output=True,
        epsabs=absolute,
        epsrel=relative,
        limit=count(subdivisions, "subdivisions", least=1),
    )
    message = "OK"
    if failure:
        known = (ours for start, ours in _FAILURES.items() if failure[0].startswith(start))
        message = next(known, failure[0])
        if flag(stop_on_error, "stop_on_error"):
            raise RError(message)
    return Integral(value, error, max(1, details["last"]), message, call)


def _limit(value: NumberLike, argument: str) -> float:
    cells = doubles(value, argument)
    if len(cells) != 1 or np.isnan(cells[0]):
        raise RError(f"'{argument}' must be one number, and not NA")
    return cells.item()


@report.register
def _report(x: Integral, digits: int | None = None) -> str:
    if x.message != "OK":
        return f"failed with message '{x.message}'"
    return f"{format_number(x.value, digits)} with absolute error < {format_number(x.abs_error, 2)}"
