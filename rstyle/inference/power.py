"""The power of a test, and the sample size that reaches it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from rstyle.base.arguments import doubles, number
from rstyle.distributions.beta import pf, qf
from rstyle.distributions.student import pt, qt
from rstyle.errors import RError, match_arg
from rstyle.format.numbers import format_numbers
from rstyle.format.settings import settings
from rstyle.numerics.roots import EPSILON, find_zero
from rstyle.numerics.typing import Numbers
from rstyle.objects import Vector, report
from rstyle.results import Result
from rstyle.syntax.names import r_name
from rstyle.typing import VectorLike

_TYPES = {
    "two.sample": ("Two-sample", "n is number in *each* group"),
    "one.sample": ("One-sample", None),
    "paired": ("Paired", "n is number of *pairs*, sd is std.dev. of *differences* within pairs"),
}
_MOST_WIDENINGS = 60


def _quantity(name: str) -> property:
    return property(lambda self: self.quantities.get(name))


@dataclass(frozen=True, repr=False, eq=False)
class PowerCalculation(Result):
    """The `quantities` of a design, one of which was worked out from the others."""

    quantities: dict[str, Vector | float]
    alternative: str | None
    note: str | None
    method: str
    r_class = "power.htest"

    n, delta, sd, p1, p2, sig_level, power = map(
        _quantity, ("n", "delta", "sd", "p1", "p2", "sig_level", "power")
    )
    groups, between_var, within_var = map(_quantity, ("groups", "between_var", "within_var"))

    def component_names(self) -> tuple[str, ...]:
        sides = ["alternative"] if self.alternative else []
        return (*map(r_name, self.quantities), *sides, "note", "method")


def power_t_test(
    n: VectorLike | None = None,
    delta: VectorLike | None = None,
    sd: VectorLike | None = 1,
    sig_level: VectorLike | None = 0.05,
    power: VectorLike | None = None,
    type: str = "two.sample",
    alternative: str = "two.sided",
    strict: bool = False,
    tol: float = EPSILON**0.25,
) -> PowerCalculation:
    """Work out whichever one of `n`, `delta`, `sd`, `sig_level` and `power` is None.

    Parameters
    ----------
    n : vector
        The observations in each group, or the pairs.
    delta, sd : vector
        The true difference in means, and the standard deviation.
    sig_level, power : vector
        The chance of rejecting under the null hypothesis, and under the alternative.
    type : {"two.sample", "one.sample", "paired"}
        The design.
    alternative : {"two.sided", "one.sided"}
        The alternative hypothesis.
    strict : bool
        Whether a rejection in the wrong tail counts towards the power.
    tol : float
        The precision of the solution.

    Returns
    -------
    PowerCalculation
        All five quantities.

    Examples
    --------
    >>> round(power_t_test(delta=1, power=0.9).n, 2)
    22.02
    """
    given = {"n": n, "delta": delta, "sd": sd, "sig_level": sig_level, "power": power}
    known = _known(given)
    type = match_arg(type, list(_TYPES), "type")
    alternative = match_arg(alternative, ["two.sided", "one.sided"], "alternative")
    samples, tails = 1 + (type == "two.sample"), 1 + (alternative == "two.sided")
    if tails == 2 and "delta" in known:
        known["delta"] = np.abs(known["delta"])

    def power_at(n: Any, delta: Any, sd: Any, sig_level: Any) -> np.ndarray:
        df, shift = np.maximum(1e-7, n - 1) * samples, np.sqrt(n / samples) * delta / sd
        critical = doubles(qt(sig_level / tails, df, lower_tail=False))
        rejected = doubles(pt(critical, df, ncp=shift, lower_tail=False))
        return (
            rejected + doubles(pt(-critical, df, ncp=shift)) if strict and tails == 2 else rejected
        )

    scale = abs(known["delta" if "delta" in known else "sd"]).max()
    spans = dict.fromkeys(("delta", "sd"), (1e-7 * scale, 1e7 * scale))
    title, note = _TYPES[type]
    quantities = _completed(list(given), known, power_at, spans, tol)
    return PowerCalculation(quantities, alternative, note, f"{title} t test power calculation")


def power_prop_test(
    n: VectorLike | None = None,
    p1: VectorLike | None = None,
    p2: VectorLike | None = None,
    sig_level: VectorLike | None = 0.05,
    power: VectorLike | None = None,
    alternative: str = "two.sided",
    strict: bool = False,
    tol: float = EPSILON**0.25,
) -> PowerCalculation:
    """The power of a test of two groups' proportions, or what it takes to reach a power.

    Parameters
    ----------
    n, sig_level, power, alternative, strict, tol
        As for `power_t_test`.
    p1, p2 : float or vector
        The proportions. If one of them is None, and so is worked out, `p2` is the larger.

    Returns
    -------
    PowerCalculation

    Examples
    --------
    >>> round(power_prop_test(p1=0.5, p2=0.75, power=0.9).n, 1)
    76.7
    """
    from scipy.special import ndtr, ndtri

    given = {"n": n, "p1": p1, "p2": p2, "sig_level": sig_level, "power": power}
    known = _known(given)
    alternative = match_arg(alternative, ["two.sided", "one.sided"], "alternative")
    tails = 1 + (alternative == "two.sided")

    def power_at(n: Any, p1: Any, p2: Any, sig_level: Any) -> np.ndarray:
        critical = -ndtri(sig_level / tails) * np.sqrt((p1 + p2) * (1 - (p1 + p2) / 2))
        shift, spread = np.sqrt(n) * abs(p1 - p2), np.sqrt(p1 * (1 - p1) + p2 * (1 - p2))
        wrong_way = ndtr((-shift - critical) / spread) if strict and tails == 2 else 0
        return np.atleast_1d(ndtr((shift - critical) / spread) + wrong_way)

    other = known.get("p1", known.get("p2", np.zeros(1))).max()
    spans = {"n": (1, 1e7), "p1": (0, other), "p2": (other, 1)}
    quantities, note = _completed(list(given), known, power_at, spans, tol), _TYPES["two.sample"][1]
    method = "Two-sample comparison of proportions power calculation"
    return PowerCalculation(quantities, alternative, note, method)


def power_anova_test(
    groups: VectorLike | None = None,
    n: VectorLike | None = None,
    between_var: VectorLike | None = None,
    within_var: VectorLike | None = None,
    sig_level: VectorLike | None = 0.05,
    power: VectorLike | None = None,
) -> PowerCalculation:
    """The power of a balanced one-way analysis of variance, or what it takes to reach a power.

    Parameters
    ----------
    groups, n : vector
        The number of groups, and the observations in each.
    between_var, within_var : vector
        The variance of the groups' true means, and that within a group.
    sig_level, power
        As for `power_t_test`. Exactly one of the six arguments is None.

    Returns
    -------
    PowerCalculation

    Examples
    --------
    >>> round(power_anova_test(groups=4, n=5, between_var=1, within_var=3).power, 3)
    0.354
    """
    given = {"groups": groups, "n": n, "between_var": between_var, "within_var": within_var}
    given |= {"sig_level": sig_level, "power": power}
    known = _known(given)
    for name in {"groups", "n"} & set(known):
        if not (known[name] >= 2).all():
            raise RError(f"'{name}' must be at least 2")

    def power_at(
        groups: Numbers, n: Numbers, between_var: Numbers, within_var: Numbers, sig_level: Numbers
    ) -> np.ndarray:
        df = groups - 1, (n - 1) * groups
        shift = (groups - 1) * n * between_var / within_var
        critical = qf(sig_level, *df, lower_tail=False)
        return doubles(pf(critical, *df, ncp=shift, lower_tail=False))

    scale = known["between_var" if "between_var" in known else "within_var"].max()
    spans = dict.fromkeys(("between_var", "within_var"), (1e-7 * scale, 1e7 * scale))
    spans |= {"groups": (2, 100), "n": (2, 1e5)}
    quantities = _completed(list(given), known, power_at, spans, EPSILON**0.25)
    method = "Balanced one-way analysis of variance power calculation"
    return PowerCalculation(quantities, None, "n is number in each group", method)


def _known(given: dict[str, VectorLike | None]) -> dict[str, np.ndarray]:
    known = {name: doubles(x, name).copy() for name, x in given.items() if x is not None}
    if len(known) != len(given) - 1:
        raise RError(f"exactly one of {', '.join(map(repr, given))} must be None")
    for name in {"p1", "p2", "sig_level", "power"} & set(known):
        if not ((known[name] >= 0) & (known[name] <= 1)).all():
            raise RError(f"'{name}' must be numeric in [0, 1]")
    return known


def _completed(
    names: list[str],
    known: dict[str, np.ndarray],
    power_at: Callable[..., np.ndarray],
    spans: Mapping[str, tuple[float, float]],
    tol: float,
) -> dict[str, Vector | float]:
    """Every quantity. The unknown one is sought within its span, where it has its own."""
    (unknown,) = set(names) - set(known)
    if unknown == "power":
        found = power_at(**known)
    else:
        fixed = {name: number(values, name) for name, values in known.items()}
        target = fixed.pop("power")
        solution = _solve(
            lambda value: power_at(**fixed, **{unknown: value}).item() - target,
            unknown,
            {"n": (2, 1e7), "sig_level": (1e-10, 1 - 1e-10), **spans}[unknown],
            number(tol, "tol"),
        )
        found = np.array([solution])
    values = {name: known.get(name, found) for name in names}
    return {name: x.item() if len(x) == 1 else Vector(x) for name, x in values.items()}


def _solve(
    excess: Callable[[float], float], unknown: str, span: tuple[float, float], tolerance: float
) -> float:
    """Search R's interval, since the digits past `tolerance` depend on it, or else a wider one."""
    low, high = span
    for _ in range(_MOST_WIDENINGS if unknown == "n" else 1):
        if excess(low) * excess(high) <= 0:
            return find_zero(excess, low, high, tolerance)
        low, high = (1 + (low - 1) / 1.1, low) if excess(low) > 0 else (high, 2 * high)
    raise RError(f"no '{unknown}' gives that power with the other arguments")


@report.register
def _report(x: PowerCalculation, digits: int | None = None) -> str:
    names = map(r_name, x.quantities)
    texts = {name: format_numbers(doubles(x[name]), digits or settings.digits) for name in names}
    lines = [f"{name:>15} = {', '.join(map(str.strip, cells))}" for name, cells in texts.items()]
    note = [] if x.note is None else [f"NOTE: {x.note}", ""]
    lines += [f"    alternative = {x.alternative}"] if x.alternative else []
    return "\n".join(["", f"     {x.method} ", "", *lines, "", *note])
