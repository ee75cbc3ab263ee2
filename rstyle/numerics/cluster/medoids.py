"""Partitioning around medoids (Kaufman and Rousseeuw, 1990, chapter 2)."""

import itertools
from typing import NamedTuple

import numpy as np

from rstyle.numerics.cluster.pairs import cost_changes, distances_from
from rstyle.numerics.progress import with_progress

_LEAST_RELATIVE_GAIN = 16 * np.finfo(float).eps


class Partition(NamedTuple):
    """Clusters numbered from 0 as they first appear, and each row's distance to its medoid."""

    medoids: np.ndarray
    labels: np.ndarray
    to_medoid: np.ndarray


class Search(NamedTuple):
    """Where the swaps ended, and the mean distance to the nearest medoid before and after them."""

    medoids: np.ndarray
    first_cost: float
    cost: float


def build_medoids(distances: np.ndarray, rows: int, k: int) -> np.ndarray:
    """Add the row that lowers the cost most, `k` times. Of rows that tie, R takes the last."""
    medoids: list[int] = []
    # Any start above every distance would do; with this one, sums round as R's do.
    nearest = np.full(rows, 1.1 * distances.max() + 1)
    for _ in with_progress(range(k), "medoids", total=k):
        (changes,) = cost_changes(distances, nearest, nearest[None, :])
        changes[medoids] = np.inf
        medoids.append(rows - 1 - int(changes[::-1].argmin()))
        nearest = np.minimum(nearest, distances_from(distances, rows, medoids[-1]))
    return np.array(medoids)


def swap_medoids(distances: np.ndarray, rows: int, medoids: np.ndarray, do_swap: bool) -> Search:
    """Make the best exchange of a medoid for another row, until none lowers the cost."""
    # A running total, as in R, where its rounding decides between starts that end equally well.
    total = first_total = _distances_to(distances, rows, medoids).min(axis=0).cumsum()[-1]
    for _ in with_progress(itertools.count() if do_swap else (), "swaps"):
        medoids = np.sort(medoids)
        to_medoids = _distances_to(distances, rows, medoids)
        ranked = np.sort(np.vstack([to_medoids, np.full(rows, np.inf)]), axis=0)
        nearest, second = ranked[0], ranked[1]
        without_each = np.where(to_medoids == nearest, second, nearest)
        changes = cost_changes(distances, nearest, without_each)
        changes[:, medoids] = np.inf
        entering, leaving = divmod(int(changes.T.argmin()), len(medoids))
        if changes[leaving, entering] >= -_LEAST_RELATIVE_GAIN * abs(total):
            break
        medoids[leaving] = entering
        total += changes[leaving, entering]
    return Search(medoids, first_total / rows, total / rows)


def partition_around(distances: np.ndarray, rows: int, medoids: np.ndarray) -> Partition:
    """Give each row to its nearest medoid, or to the first of those that tie."""
    medoids = np.sort(medoids)
    to_medoids = _distances_to(distances, rows, medoids)
    closest = to_medoids.argmin(axis=0)
    closest[medoids] = np.arange(len(medoids))
    order = np.argsort(np.unique(closest, return_index=True)[1])
    return Partition(medoids[order], np.argsort(order)[closest], to_medoids.min(axis=0))


def _distances_to(distances: np.ndarray, rows: int, medoids: np.ndarray) -> np.ndarray:
    return np.array([distances_from(distances, rows, medoid) for medoid in medoids])
