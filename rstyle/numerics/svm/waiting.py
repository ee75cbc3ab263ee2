"""Waiting for libsvm, which reports no progress and does not look for Ctrl-C."""

import itertools
import threading
from collections.abc import Callable
from concurrent.futures import Future, wait

from rstyle.numerics.progress import with_progress

_ROWS_SOLVED_AT_ONCE = 1000


def interruptibly(work: Callable[[], None], rows: int) -> None:
    """Do `work`, on another thread if it may be long, while this one counts the seconds.

    Ctrl-C ends the wait. The solver then runs on unseen, but does not keep Python from exiting.
    """
    if rows <= _ROWS_SOLVED_AT_ONCE or threading.current_thread() is not threading.main_thread():
        work()
        return
    outcome: Future[None] = Future()

    def run() -> None:
        try:
            work()
            outcome.set_result(None)
        except BaseException as error:
            outcome.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    for _ in with_progress(itertools.count(), "svm (seconds)"):
        if wait([outcome], timeout=1).done:
            break
    outcome.result()
