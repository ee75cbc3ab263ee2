"""The inner loops of k-means: each is one pass over a range of rows.

Sums run in R's order, because a tie or the best of several starts is settled in the last bit.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rstyle.numerics.compiled import Kernel, jitable

Floats = NDArray[np.float64]
Labels = NDArray[np.int32]

_ROUNDING_ALLOWANCE = 1 + 1e-9


class Partition(NamedTuple):
    """Points in clusters."""

    x: Floats
    labels: Labels
    second: Labels  # The cluster that each point would sooner move to than any other.
    centres: Floats
    sizes: Floats


class Drift(NamedTuple):
    """Bounds on each point's distance from its two centres, which stay true as the centres move.

    A centre has come no further than `travelled`, the sum of its hops between checkpoints, plus
    `strayed`, its distance from the last. Bounds are stored net of the travel before they were set.
    """

    checkpoint: Floats
    travelled: Floats
    strayed: Floats
    own_at_most: Floats
    second_at_least: Floats


class Transfers(NamedTuple):
    """What Hartigan and Wong's algorithm knows of each cluster."""

    leaving: Floats  # n / (n - 1): times a squared distance, what is saved when a point leaves.
    joining: Floats  # n / (n + 1): likewise, what is paid when a point joins.
    changed_at: NDArray[np.int64]  # The step of the current stage at which it last changed.
    live_until: NDArray[np.int64]  # The step of the optimal stage from which it is no longer new.


@jitable
def _distance(a: Floats, i: int, b: Floats, j: int) -> float:
    total = 0.0
    for column in range(a.shape[1]):
        gap = a[i, column] - b[j, column]
        total += gap * gap
    return total


@jitable
def _distances(x: Floats, i: int, centres: Floats, out: Floats) -> None:
    """Four sums at a time keep the processor busy without reordering any of them."""
    grouped = len(centres) - len(centres) % 4
    for first in range(0, grouped, 4):
        a = b = c = d = 0.0
        for column in range(x.shape[1]):
            value = x[i, column]
            gap_a, gap_b = value - centres[first, column], value - centres[first + 1, column]
            gap_c, gap_d = value - centres[first + 2, column], value - centres[first + 3, column]
            a, b, c, d = a + gap_a * gap_a, b + gap_b * gap_b, c + gap_c * gap_c, d + gap_d * gap_d
        out[first], out[first + 1], out[first + 2], out[first + 3] = a, b, c, d
    for cluster in range(grouped, len(centres)):
        out[cluster] = _distance(x, i, centres, cluster)


@jitable
def _two_smallest(values: Floats) -> tuple[int, int]:
    first = second = 0
    smallest = next_smallest = np.inf
    for index in range(len(values)):
        value = values[index]
        if value < smallest:
            first, second, smallest, next_smallest = index, first, value, smallest
        elif value < next_smallest:
            second, next_smallest = index, value
    return first, second


@Kernel
def assign(partition: Partition, start: int, stop: int, distances: Floats, online: bool) -> int:
    """Give each point to its nearest centre, which follows at once if `online`; count the moves."""
    x, labels, second, centres, sizes = partition
    moves = 0
    for i in range(start, stop):
        _distances(x, i, centres, distances)
        old = labels[i]
        new, second[i] = _two_smallest(distances)
        if new == old:
            continue
        labels[i] = new
        moves += 1
        if online:
            sizes[old] -= 1
            sizes[new] += 1
            for column in range(x.shape[1]):
                centres[old, column] += (centres[old, column] - x[i, column]) / sizes[old]
                centres[new, column] += (x[i, column] - centres[new, column]) / sizes[new]
    return moves


@Kernel
def add_up(partition: Partition) -> None:
    """Add each point to its cluster's row of `centres`, and count it in `sizes`."""
    x, labels, _, centres, sizes = partition
    for i in range(len(x)):
        cluster = labels[i]
        sizes[cluster] += 1
        for column in range(x.shape[1]):
            centres[cluster, column] += x[i, column]


@Kernel
def add_squares(partition: Partition, first: int, stop: int, totals: Floats) -> None:
    """Add squared deviations in a range of columns to each cluster's total, row by row."""
    x, labels, _, centres, _ = partition
    for i in range(len(x)):
        cluster = labels[i]
        for column in range(first, stop):
            gap = x[i, column] - centres[cluster, column]
            totals[cluster] += gap * gap


@jitable
def _transfer(partition: Partition, transfers: Transfers, drift: Drift, i: int, step: int) -> None:
    """Move a point to its second cluster."""
    x, labels, second, centres, sizes = partition
    for cluster, sign in ((labels[i], -1.0), (second[i], 1.0)):
        before, after = sizes[cluster], sizes[cluster] + sign
        for column in range(x.shape[1]):
            total = centres[cluster, column] * before + sign * x[i, column]
            centres[cluster, column] = total / after
        sizes[cluster] = after
        transfers.leaving[cluster] = after / (after - 1)
        transfers.joining[cluster] = after / (after + 1)
        transfers.changed_at[cluster] = step
        drift.strayed[cluster] = np.sqrt(_distance(centres, cluster, drift.checkpoint, cluster))
    labels[i], second[i] = second[i], labels[i]
    drift.own_at_most[i] = np.inf


@Kernel
def optimal_transfers(
    partition: Partition,
    transfers: Transfers,
    drift: Drift,
    start: int,
    stop: int,
    distances: Floats,
    quiet: int,
) -> int:
    """Move each point wherever it lowers the total most; return the steps since the last move."""
    x, labels, second, centres, sizes = partition
    leaving, joining, _, live_until = transfers
    _, travelled, strayed, own_at_most, second_at_least = drift
    for i in range(start, stop):
        quiet += 1
        step, own, previous = i + 1, labels[i], second[i]
        if sizes[own] > 1:
            _distances(x, i, centres, distances)
            best, cost = previous, distances[previous] * joining[previous]
            for other in range(len(centres)):
                if distances[other] < cost / joining[other] and other != own and other != previous:
                    if step < max(live_until[own], live_until[other]):
                        best, cost = other, distances[other] * joining[other]
            second[i] = best
            own_at_most[i] = np.sqrt(distances[own]) - (travelled[own] - strayed[own])
            second_at_least[i] = np.sqrt(distances[best]) + (travelled[best] - strayed[best])
            if cost < distances[own] * leaving[own]:
                live_until[own] = live_until[best] = step + len(x)
                _transfer(partition, transfers, drift, i, step)
                quiet = 0
        if quiet == len(x):
            break
    return quiet


@Kernel
def quick_transfers(
    partition: Partition, transfers: Transfers, drift: Drift, done: int, stop: int, quiet: int
) -> int:
    """Move points to their second cluster where it pays; return the steps since the last move.

    `done` counts the steps of this stage before this pass, and the first steps of `changed_at`
    are those of the optimal stage, one pass earlier.
    """
    x, labels, second, centres, sizes = partition
    leaving, joining, changed_at, _ = transfers
    _, travelled, strayed, own_at_most, second_at_least = drift
    for i in range(stop):
        quiet += 1
        own, other = labels[i], second[i]
        near = own_at_most[i] + (travelled[own] + strayed[own]) * _ROUNDING_ALLOWANCE
        far = second_at_least[i] - (travelled[other] + strayed[other]) * _ROUNDING_ALLOWANCE
        stays = far * abs(far) * joining[other] > near * near * leaving[own] * _ROUNDING_ALLOWANCE
        step = done + i + 1
        if not stays and sizes[own] > 1 and step < max(changed_at[own], changed_at[other]):
            to_own, to_other = _distance(x, i, centres, own), _distance(x, i, centres, other)
            own_at_most[i] = np.sqrt(to_own) - (travelled[own] - strayed[own])
            second_at_least[i] = np.sqrt(to_other) + (travelled[other] - strayed[other])
            if to_other < to_own * leaving[own] / joining[other]:
                _transfer(partition, transfers, drift, i, step + len(x))
                quiet = 0
        if quiet == len(x):
            break
    return quiet
