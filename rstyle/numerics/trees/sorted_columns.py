"""Rows in the order of each variable: sorted once, and kept in order as nodes are split."""

import numpy as np

from rstyle.numerics.compiled import compiled_as, jitable
from rstyle.numerics.ranks import stable_order
from rstyle.numerics.typing import Array

LEFT, UNDECIDED, RIGHT = -1, 0, 1


def sorted_columns(x: Array, levels: Array) -> Array:
    """Variables by positions. Missing values come last; otherwise a factor's rows stay put."""
    orders = np.empty(x.shape, np.uint32)
    for order, values, count in zip(orders, x, levels):
        missing = np.isnan(values)
        keys = np.where(missing, 0.0, values)
        order[:] = missing_last(np.arange(len(keys)) if count else stable_order(keys), missing)
    return orders


def missing_last(order: Array, missing: Array) -> Array:
    """`order`, with the rows that are `missing` moved to its end."""
    return order[np.argsort(missing[order], kind="stable")] if missing.any() else order


def keep_rows(orders: Array, kept: Array) -> Array:
    """Sorted columns of only the rows where `kept` is true."""
    return orders.compress(kept.take(orders).ravel()).reshape(len(orders), -1)


@jitable
def count_known(x: Array, rows: Array) -> int:
    """How many of `rows`, in the order of `x`, come before those where it is missing."""
    low, high = 0, len(rows)
    while low < high and np.isnan(x[rows[high - 1]]):
        middle = (low + high) // 2
        low, high = (low, middle) if np.isnan(x[rows[middle]]) else (middle + 1, high)
    return high


def _partition_loop(rows: Array, sides: Array, spare: Array) -> tuple[int, int]:
    lefts = rights = others = 0
    for row in rows:
        # Writing to both places is cheaper than a branch that cannot be predicted, and unsigned
        # positions spare a test for negative ones.
        side = sides[row]
        rows[np.uint64(lefts)] = spare[np.uint64(rights)] = row
        lefts += side == LEFT
        rights += side == RIGHT
        if side == UNDECIDED:
            others += 1
            spare[len(rows) - others] = row
    rest = rows[lefts:]
    for i in range(rights):
        rest[i] = spare[i]
    for i in range(others):
        rest[rights + i] = spare[len(rows) - 1 - i]
    return lefts, rights


@compiled_as(_partition_loop)
def partition(rows: Array, sides: Array, spare: Array) -> tuple[int, int]:
    """Reorder rows as left, right and undecided, each in its old order; count the first two."""
    taken = sides.take(rows)
    left, right = rows.compress(taken == LEFT), rows.compress(taken == RIGHT)
    rows[:] = np.concatenate((left, right, rows.compress(taken == UNDECIDED)))
    return len(left), len(right)
