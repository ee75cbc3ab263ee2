"""Hierarchies as Kaufman and Rousseeuw (1990) give them: an order, and a banner.

The banner has, for each pair of neighbours in the order, the height at which they join.
"""

import numpy as np

_Branch = tuple[list[int], list[float]]  # Its order and its banner.


def banner_of(merges: np.ndarray, heights: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The order, from 0, and the banner of R's merges. The branch with the first row goes left."""
    branches: dict[int, _Branch] = {-row - 1: ([row], []) for row in range(len(merges) + 1)}
    for step, (pair, height) in enumerate(zip(merges.tolist(), heights), start=1):
        (order, banner), (more, rest) = sorted(map(branches.pop, pair), key=lambda x: x[0][0])
        branches[step] = (order + more, [*banner, height, *rest])
    order, banner = branches[len(merges)]
    return np.array(order), np.array(banner)


def divide(square: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The order and the banner of splitting each cluster in turn, at the height of its diameter."""
    order, banner = np.arange(len(square)), np.zeros(len(square) - 1)
    waiting = [(0, len(square))]
    while waiting:
        start, end = waiting.pop()
        if end - start < 2:
            continue
        members = order[start:end]
        within = square[np.ix_(members, members)]
        goes_left = _splinter(within)
        goes_left ^= not goes_left[0]
        order[start:end] = np.append(members[goes_left], members[~goes_left])
        middle = start + int(np.count_nonzero(goes_left))
        banner[middle - 1] = within.max()
        waiting += [(start, middle), (middle, end)]
    return order, banner


def _splinter(within: np.ndarray) -> np.ndarray:
    """The most remote member, and those that follow it for being nearer to it than to the rest."""
    has_left, totals = np.zeros(len(within), bool), within.sum(axis=1)
    to_splinter, mover = np.zeros(len(within)), totals.argmax()
    for size in range(1, len(within)):
        has_left[mover] = True
        to_splinter += within[mover]
        if (others := len(within) - size - 1) == 0:
            break
        gains = np.where(has_left, -np.inf, (totals - to_splinter) / others - to_splinter / size)
        if gains[mover := gains.argmax()] <= 0:
            break
    return has_left


def merges_of(order: np.ndarray, banner: np.ndarray) -> np.ndarray:
    """R's merges, from the lowest; of equal ones, the last goes first."""
    nodes, other_end = (-order - 1).tolist(), list(range(len(order)))
    merges = []
    for step, gap in enumerate(np.argsort(-banner, kind="stable")[::-1].tolist(), start=1):
        merges.append([nodes[gap], nodes[gap + 1]])
        first, last = other_end[gap], other_end[gap + 1]
        nodes[first] = nodes[last] = step
        other_end[first], other_end[last] = last, first
    return np.array(merges)


def coefficient(banner: np.ndarray) -> float:
    """The mean share of the greatest height that is left once a row has first joined another."""
    padded = np.pad(banner, 1, constant_values=np.inf)
    return float(np.mean(1 - np.minimum(padded[:-1], padded[1:]) / banner.max()))
