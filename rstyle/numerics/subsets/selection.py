"""From a regression's data to its best subsets, and their coefficients."""

from typing import NamedTuple

import numpy as np

from rstyle.numerics.parallel import on_one_team, steady_rounding
from rstyle.numerics.regression.least_squares import least_squares
from rstyle.numerics.regression.solution import Solution
from rstyle.numerics.regression.triangle import householder
from rstyle.numerics.subsets import TINY_PIVOT
from rstyle.numerics.subsets.exhaustive import best_subsets
from rstyle.numerics.subsets.stepwise import stepwise_subsets


class DependentError(ArithmeticError):
    """The forced columns depend on each other, or determine all the rest."""


class Search(NamedTuple):
    """regsubsets' arguments. Columns count from 0; neither they nor sizes count the intercept."""

    method: str
    each: int
    largest: int
    forced_in: tuple[int, ...]
    forced_out: tuple[int, ...]
    intercept: bool
    nested: bool


class Selection(NamedTuple):
    """The full regression, and the `subsets` by size and then by merit.

    Its columns are any intercept, then those forced in, the free ones, and those forced out.
    `order` is how a stepwise search left them.
    """

    full: Solution
    subsets: list[np.ndarray]
    rss: np.ndarray
    order: np.ndarray
    largest: int
    was_reordered: bool

    @property
    def is_dependent(self) -> np.ndarray:
        return self.full.aliased

    def leading_rss(self) -> np.ndarray:
        """The residual sum of squares of the first so many columns in `order`, from none to all."""
        solution = self.full.restricted(self.order)
        gains = solution.expanded(solution.effects**2)
        return np.append(gains[::-1].cumsum()[::-1], 0.0) + solution.residual_squares


@on_one_team
def select(x: np.ndarray, y: np.ndarray, weights: np.ndarray | None, search: Search) -> Selection:
    """Search among the columns of `x`, which are in the order of a `Selection`."""
    full, width = least_squares(x, y, weights, TINY_PIVOT).solution, x.shape[1]
    steady_rounding(full.rotated.size)
    fixed, end = search.intercept + len(search.forced_in), width - len(search.forced_out)
    is_dependent = full.aliased[:end]
    order = np.append(is_dependent.argsort(kind="stable"), np.arange(end, width))
    rank = end - np.count_nonzero(is_dependent)
    if is_dependent[:fixed].any() or rank == fixed:
        raise DependentError
    was_reordered = bool((np.diff(order) < 0).any())
    # R looks at one size more once it has had to reorder.
    largest = min(search.largest + was_reordered, full.rank - search.intercept)
    free = min(largest + search.intercept, rank) - fixed

    columns = full.rotated[:, [*order[:end], -1]]
    lengths = np.linalg.norm(columns, axis=0)
    triangle = householder(columns / np.where(lengths > 0, lengths, 1.0))[fixed:, fixed:]
    if search.method == "exhaustive":
        found, arranged = best_subsets(triangle, free, search.each), np.arange(end - fixed)
    else:
        found, arranged = stepwise_subsets(
            triangle, free, search.each, search.method, search.nested
        )
    subsets = [np.append(order[:fixed], np.sort(order[fixed + np.array(each)])) for each in found]
    order[fixed:end] = order[fixed + arranged]
    rss = np.array([full.restricted(each).residual_squares for each in subsets])
    return Selection(full, subsets, rss, order, largest, was_reordered)
