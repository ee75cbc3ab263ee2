"""The minimum or maximum of a function of one variable."""

from rstyle.base.arguments import flag
from rstyle.numerics.optimisation.brent import find_minimum
from rstyle.objects import RList
from rstyle.optimisation.functions import (
    DEFAULT_TOLERANCE,
    interval_ends,
    made_finite,
    one_number,
    tolerance,
    with_arguments,
)
from rstyle.typing import FunctionLike, NumberLike, VectorLike


def optimize(
    f: FunctionLike,
    interval: VectorLike | None = None,
    *args: object,
    lower: NumberLike | None = None,
    upper: NumberLike | None = None,
    maximum: bool = False,
    tol: NumberLike = DEFAULT_TOLERANCE,
    **kwargs: object,
) -> RList:
    """A local minimum of a function of one number, by Brent's method.

    Parameters
    ----------
    f : function
        Takes a number and returns one.
    interval : vector
        The two ends of the search.
    *args, **kwargs
        Passed on to `f`.
    lower, upper : float
        The ends, in place of `interval`.
    maximum : bool
        Whether to maximise instead.
    tol : float
        The accuracy wanted.

    Returns
    -------
    RList
        `minimum` (or `maximum`), and the function's value there as `objective`.

    Examples
    --------
    >>> round(optimize(lambda x: (x - 1) ** 2 + exp(x), c(-2, 2)).minimum, 4)
    0.3149
    """
    function, sign = with_arguments(f, "f", args, kwargs), -1 if flag(maximum, "maximum") else 1
    best = find_minimum(
        lambda x: made_finite(sign * one_number(function(x), "f")),
        *interval_ends(interval, lower, upper),
        tolerance(tol),
    ).x
    return RList({"maximum" if sign < 0 else "minimum": best, "objective": function(best)})


optimise = optimize
