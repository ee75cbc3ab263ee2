"""A tall matrix, taken a block of rows at a time so that the work stays in the cache."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from functools import partial
from typing import Self, TypeAlias, TypeVar

import numpy as np

from rstyle.numerics.parallel import in_threads, row_blocks
from rstyle.numerics.progress import with_progress

T = TypeVar("T")

_CELLS_WORTH_THREADS, _BLOCK_CELLS = 450_000, 1_000_000
# BLAS multiplies up to a quarter faster when the columns come in fours.
_COLUMNS_TOGETHER = 4


class BuiltRows(ABC):
    """A matrix whose rows are made when they are asked for."""

    shape: tuple[int, int]

    @abstractmethod
    def fill(self, out: np.ndarray, rows: slice) -> None:
        """Write a slice of rows into `out`, which is best column-major."""

    def __getitem__(self, rows: slice) -> np.ndarray:
        height, width = self.shape
        out = np.empty((len(range(*rows.indices(height))), width), order="F")
        self.fill(out, rows)
        return out


Rows: TypeAlias = np.ndarray | BuiltRows


class ColumnSubset(BuiltRows):
    """Some columns of a matrix, without a copy of them all."""

    def __init__(self, x: Rows, chosen: np.ndarray) -> None:
        self.x, self.chosen = x, chosen
        self.shape = x.shape[0], len(chosen)

    def fill(self, out: np.ndarray, rows: slice) -> None:
        self.x[rows].T.take(self.chosen, axis=0, out=out.T, mode="wrap")


class Block:
    """Some rows of `[X y]`, in memory of their own. It starts with `X` alone."""

    __slots__ = ("_padded", "both", "x")

    def __init__(self, x: Rows, rows: slice) -> None:
        width = x.shape[1] + 1
        self._padded = np.empty((width + -width % _COLUMNS_TOGETHER, rows.stop - rows.start))
        self.both = self._padded[:width].T
        self.x = self.both[:, :-1]
        if isinstance(x, np.ndarray):
            self.x[...] = x[rows]
        else:
            x.fill(self.x, rows)

    def complete(self, y: np.ndarray, weights: np.ndarray | None) -> Self:
        """Put in the response, and multiply each row by the root of its weight."""
        self.both[:, -1] = y
        if weights is not None:
            self.both *= np.sqrt(weights)[:, None]
        return self

    def cross_products(self) -> np.ndarray:
        """`[X y]'[X y]`."""
        width = self.both.shape[1]
        self._padded[width:] = 0.0
        # Unlike `@`, `dot` lets other threads run however small its result is.
        return np.dot(self._padded, self._padded.T)[:width, :width]


def blocks_of(x: Rows) -> list[slice]:
    """Blocks of rows that fit in the processor's cache but are much taller than wide."""
    rows, columns = x.shape[0], math.prod(x.shape[1:])
    most = max(_BLOCK_CELLS // max(columns, 16), 4 * columns)
    if rows <= 4 * columns or (rows <= most and rows * columns <= _CELLS_WORTH_THREADS):
        return [slice(0, rows)]
    pairs = math.ceil(rows / (2 * most))  # Equal blocks, in pairs, leave fewer cores idle.
    return row_blocks(rows, math.ceil(rows / (2 * pairs)))


def over_blocks(function: Callable[[slice], T], blocks: list[slice]) -> Iterator[T]:
    """`function` of each block, in order, with numpy's warnings left to the caller's checks."""
    if len(blocks) == 1:
        return iter([_quietly(function, blocks[0])])
    return with_progress(in_threads(partial(_quietly, function), blocks), "rows", len(blocks))


@np.errstate(all="ignore")
def _quietly(function: Callable[[slice], T], rows: slice) -> T:
    return function(rows)


def by_rows(function: Callable[[np.ndarray], np.ndarray], x: Rows) -> np.ndarray:
    """`function(x)`, for a function that treats each row on its own."""
    pieces = list(over_blocks(lambda rows: function(x[rows]), blocks_of(x)))
    return np.concatenate(pieces) if len(pieces) > 1 else pieces[0]
