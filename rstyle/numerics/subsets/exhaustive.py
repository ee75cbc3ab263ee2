"""The best subsets of each size, by branch and bound on the tree of dropped columns.

A node is a triangle, which gives the residual sum of squares of each run of its leading columns.
Its i-th child keeps the first i columns for good and drops the next (Gatu and Kontoghiorghes,
2006). No subset below a node fits better than all of the node's columns do.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from rstyle.numerics.compiled import Kernel, jitable
from rstyle.numerics.progress import with_progress
from rstyle.numerics.subsets import TINY_PIVOT

_CELLS_BETWEEN_INTERRUPTS = 100_000_000
_FEWEST_COLUMNS_TO_SORT = 12


class _Stack(NamedTuple):
    """The nodes from the root down: each has one column fewer, and the response after them.

    A node's columns before `fixed` stay in all its subsets; `child` is the next one to drop.
    """

    triangles: np.ndarray
    columns: np.ndarray
    fixed: np.ndarray
    child: np.ndarray


class _Best(NamedTuple):
    """By size and rank, the least sums of squares so far, and the columns that give them."""

    rss: np.ndarray
    columns: np.ndarray


def best_subsets(triangle: np.ndarray, largest: int, each: int) -> list[tuple[int, ...]]:
    """The best `each` subsets of every size up to `largest`."""
    height, width = len(triangle), triangle.shape[1] - 1
    stack = _Stack(
        np.zeros((width + 1, width + 1, width + 1)),
        np.zeros((width + 1, width), np.int64),
        *np.zeros((2, width + 1), np.int64),
    )
    stack.triangles[0, :height] = triangle
    stack.columns[0], stack.child[0] = np.arange(width), width
    best = _Best(np.full((largest + 1, each), np.inf), np.zeros((largest + 1, each, largest), int))
    search = _search.sized(min(2.0 ** min(width, 60), width**4 / 4) * 10 * each)

    def stages() -> Iterator[None]:
        depth = 0
        while (depth := search(stack, best, depth, _CELLS_BETWEEN_INTERRUPTS // width**2)) >= 0:
            yield

    list(with_progress(stages(), "subsets"))
    found = np.argwhere(np.isfinite(best.rss)).tolist()
    return [tuple(sorted(best.columns[size, rank, :size].tolist())) for size, rank in found]


@Kernel
def _search(stack: _Stack, best: _Best, depth: int, nodes: int) -> int:
    """Visit so many more nodes, depth first. Returns the depth reached, or -1 at the end."""
    largest, width = len(best.rss) - 1, stack.columns.shape[1]
    triangles, columns, fixed, child = stack
    while depth >= 0 and nodes > 0:
        count, triangle, order = width - depth, triangles[depth], columns[depth]
        if child[depth] == count:
            nodes -= 1
            if count - fixed[depth] >= _FEWEST_COLUMNS_TO_SORT + 2 * depth or not depth:
                _sort_by_importance(triangle, order, fixed[depth], count, triangles[depth + 1])
            sound = _enter_leading_runs(triangle, order, fixed[depth], count, best)
            child[depth] = min(sound, count - 2, largest - 1)
        i = child[depth]
        if i < fixed[depth]:
            depth -= 1
            continue
        child[depth] -= 1
        size, least = i + 1, triangle[count, count] ** 2
        while size <= min(count - 1, largest) and best.rss[size, -1] <= least:
            size += 1
        if size > min(count - 1, largest):
            continue
        if i + 1 == largest:
            _enter_last_columns(triangle, order, i, count, best)
            continue
        depth += 1
        _drop(triangle, triangles[depth], i, count)
        for j in range(count - 1):
            columns[depth, j] = order[j + (j >= i)]
        fixed[depth], child[depth] = i, count - 1
    return depth


@jitable
def _enter_leading_runs(
    triangle: np.ndarray, order: np.ndarray, fixed: int, count: int, best: _Best
) -> int:
    """Offer each run that is longer than `fixed`. Returns how many columns are independent."""
    sound = fixed
    while sound < count and abs(triangle[sound, sound]) > TINY_PIVOT:
        sound += 1
    rss = 0.0
    for size in range(count, fixed, -1):
        rss += triangle[size, count] ** 2
        if size <= sound and size < len(best.rss) and rss < best.rss[size, -1]:
            _enter(best, rss, order, size, order[size - 1])
    return sound


@jitable
def _enter_last_columns(
    triangle: np.ndarray, order: np.ndarray, i: int, count: int, best: _Best
) -> None:
    """Offer the first `i` columns with each one after the next, which saves making the nodes."""
    total = 0.0
    for row in range(i, count + 1):
        total += triangle[row, count] ** 2
    for j in range(i + 1, count):
        product = squares = 0.0
        for row in range(i, j + 1):
            product += triangle[row, j] * triangle[row, count]
            squares += triangle[row, j] ** 2
        if squares > TINY_PIVOT**2 and total - product**2 / squares < best.rss[i + 1, -1]:
            _enter(best, total - product**2 / squares, order, i + 1, order[j])


@jitable
def _enter(best: _Best, rss: float, order: np.ndarray, size: int, last: int) -> None:
    """Rank the subset of `order[: size - 1]` and `last`, which pushes the worst one out."""
    rank = best.rss.shape[1] - 1
    while rank and rss < best.rss[size, rank - 1]:
        best.rss[size, rank] = best.rss[size, rank - 1]
        for j in range(size):
            best.columns[size, rank, j] = best.columns[size, rank - 1, j]
        rank -= 1
    best.rss[size, rank] = rss
    for j in range(size):
        best.columns[size, rank, j] = order[j] if j < size - 1 else last


@jitable
def _drop(triangle: np.ndarray, out: np.ndarray, i: int, count: int) -> None:
    """Write the triangle without column `i` into `out`, from row `i` on."""
    for row in range(i, count + 1):
        for j in range(max(row - 1, i), count):
            out[row, j] = triangle[row, j + 1]
    for row in range(i, count):
        _rotate(out, row, row, count)


@jitable
def _rotate(triangle: np.ndarray, row: int, column: int, end: int) -> None:
    """Givens' rotation of a row and the next, which clears the latter's cell in `column`."""
    above, below = triangle[row, column], triangle[row + 1, column]
    length = np.sqrt(above * above + below * below)
    if length > 0:
        cosine, sine = above / length, below / length
        for j in range(column, end):
            above, below = triangle[row, j], triangle[row + 1, j]
            triangle[row, j] = cosine * above + sine * below
            triangle[row + 1, j] = cosine * below - sine * above
    triangle[row + 1, column] = 0.0


@jitable
def _sort_by_importance(
    triangle: np.ndarray, order: np.ndarray, fixed: int, count: int, spare: np.ndarray
) -> None:
    """Put first the free columns that cost most to drop, so that the large subtrees are cut."""
    costs, inverse_row = spare[0], spare[1]
    for i in range(fixed, count):
        if abs(triangle[i, i]) <= TINY_PIVOT:
            return
    for i in range(fixed, count):
        for j in range(i, count):
            inverse_row[j] = 1.0 if j == i else 0.0
        coefficient = squares = 0.0
        for j in range(i, count):
            cell = inverse_row[j] / triangle[j, j]
            coefficient += cell * triangle[j, count]
            squares += cell * cell
            for k in range(j + 1, count):
                inverse_row[k] -= cell * triangle[j, k]
        costs[i] = coefficient**2 / squares
    for i in range(fixed + 1, count):
        j = i
        while j > fixed and costs[j] > costs[j - 1]:
            costs[j], costs[j - 1] = costs[j - 1], costs[j]
            order[j], order[j - 1] = order[j - 1], order[j]
            triangle[j, j - 1] = 0.0
            for row in range(fixed, j + 1):
                triangle[row, j], triangle[row, j - 1] = triangle[row, j - 1], triangle[row, j]
            _rotate(triangle, j - 1, j - 1, count + 1)
            j -= 1
