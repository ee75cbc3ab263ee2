"""The components of a `regsubsets` fit that hold its search's tables, in the form of Miller (1992).

There the regression is `X = Q D^(1/2) R`, with a unit diagonal in R and the columns in `vorder`.
"""

from typing import NamedTuple

import numpy as np

from rstyle.numerics.subsets.selection import Search, Selection

_UNFILLED, _PRECISION = 1e35, 5e-10


class Factorisation(NamedTuple):
    """The diagonal D, R above its diagonal by rows, the scaled effects, and the tolerances."""

    d: np.ndarray
    rbar: np.ndarray
    thetab: np.ndarray
    tol: np.ndarray


def factorisation(selection: Selection) -> Factorisation:
    solution = selection.full.restricted(selection.order)
    width, kept = solution.columns, solution.kept
    rows, pivots = np.zeros((width, width + 1)), np.ones(width)
    rows[kept], pivots[kept] = solution.rotated[: solution.rank], np.diag(solution.upper)
    unit = rows / pivots[:, None]
    above = unit[:, :-1][np.triu_indices(width, 1)]
    sizes = np.abs(selection.full.rotated[: solution.rank, selection.order])
    tolerances = _PRECISION * sizes.sum(axis=0)
    return Factorisation(np.diag(rows) ** 2, above, unit[:, -1], tolerances)


def best_of_each_size(selection: Selection, search: Search) -> tuple[np.ndarray, np.ndarray]:
    """A column for each rank: the sums of squares by size, and the subsets end to end, from 1."""
    sizes = selection.largest + search.intercept
    squares = np.full((sizes, search.each), _UNFILLED)
    members = np.zeros((sizes * (sizes + 1) // 2, search.each), np.int64)
    forced = range(1, 1 + search.intercept + len(search.forced_in))
    leading, filled = selection.leading_rss(), np.zeros(sizes + 1, np.intp)
    found = [(np.arange(size), leading[size]) for size in forced]
    for subset, rss in [*found, *zip(selection.subsets, selection.rss)]:
        size = len(subset)
        squares[size - 1, filled[size]] = rss
        members[size * (size - 1) // 2 :][:size, filled[size]] = subset + 1
        filled[size] += 1
    return squares, members
