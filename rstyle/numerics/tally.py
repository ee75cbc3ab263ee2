"""Counting combinations of codes."""

import functools
import math
from collections.abc import Sequence

import numpy as np

from rstyle.numerics.parallel import in_threads, row_blocks

_BLOCK_ROWS = 1 << 18
_BLOCKS_WORTH_THREADS = 5


def tally(
    codes: Sequence[np.ndarray], extents: Sequence[int], weights: np.ndarray | None = None
) -> np.ndarray:
    """Count codes from -1 up to each extent, in an array that is one longer along every axis.

    >>> tally([np.array([0, 1, 1, -1])], [2]).tolist()
    [1, 1, 2]
    """
    shape = [extent + 1 for extent in extents]
    size = math.prod(shape)
    narrowest = np.min_scalar_type(-size - 1)

    def count(rows: slice) -> np.ndarray:
        cell = codes[0][rows].astype(narrowest)
        cell += 1
        for column, extent in zip(codes[1:], shape[1:]):
            cell *= extent
            cell += column[rows]
            cell += 1
        return np.bincount(cell, None if weights is None else weights[rows], minlength=size)

    size_of_block = max(_BLOCK_ROWS, 4 * size)
    blocks = row_blocks(len(codes[0]), size_of_block) or [slice(0)]
    counts = (in_threads if len(blocks) >= _BLOCKS_WORTH_THREADS else map)(count, blocks)
    return functools.reduce(np.add, counts).reshape(shape)
