"""Even steps from one colour to another."""

import numpy as np

from rstyle.base.arguments import count
from rstyle.graphics import col2rgb, rgb
from rstyle.objects import Vector, as_vector
from rstyle.typing import NumberLike


def colorpanel(n: NumberLike, low: str, mid: str, high: str | None = None) -> Vector:
    """`n` colours from `low` to `mid`, and on to any `high`. An even `n` has `mid` twice.

    >>> colorpanel(3, "black", "white")
    [1] "#000000" "#808080" "#FFFFFF"
    """
    size, stops = count(n, "n"), col2rgb([low, mid, high or mid]).values.T
    if high is None:
        steps = np.linspace(stops[0], stops[1], size)
    else:
        rising, falling = (np.linspace(stops[k], stops[k + 1], (size + 1) // 2) for k in (0, 1))
        steps = np.vstack([rising, falling[size % 2 :]])
    return as_vector(rgb(*steps.T / 255))


def redgreen(n: NumberLike) -> Vector:
    """`n` colours from red through black to green.

    >>> redgreen(3)
    [1] "#FF0000" "#000000" "#00FF00"
    """
    return colorpanel(n, "red", "black", "green")


def greenred(n: NumberLike) -> Vector:
    """`n` colours from green through black to red.

    >>> greenred(3)
    [1] "#00FF00" "#000000" "#FF0000"
    """
    return colorpanel(n, "green", "black", "red")


def bluered(n: NumberLike) -> Vector:
    """`n` colours from blue through white to red.

    >>> bluered(3)
    [1] "#0000FF" "#FFFFFF" "#FF0000"
    """
    return colorpanel(n, "blue", "white", "red")


def redblue(n: NumberLike) -> Vector:
    """`n` colours from red through white to blue.

    >>> redblue(3)
    [1] "#FF0000" "#FFFFFF" "#0000FF"
    """
    return colorpanel(n, "red", "white", "blue")
