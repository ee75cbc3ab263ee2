"""Cutting, joining, padding and recasing text."""

import re
from collections.abc import Callable

from rstyle.base import arguments, sort
from rstyle.errors import RError, match_arg
from rstyle.format.text import display_width
from rstyle.objects import Vector
from rstyle.tidyverse.core.combining import common_length, recycled
from rstyle.tidyverse.stringr.elements import each_text, texts_of, vector_of
from rstyle.typing import NumberLike, VectorLike

_SIDES = ["left", "right", "both"]


def _each(string: VectorLike, function: Callable[..., object], *more: VectorLike) -> Vector:
    return vector_of(each_text(function, string, *more))


def _between(first: float, last: float) -> slice:
    """From one position to another, each counted from 1, or from the end if negative."""
    return slice(int(first) - (first > 0), int(last) if last >= 0 else int(last) + 1 or None)


def str_sub(string: VectorLike, start: VectorLike = 1, end: VectorLike = -1) -> Vector:
    """The characters from `start` to `end`, counted from 1, or from the end if negative.

    >>> str_sub("banana", -3)
    [1] "ana"
    """
    return _each(string, lambda text, first, last: text[_between(first, last)], start, end)


def word(
    string: VectorLike, start: VectorLike = 1, end: VectorLike | None = None, sep: str = " "
) -> Vector:
    """The words from `start` to `end`, counted as in `str_sub`.

    >>> word("ford pinto runabout", 1)
    [1] "ford"
    """

    def chosen(text: str, first: float, last: float) -> str | None:
        words = text.split(sep)
        is_within = max(abs(first), abs(last)) <= len(words)
        return sep.join(words[_between(first, last)]) if is_within else None

    return _each(string, chosen, start, start if end is None else end)


def str_pad(string: VectorLike, width: VectorLike, side: str = "left", pad: str = " ") -> Vector:
    """Pad to a width on the "left", the "right" or "both" sides.

    >>> str_pad(7, 3, pad="0")
    [1] "007"
    """
    share = {"left": 1, "right": 0, "both": 0.5}[match_arg(side, _SIDES, "side")]

    def padded(text: str, wanted: float) -> str:
        spare = max(int(wanted) - display_width(text), 0)
        return pad * int(spare * share) + text + pad * (spare - int(spare * share))

    return _each(string, padded, width)


def str_trunc(string: VectorLike, width: NumberLike, *, ellipsis: str = "...") -> Vector:
    """Cut the end from each text that is longer than `width`.

    >>> str_trunc("banana split", 7)
    [1] "bana..."
    """
    most = arguments.count(width, "width", least=len(ellipsis))
    return _each(string, lambda x: x if len(x) <= most else x[: most - len(ellipsis)] + ellipsis)


def str_wrap(
    string: VectorLike,
    width: NumberLike = 80,
    indent: NumberLike = 0,
    exdent: NumberLike = 0,
    whitespace_only: bool = True,
) -> Vector:
    """Break into lines of at most `width`, as even in length as can be.

    The first line starts with `indent` blanks, and the others with `exdent`.

    >>> str_wrap("one two three", 8)
    [1] "one two\\nthree"
    """
    if not whitespace_only:
        raise RError("str_wrap() breaks lines only at white space")
    room = arguments.number(width, "width")
    first, later = " " * arguments.count(indent, "indent"), " " * arguments.count(exdent, "exdent")

    def wrapped(text: str) -> str:
        words = text.split()
        # From each word on: the least sum of the squares of the lines' spare room, and the lines.
        best: dict[int, tuple[float, list[str]]] = {len(words): (0, [])}
        for start in reversed(range(len(words))):
            options: list[tuple[float, list[str]]] = []
            for stop in range(start + 1, len(words) + 1):
                line = (later if start else first) + " ".join(words[start:stop])
                spare = room - display_width(line)
                if spare < 0 and options:
                    break
                cost = max(spare, 0) ** 2 * (stop < len(words))
                options.append((cost + best[stop][0], [line, *best[stop][1]]))
            best[start] = min(options, key=lambda option: option[0])
        return "\n".join(best[0][1])

    return _each(string, wrapped)


def str_dup(string: VectorLike, times: VectorLike) -> Vector:
    """Repeat each text.

    >>> str_dup("-", 3)
    [1] "---"
    """
    return _each(string, lambda text, count: text * arguments.count(count, "times"), times)


def str_flatten(string: VectorLike, collapse: str = "") -> Vector:
    """All the texts as one.

    >>> str_flatten(["a", "b"], ", ")
    [1] "a, b"
    """
    return str_c(string, collapse=collapse)


def str_sort(x: VectorLike, decreasing: bool = False) -> Vector:
    """Texts in the order of an English dictionary, with NA last.

    >>> str_sort(["b", NA, "A"])
    [1] "A" "b" NA
    """
    return sort(texts_of(x), decreasing, na_last=True)


def str_replace_na(string: VectorLike, replacement: str = "NA") -> Vector:
    """Put a text in place of each NA.

    >>> str_replace_na(["a", NA])
    [1] "a"  "NA"
    """
    return vector_of([replacement if x is None else x for x in texts_of(string).values])


def str_to_sentence(string: VectorLike) -> Vector:
    """A capital at the start of each text, and no other.

    >>> str_to_sentence("a FIG")
    [1] "A fig"
    """
    return _each(string, str.capitalize)


def str_length(string: VectorLike) -> Vector:
    """The number of characters.

    >>> str_length(["fig", NA])
    [1]  3 NA
    """
    return vector_of(each_text(len, string), "integer")


def str_c(*parts: VectorLike, sep: str = "", collapse: str | None = None) -> Vector:
    """Join texts. Unlike `paste`, it gives NA where any part is NA.

    >>> str_c(["a", NA], 1, sep="-")
    [1] "a-1" NA
    """
    texts = [texts_of(part) for part in parts if part is not None]
    length = common_length(texts)
    rows = zip(*(recycled(each, length, "...").values for each in texts))
    joined = [None if None in row else sep.join(row) for row in rows]
    if collapse is not None:
        joined = [None if None in joined else collapse.join(map(str, joined))]
    return arguments.text_vector(joined)


def str_trim(string: VectorLike, side: str = "both") -> Vector:
    """Remove white space from the "left", the "right" or "both" ends.

    >>> str_trim(" a ")
    [1] "a"
    """
    strip = {"both": str.strip, "left": str.lstrip, "right": str.rstrip}
    return _each(string, strip[match_arg(side, list(strip), "side")])


def str_squish(string: VectorLike) -> Vector:
    """Trim, and make each run of white space one blank.

    >>> str_squish(" a   b ")
    [1] "a b"
    """
    return _each(string, lambda text: " ".join(text.split()))


def str_to_lower(string: VectorLike) -> Vector:
    """Lower case.

    >>> str_to_lower("Fig")
    [1] "fig"
    """
    return _each(string, str.lower)


def str_to_upper(string: VectorLike) -> Vector:
    """Upper case.

    >>> str_to_upper("Fig")
    [1] "FIG"
    """
    return _each(string, str.upper)


def str_to_title(string: VectorLike) -> Vector:
    """A capital at the start of each word.

    >>> str_to_title("it's a FIG")
    [1] "It's A Fig"
    """
    return _each(string, lambda text: re.sub(r"\w+(?:['.]\w+)*", lambda x: x[0].capitalize(), text))
