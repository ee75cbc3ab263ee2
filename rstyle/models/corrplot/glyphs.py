"""The shapes that stand for correlations, and the key to their colours."""

import numpy as np

from rstyle.format.numbers import format_numbers
from rstyle.generics import text
from rstyle.graphics import polygon, rect
from rstyle.graphics.colours.col2rgb import ColourLike
from rstyle.objects import Vector

METHODS = ["circle", "square", "ellipse", "number", "shade", "color", "pie"]
_TURN = np.linspace(0, 2 * np.pi, 61)
_CORNERS = np.array([-1 - 1j, 1 - 1j, 1 + 1j, -1 + 1j]) / 2


def draw_glyphs(
    method: str, centres: np.ndarray, r: np.ndarray, colours: Vector, outline: ColourLike | None
) -> None:
    """A shape for each `r`, from -1 to 1. Points are complex numbers, and a cell's side is 1."""
    size, angle = 0.9 * np.sqrt(np.abs(r))[:, None], np.arccos(r)[:, None] / 2
    if method == "circle":
        shapes = size / 2 * np.exp(1j * _TURN)
    elif method == "square":
        shapes = size * _CORNERS
    elif method == "ellipse":
        shapes = 0.43 * (np.cos(_TURN + angle) + 1j * np.cos(_TURN - angle))
    elif method == "pie":
        _polygons(centres, 0.425 * np.exp(1j * _TURN), border=1)
        shapes, outline = 0.425j * np.exp(-1j * r[:, None] * _TURN), 1
        shapes = np.pad(shapes, [(0, 0), (0, 1)])
    else:
        shapes = _CORNERS
    _polygons(centres, shapes, col=colours, border=colours if outline is None else outline)
    if method == "shade":
        for shift in (-0.25, 0, 0.25):
            stripe = shift * (1 + 1j) + np.array([-1, 1]) * (0.5 - abs(shift)) * (1 - 1j)
            _polygons(centres[r < 0], stripe, border="white")


def _polygons(centres: np.ndarray, shapes: np.ndarray, **pars: ColourLike) -> None:
    if len(centres):
        corners = centres[:, None] + shapes
        gaps = np.full((len(centres), 1), complex(np.nan, np.nan))
        path = np.hstack([corners, gaps]).ravel()[:-1]
        polygon(path.real, path.imag, **pars)


def draw_key(
    colours: Vector,
    limits: np.ndarray,
    corner: complex,
    length: float,
    width: float,
    is_upright: bool,
    cex: float,
) -> None:
    """A bar of the colours, from `corner` upwards or to the right, with its scale beside it."""
    along, across = (1j, width) if is_upright else (1, -1j * width)
    edges = corner + along * np.linspace(0, length, len(colours) + 1)
    for start, end, fill, border in (
        (edges[:-1], edges[1:] + across / 3, colours, colours),
        (edges[0], edges[-1] + across / 3, None, 1),
    ):
        rect(start.real, start.imag, end.real, end.imag, col=fill, border=border, xpd=True)
    ticks = len(colours) + 1 if len(colours) <= 20 else 11
    at = corner + across * 0.7 + along * np.linspace(0, length, ticks)
    labels = [
        format_numbers([value])[0]
        for value in np.linspace(limits[0], limits[1], ticks).round(2) + 0
    ]
    text(at.real, at.imag, labels, cex=cex, xpd=True)
