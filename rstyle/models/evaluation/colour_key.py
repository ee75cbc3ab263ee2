"""The key of a picture that shows a quantity or a class by colour."""

import numpy as np

from rstyle.base.arguments import doubles
from rstyle.graphics import axis, par, pretty, rect
from rstyle.typing import VectorLike


def draw_key(colours: np.ndarray, labels: VectorLike, places: np.ndarray) -> None:
    """A strip of colours along the right edge, with labels at `places` from 0 to 1 up it."""
    left, right, bottom, top = doubles(par("usr"))
    edges = np.linspace(bottom, top, len(colours) + 1)
    inner, outer = right + (right - left) * np.array([0.004, 0.02])
    rect(inner, edges[:-1], outer, edges[1:], col=colours, border=colours, xpd=True)
    axis(4, at=bottom + places * (top - bottom), labels=labels, tick=False, line=-0.2, las=0)


def draw_scale(colours: np.ndarray, low: float, high: float) -> None:
    """The key of colours that run evenly from `low` to `high`."""
    ticks = doubles(pretty([low, high]))
    ticks = ticks[(ticks >= low) & (ticks <= high)]
    draw_key(colours, ticks, (ticks - low) / (high - low))
