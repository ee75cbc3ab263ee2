"""Finding, replacing and splitting at patterns."""

import re
from collections.abc import Mapping
from typing import cast

import numpy as np

from rstyle.base import which
from rstyle.base.arguments import count, doubles, number, text_vector
from rstyle.base.text.regex import replacer
from rstyle.errors import RError
from rstyle.objects import Matrix, RList, Vector, as_vector
from rstyle.tidyverse.stringr.elements import Pattern, PatternLike, each_match, texts_of, vector_of
from rstyle.typing import NumberLike, VectorLike


def str_detect(string: VectorLike, pattern: PatternLike, negate: bool = False) -> Vector:
    """Whether each text matches a regular expression.

    >>> str_detect(["apple", "fig", NA], "^a")
    [1]  TRUE FALSE    NA
    """
    return _tested(each_match(lambda p, text: bool(p.search(text)), string, pattern), negate)


def str_starts(string: VectorLike, pattern: PatternLike, negate: bool = False) -> Vector:
    """Whether each text starts with a match.

    >>> str_starts(["apple", "fig"], "a")
    [1]  TRUE FALSE
    """
    return _tested(each_match(lambda p, text: bool(p.match(text)), string, pattern), negate)


def str_ends(string: VectorLike, pattern: PatternLike, negate: bool = False) -> Vector:
    """Whether each text ends with a match.

    >>> str_ends(["apple", "fig"], "g")
    [1] FALSE  TRUE
    """

    def ends(compiled: "re.Pattern[str]", text: str) -> bool:
        return any(compiled.fullmatch(text, start) for start in range(len(text), -1, -1))

    return _tested(each_match(ends, string, pattern), negate)


def _tested(results: np.ndarray, negate: bool) -> Vector:
    found = vector_of(results, "logical")
    return ~found if negate else found


def str_which(string: VectorLike, pattern: PatternLike, negate: bool = False) -> Vector:
    """The positions, from 1, of the texts that match.

    >>> str_which(["apple", "fig"], "g")
    [1] 2
    """
    return which(str_detect(string, pattern, negate))


def str_subset(string: VectorLike, pattern: PatternLike, negate: bool = False) -> Vector:
    """The texts that match.

    >>> str_subset(["apple", "fig"], "g")
    [1] "fig"
    """
    return texts_of(string).at(np.flatnonzero(str_detect(string, pattern, negate).values == 1))


def str_count(string: VectorLike, pattern: PatternLike = "") -> Vector:
    """The number of matches in each text, or by default of its characters.

    >>> str_count("banana", "an")
    [1] 2
    """
    return vector_of(each_match(lambda p, text: len(_matches(p, text)), string, pattern), "integer")


def _matches(compiled: "re.Pattern[str]", text: str) -> list[str]:
    """The empty pattern stands for each character."""
    return list(text) if _is_empty(compiled) else [each[0] for each in compiled.finditer(text)]


def _is_empty(compiled: "re.Pattern[str]") -> bool:
    return compiled.pattern == Pattern("").compiled("").pattern


def str_extract(
    string: VectorLike, pattern: PatternLike, group: NumberLike | None = None
) -> Vector:
    """The first match in each text, or one of its groups.

    >>> str_extract(["room 12", "hall"], "[0-9]+")
    [1] "12" NA
    """
    wanted = count(group or 0, "group")
    return vector_of(each_match(lambda p, x: (m := p.search(x)) and m[wanted], string, pattern))


def str_extract_all(
    string: VectorLike, pattern: PatternLike, simplify: bool = False
) -> RList | Matrix:
    """Every match in each text, as a list or as the rows of a matrix.

    >>> str_extract_all("1 and 22", "[0-9]+")[0]
    [1] "1"  "22"
    """
    return _collected(each_match(_matches, string, pattern), simplify)


def str_match(string: VectorLike, pattern: PatternLike) -> Matrix:
    """A row for each text, with its first match and then each group.

    >>> str_match("x=1", "(.)=(.)")
         [,1]  [,2] [,3]
    [1,] "x=1" "x"  "1"
    """

    def groups(compiled: "re.Pattern[str]", text: str) -> list[str | None]:
        match = compiled.search(text)
        return [match[0], *match.groups()] if match else [None] * (compiled.groups + 1)

    return _as_rows(each_match(groups, string, pattern), filler=None)


def str_split(
    string: VectorLike, pattern: PatternLike, n: NumberLike = np.inf, simplify: bool = False
) -> RList | Matrix:
    """Each text's pieces, at most `n`, as a list or as the rows of a matrix.

    >>> str_split("a, b", ", ")[0]
    [1] "a" "b"
    """
    most = float(doubles(n, "n")[0])

    def pieces(compiled: "re.Pattern[str]", text: str) -> list[str]:
        cuts = [each.span() for each in compiled.finditer(text)]
        cuts = cuts[1:-1] if _is_empty(compiled) else cuts
        ends = [0, *(end for cut in cuts[: int(min(most - 1, len(cuts)))] for end in cut), None]
        return [text[start:stop] for start, stop in zip(ends[::2], ends[1::2])]

    return _collected(each_match(pieces, string, pattern), simplify, most)


def str_split_fixed(string: VectorLike, pattern: PatternLike, n: NumberLike) -> Matrix:
    """Each text's pieces as a row of `n` cells.

    >>> str_split_fixed("a-b-c", "-", 2)
         [,1] [,2]
    [1,] "a"  "b-c"
    """
    return cast(Matrix, str_split(string, pattern, count(n, "n", least=1), simplify=True))


def str_split_i(string: VectorLike, pattern: PatternLike, i: NumberLike) -> Vector:
    """One piece of each text, counted from 1, or from the end if negative.

    >>> str_split_i(["a-b", "c"], "-", 2)
    [1] "b" NA
    """
    if not (place := int(number(i, "i"))):
        raise RError("'i' must not be 0")
    rows = (each.values for each in str_split(string, pattern))
    return vector_of([x[place - (place > 0)] if abs(place) <= len(x) else None for x in rows])


def _collected(rows: np.ndarray, simplify: bool, width: float = 0) -> RList | Matrix:
    if simplify:
        return _as_rows(rows, "", int(width) if np.isfinite(width) else 0)
    return RList(text_vector([None] if row is None else row) for row in rows)


def _as_rows(rows: np.ndarray, filler: str | None, width: int = 0) -> Matrix:
    known = [[None] if row is None else row for row in rows]
    cells = np.full((len(rows), max([width, *map(len, known)])), filler, dtype=object)
    for target, row in zip(cells, known):
        target[: len(row)] = row
    return Matrix(cells, "character")


def str_replace(string: VectorLike, pattern: PatternLike, replacement: VectorLike) -> Vector:
    r"""Replace the first match.

    >>> str_replace("banana", "a", c("o", r"<\0>"))
    [1] "bonana"   "b<a>nana"
    """
    return _replaced(string, pattern, replacement, most=1)


def str_replace_all(
    string: VectorLike,
    pattern: PatternLike | Mapping[str, str],
    replacement: VectorLike | None = None,
) -> Vector:
    """Replace every match. A dict or a named vector gives several replacements, made in turn.

    >>> str_replace_all("banana", {"a": "o", "b": "n"})
    [1] "nonono"
    """
    if replacement is not None:
        return _replaced(string, pattern, replacement)
    texts, given = texts_of(string), as_vector(pattern, "pattern")
    if given.names is None:
        raise RError("'replacement' must be given, unless 'pattern' has names")
    for old, new in zip(given.names, given):
        texts = _replaced(texts, old, new)
    return texts


def _replaced(string: VectorLike, pattern: PatternLike, new: VectorLike, most: int = 0) -> Vector:
    """An NA takes the place of the whole of a text that matches."""

    def replace(compiled: "re.Pattern[str]", text: str, place: int) -> str | None:
        if (replacement := replacers[place]) is None:
            return None if compiled.search(text) else text
        return compiled.sub(replacement, text, most)

    is_fixed = isinstance(pattern, Pattern) and pattern.is_fixed
    groups = "0123456789"  # Unlike in `gsub`, 0 is the whole match.
    replacers = [
        x if x is None else replacer(x, True, is_fixed, groups) for x in texts_of(new).values
    ]
    return vector_of(each_match(replace, string, pattern, np.arange(len(replacers))))


def str_remove(string: VectorLike, pattern: PatternLike) -> Vector:
    """Remove the first match.

    >>> str_remove("banana", "a")
    [1] "bnana"
    """
    return str_replace(string, pattern, "")


def str_remove_all(string: VectorLike, pattern: PatternLike) -> Vector:
    """Remove every match.

    >>> str_remove_all("banana", "a")
    [1] "bnn"
    """
    return str_replace_all(string, pattern, "")
