"""Text as the console shows it: escaped, measured in columns and padded."""

from collections.abc import Iterable
from itertools import repeat
from typing import Literal

from rstyle.syntax.names import escape

Justify = Literal["left", "right", "centre"]


def display_width(text: str) -> int:
    """The columns that `text` takes on a terminal, where East Asian characters take two.

    >>> display_width("name"), display_width("이름")
    (4, 4)
    """
    if _is_plain(text):
        return len(text)
    from wcwidth import wcwidth

    return sum(max(wcwidth(char), 0) for char in text)


def _is_plain(text: str) -> bool:
    return text.isascii() and text.isprintable()


def widest(texts: Iterable[str]) -> int:
    """The greatest display width."""
    listed = list(texts)
    return max(map(len if _is_plain("".join(listed)) else display_width, listed), default=0)


def pad(text: str, width: int, justify: Justify = "right") -> str:
    """`text` filled with blanks to `width` columns."""
    spare = max(width - display_width(text), 0)
    before = spare if justify == "right" else 0 if justify == "left" else spare // 2
    return " " * before + text + " " * (spare - before)


def pad_all(texts: Iterable[str], justify: Justify = "left", width: int = 0) -> list[str]:
    """Every text padded to the widest, as R's `format` pads strings."""
    listed = list(texts)
    width = max(width, widest(listed))
    if justify != "centre" and _is_plain("".join(listed)):
        return list(map(str.rjust if justify == "right" else str.ljust, listed, repeat(width)))
    return [pad(text, width, justify) for text in listed]


def shown(label: str | None) -> str:
    """A name or level as it is printed."""
    return "<NA>" if label is None else escape(label)
