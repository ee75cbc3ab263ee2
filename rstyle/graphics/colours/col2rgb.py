"""From any of R's ways to give a colour to red, green, blue and opacity."""

import functools
import re
from importlib.resources import files

import numpy as np
import pandas as pd
from typing_extensions import TypeAliasType

from rstyle.base.arguments import text_vector
from rstyle.errors import RError, did_you_mean, match_arg
from rstyle.graphics.page.invisible import invisible
from rstyle.objects import Factor, Matrix, Vector
from rstyle.objects.convert import as_cells, as_vector
from rstyle.typing import VectorLike

ColourLike = TypeAliasType("ColourLike", VectorLike)
"""Colours: R's names, "#RRGGBB" or "#RRGGBBAA", numbers in the palette, a factor, or NA."""

_PALETTES = {
    "R4": "black #DF536B #61D04F #2297E6 #28E2E5 #CD0BBC #F5C710 gray62",
    "R3": "black red green3 blue cyan magenta yellow gray",
    "ggplot2": "black #F8766D #00BA38 #619CFF #00BFC4 #F564E3 #B79F00 gray62",
    "Okabe-Ito": "black #E69F00 #56B4E9 #009E73 #F0E442 #0072B2 #D55E00 #CC79A7 gray60",
    "Tableau 10": "#4E79A7 #F28E2B #E15759 #76B7B2 #59A14F #EDC948 #B07AA1 #FF9DA7 #9C755F #BAB0AC",
}
_TRANSPARENT = (255, 255, 255, 0)
_HEX = re.compile(r"#([0-9a-f]{3,4}|[0-9a-f]{6}|[0-9a-f]{8})")

_palette = _PALETTES["R4"].split()


def bundled_table(name: str) -> list[list[str]]:
    """The words on each line of one of the colour tables."""
    lines = files(__package__).joinpath(name).read_text("ascii").splitlines()
    return [line.split() for line in lines if not line.startswith("#")]


def channels(col: object) -> np.ndarray:
    """A row of four numbers from 0 to 255 for each name, code, palette number or factor level."""
    cells = as_cells(col, "col")
    values = (cells.numbers() if isinstance(cells, Factor) else cells).values
    codes, distinct = pd.factorize(values)
    rows = [_from_text(x) if isinstance(x, str) else _from_number(x) for x in distinct]
    return np.array([*rows, _TRANSPARENT], dtype=np.uint8)[codes]


def rgba(col: object) -> np.ndarray:
    """Colours as matplotlib takes them. No colour at all is one that cannot be seen."""
    rows = channels(col)
    return (rows if len(rows) else np.array([_TRANSPARENT])) / 255


def one_colour(col: object) -> tuple[float, float, float, float]:
    """The first colour, for something that has only one."""
    return tuple(rgba(col)[0].tolist())


def hex_codes(rows: np.ndarray) -> list[str]:
    """Each row of three or four channels as "#RRGGBB" or "#RRGGBBAA"."""
    digits, width = rows.astype(np.uint8).tobytes().hex().upper(), 2 * rows.shape[1]
    return ["#" + digits[start : start + width] for start in range(0, len(digits), width)]


def colors(distinct: bool = False) -> Vector:
    """The names of R's 657 colours or, with `distinct`, the first name of each different one.

    >>> head(colors(), 3)
    [1] "white"        "aliceblue"    "antiquewhite"
    """
    named = pd.Series(_named())
    return text_vector((named.drop_duplicates() if distinct else named).index)


def col2rgb(col: ColourLike, alpha: bool = False) -> Matrix:
    """The red, green and blue of each colour, from 0 to 255.

    >>> col2rgb("tomato")
          [,1]
    red    255
    green   99
    blue    71
    """
    rows = ["red", "green", "blue", "alpha"][: 3 + bool(alpha)]
    values = channels(col).T[: len(rows)].astype(np.int64)
    return Matrix(values, "integer", [rows, as_cells(col, "col").names])


def palette(value: VectorLike | None = None) -> Vector:
    """The colours that the numbers 1, 2, ... stand for. Setting them returns the old ones.

    >>> head(palette(), 3)
    [1] "black"   "#DF536B" "#61D04F"
    """
    old = text_vector(_palette)
    if value is not None:
        given = as_vector(value, "value").values.tolist()
        if len(given) == 1:
            name = "R4" if given[0] == "default" else given[0]
            given = _PALETTES[match_arg(name, list(_PALETTES), "value")].split()
        _palette[:] = [_plainest(row) for row in channels(given)] or _palette
        return invisible(old)
    return old


@functools.cache
def _named() -> dict[str, str]:
    return {row[0]: row[1] for row in bundled_table("names.txt")}


def _plainest(row: np.ndarray) -> str:
    (code,) = hex_codes(row[None, : 3 if row[3] == 255 else 4])
    return next((name for name, known in _named().items() if known == code), code)


def _from_number(number: float) -> tuple[int, ...]:
    if number < 0:
        raise RError(f"numerical color values must be >= 0, found {number:g}")
    if number < 1 or number == np.inf:
        return _TRANSPARENT
    return _from_text(_palette[(int(number) - 1) % len(_palette)])


def _from_text(text: str) -> tuple[int, ...]:
    name = text.replace(" ", "").lower()
    if name in ("transparent", "na"):
        return _TRANSPARENT
    if name.isdecimal():
        return _from_number(int(name))
    code = name if name.startswith("#") else _named().get(name, "").lower()
    if not _HEX.fullmatch(code):
        hint = did_you_mean(text, _named()) or "; to colour by group, give factor(x)"
        raise RError(f"invalid color name {text!r}{hint}")
    digits = code[1:] if len(code) > 5 else "".join(2 * digit for digit in code[1:])
    return tuple(bytes.fromhex(digits.ljust(8, "f")))
