"""A factor's levels, which are text to R's functions and may be other values to pandas."""

import functools
from collections.abc import Hashable, Sequence
from typing import Any, Self

import numpy as np
import pandas as pd

from rstyle.format.kinds import Kind
from rstyle.objects.labels import label_texts, text_index
from rstyle.objects.storage import NUMERIC_KINDS, settled

_MOST_CACHED_LEVELS = 100


class Level(str):
    """A level's text, with the number or other value that is its category in pandas.

    Whatever makes a factor from another's `levels` thereby keeps the categories.
    """

    category: Hashable

    @classmethod
    def of(cls, text: str, category: Hashable) -> Self:
        """The level that R writes as `text`."""
        level = cls(text)
        level.category = category
        return level


class _MissingLevel(Level):
    """Equal to no text, not even its own."""

    def __eq__(self, other: object) -> bool:
        return other is self

    def __ne__(self, other: object) -> bool:
        return other is not self

    def __hash__(self) -> int:
        return id(self)

    def __reduce__(self) -> str:
        return "NA_LEVEL"


NA_LEVEL = _MissingLevel("<NA>")
"""The level that `addNA` adds. pandas allows no missing category, so this is its own."""
NA_LEVEL.category = NA_LEVEL


def levels_of(categories: pd.Index) -> list[str]:
    """pandas' categories as levels."""
    texts = label_texts(categories)
    if categories.inferred_type in ("string", "empty"):
        return texts
    return [
        category if isinstance(category, str) else Level.of(text, category)
        for text, category in zip(texts, categories.tolist())
    ]


def as_levels(texts: np.ndarray, values: np.ndarray, kind: Kind) -> list[str]:
    """The levels for distinct values of a vector, given how R writes each."""
    if kind not in NUMERIC_KINDS:
        return texts.tolist()
    # Whole numbers that R writes in full look the same in pandas, as 4 and not 4.0.
    is_whole = kind == "double" and (np.abs(values) < 1e5).all() and not (values % 1).any()
    categories = settled(values, "integer" if is_whole else kind)
    return list(map(Level.of, texts.tolist(), categories.tolist()))


def plain_texts(levels: Sequence[str]) -> list[str | None]:
    """Levels as the cells of a character vector."""
    return [None if level is NA_LEVEL else str(level) for level in levels]


def categorical_dtype(levels: Sequence[str | None], ordered: bool) -> pd.CategoricalDtype:
    """The type of a factor with these levels, among which None stands for `NA_LEVEL`."""
    categories = tuple(levels if {*map(type, levels)} <= {str} else _categories(levels))
    make = _recent_dtype if len(categories) <= _MOST_CACHED_LEVELS else _dtype
    return make(categories, frozenset(map(type, categories)), ordered)


def _categories(levels: Sequence[str | None]) -> list[Hashable]:
    given = [NA_LEVEL if level is None else level for level in levels]
    values = [level.category for level in given if isinstance(level, Level)]
    if len(set(values)) == len(given):
        return values
    # Some are only text, or two share a value, as 1 and True do.
    return [level if level is NA_LEVEL else str(level) for level in given]


def _dtype(
    categories: tuple[Any, ...], types: frozenset[type], ordered: bool
) -> pd.CategoricalDtype:
    if types <= {str}:
        return pd.CategoricalDtype(text_index(categories), ordered)
    is_mixed = len(types) > 1 or _MissingLevel in types
    index = pd.Index(categories, dtype=object if is_mixed else None, tupleize_cols=False)
    return pd.CategoricalDtype(index, ordered)


# Making the dtype is most of the cost of a small factor.
_recent_dtype = functools.lru_cache(maxsize=256)(_dtype)
