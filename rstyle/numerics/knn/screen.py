"""Rough distances from single-precision matrix products, which rule out nearly all training rows.

They only ever underestimate a distance, so no voter is lost.
"""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rstyle.numerics.compiled import compiled_as
from rstyle.numerics.parallel import row_blocks
from rstyle.numerics.regression.blocks import blocks_of, over_blocks
from rstyle.numerics.typing import Floats, Indices

Singles = NDArray[np.float32]

_TILE_CELLS, _CACHED_CELLS = 1 << 19, 1 << 15
_UNDERFLOW = 1e-30
_RUN = 64
# Of every k-th training row, about one is among a query's k nearest, and very rarely seven.
_UNLIKELY_COUNT, _GUESS_MARGIN = 7, 1.01
_LEAST_SAMPLE, _MOST_SAMPLED_PER_NEIGHBOUR = 32, 64


class Tile(NamedTuple):
    """Queries by some training rows. A product plus its query's offset is at most `scale` times
    the squared distance.
    """

    first: int  # of the training rows
    products: Singles
    offsets: Floats
    scale: float


def is_worth_guessing(rows: int, k: int) -> bool:
    """Whether every k-th row makes a sample that is of use, and that costs less than it saves."""
    return _LEAST_SAMPLE < rows / k < _MOST_SAMPLED_PER_NEIGHBOUR * k


class Screen:
    """The training rows in single precision, moved and scaled to lie near the origin."""

    def __init__(self, train: Floats, test: Floats) -> None:
        self.centre = np.median(train[:: 1 + len(train) // 64], axis=0)
        extent = max(train.max(), test.max()) - min(train.min(), test.min())
        self.scale = 2.0 ** -math.frexp(extent)[1]
        self.train = np.empty((len(train), train.shape[1] + 1), dtype=np.float32)

        def fill(rows: slice) -> None:
            self.train[rows, -1] = self._round(train[rows], self.train[rows, :-1])

        list(over_blocks(fill, blocks_of(train)))

    def tiles(self, test: Floats) -> Iterator[Tile]:
        """Tiles that cover the training rows in order. Each overwrites the last."""
        points, offsets = self._queries(test)
        length = min(1 + _TILE_CELLS // len(test), len(self.train))
        room = np.empty(len(test) * length, dtype=np.float32)
        for rows in row_blocks(len(self.train), length):
            others = self.train[rows]
            products = room[: len(test) * len(others)].reshape(len(test), len(others))
            np.matmul(points, others.T, out=products)
            yield Tile(rows.start, products, offsets, self.scale**2)

    def likely_reach(self, test: Floats, k: int) -> Floats:
        """Squared distances within which each query almost surely has `k` rows."""
        points, offsets = self._queries(test)
        sampled = points @ self.train[::k].T
        sampled.partition(_UNLIKELY_COUNT - 1)
        rough = sampled[:, _UNLIKELY_COUNT - 1] + offsets
        return np.maximum(rough, 0) * (_GUESS_MARGIN / self.scale**2)

    def _queries(self, test: Floats) -> tuple[Singles, Floats]:
        """Points and offsets, such that |x - y|^2 = (-2 x, 1) . (y, |y|^2) + |x|^2."""
        points = np.ones((len(test), test.shape[1] + 1), dtype=np.float32)
        norms = self._round(test, points[:, :-1])
        points[:, :-1] *= -2
        return points, norms - _UNDERFLOW

    def _round(self, x: Floats, out: Singles) -> Floats:
        """Gives the squared norms, shrunk by more than all the rounding in a product can add."""
        norms = np.empty(len(x))
        for rows in row_blocks(len(x), 1 + _CACHED_CELLS // x.shape[1]):
            centred = x[rows] - self.centre
            centred *= self.scale
            out[rows] = centred
            norms[rows] = np.einsum("ij,ij->i", centred, centred)
        return norms * (1 - (x.shape[1] + 8) * 6 * 2.0**-24)


def _shortlist_by_runs(products: Singles, limit: np.float32, first: int, rows: Indices) -> int:
    """Most runs hold one candidate or none, which one sum over many cells at once can tell.

    Each candidate adds the length of a run, and its own place in it.
    """
    count = 0
    for start in range(0, len(products), _RUN):
        run, total = products[start : start + _RUN], np.int32(2 * _RUN)
        if len(run) == _RUN:
            total = np.int32(0)
            for place in range(_RUN):
                total = np.int32(total + np.int32(_RUN + place) * np.int32(run[place] <= limit))
        if total >= 2 * _RUN:
            for place in range(len(run)):
                rows[np.uint64(count)] = first + start + place
                count += run[place] <= limit
        elif total:
            rows[count] = first + start + total - _RUN
            count += 1
    return count


@compiled_as(_shortlist_by_runs)
def shortlist(products: Singles, limit: np.float32, first: int, rows: Indices) -> int:
    """List the rows, numbered from `first`, whose product is within `limit`; return how many."""
    (found,) = (products <= limit).nonzero()
    rows[: len(found)] = first + found
    return len(found)
