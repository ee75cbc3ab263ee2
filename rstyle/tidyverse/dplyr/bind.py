"""Frames on top of each other, or side by side."""

from collections.abc import Iterable, Iterator

import numpy as np

from rstyle.base.arguments import dots, text_vector
from rstyle.errors import RError
from rstyle.files.name_repair import repaired_names
from rstyle.objects import Factor, Frame, Matrix, RList, Vector, as_r
from rstyle.objects.assembly import matrix_columns
from rstyle.objects.labels import label_texts, text_index
from rstyle.tidyverse.core.combining import combined, common_length, read_cells, recycled
from rstyle.tidyverse.core.tibble import (
    column_of,
    distinct_row_names,
    frame_of,
    has_row_names,
    in_class_of,
    read_frame,
    tibble_of,
)
from rstyle.tidyverse.core.typing import Cells


def bind_rows(*frames: object, _id: str | None = None, **named: object) -> Frame:
    """Stack frames, lists of frames or named vectors. Columns match by name; gaps become NA.

    `_id` names a column that tells which argument each row came from.

    >>> bind_rows(data_frame(x=1), data_frame(x=2, y="a"), _id="from")
      from x    y
    1    1 1 <NA>
    2    2 2    a
    """
    given = list(_flattened(dots(frames, named)))
    parts = [_as_rows(value) for _, value in given]
    columns: dict[str, Cells] = {}
    if _id is not None:
        labels = [label for label, _ in given]
        labels = labels if all(labels) else [str(i + 1) for i in range(len(parts))]
        sources = np.repeat(np.arange(len(parts)), list(map(len, parts)))
        columns[_id] = text_vector(labels).at(sources)
    for name in dict.fromkeys(name for part in parts for name in part.columns):
        holders = [part for part in parts if name in part.columns]
        is_held = np.repeat([name in part.columns for part in parts], list(map(len, parts)))
        cells = combined([column_of(part, name) for part in holders], f"column {name!r}")
        columns[name] = cells.at(np.where(is_held, np.cumsum(is_held) - 1, -1))
    result = frame_of(columns, sum(map(len, parts)))
    if any(map(has_row_names, parts)):
        names = [label_texts(x.index) if has_row_names(x) else [""] * len(x) for x in parts]
        result.index = distinct_row_names(text_index([name for each in names for name in each]))
    return in_class_of(parts[0], result) if parts else tibble_of(result)


def bind_cols(*frames: object, **named: object) -> Frame:
    """Set frames and vectors side by side. Names that repeat get their position added.

    >>> bind_cols(data_frame(x=[1, 2]), y=["a", "b"])
      x y
    1 1 a
    2 2 b
    """
    given = list(_flattened(dots(frames, named)))
    columns: list[tuple[str, Cells]] = []
    for name, value in given:
        if isinstance(value, Frame | RList):
            columns += read_frame(value).vectors()
        elif isinstance(value, Matrix) and value.ndim == 2 and not name:
            columns += matrix_columns(value, "...")
        else:
            columns.append((name, read_cells(value, name or "...")))
    rows = common_length([cells for _, cells in columns])
    names = repaired_names([name for name, _ in columns], "unique")
    result = frame_of(
        ((x, recycled(cells, rows, x)) for x, (_, cells) in zip(names, columns)), rows
    )
    inputs = [value for _, value in given if isinstance(value, Frame)]
    if not given or not isinstance(given[0][1], Frame):
        return tibble_of(result)
    labelled = [x.index for x in inputs if has_row_names(x) and len(x) == rows]
    result.index = labelled[0] if labelled else result.index
    return in_class_of(inputs[0], result)


def _flattened(pairs: Iterable[tuple[str, object]]) -> Iterator[tuple[str, object]]:
    """A list stands for its items, unless it is itself a row or a frame: named, and of vectors."""
    for name, given in pairs:
        value = as_r(given)
        if isinstance(value, RList) and not _is_record(value):
            yield from _flattened(value.items())
        elif value is not None:
            yield name, value


def _is_record(items: RList) -> bool:
    cells = list(map(as_r, items))
    is_plain = all(
        isinstance(x, Vector | Factor) and (x.names is None or len(x) == 1) for x in cells
    )
    return bool(cells) and all(items.keys()) and is_plain


def _as_rows(value: object) -> Frame:
    if isinstance(value, Frame):
        return read_frame(value)
    if isinstance(value, RList):
        return tibble_of(read_frame(value))
    if isinstance(value, Vector) and value.names is not None:
        cells = (value.with_names(None).at(np.array([i])) for i in range(len(value)))
        return tibble_of(frame_of(zip(label_texts(value.names), cells), 1))
    raise RError("bind_rows() takes data frames, lists of them, or named vectors")
