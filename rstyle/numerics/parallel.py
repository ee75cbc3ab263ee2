"""Independent pieces of work spread over the processor's cores."""

import functools
import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from threading import Event
from typing import TypeVar

from threadpoolctl import ThreadpoolController

Item = TypeVar("Item")
T = TypeVar("T")


def cores() -> int:
    """How many cores this process may use."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def row_blocks(rows: int, size: int) -> list[slice]:
    """Consecutive slices of at most `size` that cover `rows`.

    Block edges never depend on the number of cores, so neither do sums over blocks.

    >>> row_blocks(5, 2)
    [slice(0, 2, None), slice(2, 4, None), slice(4, 5, None)]
    """
    return [slice(start, min(start + size, rows)) for start in range(0, rows, size)]


def in_threads(
    function: Callable[[Item], T], items: Sequence[Item], abandoned: Event | None = None
) -> Iterator[T]:
    """`map` in order, on threads; it pays where `function` releases the GIL.

    `abandoned` is set once no more results are wanted, so that long tasks can stop at Ctrl-C.

    >>> list(in_threads(abs, [-1, 2, -3]))
    [1, 2, 3]
    """
    workers = min(cores(), len(items))
    if workers < 2:
        yield from map(function, items)
        return
    # BLAS's own threads would compete with ours.
    with _blas().limit(limits=1, user_api="blas"):
        pool = ThreadPoolExecutor(workers)
        try:
            yield from pool.map(function, items)
        finally:
            if abandoned is not None:
                abandoned.set()
            pool.shutdown(cancel_futures=True)


@functools.cache
def _blas() -> ThreadpoolController:
    import scipy.linalg  # noqa: F401  (brings a BLAS of its own, which must be loaded to be seen)

    return ThreadpoolController()
