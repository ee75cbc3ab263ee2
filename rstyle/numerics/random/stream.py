"""The one stream of uniforms: the Mersenne Twister, seeded and scaled as in R."""

import os
import threading

import numpy as np
from numpy.typing import NDArray

_STATE_WORDS = 624
_WARM_UP_STEPS = 51
_READ_AHEAD = 1024
_BLOCK = 1 << 15
_STAND_IN_FOR_ZERO = 0.5 / (2**32 - 1)

# k steps of the seeding recurrence x -> 69069 x + 1 (mod 2^32) give _POWERS[k] x + _OFFSETS[k].
_POWERS = np.cumprod([1] + [69069] * (_WARM_UP_STEPS + _STATE_WORDS), dtype=np.uint32)
_OFFSETS = np.cumsum(_POWERS, dtype=np.uint32) - _POWERS


class Stream:
    """Uniforms on (0, 1), which may be looked at before they are consumed.

    A draw of several steps holds `lock` throughout, so that no other thread sees its numbers.

    >>> private = Stream()
    >>> private.seed(1)
    >>> with private.lock:
    ...     private.peek(3).round(7)
    ...     private.skip(2)
    array([0.2655087, 0.3721239, 0.5728534])
    >>> round(private.uniform(), 7)
    0.5728534
    """

    def __init__(self) -> None:
        self.rounding = False  # Whether indices are drawn as they were before R 3.6.
        self._start_in_new_process()

    def _start_in_new_process(self) -> None:
        self.lock = threading.RLock()  # A fork may copy the old one while a thread holds it.
        self.start_afresh()

    def start_afresh(self) -> None:
        """Start from the operating system's entropy."""
        with self.lock:
            self._twister = np.random.Generator(np.random.MT19937())
            self._ahead: NDArray[np.float64] = np.empty(0)

    def seed(self, seed: int) -> None:
        """Start where R's `set.seed(seed)` starts."""
        key = (_POWERS * np.uint32(seed % 2**32) + _OFFSETS)[-_STATE_WORDS:]
        with self.lock:
            self._twister.bit_generator.state = {
                "bit_generator": "MT19937",
                "state": {"key": key.tolist(), "pos": _STATE_WORDS},
            }
            self._ahead = np.empty(0)

    def peek(self, count: int) -> NDArray[np.float64]:
        """The next `count` uniforms, unconsumed. The caller holds `lock` and only reads them."""
        with self.lock:
            if count > len(self._ahead):
                self._read_ahead(count + _READ_AHEAD)
            return self._ahead[:count]

    def skip(self, count: int) -> None:
        """Consume `count` uniforms, usually those of a `peek` that turned out to be needed."""
        self.uniforms(count)

    def uniforms(self, count: int) -> NDArray[np.float64]:
        """Consume and return the next `count` uniforms."""
        with self.lock:
            drawn = self.peek(count)
            rest = self._ahead[count:]
            # A view of the last few would keep the whole of a large draw in memory.
            self._ahead = rest.copy() if count > _BLOCK else rest
        return drawn

    def uniform(self) -> float:
        """Consume and return the next uniform."""
        return self.uniforms(1).item()

    def _read_ahead(self, total: int) -> None:
        ahead = np.empty(total)
        ahead[: len(self._ahead)] = self._ahead
        for start in range(len(self._ahead), total, _BLOCK):
            block = ahead[start : start + _BLOCK]
            words = self._twister.integers(2**32, size=len(block), dtype=np.uint32)
            np.multiply(words, 2.0**-32, out=block)
            if words.min() == 0:
                block[words == 0] = _STAND_IN_FOR_ZERO
        self._ahead = ahead


stream = Stream()

if hasattr(os, "register_at_fork"):
    # Workers that inherited the stream would all draw the same numbers.
    os.register_at_fork(after_in_child=stream._start_in_new_process)
