"""The rows in the order of each variable, found once for a tree and all its folds."""

import numpy as np

from rstyle.numerics.parallel import in_threads
from rstyle.numerics.ranks import stable_order
from rstyle.numerics.rpart.records import GINI, Criterion, Sample
from rstyle.numerics.rpart.ties import quicksort_order
from rstyle.numerics.trees.sorted_columns import missing_last

_MANY_ROWS = 2000
_ROWS_WORTH_THREADS = 10_000


def sorted_rows(sample: Sample, criterion: Criterion, compiled: bool) -> np.ndarray:
    """Variables by positions. Missing values come last; otherwise a factor's rows stay put."""
    variables, rows = sample.x.shape
    orders = np.empty((variables, rows), np.uint32)
    # Sums of whole numbers are exact, so that the order of ties cannot matter.
    exact = criterion.kind >= GINI and not any(
        (sample.cases[field] % 1).any() for field in ("weight", "mass")
    )

    def fill(j: int) -> None:
        x, missing = sample.x[j], np.isnan(sample.x[j])
        if sample.levels[j]:
            order = np.arange(rows)
        else:
            keys = np.where(missing, 0.0, x) if sample.has_missing[j] else x
            order = stable_order(keys) if exact else _order_as_in_r(x, keys, compiled)
        orders[j] = missing_last(order, missing)

    list((in_threads if compiled and rows >= _ROWS_WORTH_THREADS else map)(fill, range(variables)))
    return orders


def _order_as_in_r(x: np.ndarray, keys: np.ndarray, compiled: bool) -> np.ndarray:
    """The slow sort is for variables with ties, which mostly show among the first rows."""
    if not _has_ties(np.sort(x[:_MANY_ROWS])):
        order = stable_order(keys)
        if not _has_ties(x.take(order)):
            return order
    tied_order = quicksort_order(keys, compiled)
    return stable_order(keys) if tied_order is None else tied_order


def _has_ties(ordered: np.ndarray) -> bool:
    return bool((ordered[1:] == ordered[:-1]).any())
