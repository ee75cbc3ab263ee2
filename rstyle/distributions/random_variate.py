"""What every `r` function does: recycle the parameters, and draw where the outcome is random."""

import functools
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeGuard

import numpy as np

from rstyle.base.arguments import count, doubles
from rstyle.distributions.arguments import recycled
from rstyle.distributions.distribution import anywhere
from rstyle.errors import RError, warn
from rstyle.format.nan import NaN
from rstyle.numerics.random.stream import stream
from rstyle.numerics.typing import Condition, Numbers
from rstyle.objects.convert import as_cells
from rstyle.objects.storage import LONGEST
from rstyle.objects.vector import Vector
from rstyle.typing import VectorLike


@dataclass(frozen=True, eq=False)
class Variate:
    """How to draw from one distribution. Each field is a function of its parameters.

    `draw` takes the count first. `degenerate` gives pairs of a condition and the outcome under it;
    as in R, such outcomes consume nothing from the stream, and nor do invalid parameters.
    """

    draw: Callable[..., np.ndarray]
    valid: Callable[..., Condition]
    degenerate: Callable[..., list[tuple[Condition, Numbers]]] = lambda *_: []
    whole: bool = False

    def __call__(self, n: VectorLike, **parameters: VectorLike) -> Vector:
        draws = draw_count(n)
        given = tuple(parameters.values())
        plain = _plain_parameters(self, given) if _are_plain(given) else None
        values = plain or [recycled(doubles(x, name), draws) for name, x in parameters.items()]
        try:
            with stream.lock:
                drawn = self._outcomes(draws, values, all_random=plain is not None)
        except ArithmeticError:
            raise RError(f"{' or '.join(parameters)} is too extreme to draw with") from None
        if np.count_nonzero(np.isnan(drawn)):
            warn(f"NAs produced: check the values of {' and '.join(map(repr, parameters))}")
            drawn[np.isnan(drawn)] = np.nan if self.whole else NaN
        fits_integer = self.whole and not np.count_nonzero(drawn > LONGEST)
        return Vector(drawn, "integer" if fits_integer else "double")

    @np.errstate(all="ignore")
    def degenerate_cases(self, values: Sequence[Numbers]) -> list[tuple[Condition, Numbers]]:
        """The conditions that hold anywhere and leave nothing to chance, with their outcomes."""
        pairs = [(np.logical_not(self.valid(*values)), np.nan), *self.degenerate(*values)]
        return [pair for pair in pairs if anywhere(pair[0])]

    @np.errstate(all="ignore")
    def _outcomes(self, draws: int, values: Sequence[Numbers], all_random: bool) -> np.ndarray:
        if all_random or not (degenerate_cases := self.degenerate_cases(values)):
            return self.draw(draws, *values)
        drawn, is_random = np.empty(draws), np.ones(draws, dtype=bool)
        for applies, outcome in degenerate_cases:
            np.copyto(drawn, outcome, where=applies & is_random)
            is_random &= np.logical_not(applies)
        if is_random.any():
            drawn[is_random] = self.draw(
                int(is_random.sum()),
                *(x[is_random] if isinstance(x, np.ndarray) else x for x in values),
            )
        return drawn


def _are_plain(given: tuple[object, ...]) -> TypeGuard[tuple[float, ...]]:
    return {*map(type, given)} <= {int, float}


@functools.lru_cache(maxsize=64)
def _plain_parameters(variate: Variate, given: tuple[float, ...]) -> tuple[Numbers, ...] | None:
    """Numbers as `draw` takes them, if the outcome is random. A loop asks about the same ones."""
    values = tuple(map(np.float64, given))
    return None if variate.degenerate_cases(values) else values


def draw_count(n: VectorLike) -> int:
    """How many draws `n` asks for: its value, or its length if that is not 1."""
    if type(n) not in (int, float) and len(cells := as_cells(n, "n")) != 1 and n is not None:
        return len(cells)
    return count(n, "n")
