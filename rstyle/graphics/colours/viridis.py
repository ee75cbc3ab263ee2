"""The colour maps of Smith and van der Walt and their kin, as the viridis package gives them."""

from collections.abc import Callable

import numpy as np

from rstyle.base.arguments import count, doubles, number
from rstyle.errors import RError, match_arg
from rstyle.graphics.colours.rgb import rgb
from rstyle.graphics.colours.spaces import from_lab, to_lab
from rstyle.objects import Vector, as_vector
from rstyle.smoothing.spline import splinefun
from rstyle.topics import declare_topic
from rstyle.typing import NumberLike, VectorLike

declare_topic(__name__, "Extras: other packages", packages=["viridis", "viridisLite"])

COLOUR_MAPS = dict(zip("ABCDEH", ["magma", "inferno", "plasma", "viridis", "cividis", "turbo"]))
"""matplotlib's names, by R's letters."""


def viridis(
    n: NumberLike,
    alpha: VectorLike = 1,
    begin: NumberLike = 0,
    end: NumberLike = 1,
    direction: NumberLike = 1,
    option: str = "D",
) -> Vector:
    """`n` colours that look evenly spaced, from `begin` to `end` of the map `option`.

    >>> from rstyle.extras import viridis
    >>> viridis(3)
    [1] "#440154FF" "#21908CFF" "#FDE725FF"
    """
    from matplotlib import colormaps

    name = match_arg(COLOUR_MAPS.get(option, option), list(COLOUR_MAPS.values()), "option")
    ends, step = [number(begin, "begin"), number(end, "end")], number(direction, "direction")
    if not 0 <= min(ends) <= max(ends) <= 1 or abs(step) != 1:
        raise RError("'begin' and 'end' must be from 0 to 1, and 'direction' 1 or -1")
    stops = to_lab(np.round(255 * colormaps[name](np.arange(256))[:, :3]) / 255)
    first, last = ends[:: int(step)]
    knots, at = np.linspace(0, 1, len(stops)), np.linspace(first, last, count(n, "n"))
    lab = np.column_stack([doubles(splinefun(knots, each)(at)) for each in stops.T])
    red, green, blue = from_lab(lab).clip(0, 1).T
    return as_vector(rgb(red, green, blue, alpha))


def _palette(name: str) -> Callable[..., Vector]:
    def palette(
        n: NumberLike,
        alpha: VectorLike = 1,
        begin: NumberLike = 0,
        end: NumberLike = 1,
        direction: NumberLike = 1,
    ) -> Vector:
        return viridis(n, alpha, begin, end, direction, name)

    palette.__name__ = palette.__qualname__ = name
    palette.__doc__ = f"""`viridis` with the map {name}.

    >>> from rstyle.extras import {name}
    >>> length({name}(3))
    3
    """
    return palette


cividis, inferno, magma = _palette("cividis"), _palette("inferno"), _palette("magma")
plasma, turbo = _palette("plasma"), _palette("turbo")
