"""Agglomerative clustering by Murtagh's nearest-neighbour list, with Lance and Williams's updates.

scipy's nearest-neighbour chain finds the same tree when no distances tie, but breaks ties another
way than R does, and rounded data is full of ties.
"""

import numpy as np

from rstyle.numerics.compiled import Kernel, jitable

LINKAGES = ("ward.D", "ward.D2", "single", "complete", "average", "mcquitty", "median", "centroid")
_WARD, _WARD_SQUARED, _SINGLE, _COMPLETE, _AVERAGE, _MCQUITTY, _MEDIAN, _CENTROID = range(8)


def agglomerate(
    distances: np.ndarray, sizes: np.ndarray, linkage: str
) -> tuple[np.ndarray, np.ndarray]:
    """The merges in R's coding, a negative for an observation, and the height of each.

    >>> merges, heights = agglomerate(np.array([1.0, 5.0, 4.0]), np.ones(3), "single")
    >>> merges.tolist(), heights.tolist()
    ([[-1, -2], [-3, 1]], [1.0, 4.0])
    """
    method, count = LINKAGES.index(linkage), len(sizes)
    working = np.square(distances) if method == _WARD_SQUARED else distances.copy()
    pairs, heights = _merge_nearest.sized(6 * count**2)(working, sizes.astype(np.float64), method)
    cluster, merges = list(range(-1, -count - 1, -1)), []
    for step, (i, j) in enumerate(pairs.tolist(), start=1):
        a, b = cluster[i], cluster[j]
        merges.append((a, b) if max(a, b) < 0 else (min(a, b), max(a, b)))
        cluster[i] = step
    return np.array(merges), np.sqrt(heights) if method == _WARD_SQUARED else heights


def leaf_order(merges: np.ndarray) -> np.ndarray:
    """The observations, from 1, as they stand from left to right in the dendrogram."""
    branches, waiting, leaves = merges.tolist(), [len(merges)], []
    while waiting:
        node = waiting.pop()
        if node < 0:
            leaves.append(-node)
        else:
            waiting.extend(reversed(branches[node - 1]))
    return np.array(leaves)


def cut_into(merges: np.ndarray, groups: int) -> np.ndarray:
    """For each observation, a number that it shares with its group."""
    count = len(merges) + 1
    owner: dict[int, int] = {}
    for step in range(count - groups, 0, -1):
        for node in merges[step - 1].tolist():
            owner[node] = owner.get(step, step)
    return np.array([owner.get(-i, -i) for i in range(1, count + 1)])


@Kernel
def _merge_nearest(d: np.ndarray, sizes: np.ndarray, method: int) -> tuple[np.ndarray, np.ndarray]:
    """`d[start[i] + j]` is the distance between clusters i < j; a merger keeps the name i."""
    count = len(sizes)
    live = np.arange(count)
    start = live * count - live * (live + 3) // 2 - 1
    neighbour, gap = np.zeros(count, np.int64), np.full(count, np.inf)
    for place in range(count - 1):
        neighbour[place], gap[place] = _nearest(d, start[place], live[place + 1 :])
    pairs, heights = np.zeros((count - 1, 2), np.int64), np.zeros(count - 1)
    for step in range(count - 1):
        i = np.argmin(gap)
        j, between = neighbour[i], gap[i]
        pairs[step, 0], pairs[step, 1], heights[step] = i, j, between
        live, gap[j] = live[live != j], np.inf
        for k in live:
            if k != i:
                to_i = start[k] + i if k < i else start[i] + k
                to_j = start[k] + j if k < j else start[j] + k
                d[to_i] = _joined(method, d[to_i], d[to_j], between, sizes[i], sizes[j], sizes[k])
                if k < i and d[to_i] < gap[k]:
                    neighbour[k], gap[k] = i, d[to_i]
        sizes[i] += sizes[j]
        for place, k in enumerate(live):
            if k == i or neighbour[k] == i or neighbour[k] == j:
                neighbour[k], gap[k] = _nearest(d, start[k], live[place + 1 :])
    return pairs, heights


@jitable
def _nearest(d: np.ndarray, start: int, candidates: np.ndarray) -> tuple[int, float]:
    best, least = -1, np.inf
    for k in candidates:
        if d[start + k] < least:
            best, least = k, d[start + k]
    return best, least


@jitable
def _joined(method: int, a: float, b: float, ab: float, m: float, n: float, k: float) -> float:
    """The distance from a cluster of size k to the union of two, of sizes m and n."""
    if method <= _WARD_SQUARED:
        return ((m + k) * a + (n + k) * b - k * ab) / (m + n + k)
    if method == _SINGLE:
        return min(a, b)
    if method == _COMPLETE:
        return max(a, b)
    if method == _AVERAGE:
        return (m * a + n * b) / (m + n)
    if method == _MCQUITTY:
        return (a + b) / 2
    if method == _MEDIAN:
        return ((a + b) - ab / 2) / 2
    return (m * a + n * b - m * n * ab / (m + n)) / (m + n)
