"""The commonest of stringr's functions, on base R's patterns. NA stays NA."""

import re
from collections.abc import Callable, Mapping

import numpy as np

from rstyle.base import arguments, as_character, gsub, sub
from rstyle.base.text.regex import compiled_pattern
from rstyle.errors import RError, match_arg
from rstyle.format.cells import Kind
from rstyle.objects import Vector, as_vector
from rstyle.objects.distinct import coded
from rstyle.objects.storage import text_array
from rstyle.tidyverse.core.combining import common_length, recycled
from rstyle.topics import declare_topic
from rstyle.typing import NumberLike, VectorLike

declare_topic(__name__, "Tidyverse: stringr", packages=["stringr"])


def _texts(string: VectorLike) -> Vector:
    return as_vector(as_character(as_vector(string, "string"))).with_names(None)


def _each(
    string: VectorLike, function: Callable[[str], object], kind: Kind = "character"
) -> Vector:
    codes, found = coded(_texts(string).values)
    results = list(map(function, found))
    values = text_array(results) if kind == "character" else np.array(results, dtype=float)  # type: ignore[arg-type]
    return Vector(values, kind).at(codes)


def _pattern(pattern: VectorLike) -> "re.Pattern[str]":
    return compiled_pattern(arguments.string(pattern, "pattern"), perl=True)


def str_detect(string: VectorLike, pattern: VectorLike, negate: bool = False) -> Vector:
    """Whether each text matches a regular expression.

    >>> str_detect(["apple", "fig", NA], "^a")
    [1]  TRUE FALSE    NA
    """
    search = _pattern(pattern).search
    return _each(string, lambda text: bool(search(text)) != bool(negate), "logical")


def str_count(string: VectorLike, pattern: VectorLike = "") -> Vector:
    """The number of matches in each text, or by default of its characters.

    >>> str_count("banana", "an")
    [1] 2
    """
    if arguments.string(pattern, "pattern") == "":
        return str_length(string)
    find = _pattern(pattern).findall
    return _each(string, lambda text: len(find(text)), "integer")


def str_extract(string: VectorLike, pattern: VectorLike, group: NumberLike | None = None) -> Vector:
    """The first match in each text, or one of its groups.

    >>> str_extract(["room 12", "hall"], "[0-9]+")
    [1] "12" NA
    """
    search, wanted = _pattern(pattern).search, arguments.count(group or 0, "group")
    return _each(string, lambda text: (match := search(text)) and match[wanted])


def str_replace(string: VectorLike, pattern: str, replacement: str) -> Vector:
    """Replace the first match.

    >>> str_replace("banana", "a", "o")
    [1] "bonana"
    """
    return sub(pattern, replacement, _texts(string), perl=True)


def str_replace_all(
    string: VectorLike, pattern: VectorLike | Mapping[str, str], replacement: str | None = None
) -> Vector:
    """Replace every match. A dict or a named vector gives several replacements, made in turn.

    >>> str_replace_all("banana", {"a": "o", "b": "n"})
    [1] "nonono"
    """
    texts, given = _texts(string), as_vector(pattern, "pattern")
    if replacement is not None:
        return gsub(given, replacement, texts, perl=True)
    if given.names is None:
        raise RError("'replacement' must be given, unless 'pattern' has names")
    for old, new in zip(given.names, given):
        texts = gsub(old, new, texts, perl=True)
    return texts


def str_remove(string: VectorLike, pattern: str) -> Vector:
    """Remove the first match.

    >>> str_remove("banana", "a")
    [1] "bnana"
    """
    return str_replace(string, pattern, "")


def str_remove_all(string: VectorLike, pattern: str) -> Vector:
    """Remove every match.

    >>> str_remove_all("banana", "a")
    [1] "bnn"
    """
    return str_replace_all(string, pattern, "")


def str_sub(string: VectorLike, start: NumberLike = 1, end: NumberLike = -1) -> Vector:
    """The characters from `start` to `end`, counted from 1, or from the end if negative.

    >>> str_sub("banana", -3)
    [1] "ana"
    """
    first, last = int(arguments.number(start, "start")), int(arguments.number(end, "end"))
    part = slice(first - (first > 0), last if last >= 0 else last + 1 or None)
    return _each(string, lambda text: text[part])


def str_length(string: VectorLike) -> Vector:
    """The number of characters.

    >>> str_length(["fig", NA])
    [1]  3 NA
    """
    return _each(string, len, "integer")


def str_c(*parts: VectorLike, sep: str = "", collapse: str | None = None) -> Vector:
    """Join texts. Unlike `paste`, it gives NA where any part is NA.

    >>> str_c(["a", NA], 1, sep="-")
    [1] "a-1" NA
    """
    texts = [_texts(part) for part in parts if part is not None]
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
