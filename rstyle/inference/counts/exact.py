"""What the exact tests of one count share."""

import bisect
import math
from collections.abc import Callable

import numpy as np

from rstyle.base.arguments import doubles
from rstyle.errors import RError
from rstyle.inference.counts.odds_ratios import TIE
from rstyle.inference.sides import Sides
from rstyle.typing import NumberLike


def whole_counts(value: object, argument: str) -> list[int]:
    values = doubles(value, argument)
    if not (np.isfinite(values).all() and (values >= 0).all()) or (
        np.abs(values - np.rint(values)).max(initial=0) > 1e-7
    ):
        raise RError(f"'{argument}' must be nonnegative and integer")
    return [round(count) for count in values.tolist()]


def exact_p_value(
    observed: int,
    mean: float,
    most: int,
    sides: Sides,
    density: Callable[[int], NumberLike],
    tail: Callable[..., NumberLike],
) -> float:
    """The p-value of a count from 0 to `most`, given the d and p functions of its distribution.

    For two sides it is the observed tail, and as much of the opposite one as is no more probable.
    """

    def beyond(low: int, high: int) -> tuple[float, float]:
        return float(tail(low)), float(tail(high - 1, lower_tail=False))

    if sides.count == 1:
        return sides.p_value(*beyond(observed, observed))
    if mean in (observed, 0, most):
        return float(observed == mean)
    limit, is_low = float(density(observed)) * TIE, observed < mean
    outwards = range(math.ceil(mean), most + 1) if is_low else range(int(mean), -1, -1)
    likelier = bisect.bisect(outwards, False, key=lambda k: float(density(k)) <= limit)
    opposite = outwards.start + outwards.step * likelier
    return min(1.0, sum(beyond(observed, opposite) if is_low else beyond(opposite, observed)))
