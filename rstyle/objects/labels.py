"""Names and row names. They are kept as a pandas Index, so 1..n costs nothing until printed."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
import pandas as pd
from typing_extensions import TypeAliasType

from rstyle.errors import RError, did_you_mean
from rstyle.format.kinds import Time
from rstyle.format.numbers import number_label
from rstyle.format.strftime import date_labels
from rstyle.numerics.ranks import earlier_copies
from rstyle.objects.distinct import python_strings
from rstyle.objects.pandas_internals import index_over, stored_cells, text_index_over
from rstyle.objects.pandas_versions import TEXT
from rstyle.objects.storage import largest_size, least, text_array
from rstyle.syntax.names import unique_names

Labels = TypeAliasType("Labels", pd.Index | Iterable[object] | None)
"""Names in any form, or none."""

_FEW_LABELS = 30  # So many are read sooner than pandas builds its table of them.


def as_labels(names: Labels) -> pd.Index | None:
    """An Index as it is; any other sequence as an Index of strings, with None for NA."""
    if names is None or isinstance(names, pd.Index):
        return names
    listed: list[Any] = [names] if isinstance(names, str) else list(names)
    return object_index(listed if {*map(type, listed)} <= {str} else map(label_text, listed))


def object_index(texts: Iterable[str | None]) -> pd.Index:
    """An Index of strings, made without the checks that take pandas ten times as long."""
    return index_over(text_array(texts))


def text_index(texts: Iterable[str | None]) -> pd.Index:
    """Column names or levels, in pandas' own type for text."""
    cells = text_array(texts)
    return text_index_over(cells) if {*map(type, cells)} <= {str} else pd.Index(cells, dtype=TEXT)


def label_text(label: Any) -> str | None:
    """One label of any type as R's `as.character` would write it."""
    if isinstance(label, str):
        return label
    if isinstance(label, tuple):
        return " ".join(label_text(part) or "" for part in label).strip()
    if isinstance(label, bool | np.bool_):
        return "TRUE" if label else "FALSE"
    if pd.isna(label) is True:
        return None
    return number_label(float(label)) if isinstance(label, float | np.floating) else str(label)


def label_texts(labels: pd.Index) -> list[Any]:
    """Every label as text, with None for NA."""
    if isinstance(labels, pd.DatetimeIndex):
        return date_labels(labels.tz_localize(None).to_numpy(), Time(None))
    if isinstance(labels.dtype, pd.StringDtype):
        return python_strings(stored_cells(labels)).tolist()
    listed = labels.tolist()
    if isinstance(labels.dtype, np.dtype) and labels.dtype.kind == "i":
        return list(map(str, listed))
    return [label if type(label) is str else label_text(label) for label in listed]


def row_numbers(count: int) -> pd.Index:
    """R's automatic row names, 1..count."""
    return pd.RangeIndex.from_range(range(1, count + 1))


def is_automatic(index: pd.Index) -> bool:
    """Whether row labels merely number the rows, from R's 1 or from pandas' 0."""
    return isinstance(index, pd.RangeIndex) and index.start in (0, 1) and index.step == 1


def as_names(index: pd.Index) -> pd.Index:
    """R's automatic labels as true names. pandas' own, from 0, would be no row's name in R."""
    if not (is_automatic(index) and index.start == 1):
        return index
    return index_over(np.arange(1, len(index) + 1), index.name)


def counts_rows(index: pd.Index) -> bool:
    """Whether row labels are automatic, or are the numbers 1..n as true names."""
    if is_automatic(index):
        return True
    return index.dtype.kind == "i" and np.array_equal(index, np.arange(1, len(index) + 1))


def take_labels(labels: pd.Index | None, at: np.ndarray) -> pd.Index | None:
    """The labels at positions from 0, with NA where a position is -1."""
    if labels is None:
        return None
    if least(at) < 0:
        return as_labels(text_array([*label_texts(labels), None])[at])
    if isinstance(labels, pd.RangeIndex):
        # Never a RangeIndex again: chosen rows keep their numbers as true names, as in R.
        return index_over(labels.start + labels.step * at.astype(np.int64, copy=False))
    if type(labels) is pd.Index and labels.dtype == object:
        return index_over(stored_cells(labels)[at], labels.name)
    return labels.take(at)


def has_repeats(at: np.ndarray) -> bool:
    """Whether the rows at positions from 0 need `distinct_labels`: one is NA, or comes twice."""
    if least(at) < 0:
        return True
    if largest_size(at) > 16 * len(at):  # For a few rows of many, a set is faster than counting.
        return len(set(at.tolist())) < len(at)
    return largest_size(np.bincount(at)) > 1


def distinct_labels(labels: pd.Index) -> pd.Index:
    """Row names in which repeats are numbered, as in "3", "3.1"."""
    if not (isinstance(labels.dtype, np.dtype) and labels.dtype.kind == "i" and len(labels)):
        return object_index(unique_names([text or "NA" for text in label_texts(labels)]))
    # No whole number looks like a numbered repeat, so the repeats need only be counted.
    numbers = labels.to_numpy(np.int64)
    earlier = earlier_copies(numbers)
    suffixes = text_array(["", *(f".{count}" for count in range(1, earlier.max() + 1))])
    return index_over(text_array(list(map(str, numbers.tolist()))) + suffixes[earlier])


def find_label(labels: pd.Index | None, wanted: str) -> int:
    """The first position from 0 of a name, or -1. In a loop, it does not read every name."""
    if labels is None:
        return -1
    if len(labels) <= _FEW_LABELS and labels.dtype == object:
        texts = label_texts(labels)
        return texts.index(wanted) if wanted and wanted in texts else -1
    if type(labels) is not pd.Index or labels.inferred_type != "string" or not labels.is_unique:
        return int(find_labels(labels, [wanted])[0])
    return labels.get_loc(wanted) if wanted and wanted in labels else -1


def find_labels(labels: pd.Index | None, wanted: Iterable[str | None]) -> np.ndarray:
    """The first position from 0 of each wanted name, or -1."""
    texts = [] if labels is None else label_texts(labels)
    first = dict(zip(reversed(texts), range(len(texts) - 1, -1, -1)))
    return np.array([first.get(name, -1) if name else -1 for name in wanted], dtype=np.intp)


def find_component(wanted: str, names: Sequence[str | None]) -> int | None:
    """The position of the name that an attribute spells, or uniquely starts, as with R's `$`.

    >>> find_component("df_res", ["coefficients", "df.residual"]), find_component("x", ["y"])
    (1, None)
    """
    if wanted in names:
        return names.index(wanted)
    stem = wanted.replace(".", "_").removesuffix("_")
    spelled = [(name or "").replace(".", "_").removesuffix("_") for name in names]
    if stem in spelled:
        return spelled.index(stem)
    started = [i for i, name in enumerate(spelled) if stem and name.startswith(stem)]
    return started[0] if len(started) == 1 else None


class NoSuchName(RError, KeyError, AttributeError):
    """An unknown component or column, however Python's protocols want to hear of it."""

    __str__ = RError.__str__

    @classmethod
    def among(cls, wanted: str, names: Sequence[str | None], what: str) -> "NoSuchName":
        """The error for `wanted`, with the nearest of `names` or else the first of them."""
        known = [name for name in names if name]
        listed = f"; there are: {', '.join(known[:30])}" if known else ""
        return cls(f"no {what} is named {wanted!r}{did_you_mean(wanted, known) or listed}")
