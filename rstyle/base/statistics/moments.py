"""The shape of a sample, as e1071 measures it."""

import numpy as np

from rstyle.base.arguments import doubles, flag, non_missing, number
from rstyle.errors import RError
from rstyle.format.nan import NaN
from rstyle.objects import NA
from rstyle.topics import declare_topic
from rstyle.typing import NumberLike, VectorLike

declare_topic(__name__, "Descriptive statistics", packages=["e1071"])


def skewness(x: VectorLike, na_rm: bool = False, type: NumberLike = 3) -> float:
    """The third moment over the cube of the spread, in one of Joanes and Gill's three `type`s.

    >>> round(skewness(c(1, 2, 9)), 4)
    0.3622
    """
    n, ratio = _standard_moment(x, 3, na_rm, type)
    if type == 1 or ratio != ratio:
        return ratio
    return ratio * ((n * (n - 1)) ** 0.5 / (n - 2) if type == 2 else (1 - 1 / n) ** 1.5)


def kurtosis(x: VectorLike, na_rm: bool = False, type: NumberLike = 3) -> float:
    """The fourth moment over the square of the variance, less 3, in the `type`s of `skewness`.

    >>> round(kurtosis(c(1, 2, 9)), 4)
    -2.3333
    """
    n, ratio = _standard_moment(x, 4, na_rm, type)
    if ratio != ratio:
        return ratio
    if type == 2:
        return ((n + 1) * (ratio - 3) + 6) * (n - 1) / ((n - 2) * (n - 3))
    return ratio * (1 if type == 1 else (1 - 1 / n) ** 2) - 3


def _standard_moment(x: VectorLike, order: int, na_rm: bool, type: NumberLike) -> tuple[int, float]:
    if number(type, "type") not in (1, 2, 3):
        raise RError(f"'type' must be 1, 2 or 3, not {type}")
    values = doubles(x)
    known = non_missing(values)
    if len(known) < len(values) and not flag(na_rm, "na_rm"):
        return len(values), NA
    if type == 2 and len(known) < order:
        raise RError(f"type 2 needs at least {order} complete observations")
    if not len(known) or not np.isfinite(known).all() or not np.ptp(known):
        return len(known), NaN
    gaps = known - known.mean()
    return len(known), float(np.mean(gaps**order) / np.mean(gaps**2) ** (order / 2))
