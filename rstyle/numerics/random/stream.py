"""The one stream of uniforms: the Mersenne Twister, seeded and scaled as in R."""

import copy
import os
import threading
from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

_STATE_WORDS = 624
_WARM_UP_STEPS = 51
_READ_AHEAD = 1024
_BLOCK = 1 << 15
_STAND_IN_FOR_ZERO = 0.5 / (2**32 - 1)
_KINDS = {True: 403, False: 10403}
"""R's code for its default generators, by whether indices are drawn by rounding."""

# k steps of the seeding recurrence x -> 69069 x + 1 (mod 2^32) give _POWERS[k] x + _OFFSETS[k].
_POWERS = np.cumprod([1] + [69069] * (_WARM_UP_STEPS + _STATE_WORDS), dtype=np.uint32)
_OFFSETS = np.cumsum(_POWERS, dtype=np.uint32) - _POWERS


@dataclass(eq=False)
class _State:
    """A generator, and the uniforms that it has made but that are not yet consumed."""

    twister: np.random.Generator = field(
        default_factory=lambda: np.random.Generator(np.random.MT19937())
    )
    ahead: NDArray[np.float64] = field(default_factory=lambda: np.empty(0))
    rounding: bool = False
    made: int = 0
    origin: Mapping[str, object] | None = None
    """Where the generator stood before it had `made` any uniforms."""
    unsaved: "Stream | None" = None
    lock: AbstractContextManager[object] = field(default_factory=threading.RLock)

    def restart(self, position: Mapping[str, object]) -> None:
        with self.lock:
            self.twister.bit_generator.state = position
            self.ahead, self.unsaved = np.empty(0), None
            self.made, self.origin = 0, position

    def next(self, count: int) -> NDArray[np.float64]:
        if count > len(self.ahead):
            ahead = np.empty(count + _READ_AHEAD)
            self.origin = self.origin or self.twister.bit_generator.state
            self.made += len(ahead) - len(self.ahead)
            ahead[: len(self.ahead)] = self.ahead
            for start in range(len(self.ahead), len(ahead), _BLOCK):
                block = ahead[start : start + _BLOCK]
                words = self.twister.integers(2**32, size=len(block), dtype=np.uint32)
                np.multiply(words, 2.0**-32, out=block)
                if words.min() == 0:
                    block[words == 0] = _STAND_IN_FOR_ZERO
            self.ahead = ahead
        return self.ahead[:count]


class Bookmark(NamedTuple):
    """A place in the stream, which is cheap to take."""

    origin: Mapping[str, object]
    consumed: int
    rounding: bool

    def random_seed(self) -> NDArray[np.int64]:
        """R's `.Random.seed` there: the generator's kind, its position and its words."""
        twister = np.random.MT19937()
        twister.state = self.origin  # type: ignore[assignment]  # numpy's type for it is private.
        twister.random_raw(self.consumed, output=False)
        state, kind = twister.state["state"], _KINDS[self.rounding]
        return np.array([kind, state["pos"], *state["key"].view(np.int32)], np.int64)


class Stream:
    """Uniforms on (0, 1), which may be looked at before they are consumed.

    A draw of several steps holds `lock` throughout, so that no other thread sees its numbers.

    >>> own = Stream()
    >>> own.seed(1)
    >>> with own.lock:
    ...     own.peek(3).round(7)
    ...     own.skip(2)
    array([0.2655087, 0.3721239, 0.5728534])
    >>> round(own.uniform(), 7)
    0.5728534
    """

    def __init__(self, state: _State | None = None) -> None:
        self._shared = state or _State()
        self._private: ContextVar[_State] = ContextVar("private")

    @property
    def _state(self) -> _State:
        return self._private.get(self._shared)

    @property
    def lock(self) -> AbstractContextManager[object]:
        """Re-entrant. Never wait under it for another thread that draws."""
        return self._state.lock

    @property
    def rounding(self) -> bool:
        """Whether indices are drawn as they were before R 3.6."""
        return self._state.rounding

    @rounding.setter
    def rounding(self, value: bool) -> None:
        self._state.rounding = value

    def start_afresh(self) -> None:
        """Start from the operating system's entropy."""
        self._state.restart(np.random.MT19937().state)

    def seed(self, seed: int) -> None:
        """Start where R's `set.seed(seed)` starts."""
        key = (_POWERS * np.uint32(seed % 2**32) + _OFFSETS)[-_STATE_WORDS:]
        position = {"key": key.tolist(), "pos": _STATE_WORDS}
        self._state.restart({"bit_generator": "MT19937", "state": position})

    def resume(self, random_seed: NDArray[np.int64]) -> bool:
        """Go on from R's `.Random.seed`. If that is of another generator, only say so."""
        if len(random_seed) != 2 + _STATE_WORDS:
            return False
        kind, place, *words = random_seed.tolist()
        if kind not in _KINDS.values() or not 0 <= place <= _STATE_WORDS:
            return False
        position = {"key": [word % 2**32 for word in words], "pos": place}
        with self.lock:
            self._state.restart({"bit_generator": "MT19937", "state": position})
            self.rounding = kind == _KINDS[True]
        return True

    @contextmanager
    def private(self, seed: int) -> Iterator[None]:
        """Within the block, the calling thread alone draws as if after `set.seed(seed)`."""
        token = self._private.set(_State(rounding=self.rounding))
        try:
            self.seed(seed)
            yield
        finally:
            self._private.reset(token)

    def unsaved(self) -> "Stream":
        """A copy for code that, in R, draws without saving the generator's state.

        Such draws follow one another, until this stream is next seeded or consumed.
        """
        state = self._state
        with state.lock:
            if state.unsaved is None:
                twister = copy.deepcopy(state.twister)
                state.unsaved = Stream(_State(twister, state.ahead, state.rounding))
            return state.unsaved

    def bookmark(self) -> Bookmark:
        """The place of the next uniform."""
        state = self._state
        with state.lock:
            origin = state.origin or state.twister.bit_generator.state
            return Bookmark(origin, state.made - len(state.ahead), state.rounding)

    def peek(self, count: int) -> NDArray[np.float64]:
        """The next `count` uniforms, unconsumed. The caller holds `lock` and only reads them."""
        state = self._state
        with state.lock:
            return state.next(count)

    def skip(self, count: int) -> None:
        """Consume `count` uniforms, usually those of a `peek` that turned out to be needed."""
        self.uniforms(count)

    def uniforms(self, count: int) -> NDArray[np.float64]:
        """Consume and return the next `count` uniforms."""
        state = self._state
        with state.lock:
            drawn = state.next(count)
            rest = state.ahead[count:]
            # A view of the last few would keep the whole of a large draw in memory.
            state.ahead, state.unsaved = rest.copy() if count > _BLOCK else rest, None
        return drawn

    def uniform(self) -> float:
        """Consume and return the next uniform."""
        return self.uniforms(1).item()

    def _after_fork(self) -> None:
        """The old state's lock may be held by a thread that the child does not have."""
        self._shared = _State(rounding=self._shared.rounding)


stream = Stream()

if hasattr(os, "register_at_fork"):
    # Workers that inherited the stream would all draw the same numbers.
    os.register_at_fork(after_in_child=stream._after_fork)
