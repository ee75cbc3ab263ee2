"""Loops that are written once, interpreted for small jobs and compiled for large ones.

Loading numba and a cached kernel takes about half a second and compiling one takes several, which
is longer than Python needs for a lab-sized problem.
"""

import functools
import threading
import time
from collections.abc import Callable
from typing import Any, Generic, ParamSpec, TypeVar

import numpy as np

P = ParamSpec("P")
T = TypeVar("T")
Function = TypeVar("Function", bound=Callable[..., Any])

_SECONDS_PER_STEP = 3e-7
_PATIENCE_SECONDS = 1.0

_unregistered: list[Callable[..., Any]] = []
_compiling = threading.Lock()


def jitable(function: Function) -> Function:
    """Mark a plain function as one that kernels may call.

    numba's cache only notices edits to a kernel's own file, so keep the two together.
    """
    _unregistered.append(function)
    return function


class Kernel(Generic[P, T]):
    """Decorates a function in numba's subset of Python; `kernel.sized(steps)(...)` runs it."""

    def __init__(self, function: Callable[P, T]) -> None:
        self._function = function
        self._compiled: Callable[P, T] | None = None
        self._interpreted_seconds = 0.0
        self.__doc__ = function.__doc__

    def sized(self, steps: float) -> Callable[P, T]:
        """The form of the function that soonest finishes about `steps` inner-loop steps."""
        expected = self._interpreted_seconds + steps * _SECONDS_PER_STEP
        if self._compiled is None and expected < _PATIENCE_SECONDS:
            return self.interpreted
        return self.compiled

    def interpreted(self, *args: P.args, **kwargs: P.kwargs) -> T:
        """Run as Python, counting the time so that a loop of small calls ends up compiled."""
        start = time.perf_counter()
        with np.errstate(all="ignore"):
            result = self._function(*args, **kwargs)
        self._interpreted_seconds += time.perf_counter() - start
        return result

    @property
    def compiled(self) -> Callable[P, T]:
        """The function as machine code, which releases the GIL."""
        with _compiling:
            if self._compiled is None:
                self._compiled = _compile(self._function)
        return self._compiled


def _compile(function: Callable[P, T]) -> Callable[P, T]:
    import numba
    from numba.extending import register_jitable

    while _unregistered:
        register_jitable(error_model="numpy")(_unregistered.pop())
    jit: Any = functools.partial(numba.njit, function, nogil=True, error_model="numpy")
    try:
        return jit(cache=True)
    except RuntimeError:  # Neither the install nor the user's cache folder is writable.
        return jit()
