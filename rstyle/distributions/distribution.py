"""What a distribution must define, and the `d`, `p` and `q` functions that follow from it."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from rstyle.base.arguments import doubles, flag, is_scalar, shaped_like
from rstyle.distributions.arguments import recycled
from rstyle.errors import warn
from rstyle.format.nan import mark_undefined
from rstyle.objects import Matrix, Vector, as_r, as_vector
from rstyle.objects.storage import scalar

LOG_HALF = math.log(0.5)
_FUZZ = 8 * np.finfo(np.float64).eps
_LOG_TINY = math.log(np.finfo(np.float64).tiny)
_INFINITY_BITS = 0x7FF << 52


def choose(condition: Any, if_true: Any, if_false: Any) -> Any:
    """`np.where`, without its cost when the condition is one scalar."""
    if isinstance(condition, np.ndarray):
        return np.where(condition, if_true, if_false)
    return if_true if condition else if_false


def anywhere(condition: Any) -> bool:
    """`np.any`, without its cost when the condition is one scalar."""
    return bool(condition.any() if isinstance(condition, np.ndarray) else condition)


def replaced_where(values: Any, condition: Any, replacement: Any) -> Any:
    """`values`, with `replacement` where a condition holds that seldom does."""
    return choose(condition, replacement, values) if anywhere(condition) else values


def _nth_double(place: Any) -> Any:
    """The doubles in their order, counted from zero."""
    return np.copysign(np.abs(place).view(np.float64), place)


class Distribution:
    """A distribution whose parameters are numpy scalars, or arrays as long as its argument.

    A method need only be right for valid parameters and for an argument inside the support.
    """

    def valid(self) -> Any:
        """Where the parameters make sense."""
        raise NotImplementedError

    def support(self) -> tuple[Any, Any]:
        """The least and greatest values, which are equal if the outcome is certain."""
        return -math.inf, math.inf

    def extreme_quantiles(self) -> tuple[Any, Any]:
        """Those of 0 and 1, which in R can lie beyond an outcome that is certain."""
        return self.support()

    def log_density(self, x: Any) -> Any:
        raise NotImplementedError

    def density(self, x: Any) -> Any:
        return np.exp(self.log_density(x))

    def tail(self, q: Any, lower: bool) -> Any:
        """The probability of at most `q`, or else of more."""
        raise NotImplementedError

    def log_small_tail(self, q: Any, lower: bool) -> Any:
        """The log of a tail below one half; worth overriding if it can outlast underflow."""
        return np.log(self.tail(q, lower))

    def log_tail(self, q: Any, lower: bool) -> Any:
        rest = self.tail(q, not lower)
        return choose(rest < 0.5, np.log1p(-rest), self.log_small_tail(q, lower))

    def quantile(self, p: Any, lower: bool) -> Any:
        raise NotImplementedError

    def quantile_of_log(self, log_p: Any, lower: bool) -> Any:
        from_other_tail = self.quantile(-np.expm1(log_p), not lower)
        values = choose(log_p > LOG_HALF, from_other_tail, self.quantile(np.exp(log_p), lower))
        if anywhere(underflows := (log_p < _LOG_TINY) & (log_p > -math.inf)):
            return choose(underflows, self._far_quantile(log_p, lower), values)
        return values

    def _far_quantile(self, log_p: Any, lower: bool) -> Any:
        """For a probability too small to hold, by bisection. NaN if the log tail underflows."""
        below, above = np.int64(-_INFINITY_BITS), np.int64(_INFINITY_BITS)
        for _ in range(64):
            middle = (below >> 1) + (above >> 1) + (below & above & 1)
            is_short = (self.p(_nth_double(middle), lower, log=True) < log_p) == lower
            below, above = choose(is_short, middle, below), choose(is_short, above, middle)
        outer, inner = map(_nth_double, (below, above) if lower else (above, below))
        low, high = self.support()
        at_edge = (outer <= low) | (outer >= high) | (abs(outer) < np.finfo(float).tiny)
        is_found = np.isfinite(self.p(outer, lower, log=True))
        return choose(at_edge, outer, choose(is_found, inner, math.nan))

    def d(self, x: Any, log: bool) -> Any:
        """R's density, anywhere."""
        low, high = self.support()
        values = replaced_where(
            self.log_density(x) if log else self.density(x), low == high, math.inf
        )
        return replaced_where(
            values, (x < low) | (x > high) | np.isinf(x), -math.inf if log else 0.0
        )

    def p(self, q: Any, lower: bool, log: bool) -> Any:
        """R's distribution function, anywhere."""
        low, high = self.support()
        never, always = (-math.inf, 0.0) if log else (0.0, 1.0)
        values = self.log_tail(q, lower) if log else self.tail(q, lower)
        values = replaced_where(values, (q < low) | (q == -math.inf), never if lower else always)
        return replaced_where(values, q >= high, always if lower else never)

    def q(self, p: Any, lower: bool, log: bool) -> Any:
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

    def d(self, x: Any, log: bool) -> Any:
        low, high = self.support()
        whole = np.rint(x)
        fractional = abs(x - whole) > 1e-7 * np.maximum(1.0, abs(x))
        if anywhere(fractional):
            warn(f"non-integer x = {np.extract(fractional, x)[0]:f}")
        values = self.log_density(whole) if log else self.density(whole)
        values = replaced_where(values, low == high, 0.0 if log else 1.0)
        impossible = fractional | (whole < low) | (whole > high) | np.isinf(x)
        return replaced_where(values, impossible, -math.inf if log else 0.0)

    def p(self, q: Any, lower: bool, log: bool) -> Any:
        return super().p(np.floor(q + 1e-7), lower, log)

    def quantile(self, p: Any, lower: bool) -> Any:
        return self._least_reaching(p, lower, log=False)

    def quantile_of_log(self, log_p: Any, lower: bool) -> Any:
        return self._least_reaching(log_p, lower, log=True)

    def _least_reaching(self, p: Any, lower: bool, log: bool) -> Any:
        # The slack keeps rounding in a probability from moving its quantile on by one.
        target = p - _FUZZ * abs(p) if lower else p + _FUZZ * abs(p)
        is_proper = self.valid() & ((-math.inf < p) & (p < 0) if log else (p > 0) & (p < 1))

        def falls_short(k: Any) -> Any:
            tail = Distribution.p(self, k, lower, log)
            return is_proper & (tail < target if lower else tail > target)

        below, above = np.float64(-1), np.float64(0)
        while anywhere(short := falls_short(above)):
            below, above = choose(short, above, below), choose(short, 4 * above + 3, above)
        while anywhere((below < (middle := (below + above) // 2)) & (middle < above)):
            short = falls_short(middle)
            below, above = choose(short, middle, below), choose(short, above, middle)
        return above


@dataclass
class WithLimit(Distribution):
    """The `usual` distribution, but its `limit` wherever a parameter is infinite."""

    usual: Distribution
    limit: Distribution
    at_limit: Any

    def valid(self) -> Any:
        return self.usual.valid()

    def d(self, x: Any, log: bool) -> Any:
        return choose(self.at_limit, self.limit.d(x, log), self.usual.d(x, log))

    def p(self, q: Any, lower: bool, log: bool) -> Any:
        return choose(self.at_limit, self.limit.p(q, lower, log), self.usual.p(q, lower, log))

    def q(self, p: Any, lower: bool, log: bool) -> Any:
        return choose(self.at_limit, self.limit.q(p, lower, log), self.usual.q(p, lower, log))


Constructor = Callable[..., Distribution]


def density(make: Constructor, x: Any, log: bool, /, **parameters: Any) -> Any:
    """The `d` function of the distribution that `make` builds from `parameters`."""
    log = flag(log, "log")
    return _evaluate(make, lambda distribution, at: distribution.d(at, log), {"x": x, **parameters})


def probability(
    make: Constructor, q: Any, lower_tail: bool, log_p: bool, /, **parameters: Any
) -> Any:
    """The `p` function of the distribution that `make` builds from `parameters`."""
    lower, log = flag(lower_tail, "lower_tail"), flag(log_p, "log_p")
    return _evaluate(
        make, lambda distribution, at: distribution.p(at, lower, log), {"q": q, **parameters}
    )


def quantile_function(
    make: Constructor, p: Any, lower_tail: bool, log_p: bool, /, **parameters: Any
) -> Any:
    """The `q` function of the distribution that `make` builds from `parameters`."""
    lower, log = flag(lower_tail, "lower_tail"), flag(log_p, "log_p")
    return _evaluate(
        make, lambda distribution, at: distribution.q(at, lower, log), {"p": p, **parameters}
    )


def _evaluate(
    make: Constructor, method: Callable[[Distribution, Any], Any], arguments: dict[str, Any]
) -> Any:
    """Recycle the arguments and apply the method. The first of the longest lends its shape."""
    arrays = [doubles(x, name) for name, x in arguments.items()]
    lengths = list(map(len, arrays))
    if 0 in lengths:
        return Vector(np.empty(0))
    length = max(lengths)
    at, *parameters = inputs = [recycled(values, length) for values in arrays]
    with np.errstate(all="ignore"):
        distribution = make(*parameters)
        values = replaced_where(method(distribution, at), ~distribution.valid(), math.nan)
        if anywhere(values != values):
            _warn_if_undefined(values, inputs, list(arguments))
            values = mark_undefined(values, *inputs)
        for each in inputs:
            values = replaced_where(values, each != each, each)
    if all(map(is_scalar, arguments.values())):
        return scalar(values, "double")
    model = as_r(list(arguments.values())[lengths.index(length)])
    model = model if isinstance(model, Matrix) else as_vector(model)
    return shaped_like(model, np.full(length, values) if np.ndim(values) == 0 else values, "double")


def _warn_if_undefined(values: Any, inputs: list[Any], names: list[str]) -> None:
    undefined = values != values
    for each in inputs:
        undefined = undefined & (each == each)
    if anywhere(undefined):
        warn(f"NaNs produced: check the values of {', '.join(map(repr, names))}")
