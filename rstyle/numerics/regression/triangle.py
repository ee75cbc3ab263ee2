"""Reduces a tall regression problem to a small triangle, one block of rows at a time.

The triangle `T` of `[X y]` satisfies `T'T = [X y]'[X y]`, so it answers every least-squares
question about `y` and any choice of columns from `X`.
"""

import functools
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Protocol, TypeVar

import numpy as np

from rstyle.numerics.parallel import in_threads, row_blocks
from rstyle.numerics.progress import with_progress

T = TypeVar("T")

_BLOCK_CELLS = 400_000
# Cross products square the condition number. Up to this square they keep nine digits or more.
_WORST_SQUARED_CONDITION = 1e7
_SMALLEST_SQUARE = 1e-280
_SAMPLE_ROWS = 256
_FAR_FROM_ZERO = 0.9


class NotFiniteError(ArithmeticError):
    """The design or the response holds an infinite or missing value."""


class Rows(Protocol):
    """A matrix that hands out blocks of rows: an array, or a design built on demand."""

    @property
    def shape(self) -> tuple[int, ...]: ...

    def __getitem__(self, rows: slice, /) -> np.ndarray: ...


@dataclass(frozen=True)
class Columns:
    """Some columns of a matrix, without a copy of them all."""

    x: Rows
    chosen: np.ndarray

    @property
    def shape(self) -> tuple[int, ...]:
        return self.x.shape[0], len(self.chosen)

    def __getitem__(self, rows: slice, /) -> np.ndarray:
        return self.x[rows][:, self.chosen]


def blocks_of(x: Rows) -> list[slice]:
    """Blocks of rows that fit in the processor's cache but are much taller than wide."""
    rows, columns = x.shape
    return row_blocks(rows, max(_BLOCK_CELLS // max(columns, 8), 4 * columns)) or [slice(0, 0)]


def over_blocks(function: Callable[[slice], T], blocks: list[slice]) -> Iterator[T]:
    """`function` of each block, in order, with numpy's warnings left to the caller's checks."""

    def quietly(rows: slice) -> T:
        with np.errstate(all="ignore"):
            return function(rows)

    if len(blocks) == 1:
        return iter([quietly(blocks[0])])
    return with_progress(in_threads(quietly, blocks), "rows", len(blocks))


def by_rows(function: Callable[[np.ndarray], np.ndarray], x: Rows) -> np.ndarray:
    """`function(x)`, for a function that treats each row on its own."""
    return np.concatenate(list(over_blocks(lambda rows: function(x[rows]), blocks_of(x))))


class Reducer(Protocol):
    """A way to shrink each block, to combine what is left, and to get the triangle from that."""

    def reduce(self, block: np.ndarray) -> np.ndarray: ...

    def combine(self, total: np.ndarray, piece: np.ndarray) -> np.ndarray: ...

    def triangle(self, total: np.ndarray) -> np.ndarray | None: ...


class Reflections:
    """Accurate for any design."""

    def reduce(self, block: np.ndarray) -> np.ndarray:
        return householder(block)

    def combine(self, total: np.ndarray, piece: np.ndarray) -> np.ndarray:
        return householder(np.vstack([total, piece]))

    def triangle(self, total: np.ndarray) -> np.ndarray:
        if not np.isfinite(total).all():
            raise NotFiniteError
        return total


class CrossProducts:
    """Four times as fast, but it gives no triangle where that would cost too many digits.

    A column far from zero, such as a year, is nearly a multiple of the intercept. That multiple,
    given in `shifts` by column, is taken out of each block and put back in the triangle.
    """

    def __init__(self, shifts: dict[int, float]) -> None:
        self.shifts = shifts

    def reduce(self, block: np.ndarray) -> np.ndarray:
        for column, shift in self.shifts.items():
            block[:, column] -= shift * block[:, 0]
        return block.T @ block

    def combine(self, total: np.ndarray, piece: np.ndarray) -> np.ndarray:
        return total + piece

    def triangle(self, total: np.ndarray) -> np.ndarray | None:
        # A column of zeros, as for an empty cell of an interaction, stays one in the triangle.
        filled = np.append(total[:-1].any(axis=1), True)
        factor = _cholesky(total[np.ix_(filled, filled)])
        if factor is None:
            return None
        triangle = np.zeros_like(total)
        triangle[np.ix_(filled, filled)] = factor
        for column, shift in self.shifts.items():
            triangle[0, column] += shift * triangle[0, 0]
        return triangle


REFLECTIONS, CROSS_PRODUCTS = Reflections(), CrossProducts({})


def quickest_reducer(x: Rows, blocks: list[slice]) -> Reducer:
    """The reducer to try first."""
    if len(blocks) == 1 or not x.shape[1]:
        return REFLECTIONS
    sample = x[:_SAMPLE_ROWS]
    squares, shared = np.square(sample).sum(axis=0), sample[:, 0] @ sample
    far = np.flatnonzero(shared**2 > _FAR_FROM_ZERO * squares[0] * squares)
    return CrossProducts({column: shared[column] / squares[0] for column in far.tolist() if column})


def augmented(x: np.ndarray, y: np.ndarray, root_weights: np.ndarray | None) -> np.ndarray:
    """`[X y]` with each row multiplied by the root of its weight."""
    block = np.empty((x.shape[1] + 1, len(y))).T
    if root_weights is None:
        block[:, :-1], block[:, -1] = x, y
    else:
        np.multiply(x, root_weights[:, None], out=block[:, :-1])
        np.multiply(y, root_weights, out=block[:, -1])
    return block


def householder(block: np.ndarray) -> np.ndarray:
    """The triangle of one block, by orthogonal reflections."""
    packed = np.linalg.qr(block, mode="raw")[0].T[: block.shape[1]]
    return packed * _upper_mask(*packed.shape)


@functools.lru_cache(maxsize=4)
def _upper_mask(rows: int, columns: int) -> np.ndarray:
    """Kept, since making it takes longer than the reflections of a small problem."""
    return ~np.tri(rows, columns, -1, dtype=bool)


def _cholesky(products: np.ndarray) -> np.ndarray | None:
    """The triangle from `[X y]'[X y]`, or None if that would cost too many digits."""
    squares = products.diagonal()[:-1]
    if not (squares.size and np.isfinite(products).all() and squares.min() > _SMALLEST_SQUARE):
        return None
    norms = np.sqrt(squares)
    scaled = products[:-1, :-1] / np.outer(norms, norms)
    try:
        lower = np.linalg.cholesky(scaled)
    except np.linalg.LinAlgError:
        return None
    inverse = np.linalg.inv(lower.T)
    if np.linalg.norm(scaled, 1) * np.vdot(inverse, inverse) > _WORST_SQUARED_CONDITION:
        return None
    effects = (products[:-1, -1] / norms) @ inverse
    triangle = np.zeros_like(products)
    triangle[:-1, :-1] = lower.T * norms
    triangle[:-1, -1] = effects
    triangle[-1, -1] = np.sqrt(max(products[-1, -1] - effects @ effects, 0.0))
    return triangle
