"""Text in other character sets, and in quotes."""

import codecs
import sys
import unicodedata

import numpy as np

from rstyle.base.arguments import doubles, flag, string, text_vector
from rstyle.base.text.paste import paste0
from rstyle.base.text.strings import each_string
from rstyle.errors import RError
from rstyle.objects import NA, Vector
from rstyle.typing import LikeInput, TextLike, VectorLike


def iconv(
    x: VectorLike, from_: TextLike = "", to: TextLike = "", sub: TextLike = NA
) -> Vector | LikeInput:
    """Text limited to the character set `to`. A string with another character is NA.

    `sub` replaces each byte of such a character instead, and "ASCII//TRANSLIT" first drops accents.
    Python's text is already decoded, so `from_` only says how many bytes a character has.

    >>> iconv(c("café", "tea"), "UTF-8", "ASCII"), iconv("café", to="ASCII//TRANSLIT")
    ([1] NA    "tea", 'cafe')
    """
    name, _, mode = string(to, "to").partition("//")
    source, target = _codec(string(from_, "from_"), "from_"), _codec(name, "to")
    filler = "" if mode == "IGNORE" else None if sub is NA else string(sub, "sub")

    def character(char: str) -> str | None:
        if char.encode(target, "ignore"):
            return char
        if mode == "TRANSLIT":
            return unicodedata.normalize("NFKD", char).encode("ascii", "ignore").decode() or "?"
        stored = char.encode(source, "replace")
        if filler == "byte":
            return "".join(f"<{byte:02x}>" for byte in stored)
        return None if filler is None else filler * len(stored)

    def converted(text: str) -> str | None:
        parts = [text] if text.isascii() else list(map(character, text))
        return None if None in parts else "".join(filter(None, parts))

    return each_string(x, converted)


def _codec(name: str, argument: str) -> str:
    try:
        return codecs.lookup(name or "utf-8").name
    except LookupError:
        raise RError(f"'{argument}' names no known encoding: {name!r}") from None


def utf8ToInt(x: TextLike) -> Vector:
    """The code of each character of one string.

    >>> utf8ToInt("Ab")
    [1] 65 98
    """
    return Vector(np.array(list(map(ord, string(x, "x"))), dtype=np.int64))


def intToUtf8(x: VectorLike, multiple: bool = False) -> Vector:
    """The string that has these codes or, if `multiple`, a string for each.

    >>> intToUtf8(c(65, 98))
    [1] "Ab"
    """
    codes = doubles(x).tolist()
    letters = [
        (chr(int(code)) if code else "") if 0 <= code <= sys.maxunicode else None for code in codes
    ]
    if multiple:
        return text_vector(letters)
    return text_vector([None if None in letters else "".join(filter(None, letters))])


def sQuote(x: VectorLike, q: bool = False) -> Vector | LikeInput:
    """Each cell in single quotes, which are curly if `q`.

    >>> sQuote("a")
    "'a'"
    """
    opening, closing = "\u2018\u2019" if flag(q, "q") else "''"
    return paste0(opening, x, closing, recycle0=True)


def dQuote(x: VectorLike, q: bool = False) -> Vector | LikeInput:
    """Each cell in double quotes, which are curly if `q`.

    >>> dQuote("a")
    '"a"'
    """
    opening, closing = "\u201c\u201d" if flag(q, "q") else '""'
    return paste0(opening, x, closing, recycle0=True)
