"""Equally likely indices, counted from 0, as R's `sample.int` draws them.

Since R 3.6 an index is built from the top 16 bits of consecutive uniforms, cut to the width of its
bound, and drawn again if it is too large. Before that it was one uniform, scaled and rounded down.
"""

from operator import length_hint

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from rstyle.numerics.random.stream import stream

Indices = NDArray[np.int64]

_FEW = 400
_BLOCK = 1 << 14
_LARGE_POPULATION = 10**7
_INTEGER_MAX = 2**31 - 1


def sample_indices(n: int, size: int, replace: bool = False) -> Indices:
    """R's `sample.int(n, size, replace) - 1`.

    >>> stream.seed(1)
    >>> sample_indices(10, 4)
    array([8, 3, 6, 0])
    """
    if replace or size < 2:
        return _indices_below(n, size, shrinking=False)
    if n > _LARGE_POPULATION and size <= n / 2:
        return _first_distinct(n, size)
    return _take_and_refill(n, _indices_below(n, size, shrinking=True))


def index_width(bound: int) -> tuple[int, int]:
    """The bits in an index below `bound`, and the uniforms that one try at it consumes."""
    bits = (bound - 1).bit_length()
    return bits, bits // 16 + 1


def candidates(uniforms: NDArray[np.float64], bound: int) -> Indices:
    """The tries at an index below `bound` that begin at each of the uniforms."""
    bits, pieces = index_width(bound)
    top = (uniforms * 65536.0).astype(np.int64)
    tries = len(top) - pieces + 1
    joined = top[:tries]
    for piece in range(1, pieces):
        joined = (joined << 16) | top[piece : piece + tries]
    return joined & ((1 << bits) - 1)


def _indices_below(n: int, size: int, shrinking: bool) -> Indices:
    """Indices below n, n, n..., or if `shrinking` below n, n - 1, n - 2..."""
    if stream.rounding:
        return _by_rounding(n, size, shrinking)
    drawn = np.empty(size, dtype=np.int64)
    done = 0
    while done < size:
        bound, wanted = n - done * shrinking, size - done
        is_short = wanted < (_FEW if shrinking else 25) and bound <= 1 << 15
        batch = (_one_by_one if is_short else _in_bulk)(bound, wanted, shrinking)
        drawn[done : done + len(batch)] = batch
        done += len(batch)
    return drawn


def _by_rounding(n: int, size: int, shrinking: bool) -> Indices:
    if n > _INTEGER_MAX:
        pairs = stream.uniforms(2 * size)
        uniforms = (np.floor(2.0**25 * pairs[::2]) + pairs[1::2]) / 2.0**25
    else:
        uniforms = stream.uniforms(size)
    return (uniforms * (n - np.arange(size) if shrinking else n)).astype(np.int64)


def _one_by_one(bound: int, wanted: int, shrinking: bool) -> list[int]:
    """Up to `wanted` indices of one uniform a try, in a loop that beats numpy's overheads."""
    tries = iter((stream.peek(2 * wanted + 4) * 65536.0).astype(np.int64).tolist())
    accepted = []
    for limit in range(bound, bound - wanted, -1) if shrinking else [bound] * wanted:
        mask = (1 << (limit - 1).bit_length()) - 1
        for piece in tries:
            if piece & mask < limit:
                accepted.append(piece & mask)
                break
    stream.skip(2 * wanted + 4 - length_hint(tries))
    return accepted


def _in_bulk(bound: int, wanted: int, shrinking: bool) -> Indices:
    """Up to `wanted` indices, all of the same width in bits."""
    bits, pieces = index_width(bound)
    if shrinking:
        wanted = min(wanted, bound - (1 << bits) // 2)
    count = min(_BLOCK, (wanted << bits) // bound * 3 // 2 + 16)
    tries = candidates(stream.peek(count * pieces), bound)[::pieces]
    accepted = (_below_shrinking(tries, bound) if shrinking else tries < bound).nonzero()[0][
        :wanted
    ]
    stream.skip(pieces * (int(accepted[-1]) + 1 if len(accepted) == wanted else count))
    return tries[accepted]


def _below_shrinking(tries: Indices, bound: int) -> NDArray[np.bool_]:
    """Which tries are below a bound that drops by one after each that is.

    Only those just below the first bound are in doubt. A verdict depends only on earlier ones, so
    each pass settles more of them, and a few settle all.
    """
    below = tries < bound - len(tries)
    doubtful = ((tries < bound) ^ below).nonzero()[0]
    room = bound - tries[doubtful] - below.cumsum()[doubtful]
    verdicts = room > 0
    while np.count_nonzero((revised := verdicts.cumsum() - verdicts < room) != verdicts):
        verdicts = revised
    below[doubtful] = verdicts
    return below


def _take_and_refill(n: int, slots: Indices) -> Indices:
    """Take the item in each slot of 0..n-1 in turn, and fill the gap with the last one left."""
    if len(slots) >= _FEW:
        return _trace_refills(n, slots)
    moved: dict[int, int] = {}
    taken = []
    for last, slot in zip(range(n - 1, -1, -1), slots.tolist()):
        taken.append(moved.get(slot, slot))
        moved[slot] = moved.get(last, last)
    return np.array(taken, dtype=np.int64)


def _trace_refills(n: int, slots: Indices) -> Indices:
    """`_take_and_refill` without a loop over the steps: trace each item back to its first slot."""
    size = len(slots)
    shift = size.bit_length()
    by_slot = np.sort(slots << shift | np.arange(size))
    slot, step = by_slot >> shift, by_slot & ((1 << shift) - 1)
    repeats = slot[1:] == slot[:-1]

    # Step i moves whatever is in slot n-1-i, which the latest step to draw that slot put there.
    source = np.arange(size)
    refilled = np.flatnonzero(np.append(~repeats, True) & (slot >= n - size))
    source[n - 1 - slot[refilled]] = step[refilled]
    unsettled = n - 1 - slot[refilled]
    while len(unsettled):
        nearer = source[unsettled]
        further = source[nearer]
        source[unsettled] = further
        unsettled = unsettled[further != nearer]

    again = np.flatnonzero(repeats)
    taken = slots.copy()
    taken[step[again + 1]] = n - 1 - source[step[again]]
    return taken


def _first_distinct(n: int, size: int) -> Indices:
    """Draw with replacement and pass over repeats, as R does when few are taken from very many."""
    drawn = np.empty(0, dtype=np.int64)
    while len(drawn) < size:
        more = _indices_below(n, size - len(drawn), shrinking=False)
        drawn = pd.unique(np.concatenate([drawn, more]))
    return drawn
