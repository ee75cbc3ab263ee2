"""The power of a t test, and the sample size that reaches it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from rstyle.base.arguments import doubles, number
from rstyle.distributions.student import pt, qt
from rstyle.errors import RError, match_arg
from rstyle.format.numbers import format_numbers
from rstyle.format.settings import settings
from rstyle.numerics.roots import EPSILON, find_zero
from rstyle.objects import Vector, report
from rstyle.results import Result
from rstyle.typing import VectorLike

_TYPES = {
    "two.sample": ("Two-sample", "n is number in *each* group"),
    "one.sample": ("One-sample", None),
    "paired": ("Paired", "n is number of *pairs*, sd is std.dev. of *differences* within pairs"),
}
_MOST_WIDENINGS = 60


@dataclass(frozen=True, repr=False, eq=False)
class PowerCalculation(Result):
    """The five quantities of a design, one of which was worked out from the others."""

    n: Vector | float
    delta: Vector | float
    sd: Vector | float
    sig_level: Vector | float
    power: Vector | float
    alternative: str
    note: str | None
    method: str
    r_class = "power.htest"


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
    known = {
        name: doubles(value, name).copy() for name, value in given.items() if value is not None
    }
    if len(known) != len(given) - 1:
        raise RError("exactly one of 'n', 'delta', 'sd', 'power', and 'sig_level' must be None")
    for name in {"sig_level", "power"} & set(known):
        if not ((known[name] >= 0) & (known[name] <= 1)).all():
            raise RError(f"'{name}' must be numeric in [0, 1]")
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

    (unknown,) = set(given) - set(known)
    if unknown == "power":
        known["power"] = power_at(**known)
    else:
        fixed = {name: number(values, name) for name, values in known.items()}
        target = fixed.pop("power")
        solution = _solve(
            lambda value: power_at(**fixed, **{unknown: value}).item() - target,
            unknown,
            abs(fixed.get("sd" if unknown == "delta" else "delta", 1)),
            number(tol, "tol"),
        )
        known[unknown] = np.array([solution])
    values = (
        known[name].item() if len(known[name]) == 1 else Vector(known[name]) for name in given
    )
    title, note = _TYPES[type]
    return PowerCalculation(*values, alternative, note, f"{title} t test power calculation")  # type: ignore[call-arg]


def _solve(excess: Callable[[float], float], unknown: str, scale: float, tolerance: float) -> float:
    """Search R's interval, since the digits past `tolerance` depend on it, or else a wider one."""
    usual = {"n": (2, 1e7), "sig_level": (1e-10, 1 - 1e-10)}
    low, high = usual.get(unknown, (1e-7 * scale, 1e7 * scale))
    for _ in range(_MOST_WIDENINGS if unknown == "n" else 1):
        if excess(low) * excess(high) <= 0:
            return find_zero(excess, low, high, tolerance)
        low, high = (1 + (low - 1) / 1.1, low) if excess(low) > 0 else (high, 2 * high)
    raise RError(f"no '{unknown}' gives that power with the other arguments")


@report.register
def _report(x: PowerCalculation, digits: int | None = None) -> str:
    names = ("n", "delta", "sd", "sig.level", "power")
    texts = {name: format_numbers(doubles(x[name]), digits or settings.digits) for name in names}
    lines = [f"{name:>15} = {', '.join(map(str.strip, cells))}" for name, cells in texts.items()]
    note = [] if x.note is None else [f"NOTE: {x.note}", ""]
    return "\n".join(
        ["", f"     {x.method} ", "", *lines, f"    alternative = {x.alternative}", "", *note]
    )
