"""What a distribution must define, and the `d`, `p` and `q` functions that follow from it."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

import numpy as np
from numpy.typing import ArrayLike

from rstyle.base.arguments import doubles, flag, in_class_of, is_scalar, like_inputs, shaped_like
from rstyle.distributions.arguments import recycled
from rstyle.errors import warn
from rstyle.format.nan import mark_undefined
from rstyle.numerics.typing import Condition, Numbers
from rstyle.objects import Matrix, Vector, as_r, as_vector
from rstyle.objects.named_number import NamedNumber
from rstyle.objects.storage import scalar
from rstyle.typing import VectorLike

T = TypeVar("T", bound=ArrayLike)
_Places = np.int64 | np.ndarray

LOG_HALF = math.log(0.5)
_FUZZ = 8 * np.finfo(np.float64).eps
_LOG_TINY = math.log(np.finfo(np.float64).tiny)
_INFINITY_BITS = 0x7FF << 52


def where(condition: Condition, if_true: T, if_false: T) -> T | np.ndarray:
    """`np.where`, without its cost when the condition is one scalar."""
    if isinstance(condition, np.ndarray):
        return np.where(condition, if_true, if_false)
    return if_true if condition else if_false


def anywhere(condition: Condition) -> bool:
    """`np.any`, without its cost when the condition is one scalar."""
    return bool(np.count_nonzero(condition) if isinstance(condition, np.ndarray) else condition)


def replaced_where(values: Numbers, condition: Condition, replacement: Numbers) -> Numbers:
    """`values`, with `replacement` where a condition holds that seldom does."""
    return where(condition, replacement, values) if anywhere(condition) else values


def _nth_double(place: _Places) -> Numbers:
    """The doubles in their order, counted from zero."""
    return np.copysign(np.abs(place).view(np.float64), place)


class Distribution:
    """A distribution whose parameters are numpy scalars, or arrays as long as its argument.

    A method need only be right for valid parameters and for an argument inside the support.
    """

    def valid(self) -> Condition:
        """Where the parameters make sense."""
        raise NotImplementedError

    def support(self) -> tuple[Numbers, Numbers]:
        """The least and greatest values, which are equal if the outcome is certain."""
        return -math.inf, math.inf

    def extreme_quantiles(self) -> tuple[Numbers, Numbers]:
        """Those of 0 and 1, which in R can lie beyond an outcome that is certain."""
        return self.support()

    def log_density(self, x: Numbers) -> Numbers:
        raise NotImplementedError

    def density(self, x: Numbers) -> Numbers:
        return np.exp(self.log_density(x))

    def tail(self, q: Numbers, lower: bool) -> Numbers:
        """The probability of at most `q`, or else of more."""
        raise NotImplementedError

    def log_small_tail(self, q: Numbers, lower: bool) -> Numbers:
        """The log of a tail below one half; worth overriding if it can outlast underflow."""
        return np.log(self.tail(q, lower))

    def log_tail(self, q: Numbers, lower: bool) -> Numbers:
        rest = self.tail(q, not lower)
        return where(rest < 0.5, np.log1p(-rest), self.log_small_tail(q, lower))

    def quantile(self, p: Numbers, lower: bool) -> Numbers:
        raise NotImplementedError

    def quantile_of_log(self, log_p: Numbers, lower: bool) -> Numbers:
        from_other_tail = self.quantile(-np.expm1(log_p), not lower)
        values = where(log_p > LOG_HALF, from_other_tail, self.quantile(np.exp(log_p), lower))
        if anywhere(underflows := (log_p < _LOG_TINY) & (log_p > -math.inf)):
            return where(underflows, self._far_quantile(log_p, lower), values)
        return values

    def _far_quantile(self, log_p: Numbers, lower: bool) -> Numbers:
        """For a probability too small to hold, by bisection. NaN if the log tail underflows."""
        below: _Places = np.int64(-_INFINITY_BITS)
        above: _Places = np.int64(_INFINITY_BITS)
        for _ in range(64):
            middle = (below >> 1) + (above >> 1) + (below & above & 1)
            is_short = (self.p(_nth_double(middle), lower, log=True) < log_p) == lower
            below, above = where(is_short, middle, below), where(is_short, above, middle)
        outer, inner = map(_nth_double, (below, above) if lower else (above, below))
        low, high = self.support()
        at_edge = (outer <= low) | (outer >= high) | (np.abs(outer) < np.finfo(float).tiny)
        is_found = np.isfinite(self.p(outer, lower, log=True))
        return where(at_edge, outer, where(is_found, inner, math.nan))

    def d(self, x: Numbers, log: bool) -> Numbers:
        """R's density, anywhere."""
        low, high = self.support()
        values = replaced_where(
            self.log_density(x) if log else self.density(x), low == high, math.inf
        )
        return replaced_where(
            values, (x < low) | (x > high) | np.isinf(x), -math.inf if log else 0.0
        )

    def p(self, q: Numbers, lower: bool, log: bool) -> Numbers:
        """R's distribution function, anywhere."""
        low, high = self.support()
        never, always = (-math.inf, 0.0) if log else (0.0, 1.0)
        values = self.log_tail(q, lower) if log else self.tail(q, lower)
        values = replaced_where(values, (q < low) | (q == -math.inf), never if lower else always)
        return replaced_where(values, q >= high, always if lower else never)

    def q(self, p: Numbers, lower: bool, log: bool) -> Numbers:
        """R's quantile function, anywhere."""
        low, high = self.support()
        never, always = (-math.inf, 0.0) if log else (0.0, 1.0)
        values = self.quantile_of_log(p, lower) if log else self.quantile(p, lower)
        values = replaced_where(values, low == high, low)
        low, high = self.extreme_quantiles()
        values = replaced_where(values, p == never, low if lower else high)
        values = replaced_where(values, p == always, high if lower else low)
        return replaced_where(values, (p < never) | (p > always), math.nan)


class DiscreteDistribution(Distribution):
    """A distribution on whole numbers, whose quantiles are found by bisection."""

    def d(self, x: Numbers, log: bool) -> Numbers:
        low, high = self.support()
        whole = np.rint(x)
        fractional = abs(x - whole) > 1e-7 * np.maximum(1.0, np.abs(x))
        if anywhere(fractional):
            warn(f"non-integer x = {np.extract(fractional, x)[0]:f}")
        values = self.log_density(whole) if log else self.density(whole)
        values = replaced_where(values, low == high, 0.0 if log else 1.0)
        impossible = fractional | (whole < low) | (whole > high) | np.isinf(x)
        return replaced_where(values, impossible, -math.inf if log else 0.0)

    def p(self, q: Numbers, lower: bool, log: bool) -> Numbers:
        return super().p(np.floor(q + 1e-7), lower, log)

    def quantile(self, p: Numbers, lower: bool) -> Numbers:
        return self._least_reaching(p, lower, log=False)

    def quantile_of_log(self, log_p: Numbers, lower: bool) -> Numbers:
        return self._least_reaching(log_p, lower, log=True)

    def _least_reaching(self, p: Numbers, lower: bool, log: bool) -> Numbers:
        # The slack keeps rounding in a probability from moving its quantile on by one.
        slack = _FUZZ * np.abs(p)
        target = p - slack if lower else p + slack
        is_proper = self.valid() & ((-math.inf < p) & (p < 0) if log else (p > 0) & (p < 1))

        def falls_short(k: Numbers) -> Condition:
            tail = Distribution.p(self, k, lower, log)
            return is_proper & (tail < target if lower else tail > target)

        below: Numbers = np.float64(-1)
        above: Numbers = np.float64(0)
        while anywhere(short := falls_short(above)):
            below, above = where(short, above, below), where(short, 4 * above + 3, above)
        while anywhere((below < (middle := (below + above) // 2)) & (middle < above)):
            short = falls_short(middle)
            below, above = where(short, middle, below), where(short, above, middle)
        return above


@dataclass(eq=False)
class WithLimit(Distribution):
    """The `usual` distribution, but its `limit` wherever a parameter is infinite."""

    usual: Distribution
    limit: Distribution
    at_limit: Condition

    def valid(self) -> Condition:
        return self.usual.valid()

    def d(self, x: Numbers, log: bool) -> Numbers:
        return where(self.at_limit, self.limit.d(x, log), self.usual.d(x, log))

    def p(self, q: Numbers, lower: bool, log: bool) -> Numbers:
        return where(self.at_limit, self.limit.p(q, lower, log), self.usual.p(q, lower, log))

    def q(self, p: Numbers, lower: bool, log: bool) -> Numbers:
        return where(self.at_limit, self.limit.q(p, lower, log), self.usual.q(p, lower, log))


Constructor = Callable[..., Distribution]


def density(
    make: Constructor, x: VectorLike, log: bool, /, **parameters: VectorLike
) -> Vector | Matrix | float:
    """The `d` function of the distribution that `make` builds from `parameters`."""
    log = flag(log, "log")
    return _evaluate(make, lambda distribution, at: distribution.d(at, log), {"x": x, **parameters})


def probability(
    make: Constructor, q: VectorLike, lower_tail: bool, log_p: bool, /, **parameters: VectorLike
) -> Vector | Matrix | float:
    """The `p` function of the distribution that `make` builds from `parameters`."""
    lower, log = flag(lower_tail, "lower_tail"), flag(log_p, "log_p")
    return _evaluate(
        make, lambda distribution, at: distribution.p(at, lower, log), {"q": q, **parameters}
    )


def quantile_function(
    make: Constructor, p: VectorLike, lower_tail: bool, log_p: bool, /, **parameters: VectorLike
) -> Vector | Matrix | float:
    """The `q` function of the distribution that `make` builds from `parameters`."""
    lower, log = flag(lower_tail, "lower_tail"), flag(log_p, "log_p")
    return _evaluate(
        make, lambda distribution, at: distribution.q(at, lower, log), {"p": p, **parameters}
    )


def _evaluate(
    make: Constructor,
    method: Callable[[Distribution, Numbers], Numbers],
    arguments: dict[str, VectorLike],
) -> Vector | Matrix | float:
    """Recycle the arguments and apply the method. The first of the longest lends its shape."""
    arrays = [doubles(x, name) for name, x in arguments.items()]
    lengths = list(map(len, arrays))
    if 0 in lengths:
        return Vector(np.empty(0))
    length = max(lengths)
    at, *parameters = inputs = [recycled(values, length) for values in arrays]
    with np.errstate(all="ignore"):
        distribution = make(*parameters)
        is_invalid = np.logical_not(distribution.valid())
        values = replaced_where(method(distribution, at), is_invalid, math.nan)
        if anywhere(values != values):
            _warn_if_undefined(values, inputs, list(arguments))
            values = mark_undefined(values, *inputs)
        for each in inputs:
            values = replaced_where(values, each != each, each)
    lender = list(arguments.values())[lengths.index(length)]
    if all(map(is_scalar, arguments.values())) and not isinstance(lender, NamedNumber):
        return in_class_of(lender, scalar(values, "double"))
    model = as_r(lender)
    model = model if isinstance(model, Matrix) else as_vector(model)
    cells = np.asarray(values) if np.ndim(values) else np.full(length, values)
    return like_inputs(shaped_like(model, cells, "double"), *arguments.values())


def _warn_if_undefined(values: Numbers, inputs: list[Numbers], names: list[str]) -> None:
    undefined = values != values
    for each in inputs:
        undefined = undefined & (each == each)
    if anywhere(undefined):
        warn(f"NaNs produced: check the values of {', '.join(map(repr, names))}")
