"""Passes over the distances between all pairs, kept as a lower triangle down its columns.

Each pass reads the triangle once, in order. So it needs no square matrix, and each row's terms are
added in the order of the rows, which makes sums tie exactly where R's do.
"""

import numpy as np

from rstyle.numerics.compiled import Kernel, jitable
from rstyle.numerics.parallel import row_blocks

_STEPS_BETWEEN_INTERRUPTS = 100_000_000


def distances_from(distances: np.ndarray, rows: int, row: int) -> np.ndarray:
    """One row of the square matrix."""
    earlier = np.arange(row)
    before = distances[_column_start(rows, earlier) + row - earlier - 1]
    return np.concatenate([before, [0.0], _after(distances, rows, row)])


def cluster_sums(distances: np.ndarray, labels: np.ndarray, clusters: int) -> np.ndarray:
    """The total distance from each row to each cluster, with a row for each cluster."""
    sums = np.zeros((clusters, len(labels)))
    for i, label in enumerate(labels):
        column = _after(distances, len(labels), i)
        np.add.at(sums[:, i], labels[i + 1 :], column)
        sums[label, i + 1 :] += column
    return sums


def cluster_extremes(distances: np.ndarray, labels: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each row's greatest distance inside its cluster, and its least to a row outside."""
    inside, outside = np.zeros(len(labels)), np.full(len(labels), np.inf)
    _find_extremes.sized(2 * len(distances))(distances, labels, inside, outside)
    return inside, outside


def cost_changes(distances: np.ndarray, nearest: np.ndarray, caps: np.ndarray) -> np.ndarray:
    """How the total of `nearest` would change if each row became a medoid.

    A row of `caps` holds the distances to the nearest of the medoids that stay, and gives a row of
    the result.
    """
    changes, rows = np.zeros(caps.shape), len(nearest)
    add_changes = _add_changes.sized(2 * rows * caps.size)
    for block in row_blocks(rows, max(1, _STEPS_BETWEEN_INTERRUPTS // caps.size)):
        add_changes(distances, nearest, caps, block.start, block.stop, changes)
    return changes


@jitable
def _column_start(rows: int, column: int | np.ndarray) -> int | np.ndarray:
    return column * (2 * rows - column - 1) // 2


@jitable
def _after(distances: np.ndarray, rows: int, row: int) -> np.ndarray:
    return distances[_column_start(rows, row) : _column_start(rows, row + 1)]


@Kernel
def _find_extremes(
    distances: np.ndarray, labels: np.ndarray, inside: np.ndarray, outside: np.ndarray
) -> None:
    for i in range(len(labels)):
        column = _after(distances, len(labels), i)
        for j in range(i + 1, len(labels)):
            distance = column[j - i - 1]
            if labels[i] == labels[j]:
                inside[i], inside[j] = max(inside[i], distance), max(inside[j], distance)
            else:
                outside[i], outside[j] = min(outside[i], distance), min(outside[j], distance)


@Kernel
def _add_changes(
    distances: np.ndarray,
    nearest: np.ndarray,
    caps: np.ndarray,
    first: int,
    stop: int,
    changes: np.ndarray,
) -> None:
    for i in range(first, stop):
        column, own_nearest = _after(distances, len(nearest), i), nearest[i]
        later_nearest = nearest[i + 1 :]
        for m in range(len(caps)):
            own_cap, later_caps, later_changes = caps[m, i], caps[m, i + 1 :], changes[m, i + 1 :]
            own_change = changes[m, i] - own_nearest
            for j in range(len(column)):
                own_change += min(later_caps[j], column[j]) - later_nearest[j]
                later_changes[j] += min(own_cap, column[j]) - own_nearest
            changes[m, i] = own_change
