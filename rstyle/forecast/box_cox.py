"""The Box-Cox transformation of a series, and Guerrero's (1993) choice of its power."""

import numpy as np

from rstyle.base.arguments import doubles, number
from rstyle.base.time_series.ts import one_series
from rstyle.errors import RError, match_arg, warn
from rstyle.objects import NA, Vector, as_vector
from rstyle.optimisation import optimize
from rstyle.typing import NumberLike, VectorLike


@np.errstate(all="ignore")
def BoxCox(x: VectorLike, lambda_: NumberLike | str) -> Vector:
    """`(x^lambda - 1) / lambda`, or `log(x)` for 0. With "auto", `BoxCox_lambda` chooses.

    >>> c(BoxCox(c(1, 4, 9), 0.5))
    [1] 0 2 4
    """
    power, values = chosen_power(x, lambda_), doubles(x)
    changed = (np.sign(values) * abs(values) ** power - 1) / power if power else np.log(values)
    result = as_vector(x).with_values(np.where((values < 0) & (power < 0), NA, changed))
    result.attributes = {"lambda": power}
    return result


@np.errstate(all="ignore")
def InvBoxCox(x: VectorLike, lambda_: NumberLike) -> Vector:
    """Undo `BoxCox`.

    >>> InvBoxCox(c(0, 2, 4), 0.5)
    [1] 1 4 9
    """
    power, values = number(lambda_, "lambda"), doubles(x)
    base = values * power + 1
    changed = np.sign(base) * abs(base) ** (1 / power) if power else np.exp(values)
    result = as_vector(x).with_values(np.where((base < 0) & (power < 0), NA, changed))
    result.attributes = as_vector(x).attributes
    return result


def BoxCox_lambda(
    x: VectorLike, method: str = "guerrero", lower: NumberLike = -1, upper: NumberLike = 2
) -> float:
    """The power, from `lower` to `upper`, that gives a series' cycles the most even spread.

    >>> round(BoxCox_lambda(data("AirPassengers")), 4)
    -0.2947
    """
    match_arg(method, ["guerrero"], "method")
    series = one_series(x, allow_na=True)
    if len(series) <= 2 * series.timing.frequency:
        return 1.0
    period = round(max(2, series.timing.frequency))
    cycles = series.values[len(series) % period :].reshape(-1, period)
    cycles = cycles[((~np.isnan(cycles)).sum(axis=1) > 1) & (cycles != 0).any(axis=1)]
    means, spreads = np.nanmean(cycles, axis=1), np.nanstd(cycles, axis=1, ddof=1)
    if len(cycles) < 2 or not spreads.any() or (means <= 0).any():
        raise RError("Guerrero's method needs two cycles or more, which vary and are above zero")

    def variation(power: float) -> float:
        ratios = spreads / means ** (1 - power)
        return ratios.std(ddof=1) / ratios.mean()

    least = number(lower, "lower")
    if (series.values <= 0).any():
        warn("Guerrero's method is meant for positive data, so no negative power is tried")
        least = max(least, 0)
    return optimize(variation, lower=least, upper=upper)["minimum"]


def chosen_power(x: VectorLike, given: NumberLike | str) -> float:
    """The argument `lambda` as a number."""
    is_automatic = isinstance(given, str) and given == "auto"
    return BoxCox_lambda(x, lower=-0.9) if is_automatic else number(given, "lambda")
