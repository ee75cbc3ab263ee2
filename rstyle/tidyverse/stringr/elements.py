"""What stringr's functions share: their texts, their patterns, and work done once for each."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from typing_extensions import TypeAliasType

from rstyle.base import as_character
from rstyle.base.text.regex import compiled_pattern
from rstyle.format.cells import Kind
from rstyle.objects import Vector, as_vector
from rstyle.objects.distinct import coded
from rstyle.objects.storage import text_array
from rstyle.tidyverse.core.combining import common_length, recycled
from rstyle.tidyverse.core.groups import Groups, joint_codes
from rstyle.typing import VectorLike


class Pattern(NamedTuple):
    """Patterns with their options, from `fixed` or `regex`."""

    texts: VectorLike
    is_fixed: bool = False
    ignore_case: bool = False

    def compiled(self, text: str) -> "re.Pattern[str]":
        escaped = re.escape(text) if self.is_fixed else text
        return compiled_pattern(escaped, self.ignore_case, perl=True)


PatternLike = TypeAliasType("PatternLike", VectorLike | Pattern)
"""One regular expression, one for each text, or what `fixed` or `regex` gives."""


def fixed(pattern: VectorLike, ignore_case: bool = False) -> Pattern:
    """A pattern that is plain text.

    >>> str_detect(["a.b", "ab"], fixed("."))
    [1]  TRUE FALSE
    """
    return Pattern(pattern, True, ignore_case)


def regex(pattern: VectorLike, ignore_case: bool = False) -> Pattern:
    """A regular expression with an option.

    >>> str_detect("Fig", regex("^f", ignore_case=True))
    [1] TRUE
    """
    return Pattern(pattern, False, ignore_case)


def texts_of(string: VectorLike) -> Vector:
    """Any vector as text without names."""
    return as_vector(as_character(as_vector(string, "string"))).with_names(None)


def each_text(function: Callable[..., Any], string: VectorLike, *more: VectorLike) -> np.ndarray:
    """The function's value for each text with the cells that go with it; None where one is NA."""
    vectors = [texts_of(string), *map(as_vector, more)]
    size = common_length(vectors)
    keys = (coded(recycled(x, size, "an argument").values) for x in vectors if len(x) != 1)
    kinds = Groups((), *joint_codes(((codes + 1, len(found) + 1) for codes, found in keys), size))
    firsts = kinds.first_rows
    rows = zip(*(x.values[firsts % len(x)].tolist() for x in vectors))
    results = (None if any(x is None or x != x for x in row) else function(*row) for row in rows)
    return np.fromiter(results, dtype=object)[kinds.codes]


def each_match(
    function: Callable[..., Any], string: VectorLike, pattern: PatternLike, *more: VectorLike
) -> np.ndarray:
    """The same for a function of a compiled pattern, a text and further cells."""
    given = pattern if isinstance(pattern, Pattern) else Pattern(pattern)
    patterns = texts_of(given.texts)
    compiled = {text: given.compiled(text) for text in patterns.values if text is not None}
    return each_text(
        lambda text, own, *rest: function(compiled[own], text, *rest), string, patterns, *more
    )


def vector_of(results: list[Any] | np.ndarray, kind: Kind = "character") -> Vector:
    """None is NA."""
    return Vector(text_array(results) if kind == "character" else np.array(results, float), kind)
