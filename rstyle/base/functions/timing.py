"""Timing a computation."""

import os
import time
from collections.abc import Callable
from typing import Any

import numpy as np

from rstyle.errors import RError
from rstyle.objects import Vector

_START = time.perf_counter()


def proc_time() -> Vector:
    """The seconds of user and system time used, and those elapsed since rstyle was imported.

    >>> names(proc_time())
    [1] "user"    "system"  "elapsed"
    """
    used = os.times()
    seconds = np.round([used.user, used.system, time.perf_counter() - _START], 3)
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
