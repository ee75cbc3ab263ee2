"""Independent pieces of work spread over the processor's cores."""

import functools
import os
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import ExitStack
from contextvars import ContextVar
from threading import Event, Lock
from typing import ParamSpec, TypeVar

from threadpoolctl import ThreadpoolController

Item = TypeVar("Item")
P = ParamSpec("P")
T = TypeVar("T")

ROWS_WORTH_THREADS = 200_000
"""For one quick pass over each of several columns."""

_MOST_CELLS_ON_ONE_THREAD = 8000  # OpenBLAS starts its threads a little above this.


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
    if len(items) < 2 or cores() < 2:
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
        if _SHARED_TEAM.get() is not None:
            return function(*args, **kwargs)
        with _Team() as team:
            token = _SHARED_TEAM.set(team)
            try:
                return function(*args, **kwargs)
            finally:
                _SHARED_TEAM.reset(token)

    return call


def steady_rounding(cells: int) -> None:
    """Keep BLAS on one thread for the rest of the team's work, if it would use more on `cells`.

    Its threads split sums, so that the last digit would depend on how many there are.
    """
    if cells > _MOST_CELLS_ON_ONE_THREAD and (team := _SHARED_TEAM.get()) is not None:
        team.hold_blas()


class _Team(ExitStack):
    """Threads that start when they are first wanted."""

    _holds_blas = False

    def hold_blas(self) -> None:
        if not self._holds_blas:
            self._holds_blas = True
            self.enter_context(_SINGLE_THREADED_BLAS)

    @functools.cached_property
    def pool(self) -> ThreadPoolExecutor:
        self.hold_blas()  # Its threads would compete with ours, even for a while after each call.
        return self.enter_context(ThreadPoolExecutor(cores()))


class _SingleThreadedBlas:
    """BLAS has one setting for the process: the first team in sets it, the last restores it."""

    def __init__(self) -> None:
        self._lock = Lock()
        self._holders = 0

    def __enter__(self) -> None:
        with self._lock:
            if self._holders == 0:
                self._limit = _blas().limit(limits=1, user_api="blas")
                _give_up_control()
            self._holders += 1

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._holders -= 1
            if self._holders == 0:
                self._limit.restore_original_limits()
                _give_up_control()


def _give_up_control() -> None:
    """Once a thread has set OpenBLAS, threadpoolctl ignores the others until it ends a `with`."""
    with _blas().limit(limits=None):
        pass


_SINGLE_THREADED_BLAS = _SingleThreadedBlas()
_SHARED_TEAM: ContextVar[_Team | None] = ContextVar("team", default=None)


@functools.cache
def _blas() -> ThreadpoolController:
    import scipy.linalg  # noqa: F401  (brings a BLAS of its own, which must be loaded to be seen)

    return ThreadpoolController()
