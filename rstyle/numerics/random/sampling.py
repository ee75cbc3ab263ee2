"""Equally likely indices, counted from 0, as R's `sample.int` draws them.

Since R 3.6 an index is built from the top 16 bits of consecutive uniforms, cut to the width of its
bound, and drawn again if it is too large. Before that it was one uniform, scaled and rounded down.
"""

from collections.abc import Sized

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from rstyle.numerics.compiled import InPlaceKernel
from rstyle.numerics.random.stream import stream
from rstyle.numerics.typing import Buffer, Floats, Indices

_FEW = 300
_MOST_UNTAKEN = 1000  # Beyond this and ten times the sample, a list of all the items would not pay.
_BLOCK = 1 << 14
_LARGE_POPULATION = 10**7
_INTEGER_MAX = 2**31 - 1


def sample_indices(n: int, size: int, replace: bool = False) -> Indices:
    """R's `sample.int(n, size, replace) - 1`.

    >>> stream.seed(1)
    >>> sample_indices(10, 4)
    array([8, 3, 6, 0])
    """
    with stream.lock:
        if replace or size < 2:
            return _indices_below(n, size, shrinking=False)
        if n > _LARGE_POPULATION and size <= n / 2:
            return _first_distinct(n, size)
        return _take_and_refill(n, _indices_below(n, size, shrinking=True))


def sample_by_rounding(n: int, size: int) -> Indices:
    """A sample without replacement as before R 3.6, which some packages' own code still draws."""
    return _take_and_refill(n, _by_rounding(n, size, shrinking=True))


def index_width(bound: int) -> tuple[int, int]:
    """The bits in an index below `bound`, and the uniforms that one try at it consumes."""
    bits = (bound - 1).bit_length()
    return bits, bits // 16 + 1


def candidates(uniforms: Floats, bound: int) -> Indices:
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
        bits, pieces = index_width(bound)
        uniforms = stream.peek(min(_BLOCK, (wanted << bits) // bound * 3 // 2 + 8) * pieces)
        is_short = wanted < (_FEW if shrinking else 20)
        accept = _accept.or_until_it_pays(None if is_short else _accept_in_bulk)
        found, used = accept(uniforms.data, bound, bits, int(shrinking), drawn[done:].data)
        stream.skip(used)
        done += found
    return drawn


def _by_rounding(n: int, size: int, shrinking: bool) -> Indices:
    if n > _INTEGER_MAX:
        pairs = stream.uniforms(2 * size)
        uniforms = (np.floor(2.0**25 * pairs[::2]) + pairs[1::2]) / 2.0**25
    else:
        uniforms = stream.uniforms(size)
    return (uniforms * (n - np.arange(size) if shrinking else n)).astype(np.int64)


@InPlaceKernel
def _accept(uniforms: Buffer, bound: int, bits: int, step: int, drawn: Buffer) -> tuple[int, int]:
    """Fill `drawn` while the uniforms last; give the counts of indices and of uniforms used.

    The bound, which is `bits` wide, drops by `step` after each index.
    """
    found, wanted, mask = 0, len(drawn), (1 << bits) - 1
    joined, bits_to_come, used = 0, bits, 0
    for place, uniform in enumerate(uniforms):
        joined = joined << 16 | int(uniform * 65536.0)
        if bits_to_come >= 16:
            bits_to_come -= 16
            continue
        if joined & mask < bound:
            drawn[found] = joined & mask
            found, bound = found + 1, bound - step
            if found == wanted:
                return found, place + 1
            if bound - 1 <= mask >> 1 and bits:
                bits, mask = bits - 1, mask >> 1
        joined, bits_to_come, used = 0, bits, place + 1
    return found, used


def _accept_in_bulk(
    uniforms: Buffer, bound: int, bits: int, step: int, drawn: Buffer
) -> tuple[int, int]:
    """As `_accept`, but it stops where the width in bits changes."""
    pieces = index_width(bound)[1]
    wanted = min(len(drawn), bound - (1 << bits) // 2) if step else len(drawn)
    tries = candidates(np.asarray(uniforms)[: (2 * wanted + 8) * pieces], bound)[::pieces]
    accepted = (_below_shrinking(tries, bound) if step else tries < bound).nonzero()[0][:wanted]
    np.asarray(drawn)[: len(accepted)] = tries[accepted]
    return len(accepted), pieces * (
        int(accepted[-1]) + 1 if len(accepted) == wanted else len(tries)
    )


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
    if n > 10 * len(slots) + _MOST_UNTAKEN:
        _swap_in_bulk(slots.data, range(n))
    else:
        swap = _swap.or_until_it_pays(None if len(slots) < _FEW else _swap_in_bulk)
        swap(slots.data, np.arange(n).data)
    return slots


@InPlaceKernel
def _swap(slots: Buffer, items: Buffer) -> None:
    """Replace each slot by the item that is taken from it."""
    last = len(items) - 1
    for step, slot in enumerate(slots):
        slots[step], items[slot] = items[slot], items[last - step]


def _swap_in_bulk(slots: Buffer, items: Sized) -> None:
    """As `_swap`, without a loop over the steps: trace each item back to its first slot.

    `items` must be 0..n-1, and is never read.
    """
    slots, n, size = np.asarray(slots), len(items), len(slots)
    shift = size.bit_length()
    by_slot = np.sort(slots << shift | np.arange(size))
    slot, step = by_slot >> shift, by_slot & ((1 << shift) - 1)
    repeats = slot[1:] == slot[:-1]
    if not np.count_nonzero(repeats):
        return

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
    slots[step[again + 1]] = n - 1 - source[step[again]]


def _first_distinct(n: int, size: int) -> Indices:
    """Draw with replacement and pass over repeats, as R does when few are taken from very many."""
    drawn = np.empty(0, dtype=np.int64)
    while len(drawn) < size:
        more = _indices_below(n, size - len(drawn), shrinking=False)
        drawn = pd.unique(np.concatenate([drawn, more]))
    return drawn
