"""Loops that are written once, interpreted for small jobs and compiled for large ones.

Loading numba and a cached kernel takes about half a second and compiling one takes several, which
is longer than Python needs for a lab-sized problem.
"""

import functools
import sys
import threading
import time
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, ClassVar, Generic, ParamSpec, TypeVar

import numpy as np

P = ParamSpec("P")
T = TypeVar("T")
Function = TypeVar("Function", bound=Callable[..., Any])

_SECONDS_PER_STEP = 3e-7
_PATIENCE_SECONDS = 1.0
_BRIEF_SECONDS = 0.05

_unregistered: list[tuple[Callable[..., Any], Callable[..., Any]]] = []
_compiling = threading.Lock()


def jitable(function: Function) -> Function:
    """Mark a plain function as one that kernels in the same folder may call."""
    return compiled_as(function)(function)


def compiled_as(loop: Callable[..., Any]) -> Callable[[Function], Function]:
    """Mark a function of whole arrays that kernels may call; compiled, they run `loop` instead."""

    def mark(function: Function) -> Function:
        _unregistered.append((function, loop))
        return function

    return mark


class Kernel(Generic[P, T]):
    """Decorates a function in numba's subset of Python; `kernel.sized(steps)(...)` runs it."""

    _options: ClassVar[dict[str, Any]] = {"nogil": True, "error_model": "numpy"}

    def __init__(self, function: Callable[P, T]) -> None:
        self._function = function
        self._compiled: Any = None
        self._interpreted_seconds = 0.0
        self.__doc__ = function.__doc__

    def sized(self, steps: float, compile_seconds: float = _PATIENCE_SECONDS) -> Callable[P, T]:
        """The form of the function that soonest finishes about `steps` inner-loop steps.

        A kernel that is slow to compile says so, and is interpreted for longer while not cached.
        """
        expected = self._interpreted_seconds + steps * _SECONDS_PER_STEP
        # A cached build is worth loading sooner if numba is at hand, or if calls keep coming.
        eager = "numba" in sys.modules or self._interpreted_seconds > _BRIEF_SECONDS
        if self._compiled is None and expected < (_BRIEF_SECONDS if eager else _PATIENCE_SECONDS):
            return self.interpreted
        compiled = self.compiled
        is_ready = compile_seconds <= expected or self._compiled.overloads or self._is_on_disk
        return compiled if is_ready else self.interpreted

    @functools.cached_property
    def _is_on_disk(self) -> bool:
        folder, name = self._compiled.stats.cache_path, self._compiled.__qualname__
        return folder is not None and any(Path(folder).glob(f"*{name}-*.nbc"))

    def or_until_it_pays(self, other: Callable[P, T] | None = None) -> Callable[P, T]:
        """`other`, which needs no compiler, until its calls have taken as long as compiling would.

        By default that is the function itself, interpreted.
        """
        patience = _BRIEF_SECONDS if "numba" in sys.modules else _PATIENCE_SECONDS
        if self._interpreted_seconds > patience and (run := self.sized(0)) != self.interpreted:
            return run
        return functools.partial(self._timed, other or self._function)

    def interpreted(self, *args: P.args, **kwargs: P.kwargs) -> T:
        """Run as Python, counting the time so that a loop of small calls ends up compiled."""
        return self._timed(self._function, *args, **kwargs)

    @np.errstate(all="ignore")
    def _timed(self, function: Callable[..., T], *args: Any, **kwargs: Any) -> T:
        start = time.perf_counter()
        result = function(*args, **kwargs)
        self._interpreted_seconds += time.perf_counter() - start
        return result

    @property
    def compiled(self) -> Callable[P, T]:
        """The function as machine code, which releases the GIL."""
        with _compiling:
            if self._compiled is None:
                self._compiled = _compile(self._function, self._options)
        return self._compiled


class InPlaceKernel(Kernel[P, T]):
    """A kernel that makes no arrays, which spares its helpers from counting references to them."""

    _options: ClassVar[dict[str, Any]] = Kernel._options | {"_nrt": False}


def _compile(function: Callable[P, T], options: dict[str, Any]) -> Callable[P, T]:
    import numba

    while _unregistered:
        _register(*_unregistered.pop())
    # numba files its cache by name and checks only the kernel's own file for changes.
    sources = sorted(Path(function.__code__.co_filename).parent.glob("*.py"))
    function.__qualname__ += f"_{zlib.crc32(b''.join(map(Path.read_bytes, sources))):08x}"
    jit: Any = functools.partial(numba.njit, function, **options)
    try:
        return jit(cache=True)
    except RuntimeError:  # Neither the install nor the user's cache folder is writable.
        return jit()


def _register(function: Callable[..., Any], loop: Callable[..., Any]) -> None:
    from numba.extending import overload

    overload(function, {"error_model": "numpy"}, strict=False)(lambda *args, **kwargs: loop)
