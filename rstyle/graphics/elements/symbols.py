"""R's plotting symbols, and drawing many of them quickly."""

import functools
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from rstyle.errors import RError
from rstyle.graphics.colours.col2rgb import rgba
from rstyle.graphics.page.panel import Panel
from rstyle.graphics.page.style import POINTS_PER_LWD, Style

if TYPE_CHECKING:
    from matplotlib.path import Path

RADIUS_IN_EMS = 0.225
DENSE = 20_000  # More points than this are batched by style, and are pixels in a PDF or an SVG.
_BATCHES, _MOST_STYLES = 128, 2048

# Outlines in radii. The filled square, diamond and triangle have the circle's area.
_SQUARE = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)], dtype=float)
_DIAMOND = np.array([(-1, 0), (0, -1), (1, 0), (0, 1)], dtype=float)
_TRIANGLE = np.array([(0, 1.555), (-1.347, -0.778), (1.347, -0.778)])
_PLUS = [_DIAMOND[::2], _DIAMOND[1::2]]
_CROSS = [_SQUARE[::2], _SQUARE[1::2]]
_LONG_PLUS = [stroke * 2**0.5 for stroke in _PLUS]
# A bare number is a circle of that radius.
_OUTLINES: dict[int, list[Any]] = {
    0: [_SQUARE],
    1: [1],
    2: [_TRIANGLE],
    3: _LONG_PLUS,
    4: _CROSS,
    5: [_DIAMOND * 2**0.5],
    6: [-_TRIANGLE],
    7: [_SQUARE, *_CROSS],
    8: [*_CROSS, *_LONG_PLUS],
    9: [_DIAMOND * 2**0.5, *_LONG_PLUS],
    10: [1, *_PLUS],
    11: [_TRIANGLE - (0, 0.39), (0, 0.39) - _TRIANGLE],
    12: [_SQUARE, *_PLUS],
    13: [1, *_CROSS],
    14: [_SQUARE, np.array([(0, 1), (-1, -1), (1, -1)])],
    15: [_SQUARE],
    16: [1],
    17: [_TRIANGLE],
    18: [_DIAMOND],
    19: [1],
    20: [2 / 3],
    21: [1],
    22: [_SQUARE * 0.886],
    23: [_DIAMOND * 1.253],
    24: [_TRIANGLE],
    25: [-_TRIANGLE],
}
_BLANK, _DOT = ord(" "), ord(".")


def draw_symbols(panel: Panel, x: np.ndarray, y: np.ndarray, style: Style) -> None:
    """A symbol at each point, with `pch`, `col`, `bg`, `cex` and `lwd` recycled."""
    from matplotlib.collections import PathCollection
    from matplotlib.transforms import IdentityTransform

    styles = symbol_styles(style, len(x))
    offsets = np.column_stack([x, y])
    for rows, look in _batches(styles, len(x)):
        symbols = PathCollection(
            [outline(code) for code in look["code"].tolist()],
            sizes=look["radius"] ** 2,
            facecolors=look["face"],
            edgecolors=look["edge"],
            linewidths=look["width"],
            offsets=offsets[rows],
            offset_transform=panel.axes.transData,
            transform=IdentityTransform(),
            rasterized=len(x) > DENSE,
            snap=False,
            **style.placing,
        )
        panel.axes.add_collection(symbols, autolim=False)


def symbol_styles(style: Style, count: int) -> dict[str, np.ndarray]:
    """Each symbol's code, radius, colours and line width: one row for all, or a row for each."""
    radii = np.nan_to_num(style.sizes).clip(0) * RADIUS_IN_EMS
    given = [
        _codes(style.cells("pch")),
        radii if count <= DENSE else np.ceil(radii * 10) / 10,  # Fewer sizes make fewer batches.
        rgba(style["col"]),
        rgba(style.given.get("bg")),
        np.nan_to_num(style.numbers("lwd")[:1]) * POINTS_PER_LWD,
    ]
    code, radius, colour, fill, width = (
        values if len(values) == 1 else values[np.arange(count) % len(values)] for values in given
    )
    solid = ((code >= 15) & (code <= 20)) | (code > 25)
    filled = (code >= 21) & (code <= 25)
    return {
        "code": code,
        "radius": radius,
        "face": colour * solid[:, None] + (fill * filled[:, None] if filled.any() else 0),
        "edge": colour,
        "width": width * ~(solid & (code != 19) & (code != 20)),
    }


@functools.cache
def outline(code: int) -> "Path":
    """The path of a symbol, or of the character with that code."""
    from matplotlib.path import Path
    from matplotlib.textpath import TextPath
    from matplotlib.transforms import Affine2D

    if code == _DOT:
        return _stroke(_SQUARE * 0.18)
    if code > _BLANK and chr(code).isprintable() and not chr(code).isspace():
        glyph = TextPath((0, 0), chr(code).replace("$", r"\$"), size=1 / RADIUS_IN_EMS)
        return glyph.transformed(Affine2D().translate(*-glyph.get_extents().get_points().mean(0)))
    strokes = [_stroke(part) for part in _OUTLINES.get(code, [])]
    return Path.make_compound_path(*strokes) if strokes else Path([(0, 0)])


def _stroke(part: Any) -> Any:
    from matplotlib.path import Path

    if np.isscalar(part):
        return Path.circle(radius=float(part))  # type: ignore[arg-type]
    return Path(np.vstack([part, part[:1]]), closed=True) if len(part) > 2 else Path(part)


def _codes(pch: np.ndarray) -> np.ndarray:
    if pch.dtype == object:
        return np.array([ord(text[0]) if text else _BLANK for text in pch])
    codes = np.abs(np.nan_to_num(pch, nan=_BLANK))
    if codes.max() > 0x10FFFF:
        raise RError("'pch' must be a symbol from 0 to 25, or a character")
    return codes.astype(np.int64)


def _batches(
    styles: dict[str, np.ndarray], count: int
) -> Iterator[tuple[np.ndarray | slice, dict[str, Any]]]:
    """Symbols of one style share a collection, ten times faster than they are drawn one by one.

    So that no style hides the others unfairly, the last points keep their order exactly, and the
    earlier ones are batched in stretches that shorten towards the last.
    """

    def styles_of(rows: np.ndarray | slice) -> dict[str, Any]:
        return {
            name: values[rows] if len(values) > 1 else values for name, values in styles.items()
        }

    under = count - DENSE
    varying = [values.reshape(count, -1) for values in styles.values() if len(values) > 1]
    if under > 0 and varying:
        keys = pd.util.hash_pandas_object(pd.DataFrame(np.hstack(varying)[:under]), index=False)
        kinds, distinct = pd.factorize(keys)
        if len(distinct) <= _MOST_STYLES:
            depths = np.log((count - np.arange(under)) / count) / np.log(DENSE / count)
            stretches = (depths * max(1, _BATCHES // len(distinct))).astype(np.intp)
            for rows in pd.Series(kinds).groupby([stretches, kinds]).indices.values():
                yield rows, styles_of(rows[:1])
            yield slice(under, None), styles_of(slice(under, None))
            return
    if count:
        yield slice(None), styles
