"""The split of a node that leaves the least deviance, for all its numeric variables at once."""

from typing import NamedTuple

import numpy as np

from rstyle.numerics.trees.sorted_columns import LEFT, RIGHT
from rstyle.numerics.typing import Array

_GROUPINGS_AT_ONCE = 1 << 14


class Criterion(NamedTuple):
    """How splits are judged."""

    y: Array  # numbers, or classes from 0
    weights: Array
    classes: int  # 0 in regression
    gini: bool
    least: float  # weight on each side
    is_ordered: Array  # by variable: whether a factor's levels are cut only in their own order
    entropies: Array | None  # n log n for each whole number, if the weights are whole

    @classmethod
    def of(
        cls, y: Array, weights: Array, classes: int, gini: bool, least: float, is_ordered: Array
    ) -> "Criterion":
        is_counted = classes and not (weights % 1).any() and weights.sum() <= 10 * len(weights)
        entropies = _x_log_x(np.arange(weights.sum() + 1)) if is_counted else None
        return cls(y, weights, classes, gini, least, is_ordered, entropies)

    def amounts(self, rows: Array) -> list[Array]:
        """What each row adds to a tally: its weight in each class, or its weighted response."""
        y, weights = self.y.take(rows), self.weights.take(rows)
        return [weights * (y == k) for k in range(self.classes)] or [weights * y]

    def x_log_x(self, x: Array) -> Array:
        return _x_log_x(x) if self.entropies is None else self.entropies.take(x.astype(np.intp))


def _x_log_x(x: Array) -> Array:
    from scipy.special import xlogy

    positive = np.maximum(x, 0)  # A difference of sums can be just under 0.
    return xlogy(positive, positive)


@np.errstate(all="ignore")
def best_cuts(criterion: Criterion, x: Array, orders: Array) -> tuple[Array, Array]:
    """For each row of sorted values `x`, the least deviance and the last position under its cut."""
    weights = criterion.weights.take(orders).cumsum(axis=1)
    amounts = criterion.amounts(orders)
    sums = [each.cumsum(axis=1) for each in amounts]
    squares = (
        0.0 if criterion.classes else (amounts[0] * criterion.y.take(orders)).cumsum(1)[:, -1:]
    )
    left, right = weights[:, :-1], weights[:, -1:] - weights[:, :-1]
    lefts, rights = [s[:, :-1] for s in sums], [s[:, -1:] - s[:, :-1] for s in sums]
    is_open = (x[:, 1:] != x[:, :-1]) & (np.minimum(left, right) >= criterion.least)
    deviances = np.where(is_open, _deviance(criterion, squares, left, right, lefts, rights), np.inf)
    variables = np.arange(len(x))
    places = deviances.argmin(axis=1)
    return deviances[variables, places], places


@np.errstate(all="ignore")
def best_grouping(
    criterion: Criterion, variable: int, codes: Array, rows: Array, sides: Array
) -> float:
    """The least deviance of two groups of levels, whose `sides` are set. Absent levels get none."""
    weights = np.bincount(codes, criterion.weights.take(rows))
    amounts, (present,) = criterion.amounts(rows), weights.nonzero()
    table = np.array([weights, *(np.bincount(codes, each) for each in amounts)])[:, present]
    squares = 0.0 if criterion.classes else (amounts[0] * criterion.y.take(rows)).cumsum()[-1]
    in_order = criterion.is_ordered[variable] or len(present) == 2
    order = np.argsort(present if in_order else table[-1] / table[0], kind="stable")
    is_exhaustive, least = criterion.classes > 2 and not in_order, np.inf
    count = 2 ** (len(present) - 1) - 1 if is_exhaustive else len(present) - 1
    for first in range(0, count if len(present) > 1 else 0, _GROUPINGS_AT_ONCE):
        numbers = np.arange(first, min(first + _GROUPINGS_AT_ONCE, count))
        if is_exhaustive:
            is_left = (2 * numbers + 1) >> np.arange(len(present))[:, None] & 1
            left = table @ is_left
        else:
            is_left = np.argsort(order)[:, None] <= numbers
            left = table[:, order].cumsum(axis=1)[:, :-1]
        right = table.sum(axis=1, keepdims=True) - left
        deviances = _deviance(criterion, squares, left[0], right[0], left[1:], right[1:])
        deviances[np.minimum(left[0], right[0]) < criterion.least] = np.inf
        if deviances.min() < least:
            least = deviances.min()
            sides[present] = np.where(is_left[:, deviances.argmin()], LEFT, RIGHT)
    return least


def _deviance(
    criterion: Criterion,
    squares: Array | float,
    left: Array,
    right: Array,
    lefts: Array | list[Array],
    rights: Array | list[Array],
) -> Array:
    """Of two groups, from their weights and their amounts."""
    if not criterion.classes:
        return squares - lefts[0] * lefts[0] / left - rights[0] * rights[0] / right
    if criterion.gini:
        left_purity = sum((part / left) ** 2 for part in lefts)
        right_purity = sum((part / right) ** 2 for part in rights)
        return 2 * (left + right - left * left_purity - right * right_purity)
    deviance = criterion.x_log_x(left) + criterion.x_log_x(right)
    for on_left, on_right in zip(lefts, rights):
        deviance -= criterion.x_log_x(on_left) + criterion.x_log_x(on_right)
    return 2 * deviance
