"""Step functions."""

from dataclasses import dataclass

import numpy as np

from rstyle.base.arguments import doubles, like_inputs, number
from rstyle.base.statistics.quantiles import knots
from rstyle.base.text.sprintf import formatC
from rstyle.errors import RError
from rstyle.format.numbers import format_number
from rstyle.generics import summary
from rstyle.objects import Vector
from rstyle.objects.protocol import Reported, report
from rstyle.syntax.caller import call_site
from rstyle.typing import NumberLike, VectorLike

_MOST_LISTED = 6


@dataclass(frozen=True, repr=False, eq=False)
class StepFunction(Reported):
    """The result of `stepfun`. Call it for its value at each number."""

    knots: np.ndarray
    levels: np.ndarray
    f: float
    right: bool
    call: str
    r_class = ("stepfun", "function")

    def __call__(self, v: VectorLike) -> Vector | float:
        at = doubles(v, "v")
        # R holds the value at each knot, and between two knots takes a share `f` of the later one.
        at_knots = self.levels[:-1] if self.right else self.levels[1:]
        after = self.knots.searchsorted(at, side="right")
        earlier, later = at_knots.take(after - 1, mode="clip"), at_knots.take(after, mode="clip")
        weights = [(1 - self.f, earlier), (self.f, later)]
        between = sum(weight * level for weight, level in weights if weight)
        cases = np.isnan(at), at < self.knots[0], at > self.knots[-1], at == self.knots[after - 1]
        values = np.select(cases, [np.nan, self.levels[0], self.levels[-1], earlier], between)
        return like_inputs(Vector(values), v)


@dataclass(frozen=True, repr=False, eq=False)
class StepFunctionSummary(Reported):
    """A step function's knots and levels, listed or summarised."""

    function: StepFunction
    r_class = "summary.stepfun"


def stepfun(
    x: VectorLike, y: VectorLike, f: NumberLike | None = None, *, right: bool = False
) -> StepFunction:
    """A function that is constant between knots.

    Parameters
    ----------
    x : vector
        The knots, in increasing order.
    y : vector
        The level before, between and after the knots: one more than `x`.
    f : float, optional
        Between knots, the weight of the value at the later one. By default `right` as 0 or 1.
    right : bool
        Whether the intervals are closed on the right.

    Returns
    -------
    StepFunction
        To call, print, plot, or add to a plot with `lines`.

    Examples
    --------
    >>> stepfun(c(1, 2), c(10, 20, 30))(c(0, 1, 2.5))
    [1] 10 20 30
    >>> knots(stepfun(c(1, 2), c(10, 20, 30)))
    [1] 1 2
    """
    places, levels = doubles(x).copy(), doubles(y, "y").copy()
    if not len(places) or np.isnan(places).any() or (np.diff(places) < 0).any():
        raise RError("stepfun: 'x' must be ordered increasingly, with at least one value and no NA")
    if len(levels) != len(places) + 1:
        raise RError("'y' must be one longer than 'x'")
    weight = float(bool(right)) if f is None else number(f, "f")
    if not 0 <= weight <= 1:
        raise RError("'f' must be between 0 and 1")
    site = call_site(stepfun)
    given = [site.label("x", x) or "x", site.label("y", y) or "y"]
    given += [f"f = {format_number(weight)}"] * (f is not None) + ["right = TRUE"] * bool(right)
    return StepFunction(places, levels, weight, bool(right), f"stepfun({', '.join(given)})")


@report.register
def _report(x: StepFunction, digits: int | None = None) -> str:
    def listed(values: np.ndarray) -> str:
        texts = list(formatC(values, digits=5 if digits is None else digits))
        return ", ".join(texts if len(texts) < _MOST_LISTED else [*texts[:3], " ...", *texts[-2:]])

    return (
        f"Step function\nCall: {x.call}\n x[1:{len(x.knots)}] = {listed(x.knots)}\n"
        f"{len(x.levels)} plateau levels = {listed(x.levels)}"
    )


@knots.register
def _knots(Fn: StepFunction) -> Vector:
    return Vector(Fn.knots.copy())


@summary.register
def _summary(object: StepFunction) -> StepFunctionSummary:
    return StepFunctionSummary(object)


@report.register
def _report_summary(x: StepFunctionSummary, digits: int | None = None) -> str:
    function = x.function
    is_short = len(function.knots) <= _MOST_LISTED
    places, levels = (
        f"at\n{report(values, digits)}" if is_short else f"with summary\n{report(summary(values))}"
        for values in map(Vector, (function.knots, function.levels))
    )
    return (
        f"Step function with continuity 'f'= {format_number(function.f)} ,  "
        f"{len(function.knots)} knots {places}\n"
        + ("  " if is_short else "\n")
        + f"and\t{len(function.levels)} plateau levels (y) {levels}"
    )
