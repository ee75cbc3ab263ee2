"""What every `r` function does: recycle the parameters, and draw only where there is doubt."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from rstyle.base.arguments import count, doubles
from rstyle.distributions.arguments import recycled
from rstyle.distributions.law import anywhere
from rstyle.errors import RError, warn
from rstyle.format.nan import NaN
from rstyle.objects.convert import as_cells
from rstyle.objects.storage import LONGEST
from rstyle.objects.vector import Vector


@dataclass(frozen=True)
class Variate:
    """How to draw from one distribution. Each field is a function of its parameters.

    `draw` takes the count first. `certain` gives pairs of a condition and the outcome under it;
    as in R, such outcomes consume nothing from the stream, and nor do invalid parameters.
    """

    draw: Callable[..., np.ndarray]
    valid: Callable[..., Any]
    certain: Callable[..., list[tuple[Any, Any]]] = lambda *_: []
    whole: bool = False

    def __call__(self, n: Any, **parameters: Any) -> Vector:
        draws = draw_count(n)
        values = [recycled(doubles(x, name), draws) for name, x in parameters.items()]
        try:
            with np.errstate(all="ignore"):
                drawn = self._outcomes(draws, values)
        except ArithmeticError:
            raise RError(f"{' or '.join(parameters)} is too extreme to draw with") from None
        if np.count_nonzero(np.isnan(drawn)):
            warn(f"NAs produced: check the values of {' and '.join(map(repr, parameters))}")
            drawn[np.isnan(drawn)] = np.nan if self.whole else NaN
        fits_integer = self.whole and not (drawn > LONGEST).any()
        return Vector(drawn, "integer" if fits_integer else "double")

    def _outcomes(self, draws: int, values: list[Any]) -> np.ndarray:
        settled = [(~self.valid(*values), np.nan), *self.certain(*values)]
        if not any(anywhere(where) for where, _ in settled):
            return self.draw(draws, *values)
        drawn, open_ = np.empty(draws), np.ones(draws, dtype=bool)
        for where, outcome in settled:
            np.copyto(drawn, outcome, where=where & open_)
            open_ &= ~where
        if open_.any():
            drawn[open_] = self.draw(int(open_.sum()), *(x[open_] if x.ndim else x for x in values))
        return drawn


def draw_count(n: Any) -> int:
    """How many draws `n` asks for: its value, or its length if that is not 1."""
    if type(n) not in (int, float) and len(cells := as_cells(n, "n")) != 1 and n is not None:
        return len(cells)
    return count(n, "n")
