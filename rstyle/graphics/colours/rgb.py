"""Colours made from numbers, and from other colours."""

import colorsys
from collections.abc import Callable, Sequence

import numpy as np

from rstyle.base.arguments import count, doubles, like_inputs, number, numeric_matrix, text_vector
from rstyle.errors import RError, match_arg
from rstyle.graphics.colours.col2rgb import ColourLike, channels, hex_codes
from rstyle.graphics.colours.spaces import from_lab, to_lab
from rstyle.graphics.labels import LabelLike
from rstyle.objects import Vector
from rstyle.objects.convert import as_vector, to_matrix
from rstyle.objects.storage import is_missing
from rstyle.typing import MatrixLike, NumberLike, VectorLike


def rgb(
    red: MatrixLike,
    green: VectorLike | None = None,
    blue: VectorLike | None = None,
    alpha: VectorLike | None = None,
    names: LabelLike | None = None,
    maxColorValue: NumberLike = 1,
) -> Vector | str:
    """Colours from their red, green and blue, or from a matrix with those columns.

    >>> rgb(1, 0, 0, 0.5)
    '#FF000080'
    """
    parts = [red, green, blue]
    if green is None or blue is None:
        parts = list(to_matrix(red, "red").values.T[:3])
        if len(parts) < 3:
            raise RError("give 'red', 'green' and 'blue', or a matrix of three columns")
    if alpha is not None:
        parts.append(alpha)
    most = number(maxColorValue, "maxColorValue")
    levels = side_by_side(parts)
    _require_within(levels, most)
    codes = hex_codes(levels if most == 255 else 255 * (levels / most) + 0.5)
    return like_inputs(text_vector(codes, names), *parts)


def hsv(
    h: VectorLike = 1, s: VectorLike = 1, v: VectorLike = 1, alpha: VectorLike | None = None
) -> Vector | str:
    """Colours from their hue, saturation and value, each from 0 to 1.

    >>> hsv(0.5, 1, 1)
    '#00FFFF'
    """
    levels = side_by_side([h, s, v])
    _require_within(levels, 1)
    mixed = np.array([colorsys.hsv_to_rgb(*row) for row in levels]).reshape(-1, 3)
    return like_inputs(rgb(mixed, alpha=alpha), h, s, v, 1 if alpha is None else alpha)


def gray(level: VectorLike, alpha: VectorLike | None = None) -> Vector | str:
    """Shades from black (0) to white (1).

    >>> gray(c(0, 0.5))
    [1] "#000000" "#808080"
    """
    return rgb(level, level, level, alpha)


def alpha(colour: ColourLike, alpha: VectorLike = np.nan) -> Vector | str:
    """Colours with another opacity, as in the scales package. An opacity of NA keeps the old one.

    >>> alpha(c("red", "blue"), 0.6)
    [1] "#FF000099" "#0000FF99"
    """
    rows, opacity = channels(colour), doubles(alpha, "alpha")
    if len(rows) != len(opacity) and 1 not in (len(rows), len(opacity)):
        raise RError(f"there are {len(rows)} colours but {len(opacity)} values of 'alpha'")
    given = as_vector(colour)
    at, opacity = np.broadcast_arrays(np.arange(len(rows)), opacity)
    rows = rows[at]
    rows[:, 3] = np.where(np.isnan(opacity), rows[:, 3], np.rint(255 * opacity.clip(0, 1)))
    texts = hex_codes(rows)
    if np.size(doubles(alpha)) > 1:  # Only then does scales leave a full opacity unwritten.
        texts = [code.removesuffix("FF") for code in texts]
    codes = text_vector(texts).at(np.where(is_missing(given.values)[at], -1, np.arange(len(at))))
    named = codes.with_names(given.names if len(given) == len(codes) else None)
    return like_inputs(named, colour, alpha)


def adjustcolor(
    col: ColourLike,
    alpha_f: NumberLike = 1,
    red_f: NumberLike = 1,
    green_f: NumberLike = 1,
    blue_f: NumberLike = 1,
    offset: VectorLike = 0,
    transform: MatrixLike | None = None,
) -> Vector | str:
    """Colours with each channel multiplied by a factor, and then moved by its `offset`.

    A 4 by 4 matrix, `transform`, takes the place of the factors.

    >>> adjustcolor("red", alpha_f=0.5)
    '#FF000080'
    """
    factors = [number(f, "each factor") for f in (red_f, green_f, blue_f, alpha_f)]
    matrix = (
        np.diag(factors) if transform is None else numeric_matrix(transform, "transform").values
    )
    if matrix.shape != (4, 4):
        raise RError("'transform' must be a 4 by 4 matrix")
    levels = channels(col) / 255 @ matrix.T + np.resize(doubles(offset, "offset"), 4)
    return like_inputs(rgb(*levels.clip(0, 1).T), col)


def colorRampPalette(
    colors: ColourLike, bias: NumberLike = 1, space: str = "rgb", *, alpha: bool = False
) -> Callable[[NumberLike], Vector]:
    """A function that gives n colours, evenly spaced along straight lines through `colors`.

    The lines are in "rgb" or "Lab" `space`. A `bias` above 1 spreads out the later colours.

    >>> colorRampPalette(c("red", "blue"))(3)
    [1] "#FF0000" "#7F007F" "#0000FF"
    """
    stops = channels(colors)[:, : 3 + bool(alpha)] / 255
    if not len(stops):
        raise RError("'colors' must hold at least one colour")
    if (power := number(bias, "bias")) <= 0:
        raise RError("'bias' must be positive")
    if in_lab := match_arg(space, ["rgb", "Lab"], "space") == "Lab":
        stops[:, :3] = to_lab(stops[:, :3])

    def ramp(n: object) -> Vector:
        at, knots = np.linspace(0, 1, count(n, "n")), np.linspace(0, 1, len(stops)) ** power
        left = np.clip(np.searchsorted(knots, at, side="right") - 1, 0, len(stops) - 1)
        right = np.minimum(left + 1, len(stops) - 1)
        share = (at - knots[left]) / np.where(right > left, knots[right] - knots[left], 1)
        mixed = stops[left] + (stops[right] - stops[left]) * share[:, None]
        if in_lab:
            mixed[:, :3] = from_lab(mixed[:, :3])
        return text_vector(hex_codes(255 * mixed.clip(0, 1)))

    return ramp


def side_by_side(parts: Sequence[object]) -> np.ndarray:
    """Each part's numbers as a column, recycled to the longest."""
    columns = [doubles(part, "a colour's level") for part in parts]
    length = max(map(len, columns)) if all(map(len, columns)) else 0
    return np.column_stack([np.resize(column, length) for column in columns])


def _require_within(levels: np.ndarray, most: float) -> None:
    outside = levels[~((levels >= 0) & (levels <= most))]
    if outside.size:
        raise RError(f"color intensity {outside[0]:g} is not in [0,{most:g}]")
