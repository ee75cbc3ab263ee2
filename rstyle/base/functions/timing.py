"""Timing a computation."""

import os
from collections.abc import Callable
from time import perf_counter, sleep
from typing import Any

import numpy as np

from rstyle.base.arguments import number
from rstyle.errors import RError
from rstyle.objects import Vector
from rstyle.typing import NumberLike

_START = perf_counter()


def proc_time() -> Vector:
    """The seconds of user and system time used, and those elapsed since rstyle was imported.

    >>> names(proc_time())
    [1] "user"    "system"  "elapsed"
    """
    used = os.times()
    seconds = np.round([used.user, used.system, perf_counter() - _START], 3)
    return Vector(seconds, names=["user", "system", "elapsed"])


def system_time(expr: Callable[[], Any]) -> Vector:
    """The seconds that `expr`, a function of no arguments, takes.

    >>> system_time(lambda: sort(runif(100)))["elapsed"] >= 0
    True
    """
    if not callable(expr):
        raise RError("'expr' must be a function, or it has already run: system_time(lambda: ...)")
    start = proc_time()
    expr()
    return round(proc_time() - start, 3)


def Sys_sleep(time: NumberLike) -> None:
    """Wait for so many seconds.

    >>> Sys_sleep(0)
    """
    sleep(max(number(time, "time"), 0))
