"""Hmisc's `cut2`: intervals that are closed on the left, by default of equal counts."""

from typing import NamedTuple

import numpy as np

from rstyle.base.arguments import count, doubles, flag, non_missing
from rstyle.base.statistics.location import mean
from rstyle.errors import RError
from rstyle.format.numbers import format_numbers
from rstyle.objects import Factor, Vector
from rstyle.topics import declare_topic
from rstyle.typing import NumberLike, VectorLike

declare_topic(__name__, "Factors", packages=["Hmisc"])


class _Intervals(NamedTuple):
    """The ends of the intervals, and the text of each one's lower and upper end."""

    ends: np.ndarray
    lower: list[str]
    upper: list[str]


def cut2(
    x: VectorLike,
    cuts: VectorLike | None = None,
    m: NumberLike = 150,
    g: NumberLike | None = None,
    levels_mean: bool = False,
    digits: NumberLike | None = None,
    minmax: bool = True,
    oneval: bool = True,
    onlycuts: bool = False,
) -> Factor | Vector:
    """Cut numbers into intervals [a,b), of which the last is [a,b].

    Parameters
    ----------
    x : vector
    cuts : vector, optional
        The ends of the intervals.
    m, g : int
        Without `cuts`: about how many values a group has, or how many groups of quantiles.
    levels_mean : bool
        Whether to label each group by its mean.
    digits : int, optional
        The labels' significant digits: 3, or 5 for means.
    minmax : bool
        Whether to extend `cuts` to the range of `x`.
    oneval : bool
        Whether a group that holds nothing but its lower end is labelled by that number.
    onlycuts : bool
        Whether to return the ends instead.

    Returns
    -------
    Factor

    Examples
    --------
    >>> summary(cut2(data("mtcars").mpg, g=3))
    [10.4,17.3) [17.3,21.5) [21.5,33.9]
             11          11          10
    """
    values, by_mean = doubles(x), flag(levels_mean, "levels_mean")
    known = np.sort(non_missing(values))
    if not len(known) or not np.isfinite(known).all():
        raise RError("cut2() needs some numbers in 'x', and none that are infinite")
    shown = (5 if by_mean else 3) if digits is None else count(digits, "digits", least=1)
    if cuts is None:
        groups = max(1, len(known) // count(m, "m", least=1)) if g is None else count(g, "g", 1)
        intervals = _by_quantiles(known, groups, shown)
    else:
        intervals = _by_cuts(known, doubles(cuts, "cuts"), flag(minmax, "minmax"), shown)
    ends = intervals.ends
    if flag(onlycuts, "onlycuts"):
        return Vector(np.unique(np.append(ends, known[-1])) if cuts is None else ends)
    is_inside = (values >= ends[0]) & (values <= ends[-1])
    codes = np.where(is_inside, np.searchsorted(ends[:-1], values, side="right") - 1, -1)
    members = [values[codes == code] for code in range(len(ends) - 1)]
    if not by_mean:
        is_lone = [
            set(each) <= {end} and flag(oneval, "oneval") for each, end in zip(members, ends)
        ]
        is_lone[-1] = cuts is None and (is_lone[-1] or ends[-2] == ends[-1])
        return Factor.of(codes, _labels(intervals, is_lone))
    if not all(map(len, members)):
        raise RError("an interval is empty, so it has no mean to label it; change 'cuts'")
    return Factor.of(codes, _distinct(format_numbers([mean(each) for each in members], shown)))


def _by_quantiles(known: np.ndarray, groups: int, digits: int) -> _Intervals:
    """Each group but the first starts at the next value above a quantile."""
    quantiles = known[-(-np.arange(1, groups + 1) * len(known) // groups) - 1]
    distinct = np.append(np.unique(known), np.inf)
    following = distinct[np.searchsorted(distinct, np.unique(quantiles), side="right")]
    # Hmisc leaves the last group without an end if an earlier quantile is already the maximum.
    last = np.inf if groups > 1 and quantiles[-2] == known[-1] else known[-1]
    ends = np.array([known[0], *following[:-1], last])
    return _Intervals(ends, format_numbers(ends[:-1], digits), format_numbers(ends[1:], digits))


def _by_cuts(known: np.ndarray, cuts: np.ndarray, minmax: bool, digits: int) -> _Intervals:
    if not len(cuts) or np.isnan(cuts).any() or (np.diff(cuts) <= 0).any():
        raise RError("'cuts' must be numbers in rising order, without NA")
    if minmax:
        cuts = np.unique([min(known[0], cuts[0]), *cuts, max(known[-1], cuts[-1])])
    if len(cuts) < 2:
        raise RError("'cuts' must give at least one interval")
    texts = format_numbers(cuts, digits)
    return _Intervals(cuts, texts[:-1], texts[1:])


def _labels(intervals: _Intervals, is_lone: list[bool]) -> list[str]:
    brackets = ")" * (len(is_lone) - 1) + "]"
    parts = zip(intervals.lower, intervals.upper, brackets, is_lone)
    return _distinct([low if lone else f"[{low},{high}{end}" for low, high, end, lone in parts])


def _distinct(labels: list[str]) -> list[str]:
    if len(set(labels)) < len(labels):
        raise RError("two groups would have the same label; raise 'digits'")
    return labels
