"""One call's graphical parameters, as the properties that matplotlib's artists take."""

import functools
import re
from typing import Any

import numpy as np

from rstyle.base.arguments import doubles
from rstyle.errors import RError
from rstyle.graphics.colours.col2rgb import one_colour, rgba
from rstyle.graphics.page.devices import current_device
from rstyle.graphics.page.panel import LINE_SPACING, line_points
from rstyle.graphics.page.settings import inline_parameters
from rstyle.graphics.plotmath.mathtext import Mathtext
from rstyle.objects import Factor
from rstyle.objects.convert import as_cells
from rstyle.smoothing.xy_coords import positions

POINTS_PER_LWD = 0.75
LAYER = 2  # One layer for everything, so that what is drawn later lies on top.

_CAPITAL = 0.718  # The height of Helvetica's capitals, in font sizes.

# Lengths on and off, in line widths.
_DASHES = {
    "blank": None,
    "solid": "",
    "dashed": "44",
    "dotted": "13",
    "dotdash": "1343",
    "longdash": "73",
    "twodash": "2262",
}
_CAPS = {"square": "projecting", 0: "round", 1: "butt", 2: "projecting"}
_JOINS = {"mitre": "miter", 0: "round", 1: "miter", 2: "bevel"}
_SANS = ("Helvetica", "Arial", "Liberation Sans")
_SERIF = ("Times New Roman", "Liberation Serif", "STIXGeneral")
_MONO = ("Courier New", "Liberation Mono", "DejaVu Sans Mono")
_EAST_ASIAN = ("Noto Sans CJK JP", "Arial Unicode MS", "Microsoft YaHei", "Malgun Gothic")
_FAMILIES = {"": _SANS, "sans": _SANS, "serif": _SERIF, "Times": _SERIF, "mono": _MONO}


class Style:
    """The parameters given to a call, over those of the device. An unknown one is an error."""

    def __init__(self, **given: Any) -> None:
        self.given = inline_parameters(given)
        self._device = current_device()

    def __getitem__(self, name: str) -> Any:
        return self.given.get(name, self._device.parameters[name])

    def but(self, **changes: Any) -> "Style":
        """The same style with some parameters changed; None brings back the device's."""
        return Style(**self.given | changes)

    def only(self, *names: str) -> dict[str, Any]:
        """Those of these parameters that the call was given, to pass on."""
        return {name: self.given[name] for name in names if name in self.given}

    def cells(self, name: str) -> np.ndarray:
        """A parameter that is recycled; a factor gives its codes."""
        return recyclable(self[name], name)

    def numbers(self, name: str) -> np.ndarray:
        """A numeric parameter that is recycled."""
        return (
            positions(self.cells(name), name) if name == "lwd" else doubles(self.cells(name), name)
        )

    @property
    def line(self) -> float:
        """The height of a line of margin, in points."""
        return line_points(self._device)

    @property
    def sizes(self) -> np.ndarray:
        """The font size of text and symbols. A call's `cex` multiplies the device's."""
        return (
            self.line / LINE_SPACING * (self.numbers("cex") if "cex" in self.given else np.ones(1))
        )

    @property
    def placing(self) -> dict[str, Any]:
        """Any artist's layer and clipping."""
        return {"zorder": LAYER, "clip_on": self["xpd"] == 0}

    def pens(self) -> dict[str, Any]:
        """The properties of a collection of lines, each recycled."""
        dashes = [dash_pattern(lty) for lty in self.cells("lty").tolist()]
        colours, widths = rgba(self["col"]), self.numbers("lwd") * POINTS_PER_LWD
        count = max(len(dashes), len(widths))
        dashes = [dashes[i % len(dashes)] for i in range(count)]
        shown = np.array([dash is not None for dash in dashes])
        return self.placing | {
            "edgecolors": colours,
            "linewidths": np.nan_to_num(np.resize(widths, count)) * shown,
            "linestyles": [dash or "solid" for dash in dashes],
            "capstyle": _CAPS.get(self["lend"], self["lend"]),
            "joinstyle": _JOINS.get(self["ljoin"], self["ljoin"]),
        }

    def pen(self, index: int = 0) -> dict[str, Any]:
        """The properties of one line."""
        pens = self.pens()
        width = nth(pens["linewidths"], index)
        return self.placing | {
            "color": tuple(nth(pens["edgecolors"], index).tolist()),
            "linewidth": width,
            "linestyle": nth(pens["linestyles"], index) if width else "none",
            "solid_capstyle": pens["capstyle"],
            "dash_capstyle": pens["capstyle"],
            "solid_joinstyle": pens["joinstyle"],
        }

    def fonts(self, count: int) -> list[dict[str, Any]]:
        """The properties of each of `count` texts."""
        sizes, faces, colours = self.sizes, self.numbers("font"), rgba(self["col"])
        return [
            self._font(nth(sizes, i), nth(faces, i), tuple(nth(colours, i).tolist()))
            for i in range(count)
        ]

    def font(self, part: str) -> dict[str, Any]:
        """The properties of the "axis", "lab", "main" or "sub" text."""
        size = self.line / LINE_SPACING * self[f"cex_{part}"]
        return self._font(size, self[f"font_{part}"], one_colour(self[f"col_{part}"]))

    def as_text(self, part: str) -> dict[str, Any]:
        """The parameters with which `text` or `mtext` writes like the "axis", "lab" or "main"."""
        own = {name: self[f"{name}_{part}"] for name in ("cex", "col", "font")}
        return own | self.only("family")

    def _font(self, size: float, face: float, colour: tuple[float, ...]) -> dict[str, Any]:
        return {
            "family": _installed(self["family"]),
            "size": size,
            "weight": "bold" if face in (2, 4) else "normal",
            "style": "italic" if face in (3, 4) else "normal",
            "color": colour,
            "usetex": False,
        }


def recyclable(value: object, argument: str) -> np.ndarray:
    """The cells of an argument that has a value for each thing drawn, or one for all."""
    cells = as_cells(value, argument)
    if not len(cells):
        raise RError(f"'{argument}' has no values")
    return (cells.numbers() if isinstance(cells, Factor) else cells).values


def nth(values: Any, index: int) -> Any:
    """An element of a recycled sequence."""
    return values[index % len(values)]


def text_points(text: str, font: dict[str, Any]) -> tuple[float, float]:
    """The width of a text, and its height from the last baseline to the top of a capital."""
    lines = text.split("\n")
    face = (tuple(font["family"]), font["weight"], font["style"])
    width = max(_width_in_ems(line, isinstance(text, Mathtext), *face) for line in lines)
    return width * font["size"], (_CAPITAL + LINE_SPACING * (len(lines) - 1)) * font["size"]


@functools.lru_cache(maxsize=4096)
def _width_in_ems(
    line: str, is_math: bool, family: tuple[str, ...], weight: str, style: Any
) -> float:
    from matplotlib.font_manager import FontProperties
    from matplotlib.textpath import text_to_path

    font = FontProperties(family=list(family), style=style, weight=weight, size=1)
    return (
        text_to_path.get_text_width_height_descent(line, font, ismath=is_math)[0] if line else 0.0
    )


@functools.cache
def _installed(family: str) -> list[str]:
    """The nearest font on this machine, then others for the glyphs that it lacks."""
    from matplotlib.font_manager import fontManager

    present = set(fontManager.get_font_names())
    nearest = [name for name in _FAMILIES.get(family, (family, *_SANS)) if name in present]
    return [*nearest[:1], "DejaVu Sans", *(name for name in _EAST_ASIAN if name in present)]


def dash_pattern(lty: str | float | None) -> str | tuple[int, tuple[int, ...]] | None:
    """matplotlib's line style, or None for a blank line."""
    if not isinstance(lty, str):
        names = list(_DASHES)
        lty = names[(int(lty) - 1) % 6 + 1] if lty is not None and lty >= 1 else "blank"
    pattern = _DASHES.get(lty, lty)
    if not pattern:
        return None if pattern is None else "solid"
    if not re.fullmatch(r"([1-9A-Fa-f]{2}){1,4}", pattern):
        raise RError(f"invalid line type {lty!r}: give a number, or one of {', '.join(_DASHES)}")
    return 0, tuple(int(digit, 16) for digit in pattern)
