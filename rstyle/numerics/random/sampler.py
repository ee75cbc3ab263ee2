"""Runs a method that makes one variate, from however many uniforms it takes, over many draws."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from rstyle.numerics.compiled import InPlaceKernel, jitable
from rstyle.numerics.random.stream import stream
from rstyle.numerics.typing import Buffer, Floats

# Uniforms peeked from the stream, and a one-element count of those used. Both are memoryviews,
# which numba accepts and which Python indexes several times faster than arrays.
Source = tuple[Buffer, Buffer]
Method = Callable[[Source, float, float], float]

_BLOCK = 1 << 16
_STEPS_PER_DRAW = 15
# A draw starts only with this many uniforms in hand; the chance that it needs more is below 1e-40.
_RESERVE = 768


@jitable
def uniform(source: Source) -> float:
    """The next uniform of a source."""
    uniforms, used = source
    if used[0] == len(uniforms):
        raise FloatingPointError("overflow has made the method reject every try")
    used[0] += 1
    return uniforms[used[0] - 1]


@jitable
def is_low(source: Source) -> bool:
    """Whether too few uniforms are left to begin another draw."""
    uniforms, used = source
    return used[0] + _RESERVE > len(uniforms)


def run(kernel: InPlaceKernel[..., int], count: int, *parameters: float | Buffer) -> Floats:
    """Make `count` draws with `kernel(source, drawn, start, *parameters)`.

    The kernel fills `drawn` from `start` until its source is low, and returns how far it got.
    """
    fill = kernel.sized(count * _STEPS_PER_DRAW)
    drawn = np.empty(count)
    done = 0
    with stream.lock:
        while done < count:
            used = np.zeros(1, dtype=np.int64).data
            uniforms = stream.peek(min(3 * (count - done), _BLOCK) + _RESERVE).data
            done = fill((uniforms, used), drawn.data, done, *parameters)
            stream.skip(used[0])
    return drawn


def by_table(count: int, cumulative: Floats) -> Floats | None:
    """Invert one distribution function for all the draws at once.

    If a uniform lies beyond the table, as hardly ever happens, consume nothing and give None.
    """
    with stream.lock:
        uniforms = stream.peek(count)
        if uniforms.max(initial=0.0) >= cumulative[-1]:
            return None
        stream.skip(count)
    return cumulative.searchsorted(uniforms).astype(np.float64)


class Sampler:
    """Decorates `method(source, a, b)`; `sampler(count, a, b)` then draws `count` variates.

    A parameter is one number, or one for each draw.
    """

    def __init__(self, method: Method) -> None:
        jitable(method)

        def fill(source: Source, drawn: Buffer, start: int, a: Buffer, b: Buffer) -> int:
            for i in range(start, len(drawn)):
                if is_low(source):
                    return i
                drawn[i] = method(source, a[min(i, len(a) - 1)], b[min(i, len(b) - 1)])
            return len(drawn)

        fill.__qualname__ = f"fill_{method.__name__}"  # numba files its compiled code by name.
        self._fill = InPlaceKernel(fill)

    def __call__(self, count: int, a: ArrayLike = 0.0, b: ArrayLike = 0.0) -> Floats:
        first, second = (np.array(each, dtype=np.float64, ndmin=1).data for each in (a, b))
        return run(self._fill, count, first, second)
