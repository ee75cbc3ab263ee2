"""The graphical parameters: their names, their defaults and what each may hold."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from rstyle.base.arguments import doubles
from rstyle.errors import RError, did_you_mean, warn
from rstyle.graphics.colours.col2rgb import channels
from rstyle.objects.convert import as_vector

_PARTS = ("axis", "lab", "main", "sub")

# Those that a drawing function also takes, for the length of its call.
INLINE: dict[str, Any] = {
    "adj": 0.5,
    "ann": True,
    "bg": "white",
    "bty": "o",
    "cex": 1.0,
    **{f"cex_{part}": 1.2 if part == "main" else 1.0 for part in _PARTS},
    "col": "black",
    **{f"col_{part}": "black" for part in _PARTS},
    "family": "",
    "fg": "black",
    "font": 1,
    **{f"font_{part}": 2 if part == "main" else 1 for part in _PARTS},
    "lab": (5, 5, 7),
    "las": 0,
    "lend": "round",
    "ljoin": "round",
    "lty": "solid",
    "lwd": 1.0,
    "mgp": (3.0, 1.0, 0.0),
    "pch": 1,
    "srt": 0.0,
    "tck": np.nan,
    "tcl": -0.5,
    "xaxp": None,
    "xaxs": "r",
    "xaxt": "s",
    "xpd": False,
    "yaxp": None,
    "yaxs": "r",
    "yaxt": "s",
}
DEFAULTS: dict[str, Any] = INLINE | {
    "ask": False,
    "mar": (5.1, 4.1, 4.1, 2.1),
    "new": False,
    "oma": (0.0, 0.0, 0.0, 0.0),
    "ps": 12.0,
    "pty": "m",
}

_LENGTHS = {"lab": 3, "mgp": 3, "xaxp": 3, "yaxp": 3, "mfrow": 2, "mfcol": 2, "pin": 2}
_LENGTHS |= dict.fromkeys(("mar", "mai", "oma", "omi", "usr", "fig", "plt"), 4)
_CHOICES: dict[str, tuple[str | int, ...]] = {
    "bty": tuple("ol7cu]nOLCU["),
    "las": (0, 1, 2, 3),
    "lend": ("round", "butt", "square", 0, 1, 2),
    "ljoin": ("round", "mitre", "bevel", 0, 1, 2),
    "pty": ("m", "s"),
    **dict.fromkeys(("xaxs", "yaxs"), ("r", "i")),
    **dict.fromkeys(("xaxt", "yaxt"), ("s", "l", "t", "n")),
}
_BY_INITIAL = ("bty", "pty", "xaxs", "xaxt", "yaxs", "yaxt")  # So "none" is "n".
# In a drawing function these hold a value for each thing drawn.
RECYCLED = frozenset({"adj", "bg", "cex", "col", "font", "lty", "lwd", "pch"})
# R lets these through to functions that only add to a panel, and its scripts rely on that.
_FOR_NEW_PANELS = ("main", "sub", "xlab", "ylab", "xlim", "ylim", "log", "axes", "type", "add")


def checked(name: str, value: object) -> Any:
    """A parameter's value as a Python scalar, or as a tuple where it has several numbers."""
    if name in _LENGTHS:
        numbers = doubles(value, name)
        if len(numbers) != _LENGTHS[name] or not np.isfinite(numbers).all():
            raise RError(f'graphical parameter "{name}" must be {_LENGTHS[name]} finite numbers')
        return tuple(numbers.tolist())
    is_colour = name in ("bg", "fg") or name.startswith("col")
    if is_colour:
        channels(value)
    is_number = type(DEFAULTS[name]) in (int, float) and name != "pch"
    cells = doubles(value, name) if is_number else as_vector(value, name).values
    if len(cells) != 1:
        raise RError(f'graphical parameter "{name}" must be one value, not {len(cells)}')
    (cell,) = cells.tolist()
    if name in _BY_INITIAL and isinstance(cell, str):
        cell = cell[:1]
    if name in _CHOICES and cell not in _CHOICES[name]:
        raise RError(f'graphical parameter "{name}" must be one of {_CHOICES[name]}, not {cell!r}')
    if (name == "ps" or name.startswith("cex")) and not cell > 0:
        raise RError(f'graphical parameter "{name}" must be positive')
    return cell


def inline_parameters(given: Mapping[str, Any]) -> dict[str, Any]:
    """The parameters given to a drawing function, less those that are None."""
    for name in given:
        if name in _FOR_NEW_PANELS:
            warn(f'"{name}" has no effect here')
        elif name not in INLINE:
            hint = "; set it with par()" if name in DEFAULTS | _LENGTHS else ""
            hint = hint or did_you_mean(name, [*INLINE, *_FOR_NEW_PANELS])
            raise RError(f'"{name}" is not an argument or a graphical parameter here{hint}')
    return {
        name: value if name in RECYCLED else checked(name, value)
        for name, value in given.items()
        if value is not None and name in INLINE
    }


def inline_only(given: Mapping[str, Any]) -> dict[str, Any]:
    """The graphical parameters among a plot's arguments, for what is added after its frame."""
    return {name: value for name, value in given.items() if name in INLINE}
