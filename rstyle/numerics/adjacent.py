"""Columns that lie evenly spaced in one array, as a frame's often do, seen as one matrix.

One copy of such a run is quicker than a copy of each column, above all among threads.
"""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.lib.stride_tricks import as_strided


def adjacent_runs(columns: Sequence[np.ndarray]) -> Iterator[np.ndarray]:
    """Views whose rows are, in turn, the `columns`, which have one length.

    >>> block = np.arange(6).reshape(3, 2)
    >>> [run.tolist() for run in adjacent_runs([block[0], block[2], np.ones(2)])]
    [[[0, 1], [4, 5]], [[1.0, 1.0]]]
    """
    start = 0
    while start < len(columns):
        first, stop, gap = columns[start], start + 1, 0
        origin = _address(first)
        while stop < len(columns) and _in_same_array(first, columns[stop]):
            distance = _address(columns[stop]) - origin
            if stop == start + 1:
                gap = distance
            elif distance != gap * (stop - start):
                break
            stop += 1
        shape, strides = (stop - start, len(first)), (gap, *first.strides)
        yield as_strided(first, shape, strides, writeable=False) if shape[0] > 1 else first[None]
        start = stop


def _address(column: np.ndarray) -> int:
    return column.__array_interface__["data"][0]


def _in_same_array(a: np.ndarray, b: np.ndarray) -> bool:
    return a.base is not None and a.base is b.base and (a.dtype, a.strides) == (b.dtype, b.strides)
