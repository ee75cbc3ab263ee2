"""Indices with unequal probabilities, counted from 0, as R's `sample.int` draws them."""

import numpy as np

from rstyle.numerics.compiled import InPlaceKernel, jitable
from rstyle.numerics.random.sampling import candidates, index_width
from rstyle.numerics.random.stream import stream
from rstyle.numerics.typing import Buffer, Floats, Indices

_MANY_OUTCOMES = 200
_BLOCK = 1 << 16


def weighted_indices(weights: Floats, size: int, replace: bool) -> Indices:
    """R's `sample.int(length(weights), size, replace, weights) - 1`.

    >>> stream.seed(1)
    >>> weighted_indices(np.array([1.0, 5.0, 2.0]), 4, replace=True)
    array([1, 1, 1, 0])
    """
    p = weights / weights.cumsum()[-1]
    if replace and np.count_nonzero(len(p) * p > 0.1) > _MANY_OUTCOMES:
        return _by_aliases(p, size)
    order = _likeliest_first(p)
    if replace or size == 1:
        return order[p[order].cumsum()[:-1].searchsorted(stream.uniforms(size))]
    return order[_without_replacement(p[order], size)]


def _likeliest_first(p: Floats) -> Indices:
    order = (-p).argsort()
    ranked = p[order]
    if np.count_nonzero(ranked[1:] == ranked[:-1]):
        # Equal probabilities must fall where R's heapsort leaves them.
        order = np.arange(len(p))
        _heapsort_descending.sized(len(p) * len(p).bit_length())(p.data, order.data)
    return order


@InPlaceKernel
def _heapsort_descending(keys: Buffer, heap: Buffer) -> None:
    for root in range(len(heap) // 2 - 1, -1, -1):
        _sift_down(keys, heap, root, len(heap))
    for end in range(len(heap) - 1, 0, -1):
        heap[0], heap[end] = heap[end], heap[0]
        _sift_down(keys, heap, 0, end)


@jitable
def _sift_down(keys: Buffer, heap: Buffer, hole: int, end: int) -> None:
    sinking = heap[hole]
    child = 2 * hole + 1
    while child < end:
        if child + 1 < end and keys[heap[child + 1]] < keys[heap[child]]:
            child += 1
        if keys[sinking] <= keys[heap[child]]:
            break
        heap[hole] = heap[child]
        hole, child = child, 2 * child + 1
    heap[hole] = sinking


def _without_replacement(p: Floats, size: int) -> list[int]:
    """Invert the distribution of the outcomes that are left, once for each draw."""
    left = list(range(len(p)))
    drawn = []
    mass, summed_at = 1.0, np.inf
    for u in stream.uniforms(size).tolist():
        if mass < summed_at / 1024:  # Sum afresh before the subtractions' rounding can matter.
            cumulative, summed_at = p[left].cumsum(), mass
        last = len(left) - 1
        at = int(cumulative[:last].searchsorted(mass * u))
        drawn.append(left.pop(at))
        mass -= p[drawn[-1]]
        np.subtract(cumulative[at + 1 : last + 1], p[drawn[-1]], out=cumulative[at:last])
    return drawn


def _by_aliases(p: Floats, size: int) -> Indices:
    """Walker's method (Ripley 1987, 3.13B): pick a cell, then keep it or take its alias."""
    n = len(p)
    kept_share, aliases = p * n, np.arange(n)
    queue = np.concatenate([np.flatnonzero(kept_share < 1), np.flatnonzero(kept_share >= 1)[::-1]])
    short = int(np.count_nonzero(kept_share < 1))
    _top_up.sized(n)(kept_share.data, aliases.data, queue.data, short)
    if stream.rounding:
        cells, within = np.divmod(n * stream.uniforms(size), 1.0)
        cells = cells.astype(np.int64)
    else:
        with stream.lock:
            cells, within = _cells_and_uniforms(n, size)
    return np.where(within < kept_share[cells], cells, aliases[cells])


@InPlaceKernel
def _top_up(share: Buffer, aliases: Buffer, queue: Buffer, donor: int) -> None:
    """Fill each cell that is short of 1 from the first that is not, which may then fall short."""
    for position in range(len(queue) - 1):
        if not position < donor < len(queue):
            break
        cell = queue[position]
        aliases[cell] = queue[donor]
        share[queue[donor]] += share[cell] - 1.0
        if share[queue[donor]] < 1.0:
            donor += 1


def _cells_and_uniforms(n: int, size: int) -> tuple[Indices, Floats]:
    """Draw, `size` times over, an index below `n` and then a uniform."""
    _, pieces = index_width(n)
    cells, within = np.empty(size, dtype=np.int64), np.empty(size)
    done = 0
    while done < size:
        uniforms = stream.peek(min(5 * (size - done) + 8, _BLOCK))
        tries = candidates(uniforms[:-1], n)
        starts = np.empty(size - done, dtype=np.int64)
        found, used = _accepted_tries.sized(len(tries) / 2)((tries < n).data, pieces, starts.data)
        cells[done : done + found] = tries[starts[:found]]
        within[done : done + found] = uniforms[starts[:found] + pieces]
        stream.skip(used)
        done += found
    return cells, within


@InPlaceKernel
def _accepted_tries(acceptable: Buffer, pieces: int, starts: Buffer) -> tuple[int, int]:
    found = at = 0
    while at < len(acceptable) and found < len(starts):
        if acceptable[at]:
            starts[found] = at
            found += 1
            at += 1
        at += pieces
    return found, at
