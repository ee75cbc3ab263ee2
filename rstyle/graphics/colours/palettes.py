"""Ready-made sets of colours."""

import numpy as np

from rstyle.base.arguments import count, number, text_vector
from rstyle.errors import RError, did_you_mean, warn
from rstyle.graphics.colours.col2rgb import bundled_table
from rstyle.graphics.colours.hcl import hcl_colors
from rstyle.graphics.colours.rgb import gray, hsv
from rstyle.objects import Vector, as_vector
from rstyle.typing import NumberLike, VectorLike

_Hsv = tuple[float, float, float]


def brewer_pal(n: NumberLike, name: str) -> Vector:
    """`n` colours of one of ColorBrewer's schemes.

    >>> brewer_pal(3, "Set1")
    [1] "#E41A1C" "#377EB8" "#4DAF4A"
    """
    table = bundled_table("brewer.txt")
    sizes = [codes for scheme, *codes in table if scheme == name]
    if not sizes:
        hint = did_you_mean(str(name), [row[0] for row in table])
        raise RError(f"{name} is not a valid palette name for brewer_pal{hint}")
    wanted, most = count(n, "n"), len(sizes[-1])
    if wanted < 3:
        warn("minimal value for n is 3, returning requested palette with 3 different levels")
    if wanted > most:
        warn(f"n too large, allowed maximum for palette {name} is {most}")
    size = min(max(wanted, 3), most)
    return text_vector(next(codes for codes in sizes if len(codes) >= size)[:size])


def rainbow(
    n: NumberLike,
    s: VectorLike = 1,
    v: VectorLike = 1,
    start: NumberLike = 0,
    end: NumberLike | None = None,
    alpha: VectorLike | None = None,
    rev: bool = False,
) -> Vector:
    """`n` hues, evenly spaced round the colour wheel.

    >>> rainbow(3)
    [1] "#FF0000" "#00FF00" "#0000FF"
    """
    size, first = count(n, "n"), number(start, "start")
    last = max(1, size - 1) / max(1, size) if end is None else number(end, "end")
    hues = np.linspace(first, last + (first > last), size) % 1
    return _reversed_if(hsv(hues, s, v, alpha), rev)


def heat_colors(n: NumberLike, alpha: VectorLike | None = None, rev: bool = False) -> Vector:
    """`n` colours from red through yellow towards white.

    >>> heat_colors(3)
    [1] "#FF0000" "#FF8000" "#FFFF00"
    """
    size = count(n, "n")
    pale = size // 4
    step = 1 / (2 * max(pale, 1))
    ramps = [
        _ramp((0, 1, 1), (1 / 6, 1, 1), size - pale),
        _ramp((1 / 6, 1 - step, 1), (1 / 6, step, 1), pale),
    ]
    return _joined(ramps, alpha, rev)


def terrain_colors(n: NumberLike, alpha: VectorLike | None = None, rev: bool = False) -> Vector:
    """`n` colours from green through yellow and brown to nearly white.

    >>> terrain_colors(2)
    [1] "#00A600" "#F2F2F2"
    """
    size, middle = count(n, "n"), (2 / 12, 1, 0.9)
    low = size // 2
    ramps = [_ramp((4 / 12, 1, 0.65), middle, low), _ramp(middle, (0, 0, 0.95), size - low + 1)[1:]]
    return _joined(ramps, alpha, rev)


def topo_colors(n: NumberLike, alpha: VectorLike | None = None, rev: bool = False) -> Vector:
    """`n` colours from blue through green to yellow.

    >>> topo_colors(3)
    [1] "#4C00FF" "#00FF4D" "#FFFF00"
    """
    size = count(n, "n")
    third = size // 3
    ramps = [
        _ramp((43 / 60, 1, 1), (31 / 60, 1, 1), size - 2 * third),
        _ramp((23 / 60, 1, 1), (11 / 60, 1, 1), third),
        _ramp((10 / 60, 1, 1), (6 / 60, 0.3, 1), third),
    ]
    return _joined(ramps, alpha, rev)


def cm_colors(n: NumberLike, alpha: VectorLike | None = None, rev: bool = False) -> Vector:
    """`n` colours from cyan through white to magenta.

    >>> cm_colors(3)
    [1] "#80FFFF" "#FFFFFF" "#FF80FF"
    """
    half, odd = divmod(count(n, "n"), 2)
    palest = 0 if odd else 0.5 / max(half, 1)
    ramps = [
        _ramp((6 / 12, 0.5, 1), (6 / 12, palest, 1), half + odd),
        _ramp((10 / 12, 0, 1), (10 / 12, 0.5, 1), half + 1)[1:],
    ]
    return _joined(ramps, alpha, rev)


def gray_colors(
    n: NumberLike,
    start: NumberLike = 0.3,
    end: NumberLike = 0.9,
    gamma: NumberLike = 2.2,
    alpha: VectorLike | None = None,
    rev: bool = False,
) -> Vector:
    """`n` shades of grey that look evenly spaced.

    >>> gray_colors(2)
    [1] "#4D4D4D" "#E6E6E6"
    """
    power = number(gamma, "gamma")
    light = np.linspace(number(start, "start") ** power, number(end, "end") ** power, count(n, "n"))
    return _reversed_if(gray(light ** (1 / power), alpha), rev)


def yellow_to_red(n: int) -> Vector:
    """The colours of `image` and `filled_contour`."""
    return hcl_colors(n, "YlOrRd", rev=True)


def _ramp(first: _Hsv, last: _Hsv, size: int) -> np.ndarray:
    return np.column_stack([np.linspace(a, b, size) for a, b in zip(first, last)])


def _joined(ramps: list[np.ndarray], alpha: VectorLike | None, rev: bool) -> Vector:
    h, s, v = np.vstack(ramps).T
    return _reversed_if(hsv(h, s, v, alpha), rev)


def _reversed_if(colours: Vector | str, rev: bool) -> Vector:
    return as_vector(colours)[:: -1 if rev else 1]
