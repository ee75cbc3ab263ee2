"""Reduces a tall regression problem to a small triangle, one block of rows at a time.

The triangle `T` of `[X y]` satisfies `T'T = [X y]'[X y]`, so it answers every least-squares
question about `y` and any choice of columns from `X`.
"""

import functools
import math
from typing import Protocol

import numpy as np

from rstyle.numerics.extremes import largest
from rstyle.numerics.regression.blocks import Block, Rows

_MOST_CELLS_TO_REFLECT = 10_000
# Cross products square the condition number. Up to this square they keep nine digits or more.
_WORST_SQUARED_CONDITION = 1e7
# numpy lets other threads run only during a stack of decompositions with so many columns in all.
_LEAST_STACKED_COLUMNS, _LEAST_STACKED_ROWS = 500, 100
_SMALLEST_SQUARE = 1e-280
_SAMPLE_ROWS = 256
_FAR_FROM_ZERO = 0.9


class NotFiniteError(ArithmeticError):
    """The design or the response holds an infinite or missing value."""


class Reducer(Protocol):
    """A way to shrink each block, to combine what is left, and to get the triangle from that."""

    def reduce(self, block: Block) -> np.ndarray: ...

    def combine(self, total: np.ndarray, piece: np.ndarray) -> np.ndarray: ...

    def triangle(self, total: np.ndarray) -> np.ndarray | None: ...


class Reflections:
    """Accurate for any design."""

    def reduce(self, block: Block) -> np.ndarray:
        return triangle_of(block.both)

    def combine(self, total: np.ndarray, piece: np.ndarray) -> np.ndarray:
        return householder(np.vstack([total, piece]))

    def triangle(self, total: np.ndarray) -> np.ndarray:
        if not math.isfinite(largest(np.abs(total))):
            raise NotFiniteError
        return total


class CrossProducts:
    """Four times as fast, but it gives no triangle where that would cost too many digits.

    A column far from zero, such as a year, is nearly a multiple of the intercept. That multiple,
    given in `shifts` by column, is taken out of each block and put back in the triangle.
    """

    def __init__(self, shifts: dict[int, float]) -> None:
        self.shifts = shifts

    def reduce(self, block: Block) -> np.ndarray:
        for column, shift in self.shifts.items():
            block.both[:, column] -= shift * block.both[:, 0]
        return block.cross_products()

    def combine(self, total: np.ndarray, piece: np.ndarray) -> np.ndarray:
        return total + piece

    def triangle(self, total: np.ndarray) -> np.ndarray | None:
        # A column of zeros, as for an empty cell of an interaction, stays one in the triangle.
        filled = np.append(total[:-1].any(axis=1), True)
        cells = ... if filled.all() else np.ix_(filled, filled)
        factor = _cholesky(total[cells])
        if factor is None:
            return None
        triangle = np.zeros_like(total)
        triangle[cells] = factor
        for column, shift in self.shifts.items():
            triangle[0, column] += shift * triangle[0, 0]
        return triangle


REFLECTIONS, CROSS_PRODUCTS = Reflections(), CrossProducts({})


def is_small(x: Rows) -> bool:
    """Whether cross products would save too little time to be worth their digits."""
    return x.shape[0] * x.shape[1] <= _MOST_CELLS_TO_REFLECT


def quickest_reducer(x: Rows) -> Reducer:
    """The reducer to try first."""
    if is_small(x):
        return REFLECTIONS
    sample = x[:_SAMPLE_ROWS]
    squares, shared = np.square(sample).sum(axis=0), sample[:, 0] @ sample
    far = np.flatnonzero(shared**2 > _FAR_FROM_ZERO * squares[0] * squares)
    return CrossProducts({column: shared[column] / squares[0] for column in far.tolist() if column})


def triangle_of(block: np.ndarray) -> np.ndarray:
    """As `householder` but for the signs. A tall block goes as a stack of short ones."""
    rows, columns = block.shape
    pieces = _LEAST_STACKED_COLUMNS // columns + 1
    if (height := rows // pieces) < max(_LEAST_STACKED_ROWS, 4 * columns):
        return householder(block)
    stack = block[: pieces * height].reshape(pieces, height, columns)
    return householder(np.vstack([*np.linalg.qr(stack, mode="r"), block[pieces * height :]]))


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
