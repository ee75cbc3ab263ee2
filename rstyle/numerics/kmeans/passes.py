"""The inner loops of k-means: each is one pass over a range of rows.

Sums run in R's order, because a tie or the best of several starts is settled in the last bit.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rstyle.numerics.compiled import InPlaceKernel, inlined
from rstyle.numerics.typing import Floats

Labels = NDArray[np.uint32]  # Unsigned indices spare the check for counting from the end.
Steps = NDArray[np.int64]

_ROUNDING_ALLOWANCE = 1 + 1e-9


class Partition(NamedTuple):
    """Points in clusters."""

    x: Floats
    labels: Labels
    second: Labels  # The cluster that each point would next best belong to.
    centres: Floats
    sizes: Floats


class DistanceBounds(NamedTuple):
    """Bounds on each point's distance from its two centres, which stay true as the centres move.

    A centre has come no further than `path_length`, the sum of its moves between checkpoints, plus
    `displacement`, its distance from the last. Each bound is stored net of the movement before
    it was set.
    """

    checkpoint: Floats
    path_length: Floats
    displacement: Floats
    upper_bound: Floats
    lower_bound: Floats


class Transfers(NamedTuple):
    """What Hartigan and Wong's algorithm knows of each cluster."""

    removal_factor: Floats  # n / (n - 1): times a squared distance, the gain from removing a point.
    addition_factor: Floats  # n / (n + 1): likewise, the cost of adding one.
    changed_at: Steps  # The step of the current stage at which it last changed.
    live_until: Steps  # The step of the optimal stage from which it is no longer new.


class Tile(NamedTuple):
    """Room for a few points, a column each, so that the processor can measure several at once."""

    points: Floats
    distances: Floats  # Squared, with a row for each centre.


@inlined
def _distance(a: Floats, i: int, b: Floats, j: int) -> float:
    total = 0.0
    for column in range(a.shape[1]):
        gap = a[i, column] - b[j, column]
        total += gap * gap
    return total


@inlined
def _measure(tile: Tile, centres: Floats, cluster: int) -> None:
    points, distances = tile
    for place in range(points.shape[1]):
        distances[cluster, place] = 0.0
    for column in range(len(points)):
        coordinate = centres[cluster, column]
        for place in range(points.shape[1]):
            gap = points[column, place] - coordinate
            distances[cluster, place] += gap * gap


@inlined
def _load(tile: Tile, x: Floats, first: int, centres: Floats) -> None:
    points = tile.points
    rows = x[first : first + points.shape[1]]
    for place in range(len(rows)):
        for column in range(len(points)):
            points[column, place] = rows[place, column]
    for cluster in range(len(centres)):
        _measure(tile, centres, cluster)


@inlined
def _two_nearest(distances: Floats, place: int) -> tuple[int, int]:
    first = second = 0
    smallest = next_smallest = np.inf
    for cluster in range(len(distances)):
        distance = distances[cluster, place]
        if distance < smallest:
            first, second, smallest, next_smallest = cluster, first, distance, smallest
        elif distance < next_smallest:
            second, next_smallest = cluster, distance
    return first, second


@InPlaceKernel
def assign(partition: Partition, tile: Tile, start: int, stop: int, online: bool) -> int:
    """Give each point to its nearest centre, which follows at once if `online`; count the moves."""
    x, labels, second, centres, sizes = partition
    moves, distances = 0, tile.distances
    for first in range(start, stop, distances.shape[1]):
        _load(tile, x, first, centres)
        for place in range(min(distances.shape[1], stop - first)):
            i = first + place
            old = labels[i]
            labels[i], second[i] = _two_nearest(distances, place)
            moves += int(labels[i] != old)
            if online and labels[i] != old:
                for cluster, sign in ((old, -1.0), (labels[i], 1.0)):
                    sizes[cluster] += sign
                    for column in range(x.shape[1]):
                        gap = x[i, column] - centres[cluster, column]
                        centres[cluster, column] += sign * gap / sizes[cluster]
                    _measure(tile, centres, cluster)
    return moves


@InPlaceKernel
def sum_by_cluster(partition: Partition) -> None:
    """Add each point to its cluster's row of `centres`, and count it in `sizes`."""
    x, labels, _, centres, sizes = partition
    for i in range(len(x)):
        cluster = labels[i]
        sizes[cluster] += 1
        for column in range(x.shape[1]):
            centres[cluster, column] += x[i, column]


@InPlaceKernel
def add_squares(partition: Partition, first: int, stop: int, totals: Floats) -> None:
    """Add squared deviations in a range of columns to each cluster's total, row by row."""
    x, labels, _, centres, _ = partition
    for i in range(len(x)):
        cluster = labels[i]
        for column in range(first, stop):
            gap = x[i, column] - centres[cluster, column]
            totals[cluster] += gap * gap


@inlined
def _transfer(
    partition: Partition, transfers: Transfers, bounds: DistanceBounds, i: int, step: int
) -> None:
    """Move a point to its second cluster."""
    x, labels, second, centres, sizes = partition
    for cluster, sign in ((labels[i], -1.0), (second[i], 1.0)):
        before, after = sizes[cluster], sizes[cluster] + sign
        for column in range(x.shape[1]):
            total = centres[cluster, column] * before + sign * x[i, column]
            centres[cluster, column] = total / after
        sizes[cluster] = after
        transfers.removal_factor[cluster] = after / (after - 1)
        transfers.addition_factor[cluster] = after / (after + 1)
        transfers.changed_at[cluster] = step
        bounds.displacement[cluster] = np.sqrt(
            _distance(centres, cluster, bounds.checkpoint, cluster)
        )
    labels[i], second[i] = second[i], labels[i]
    bounds.upper_bound[i] = np.inf


@InPlaceKernel
def optimal_transfers(
    partition: Partition,
    transfers: Transfers,
    bounds: DistanceBounds,
    tile: Tile,
    start: int,
    stop: int,
    idle_steps: int,
) -> int:
    """Move each point wherever it lowers the total most; return the steps since the last move."""
    x, labels, second, centres, sizes = partition
    removal_factor, addition_factor, _, live_until = transfers
    _, path_length, displacement, upper_bound, lower_bound = bounds
    distances = tile.distances
    for first in range(start, stop, distances.shape[1]):
        _load(tile, x, first, centres)
        for place in range(min(distances.shape[1], stop - first)):
            i, idle_steps = first + place, idle_steps + 1
            own = labels[i]
            if sizes[own] > 1:
                other = second[i]
                to_own, to_other = distances[own, place], distances[other, place]
                distances[own, place] = distances[other, place] = np.inf
                for rival in range(len(centres)):
                    to_rival = distances[rival, place]
                    cheaper = to_rival < to_other * addition_factor[other] / addition_factor[rival]
                    if cheaper and i + 1 < max(live_until[own], live_until[rival]):
                        other, to_other = np.uint32(rival), to_rival
                second[i] = other
                upper_bound[i] = np.sqrt(to_own) - (path_length[own] - displacement[own])
                lower_bound[i] = np.sqrt(to_other) + (path_length[other] - displacement[other])
                if to_other * addition_factor[other] < to_own * removal_factor[own]:
                    live_until[own] = live_until[other] = i + 1 + len(x)
                    _transfer(partition, transfers, bounds, i, i + 1)
                    _measure(tile, centres, own)
                    _measure(tile, centres, other)
                    idle_steps = 0
            if idle_steps == len(x):
                return idle_steps
    return idle_steps


@InPlaceKernel
def quick_transfers(
    partition: Partition,
    transfers: Transfers,
    bounds: DistanceBounds,
    done: int,
    stop: int,
    idle_steps: int,
) -> int:
    """Move points to their second cluster if that helps; return the steps since the last move.

    `done` counts the steps of this stage before this pass, and the first steps of `changed_at`
    are those of the optimal stage, one pass earlier.
    """
    x, labels, second, centres, sizes = partition
    removal_factor, addition_factor, changed_at, _ = transfers
    _, path_length, displacement, upper_bound, lower_bound = bounds
    for i in range(stop):
        idle_steps += 1
        own, other = labels[i], second[i]
        near = upper_bound[i] + (path_length[own] + displacement[own]) * _ROUNDING_ALLOWANCE
        far = lower_bound[i] - (path_length[other] + displacement[other]) * _ROUNDING_ALLOWANCE
        stays = (
            far * abs(far) * addition_factor[other]
            > near * near * removal_factor[own] * _ROUNDING_ALLOWANCE
        )
        step = done + i + 1
        if not stays and sizes[own] > 1 and step < max(changed_at[own], changed_at[other]):
            to_own, to_other = _distance(x, i, centres, own), _distance(x, i, centres, other)
            upper_bound[i] = np.sqrt(to_own) - (path_length[own] - displacement[own])
            lower_bound[i] = np.sqrt(to_other) + (path_length[other] - displacement[other])
            if to_other < to_own * removal_factor[own] / addition_factor[other]:
                _transfer(partition, transfers, bounds, i, step + len(x))
                idle_steps = 0
        if idle_steps == len(x):
            break
    return idle_steps
