"""Colours by hue, chroma and luminance."""

import re

import numpy as np

from rstyle.base.arguments import count, like_inputs, string
from rstyle.errors import RError, did_you_mean
from rstyle.graphics.colours.col2rgb import bundled_table
from rstyle.graphics.colours.rgb import rgb, side_by_side
from rstyle.graphics.colours.spaces import from_hcl
from rstyle.objects import Vector, as_vector
from rstyle.typing import NumberLike, VectorLike

_OF_HUES, _OF_A_RAMP = 4, 9  # How many parameters each takes in hcl.txt.


def hcl(
    h: VectorLike = 0,
    c: VectorLike = 35,
    l: VectorLike = 85,
    alpha: VectorLike | None = None,
) -> Vector | str:
    """Colours from their hue in degrees, their chroma, and their luminance from 0 to 100.

    >>> hcl(15, 100, 65)
    '#F8766D'
    """
    mixed = from_hcl(*side_by_side([h, c, l]).T)
    return like_inputs(rgb(mixed, alpha=alpha), h, c, l, 1 if alpha is None else alpha)


def hcl_colors(
    n: NumberLike, palette: str = "viridis", alpha: VectorLike | None = None, rev: bool = False
) -> Vector:
    """`n` colours of one of R's palettes, such as "Blues", "YlOrRd", "RdBu" or "Dark 3".

    >>> hcl_colors(3)
    [1] "#4B0055" "#009B95" "#FDE333"
    """
    known = {name: np.array(numbers, dtype=float) for name, *numbers in bundled_table("hcl.txt")}
    name, size = re.sub(r"[^a-z0-9]", "", string(palette, "palette").lower()), count(n, "n")
    if name not in known:
        raise RError(f"{palette!r} is not a palette{did_you_mean(name, known)}")
    if len(given := known[name]) == _OF_HUES:
        first, last, chroma, luminance = given
        last = first + 360 * (1 - 1 / max(size, 1)) if np.isnan(last) else last
        shades = np.array(np.broadcast_arrays(np.linspace(first, last, size), chroma, luminance))
    elif len(given) == _OF_A_RAMP:
        shades = _ramp(given, np.linspace(1, 0, size))
    else:
        depth = np.linspace(1, -1, size)
        left, right = (_ramp(half, np.abs(depth)) for half in np.split(given, 2))
        shades = np.where(depth > 0, left, right)
    return as_vector(hcl(shades[0], shades[1], shades[2], alpha))[:: -1 if rev else 1]


def _ramp(parameters: np.ndarray, depth: np.ndarray) -> np.ndarray:
    """Hues, chromas and luminances, from the light end at depth 0 to the dark one at 1."""
    h1, h2, c1, c2, l1, l2, chroma_power, luminance_power, peak = parameters
    knots, chromas = [0, 1], [c2, c1]
    if peak == peak and peak not in (c1, c2):
        knots.insert(1, abs(peak - c2) / (abs(peak - c2) + abs(peak - c1)))
        chromas.insert(1, peak)
    chroma = np.interp(depth**chroma_power, knots, chromas)
    return np.array([h2 + (h1 - h2) * depth, chroma, l2 + (l1 - l2) * depth**luminance_power])
