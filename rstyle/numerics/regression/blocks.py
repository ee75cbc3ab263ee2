"""Work on a tall matrix one block of rows at a time."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Protocol, TypeVar

import numpy as np

from rstyle.numerics.parallel import in_threads, row_blocks
from rstyle.numerics.progress import with_progress

T = TypeVar("T")

_BLOCK_CELLS = 200_000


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
