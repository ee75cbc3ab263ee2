"""R's values as plotnine takes them. The porter applies these itself to what is constant."""

import functools
from collections.abc import Callable
from typing import Any

import pandas as pd
from matplotlib.colors import CSS4_COLORS

from rstyle.base.arguments import as_elements
from rstyle.errors import RError
from rstyle.graphics.colours.col2rgb import channels, hex_codes
from rstyle.graphics.labels import as_texts, as_title
from rstyle.graphics.page.style import dash_pattern
from rstyle.objects import Factor, Matrix, Vector, as_r
from rstyle.objects.convert import as_cells

_POINTS_PER_MM = 72.27 / 25.4
# matplotlib's nearest marker to each of R's symbols, 0 to 25.
_MARKERS = "so^+xDvX*DP*PXsso^Do.osD^v"
_SYMBOLS = {
    "square open": 0,
    "circle open": 1,
    "triangle open": 2,
    "plus": 3,
    "cross": 4,
    "diamond open": 5,
    "triangle down open": 6,
    "asterisk": 8,
    "square": 15,
    "circle small": 16,
    "triangle": 17,
    "diamond": 18,
    "circle": 19,
    "bullet": 20,
    "circle filled": 21,
    "square filled": 22,
    "diamond filled": 23,
    "triangle filled": 24,
    "triangle down filled": 25,
}
_OPEN_SYMBOLS = (0, 1, 2, 5, 6)
_LINE_TYPES = {(4, 4): "dashed", (1, 3): "dotted", (1, 3, 4, 3): "dashdot"}


def as_plain(x: object, by_name: bool = False) -> object:
    """One cell as a Python value, and several as a list.

    >>> as_plain(c(a=2)), as_plain(seq(1, 3))
    (2.0, [1, 2, 3])
    """
    if not isinstance(as_r(x), Vector | Factor | Matrix):
        return x  # Such as a position or a theme's element, which a variable held.
    return _each(x, lambda cell: cell, by_name)


def as_limits(x: object) -> tuple[object, ...]:
    """A tuple, in which None leaves a limit to the data.

    >>> as_limits(c(0, NA))
    (0.0, None)
    """
    return tuple(_cells(x))


def as_labels(x: object) -> object:
    """The text of a scale's labels, under any names that they have, or a function that gives it.

    >>> as_labels(c(1, 2.5))
    ['1', '2.5']
    """
    if callable(x):
        return lambda breaks: as_texts(x(as_cells(breaks)))
    texts, names = as_texts(x), getattr(x, "names", None)
    return texts if names is None else dict(zip(names, texts))


def as_relabelling(x: object) -> Callable[[str], str]:
    """A function that gives a facet's heading from its value, by a named vector or a function.

    >>> as_relabelling(c(a="first"))("a")
    'first'
    """
    if callable(x):
        return lambda value: as_text(x(value))
    headings = dict(zip(as_elements(x).keys(), map(as_text, as_elements(x))))
    return lambda value: headings.get(value, value)


def as_text(x: object) -> str:
    """A title's text.

    >>> as_text(c(2))
    '2'
    """
    return as_title(x, "label")


def as_colour(x: object, by_name: bool = False) -> object:
    """R's colours. A name stays if matplotlib means the same by it.

    >>> as_colour(c("red", "green", "grey50", NA))
    ['red', '#00FF00', '#7F7F7F', 'none']
    """
    return _each(x, _colour, by_name)


def as_shape(x: object, by_name: bool = False) -> object:
    """The markers nearest to R's symbols.

    >>> as_shape(c(17, 4))
    ['^', 'x']
    """
    return _each(x, _marker, by_name)


def as_linetype(x: object, by_name: bool = False) -> object:
    """R's line types, given by number, name or pattern.

    >>> as_linetype(2), as_linetype("longdash")
    ('dashed', (0, (7, 3)))
    """
    return _each(x, _line_type, by_name)


def as_points(x: object) -> object:
    """The size of text, which ggplot2 takes in millimetres and plotnine in points.

    >>> as_points(4)
    11.4
    """
    return _each(x, lambda size: round(size * _POINTS_PER_MM, 1), by_name=False)


def is_open(shape: object) -> bool:
    """Whether one of R's symbols is an outline with nothing in it."""
    return _SYMBOLS.get(str(shape), shape) in _OPEN_SYMBOLS


def _cells(x: object) -> list[Any]:
    cells = as_cells(x)
    plain = (cells.labels() if isinstance(cells, Factor) else cells).tolist()
    return [None if pd.isna(cell) else cell for cell in plain]


def _each(x: object, convert: Callable[[Any], object], by_name: bool) -> object:
    """With `by_name`, the values of a manual scale: a dict if they have names, or else a list."""
    converted = [convert(cell) for cell in _cells(x)]
    if not by_name:
        return converted[0] if len(converted) == 1 else converted
    names = as_cells(x).names
    return converted if names is None else dict(zip(names, converted))


@functools.lru_cache(maxsize=1024)
def _colour(cell: str | float | None) -> str:
    if cell is None:
        return "none"
    (code,) = hex_codes(channels(cell))
    if code.endswith("00"):
        return "none"
    code = code.removesuffix("FF")
    return str(cell) if CSS4_COLORS.get(str(cell)) == code else code


def _marker(cell: str | float | None) -> str:
    symbol = _SYMBOLS.get(cell, cell) if isinstance(cell, str) else cell
    if symbol is None:
        return ""
    if symbol == ".":
        return ","
    if isinstance(symbol, str) and len(symbol) == 1 and symbol.isalnum():
        return f"${symbol}$"
    if symbol in ("+", "*"):
        return str(symbol)
    if isinstance(symbol, str) or not 0 <= symbol < len(_MARKERS):
        raise RError(f"plotnine has no shape like {cell!r}")
    return _MARKERS[int(symbol)]


def _line_type(cell: str | float | None) -> object:
    style = dash_pattern(cell)
    return _LINE_TYPES.get(style[1], style) if isinstance(style, tuple) else style or "none"
