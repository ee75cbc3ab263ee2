"""Arguments as CSS. One that stands for a single value cannot bring declarations of its own."""

import re
from itertools import cycle, islice

from rstyle.base.arguments import flag, string
from rstyle.base.text.paste import as_strings
from rstyle.errors import RError, match_arg
from rstyle.graphics.colours.col2rgb import channels, colors
from rstyle.objects import as_vector
from rstyle.typing import VectorLike

# Words, numbers, quoted names, and the functions that make a colour or a length.
_VALUE = re.compile(
    r"""(?:(?:rgba?|hsla?|calc|var)\([\w\s.,%+/-]*\)|"[\w .-]*"|'[\w .-]*'|[\w .,#%!+-])*+;? *"""
)
_FACES = {
    "bold": "font-weight: bold;",
    "italic": "font-style: italic;",
    "monospace": "font-family: monospace;",
    "underline": "text-decoration: underline;",
    "strikeout": "text-decoration: line-through;",
}


def value(given: object, argument: str) -> str:
    """One CSS value. As in R, the first of several is used."""
    text = next(iter(as_strings(given)), "")
    if not _VALUE.fullmatch(text):
        raise RError(
            f"'{argument}' must be one CSS value, not {text!r}; other CSS goes in extra_css"
        )
    return text


def declared(template: str, given: object, argument: str) -> str:
    """The template with a value in it, or nothing for None."""
    return "" if given is None else template.format(value(given, argument))


def recycled(given: VectorLike | None, length: int) -> list[object]:
    """A value for each of so many cells."""
    return list(islice(cycle(list(as_vector(given)) or [None]), length))


def faces(*chosen: object, gap: str = "") -> str:
    """Whichever are chosen of bold, italic, monospace, underline and strikeout."""
    return "".join(face(name) + gap for name, on in zip(_FACES, chosen) if flag(on, name))


def face(name: str) -> str:
    return _FACES[name]


def colour(given: object, argument: str = "color") -> str:
    """The colour of the text or the "background". A browser lacks R's numbered names."""
    if given is None:
        return ""
    text = value(given, argument)
    if text.startswith("#") or (text[-1:].isdigit() and text in list(colors())):
        text = f"rgba({', '.join(str(int(channel)) for channel in channels(text)[0])})"
    return f"{'color' if argument == 'color' else 'background-color'}: {text} !important;"


def size(given: object) -> str:
    """A font's size, in pixels unless it has a unit."""
    unit = "" if as_vector(given).kind == "character" else "px"
    return declared(f"font-size: {{}}{unit};", given, "font_size")


def alignment(given: object) -> str:
    sides = ["left", "center", "right", "justify"]
    return "" if given is None else f"text-align: {match_arg(given, sides, 'align')};"


def rotation(angle: object) -> str:
    prefixes = ("-webkit-", "-moz-", "-ms-", "-o-", "")
    template = " ".join(prefix + "transform: rotate({0}deg);" for prefix in prefixes)
    return declared(template, angle, "angle")


def extra(given: object) -> str:
    """Declarations that the user wrote as such."""
    return "" if given is None else string(given, "extra_css")
