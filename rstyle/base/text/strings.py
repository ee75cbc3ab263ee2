"""Measuring, cutting and changing strings. NA stays NA, and a Python string gives another."""

import functools
import itertools
import math
import re
import textwrap
from collections.abc import Callable
from typing import Any

import numpy as np

from rstyle.base.arguments import (
    count,
    counts,
    doubles,
    like_inputs,
    shaped_like,
    string,
    text_vector,
)
from rstyle.base.text.paste import as_strings
from rstyle.base.text.regex import compiled_pattern
from rstyle.base.vectors.conversion import strings
from rstyle.base.vectors.repetition import resized
from rstyle.base.vectors.shape import length
from rstyle.errors import RError, match_arg
from rstyle.format.kinds import Kind
from rstyle.format.settings import settings
from rstyle.format.text import display_width
from rstyle.objects import NA, Column, Frame, Vector, as_r, to_matrix
from rstyle.objects.distinct import coded, stored_text
from rstyle.objects.storage import LONGEST, settled
from rstyle.syntax.names import syntactic_names, unique_names
from rstyle.typing import LikeInput, NumberLike, VectorLike


def nchar(x: VectorLike, type: str = "chars", *, keepNA: bool | float = NA) -> Vector | LikeInput:
    """The length of each string in "chars", "bytes" or columns of "width".

    >>> nchar(c("one", "three", NA))
    [1]  3  5 NA
    """
    measures: dict[str, Callable[[str], int]] = {
        "chars": len,
        "bytes": lambda text: len(text.encode()),
        "width": display_width,
    }
    type = match_arg(type, list(measures), "type")
    keeps = type != "width" if keepNA is NA else keepNA
    return each_string(x, measures[type], "integer", missing=None if keeps else 2)


def nzchar(x: VectorLike, keepNA: bool | float = False) -> Vector | LikeInput:
    """Which strings are not empty.

    >>> nzchar(c("a", ""))
    [1]  TRUE FALSE
    """
    return without_names(each_string(x, bool, "logical", missing=None if keepNA is True else True))


def toupper(x: VectorLike) -> Vector | LikeInput:
    """Upper case.

    >>> toupper(c("a", NA))
    [1] "A" NA
    """
    return each_string(x, lambda text: "ß".join(part.upper() for part in text.split("ß")))


def tolower(x: VectorLike) -> Vector | LikeInput:
    """Lower case.

    >>> tolower("Yes")
    'yes'
    """
    return each_string(x, str.lower)


def trimws(x: VectorLike, which: str = "both", whitespace: str = "[ \t\r\n]") -> Vector | LikeInput:
    """Without blanks at the "left", the "right" or "both" ends.

    >>> trimws("  a b ")
    'a b'
    """
    ends = {"left": rf"\A(?:{whitespace})+", "right": rf"(?:{whitespace})+\Z"}
    which = match_arg(which, ["both", *ends], "which")
    pattern = compiled_pattern(ends.get(which) or "|".join(ends.values()), perl=True)
    return each_string(x, lambda text: pattern.sub("", text))


def chartr(old: str, new: str, x: VectorLike) -> Vector | LikeInput:
    """Replace each character of `old` by its partner in `new`; "a-c" is a range.

    >>> chartr("a-c", "A-C", "abcd")
    'ABCd'
    """
    old, new = _spelled_out(string(old, "old")), _spelled_out(string(new, "new"))
    if len(old) > len(new):
        raise RError("'old' is longer than 'new'")
    table = str.maketrans(old, new[: len(old)])
    return each_string(x, lambda text: text.translate(table))


def set_substr(x: VectorLike, start: NumberLike, stop: NumberLike, value: VectorLike) -> Vector:
    """R's `substr(x, start, stop) <- value`. No string changes its length.

    >>> set_substr(c("cat", "dog"), 1, 1, c("C", "D"))
    [1] "Cat" "Dog"
    """
    texts, first, last = strings(x), max(count(start, "start") - 1, 0), count(stop, "stop")

    def replaced(text: str | None, new: str | None) -> str | None:
        if text is None or new is None:
            return None
        new = new[: len(text[first:last])]
        return text[:first] + new + text[first + len(new) :]

    if not len(replacements := strings(value, "value").values):
        raise RError("'value' has no text")
    return text_vector(map(replaced, texts.values, itertools.cycle(replacements)), texts.names)


def strtrim(x: VectorLike, width: NumberLike) -> Vector | LikeInput:
    """The start of each string, as far as fits in `width` columns.

    >>> strtrim("abcdef", 3)
    'abc'
    """
    room = count(width, "width")

    def trimmed(text: str) -> str:
        return text[: np.count_nonzero(np.cumsum(list(map(display_width, text))) <= room)]

    return each_string(x, trimmed)


def _implied_base(text: str) -> int:
    digits = text.strip().lstrip("+-").lower()
    return 16 if digits.startswith("0x") else 8 if digits.startswith("0") else 10


def strtoi(x: VectorLike, base: NumberLike = 0) -> Vector | LikeInput:
    """Integers from their digits in a `base`; NA for other text.

    By default, as in R, a text that starts with "0x" is hexadecimal, and one with "0" octal.

    >>> strtoi(c("101", "2"), base=2)
    [1]  5 NA
    """
    if (radix := count(base, "base")) == 1 or radix > 36:
        raise RError(f"'base' must be from 2 to 36, not {radix}")

    def whole(text: str) -> int | None:
        try:
            value = int(text, radix or _implied_base(text))
        except ValueError:
            return None
        return value if abs(value) <= LONGEST and "_" not in text else None

    return without_names(each_string(x, whole, "integer"))


def substr(x: VectorLike, start: VectorLike, stop: VectorLike) -> Vector | LikeInput:
    """The characters from `start` to `stop`, counted from 1 with both included.

    >>> substr("abcdef", 2, 4)
    'bcd'
    """
    firsts, lasts = doubles(start, "start"), doubles(stop, "stop")
    if len(firsts) == len(lasts) == 1:
        return each_string(x, functools.partial(_between, first=firsts[0], last=lasts[0]))
    texts = strings(x).values
    cut = map(_between, texts, *(np.resize(v, len(texts)).tolist() for v in (firsts, lasts)))
    return like_inputs(shaped_like(as_r(x), text_vector(cut).values, "character"), x)


def substring(
    text: VectorLike, first: VectorLike, last: VectorLike = 1_000_000
) -> Vector | LikeInput:
    """`substr`, repeating the text for as many bounds as there are.

    >>> substring("abc", seq(1, 3))
    [1] "abc" "bc"  "c"
    """
    size = max(length(first), length(last))
    return substr(resized(strings(text), size) if 0 < length(text) < size else text, first, last)


def startsWith(x: VectorLike, prefix: VectorLike) -> Vector | LikeInput:
    """Which strings start with `prefix`.

    >>> startsWith(c("lm", "glm"), "l")
    [1]  TRUE FALSE
    """
    return like_inputs(_pairwise(str.startswith, x, strings(prefix), "logical"), x, prefix)


def endsWith(x: VectorLike, suffix: VectorLike) -> Vector | LikeInput:
    """Which strings end with `suffix`.

    >>> endsWith("data.csv", ".csv")
    True
    """
    return like_inputs(_pairwise(str.endswith, x, strings(suffix), "logical"), x, suffix)


def strrep(x: VectorLike, times: VectorLike) -> Vector | LikeInput:
    """Each string repeated.

    >>> strrep("-", c(1, 3))
    [1] "-"   "---"
    """
    repeats = Vector(counts(times, "times"))
    return like_inputs(_pairwise(str.__mul__, x, repeats, "character"), x, times)


def strwrap(
    x: VectorLike,
    width: NumberLike | None = None,
    indent: int = 0,
    exdent: int = 0,
    prefix: str = "",
) -> Vector:
    """Paragraphs broken into lines shorter than `width`.

    >>> strwrap("the quick brown fox", 12)
    [1] "the quick" "brown fox"
    """
    wrapper = textwrap.TextWrapper(
        count(0.9 * settings.width if width is None else width, "width", least=2) - 1,
        initial_indent=" " * int(indent),
        subsequent_indent=" " * int(exdent),
        break_long_words=False,
        break_on_hyphens=False,
    )
    paragraphs = [part for text in as_strings(x) for part in re.split(r"\n\s*\n", text)]
    lines = [line for p in paragraphs for line in wrapper.wrap(" ".join(p.split())) or [""]]
    return text_vector(prefix + line for line in lines)


def make_names(names: VectorLike, unique: bool = False, allow_: bool = True) -> Vector | LikeInput:
    """Names that R could read without backticks.

    >>> make_names(c("unit price", "2nd"))
    [1] "unit.price" "X2nd"
    """
    given = as_strings(names)
    if not allow_:  # A blank is no more valid than the underscore now is, and becomes a dot too.
        given = [name.replace("_", " ") for name in given]
    return like_inputs(text_vector(syntactic_names(given, unique)), names)


def make_unique(names: VectorLike, sep: str = ".") -> Vector:
    """The names, with the repeats numbered.

    >>> make_unique(c("a", "a"))
    [1] "a"   "a.1"
    """
    return text_vector(unique_names(as_strings(names), sep))


def each_string(
    x: object, function: Callable[[str], Any], kind: Kind = "character", missing: object = None
) -> Any:
    """`function` of each string, in the shape of `x`. It is called once for each distinct one."""
    value, texts = None, stored_text(x) if isinstance(x, Column) else None
    if texts is None:
        value = as_r(x)
        if isinstance(value, Frame):
            value = to_matrix(value)
        texts = strings(x if type(x) is int else value).values
    codes, distinct = coded(texts)
    results = _stored([*map(function, distinct), missing], kind)
    if missing is None and codes.min(initial=0) >= 0:
        results = settled(results[:-1], kind)  # Settling a few is quicker than settling them all.
    return like_inputs(shaped_like(value, results[codes], kind), x)


def without_names(x: object) -> Any:
    """A vector without its names; anything else as it is."""
    return x.with_names(None) if isinstance(x, Vector) else x


def _between(text: str | None, first: float, last: float) -> str | None:
    if text is None or math.isnan(first + last):
        return None
    return text[int(min(max(first - 1, 0), len(text))) : int(min(max(last, 0), len(text)))]


def _stored(results: list[Any], kind: Kind) -> np.ndarray:
    return text_vector(results).values if kind == "character" else np.array(results, dtype=float)


def _pairwise(function: Callable[[str, Any], Any], x: object, other: Vector, kind: Kind) -> Vector:
    texts = strings(x)
    size = max(len(texts), len(other)) if len(texts) and len(other) else 0
    pairs = zip(*(resized(cells, size).values.tolist() for cells in (texts, other)))
    return Vector(
        _stored([None if None in pair else function(*pair) for pair in pairs], kind), kind
    )


def _spelled_out(characters: str) -> str:
    def span(match: re.Match[str]) -> str:
        return "".join(map(chr, range(ord(match[1]), ord(match[2]) + 1)))

    return re.sub(r"(.)-(.)", span, characters)
