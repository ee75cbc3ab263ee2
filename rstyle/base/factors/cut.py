"""Placing numbers in intervals."""

import itertools

import numpy as np

from rstyle.base.arguments import count, doubles, like_inputs, non_missing, without_time_class
from rstyle.base.dates.as_date import is_date
from rstyle.base.dates.cut_dates import interval_names, numeric_breaks
from rstyle.base.factors.factor import factor
from rstyle.base.vectors.shape import length
from rstyle.dispatch import generic_function
from rstyle.errors import RError
from rstyle.objects import Factor, Vector, as_vector
from rstyle.typing import LikeInput, VectorLike

_MOST_LABEL_DIGITS = 12


@generic_function
def cut(
    x: VectorLike,
    breaks: VectorLike,
    labels: VectorLike | None = None,
    include_lowest: bool = False,
    right: bool | None = None,
    dig_lab: int = 3,
    ordered_result: bool = False,
    *,
    start_on_monday: bool = True,
) -> Factor | Vector:
    """A factor of the interval that holds each number; with `labels=False`, its number.

    `breaks` are the cut points, how many equal intervals to make, or for dates and times a step
    such as "2 weeks". Intervals are closed on the `right` for numbers, and on the left for dates.

    >>> cut(c(1, 15, 42), c(0, 18, Inf))
    [1] (0,18]   (0,18]   (18,Inf]
    Levels: (0,18] (18,Inf]
    """
    dates = as_vector(x) if is_date(x) else None
    right = dates is None if right is None else right
    values = doubles(without_time_class(x))
    points = (
        doubles(breaks, "breaks")
        if dates is None
        else numeric_breaks(dates, breaks, start_on_monday)
    )
    if is_count := len(points) == 1:
        points = equal_breaks(non_missing(values), count(points, "breaks", least=2))
    points = np.sort(non_missing(points))
    if len(points) < 2 or (points[1:] == points[:-1]).any():
        raise RError("'breaks' must be two or more distinct numbers; try unique(breaks)")
    codes = _breaks_below(values, points, left_open=right, close_far_end=include_lowest) - 1
    codes[codes == len(points) - 1] = -1
    if labels is False:
        return Vector(np.where(codes < 0, np.nan, codes + 1), "integer")
    if dates is None:
        names = _interval_names(points, right, include_lowest, count(dig_lab, "dig_lab"))
    else:
        names = interval_names(dates, points[:-1], codes if is_count else None)
    binned = Factor.of(codes, names, ordered_result)
    if labels is None:
        return binned
    if length(labels) != len(names):
        raise RError(f"there are {length(labels)} labels for {len(names)} intervals")
    return factor(binned, names, labels)


def findInterval(
    x: VectorLike,
    vec: VectorLike,
    rightmost_closed: bool = False,
    all_inside: bool = False,
    left_open: bool = False,
    checkSorted: bool = True,
    checkNA: bool = True,
) -> Vector | LikeInput:
    """How many of the sorted points `vec` are at or below each number.

    >>> findInterval(c(0, 1, 2.5), c(1, 2, 3))
    [1] 0 1 2
    """
    values, points = doubles(without_time_class(x)), doubles(without_time_class(vec), "vec")
    if checkSorted and (np.isnan(points).any() or (points[1:] < points[:-1]).any()):
        raise RError("'vec' must be sorted, and without NA")
    found = _breaks_below(values, points, left_open, rightmost_closed)
    if all_inside:
        found = np.clip(found, 1, len(points) - 1)
    if checkNA:
        found = np.where(np.isnan(values), np.nan, found)
    return like_inputs(Vector(found, "integer"), x)


def _breaks_below(
    values: np.ndarray, points: np.ndarray, left_open: bool, close_far_end: bool
) -> np.ndarray:
    """The number of points that each value lies beyond; NaN lies beyond them all."""
    passed = np.searchsorted(points, values, side="left" if left_open else "right")
    if close_far_end and len(points):
        passed[values == points[0 if left_open else -1]] = 1 if left_open else len(points) - 1
    return passed


def equal_breaks(values: np.ndarray, intervals: int) -> np.ndarray:
    """Breaks at equal steps; the outer two move out by a thousandth of the range."""
    if not len(values) or not np.isfinite(values).all():
        raise RError("equal intervals need finite values in 'x'; give the breaks themselves")
    low, high = values.min(), values.max()
    margin = (high - low or abs(low) or 1) / 1000
    if low == high:
        return np.linspace(low - margin, high + margin, intervals + 1)
    points = np.linspace(low, high, intervals + 1)
    points[[0, -1]] = low - margin, high + margin
    return points


def _interval_names(
    points: np.ndarray, right: bool, include_lowest: bool, digits: int
) -> list[str]:
    """Each break is written with the fewest digits that tell it from its neighbours."""
    for shown in range(digits, max(digits, _MOST_LABEL_DIGITS) + 1):
        texts = [f"{point + 0.0:.{shown}g}".replace("inf", "Inf") for point in points]
        if len(set(texts)) == len(texts):
            break
    else:
        return [f"Range_{i}" for i in range(1, len(points))]
    opening, closing = "(]" if right else "[)"
    names = [f"{opening}{low},{high}{closing}" for low, high in itertools.pairwise(texts)]
    if include_lowest and right:
        names[0] = "[" + names[0][1:]
    elif include_lowest:
        names[-1] = names[-1][:-1] + "]"
    return names
