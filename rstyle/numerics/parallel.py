"""Independent pieces of work spread over the processor's cores."""

import functools
import os
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import ExitStack
from contextvars import ContextVar
from threading import Event
from typing import ParamSpec, TypeVar

from threadpoolctl import ThreadpoolController

Item = TypeVar("Item")
P = ParamSpec("P")
T = TypeVar("T")

ROWS_WORTH_THREADS = 200_000
"""For one quick pass over each of several columns."""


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
    if min(cores(), len(items)) < 2:
        yield from map(function, items)
        return
    with _Team() as own:
        pool = (_SHARED_TEAM.get() or own).pool
        tasks: deque[Future[T]] = deque()
        try:
            tasks.extend(pool.submit(function, item) for item in items)
            while tasks:
                yield tasks[0].result()
                tasks.popleft()
        finally:
            if abandoned is not None:
                abandoned.set()
            wait([task for task in tasks if not task.cancel()])


def on_one_team(function: Callable[P, T]) -> Callable[P, T]:
    """Decorates work of many passes, so that they all share the threads that the first starts."""

    @functools.wraps(function)
    def call(*args: P.args, **kwargs: P.kwargs) -> T:
        with _Team() as own:
            token = _SHARED_TEAM.set(_SHARED_TEAM.get() or own)
            try:
                return function(*args, **kwargs)
            finally:
                _SHARED_TEAM.reset(token)

    return call


class _Team(ExitStack):
    """Threads that start when they are first wanted."""

    @functools.cached_property
    def pool(self) -> ThreadPoolExecutor:
        # BLAS's own threads would compete with ours, even for a while after each of its calls.
        self.enter_context(_blas().limit(limits=1, user_api="blas"))
        return self.enter_context(ThreadPoolExecutor(cores()))


_SHARED_TEAM: ContextVar[_Team | None] = ContextVar("team", default=None)


@functools.cache
def _blas() -> ThreadpoolController:
    import scipy.linalg  # noqa: F401  (brings a BLAS of its own, which must be loaded to be seen)

    return ThreadpoolController()
