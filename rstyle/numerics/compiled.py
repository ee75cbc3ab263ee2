"""Loops that are written once, interpreted for small jobs and compiled for large ones.

Loading numba and a cached kernel takes about half a second and compiling one takes several, which
is longer than Python needs for a lab-sized problem.
"""

import contextlib
import functools
import inspect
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
_jitables: set[Callable[..., Any]] = set()
_inlined: set[Callable[..., Any]] = set()
_compiling = threading.Lock()


def jitable(function: Function) -> Function:
    """Mark a plain function as one that kernels may call."""
    return compiled_as(function)(function)


def inlined(function: Function) -> Function:
    """As `jitable`, for a step so short that a call, which copies its arguments, would slow it."""
    _inlined.add(function)
    return jitable(function)


def compiled_as(loop: Callable[..., Any]) -> Callable[[Function], Function]:
    """Mark a function of whole arrays that kernels may call; compiled, they run `loop` instead."""

    def mark(function: Function) -> Function:
        _unregistered.append((function, loop))
        _jitables.update((function, loop))
        return function

    return mark


class Kernel(Generic[P, T]):
    """Decorates a function in numba's subset of Python; `kernel.sized(steps)(...)` runs it."""

    _options: ClassVar[dict[str, Any]] = {"nogil": True, "error_model": "numpy"}

    def __init__(self, function: Callable[P, T]) -> None:
        self._function = function
        self._compiled: _MachineCode[P, T] | None = None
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
        is_built = self._compiled is not None and self._compiled.is_built
        return compiled if is_built or compile_seconds <= expected else self.interpreted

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
        """The function as machine code, which releases the GIL, unless numba is switched off."""
        if self._compiled is None:
            import numba

            if numba.config.DISABLE_JIT:  # type: ignore[attr-defined]
                return self.interpreted
            with _compiling:
                self._compiled = self._compiled or _MachineCode(self._function, self._options)
        return self._compiled


class InPlaceKernel(Kernel[P, T]):
    """A kernel that makes no arrays, which spares its helpers from counting references to them."""

    _options: ClassVar[dict[str, Any]] = Kernel._options | {"_nrt": False}


class VectorisedKernel(Kernel[P, T]):
    """A kernel whose sums may be reordered, so that its loops use SIMD instructions."""

    _options: ClassVar[dict[str, Any]] = Kernel._options | {"fastmath": {"reassoc", "contract"}}


class _MachineCode(Generic[P, T]):
    """A function under numba, which goes on without its cache if that cannot be read or written."""

    def __init__(self, function: Callable[P, T], options: dict[str, Any]) -> None:
        import numba

        while _unregistered:
            _register(*_unregistered.pop())
        _listen_for_compiling()
        function.__qualname__ += f"_{_checksum(function):08x}"
        self._jit: Any = functools.partial(numba.njit, function, **options)
        try:
            self._dispatcher = self._jit(cache=True)
        except RuntimeError:  # Neither the install nor the user's cache folder is writable.
            self._dispatcher = self._jit()
        self._was_on_disk = any(file.suffix == ".nbc" for file in self._cache_files())

    @property
    def is_built(self) -> bool:
        """Whether a call is likely to need no compiling."""
        return self._was_on_disk or bool(self._dispatcher.overloads)

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> T:
        dispatcher = self._dispatcher
        try:
            return dispatcher(*args, **kwargs)
        except Exception as error:  # Unpickling a damaged file can raise anything.
            if not isinstance(error, OSError) and _has_code_for(dispatcher, args):
                raise
        with _compiling:
            if self._dispatcher is dispatcher:
                for file in self._cache_files():
                    with contextlib.suppress(OSError):
                        file.unlink()
                self._dispatcher = self._jit()
        return self._dispatcher(*args, **kwargs)

    def _cache_files(self) -> list[Path]:
        folder, name = self._dispatcher.stats.cache_path, self._dispatcher.__qualname__
        return [] if folder is None else list(Path(folder).glob(f"*{name}-*.nb[ci]"))


def _has_code_for(dispatcher: Any, args: tuple[object, ...]) -> bool:
    """Whether the kernel ran, so that an error is its own."""
    import numba

    types = tuple(map(numba.typeof, args))
    return any(signature[: len(types)] == types for signature in dispatcher.signatures)


def _checksum(kernel: Callable[..., Any]) -> int:
    """Of each folder that a kernel may call into: numba checks only the kernel's own file."""
    files, waiting = set(), [kernel]
    while waiting:
        function = waiting.pop()
        if (file := Path(function.__code__.co_filename)) not in files:
            files.add(file)
            in_scope = filter(inspect.isfunction, function.__globals__.values())
            waiting += _jitables.intersection(in_scope)
    sources = sorted({source for file in files for source in file.parent.glob("*.py")})
    return zlib.crc32(b"".join(map(Path.read_bytes, sources)))


@functools.cache
def _listen_for_compiling() -> None:
    from numba.core import event

    class Announcer(event.Listener):
        def on_start(self, started: event.Event) -> None:
            if started.data["dispatcher"].__module__.startswith("rstyle."):
                _announce_compiling()

        def on_end(self, ended: event.Event) -> None:
            pass

    event.register("numba:compile", Announcer())


@functools.cache
def _announce_compiling() -> None:
    if sys.stderr is not None:
        print("rstyle: compiling for this machine; later runs skip this step", file=sys.stderr)


def _register(function: Callable[..., Any], loop: Callable[..., Any]) -> None:
    from numba.extending import overload

    options: Any = {"error_model": "numpy", "forceinline": function in _inlined}
    overload(function, options, strict=False)(lambda *args, **kwargs: loop)
