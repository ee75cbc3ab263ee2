"""Making tibbles, and moving between row names and columns."""

from collections.abc import Callable
from itertools import takewhile

import numpy as np

from rstyle.base import as_character, names, set_rownames
from rstyle.base.arguments import count, string, text_vector
from rstyle.errors import RError
from rstyle.files.name_repair import repaired_names
from rstyle.frames import as_data_frame, with_
from rstyle.objects import Factor, Frame, Matrix, RList, Table, Vector, as_frame, as_r, as_vector
from rstyle.objects.labels import label_texts, row_numbers, text_index
from rstyle.objects.pandas_versions import lazy_copy
from rstyle.syntax.caller import call_site
from rstyle.tidyverse.core.combining import combined, common_length, read_cells, recycled
from rstyle.tidyverse.core.tibble import (
    Tibble,
    column_of,
    frame_of,
    position_of,
    read_frame,
    require_distinct,
    tibble_of,
    with_rows,
)
from rstyle.tidyverse.core.typing import Cells, SelectionLike
from rstyle.tidyverse.dplyr.bind import bind_rows
from rstyle.tidyverse.dplyr.mutate import mutate
from rstyle.typing import DataLike, VectorLike


def tibble(*frames: object, **columns: object) -> Tibble:
    """A tibble of named columns, after those of any frames. Text is a value here, not code.

    A function whose parameters name earlier columns gives a column that depends on them.

    >>> tibble(x=[1, 2], y=lambda x: x * 1.5, g="a")
    # A tibble: 2 × 3
          x     y g
      <int> <dbl> <chr>
    1     1   1.5 a
    2     2   3   a
    """
    made: list[tuple[str, Cells]] = []
    for position, given in enumerate(call_site(tibble).arguments(frames, columns), start=1):
        is_derived = callable(given.value)
        value = as_r(with_(_same_length(made), given.value) if is_derived else given.value)
        if isinstance(value, Frame) and not given.name:
            made += value.vectors()
        elif value is not None:
            label = given.label or f"...{position}"
            made.append((label, read_cells(value, label)))
    return tibble_of(_same_length(made))


def _same_length(columns: list[tuple[str, Cells]]) -> Frame:
    rows = common_length([cells for _, cells in columns])
    return frame_of(((name, recycled(cells, rows, name)) for name, cells in columns), rows)


def tribble(*cells: object) -> Tibble:
    """A tibble written row by row, after headings that start with a tilde.

    >>> tribble("~x", "~y", "a", 1, "b", 2)
    # A tibble: 2 × 2
      x         y
      <chr> <dbl>
    1 a         1
    2 b         2
    """
    headings = takewhile(lambda cell: isinstance(cell, str) and cell.startswith("~"), cells)
    names = [str(heading)[1:].strip() for heading in headings]
    values = [read_cells(cell, "a cell") for cell in cells[len(names) :]]
    if not names or len(values) % len(names) or any(len(value) != 1 for value in values):
        raise RError('tribble() takes headings such as "~x", and then whole rows of single values')
    columns = [(x, combined(values[j :: len(names)], repr(x))) for j, x in enumerate(names)]
    return tibble_of(_same_length(columns))


def as_tibble(
    x: object,
    *,
    rownames: str | None = None,
    _name_repair: str | Callable[[Vector], VectorLike] = "check_unique",
) -> Tibble:
    """A frame, list, matrix, table or vector as a tibble. `rownames` names a column for them.

    >>> as_tibble(data("mtcars").r[1, 1:2], rownames="car")
    # A tibble: 1 × 3
      car         mpg   cyl
      <chr>     <dbl> <dbl>
    1 Mazda RX4    21     6
    """
    value = as_r(x)
    if isinstance(value, Table):
        frame = as_data_frame(value, responseName="n", stringsAsFactors=False)
    elif isinstance(value, RList) and any(isinstance(each, RList) for each in value):
        frame = _same_length([(name, read_cells(each, name)) for name, each in value.items()])
    elif isinstance(value, Vector | Factor):
        frame = Frame.of({"value": value.with_names(None)}, value.names)
    else:
        frame = as_data_frame(value) if isinstance(value, Matrix) else lazy_copy(as_frame(x, "x"))
    labels = label_texts(frame.columns)
    if callable(_name_repair):
        labels, _name_repair = list(as_vector(_name_repair(text_vector(labels)))), "check_unique"
    frame.columns = text_index(repaired_names(labels, _name_repair))
    made = tibble_of(frame if rownames is None else rownames_to_column(frame, rownames))
    return made.with_attributes_of(value) if isinstance(value, Frame) else made


def is_tibble(x: object) -> bool:
    """Whether `x` is a tibble.

    >>> is_tibble(data("cars"))
    False
    """
    return isinstance(x, Tibble)


def rownames_to_column(_data: DataLike, var: str = "rowname") -> Frame:
    """Move the row names to a first column.

    >>> rownames_to_column(data("mtcars").r[1, 1:2], "car")
            car mpg cyl
    1 Mazda RX4  21   6
    """
    frame = read_frame(_data)
    return _with_first(frame, var, text_vector(label_texts(frame.index)))


def rowid_to_column(_data: DataLike, var: str = "rowid") -> Frame:
    """Number the rows in a first column, and drop their names.

    >>> rowid_to_column(head(data("cars"), 1))
      rowid speed dist
    1     1     4    2
    """
    frame = read_frame(_data)
    return _with_first(frame, var, Vector(np.arange(len(frame)) + 1))


def _with_first(frame: Frame, name: str, cells: Cells) -> Frame:
    require_distinct([string(name, "var"), *frame.columns])
    frame.insert(0, name, cells)
    return remove_rownames(frame)


def remove_rownames(_data: DataLike) -> Frame:
    """Number the rows from 1 in place of their names.

    >>> rownames(remove_rownames(head(data("mtcars"), 2)))
    [1] "1" "2"
    """
    frame = read_frame(_data)
    frame.index = row_numbers(len(frame))
    return frame


def column_to_rownames(_data: DataLike, var: str = "rowname") -> Frame:
    """A plain frame whose row names are one of the columns.

    >>> column_to_rownames(tibble(k=["a", "b"], v=[1, 2]), "k")
      v
    a 1
    b 2
    """
    frame = Frame(read_frame(_data))
    labels = as_character(column_of(frame, string(var, "var")))
    del frame[var]
    return set_rownames(frame, labels)


def enframe(x: VectorLike, name: str | None = "name", value: str = "value") -> Tibble:
    """A vector as a tibble of its names, or positions, and its values.

    >>> pull(enframe(c(a=1, b=2)), "name")
    [1] "a" "b"
    """
    labels, cells = names(x), read_cells(x)
    keys = Vector(np.arange(len(cells)) + 1) if labels is None else labels
    return tibble_of(_same_length([(name, keys), (value, cells)] if name else [(value, cells)]))


def deframe(x: DataLike) -> Cells:
    """The second column of a frame, named by the first.

    >>> deframe(tibble(k=["a", "b"], v=[1, 2]))
    a b
    1 2
    """
    frame = read_frame(x, "x")
    if frame.shape[1] == 1:
        return frame.vector(0)
    return frame.vector(1).with_names(as_character(frame.vector(0)).values)


def add_row(
    _data: DataLike,
    /,
    *frames: DataLike,
    _before: int | None = None,
    _after: int | None = None,
    **columns: object,
) -> Frame:
    """Add rows at the end, or before or after a position from 1. Other columns get NA.

    >>> add_row(head(data("cars"), 1), speed=5)
      speed dist
    1     4    2
    2     5   NA
    """
    frame, new = read_frame(_data), tibble(*frames, **columns)
    for name in new.columns:
        position_of(frame, name)
    if _before is not None and _after is not None:
        raise RError("give only one of '_before' and '_after'")
    place = len(frame) if _after is None else count(_after, "_after")
    place = place if _before is None else count(_before, "_before", least=1) - 1
    old, added = np.arange(len(frame)), len(frame) + np.arange(len(new))
    return with_rows(bind_rows(frame, new), np.concatenate([old[:place], added, old[place:]]))


def add_column(
    _data: DataLike,
    /,
    *,
    _before: SelectionLike = None,
    _after: SelectionLike = None,
    **columns: object,
) -> Frame:
    """Add columns of values at the end, or before or after another.

    >>> add_column(head(data("cars"), 1), unit="mph", _after="speed")
      speed unit dist
    1     4  mph    2
    """
    frame, new = read_frame(_data), tibble(**columns)
    require_distinct([*frame.columns, *new.columns])
    return mutate(frame, _before=_before, _after=_after, **dict(new.vectors()))
