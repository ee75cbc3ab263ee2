"""A search that reads every training row, in order, and measures those that pass a screen."""

import math
from collections.abc import Iterator

import numpy as np

from rstyle.numerics.compiled import InPlaceKernel
from rstyle.numerics.knn.screen import Screen, Tile, is_worth_guessing, shortlist
from rstyle.numerics.knn.slots import Candidates, Slots, holds_voters, measure, offer, reach
from rstyle.numerics.parallel import row_blocks
from rstyle.numerics.typing import Floats, Indices

QUERY_BLOCK = 256

_SPARE_SLOTS = 32
_MOST_SLOTS = 1 << 21
_SECONDS_TO_COMPILE = 3


@InPlaceKernel
def offer_tile(
    slots: Slots,
    k: int,
    test: Floats,
    train: Floats,
    tile: Tile,
    guesses: Floats,
    candidates: Candidates,
) -> bool:
    """Offer each query the rows that may be within its reach and its guess, until slots run out."""
    for query in range(len(test)):
        start = 0
        while start < tile.products.shape[1]:
            # Stretches double in length, so that each holds about k rows that beat those before it.
            stop = start + max(tile.first + start, k + 1)
            furthest = min(reach(slots, query, k), guesses[query])
            limit = np.float32(furthest * tile.scale - tile.offsets[query])
            products = tile.products[query, start:stop]
            count = shortlist(products, limit, tile.first + start, candidates.rows)
            if count:
                measure(test[query], train, candidates, count)
                if not offer(slots, query, k, candidates, count):
                    return False
            start = stop
    return True


class Scan:
    """Prepared training and test rows. With `leave_one_out`, row i is no neighbour of query i."""

    def __init__(self, train: Floats, test: Floats, k: int, leave_one_out: bool) -> None:
        self.train, self.test, self.k, self.leave_one_out = train, test, k, leave_one_out
        admitted = len(test) * k * (1 + math.log2(len(train) / k))
        self.offer_tile = offer_tile.sized(
            admitted * (8 + k) + 500 * len(test), _SECONDS_TO_COMPILE
        )
        self.screen = Screen(train, test)

    def slots(self, queries: Indices, spare: int = _SPARE_SLOTS) -> Iterator[Slots]:
        """The final slots of consecutive runs of `queries`; runs are shorter when ties are many."""
        capacity = self.k + spare
        guess = is_worth_guessing(len(self.train), self.k)
        fill = self._fill_from_guesses if guess else self._fill_in_order
        for block in row_blocks(len(queries), 1 + _MOST_SLOTS // capacity):
            slots = Slots.empty(block.stop - block.start, self.k, capacity)
            if fill(slots, queries[block]):
                yield slots
            else:
                yield from self.slots(queries[block], 8 * spare)

    def _fill_in_order(self, slots: Slots, queries: Indices) -> bool:
        return self._fill(slots, queries, np.full(len(queries), np.inf))

    def _fill_from_guesses(self, slots: Slots, queries: Indices) -> bool:
        """Skip the far rows that R admits at first, and start again where that could matter."""
        k, capacity, each = self.k, slots.rows.shape[1], np.arange(len(queries))
        guesses = self.screen.likely_reach(self.test[queries], k)
        slots.allowed[:] = capacity
        if not self._fill(slots, queries, guesses):
            return False
        (again,) = ((reach(slots, each, k) > guesses) | ~holds_voters(slots, each, k)).nonzero()
        if len(again):
            redone = Slots.empty(len(again), k, capacity)
            if not self._fill_in_order(redone, queries[again]):
                return False
            for whole, part in zip(slots, redone):
                whole[again] = part
        return True

    def _fill(self, slots: Slots, queries: Indices, guesses: Floats) -> bool:
        """False if slots run out."""
        test = self.test.take(queries, axis=0)
        for tile in self.screen.tiles(test):
            width = tile.products.shape[1]
            if self.leave_one_out:
                (own,) = ((tile.first <= queries) & (queries < tile.first + width)).nonzero()
                tile.products[own, queries[own] - tile.first] = np.nan
            room = Candidates.empty(width)
            if not self.offer_tile(slots, self.k, test, self.train, tile, guesses, room):
                return False
        return True
