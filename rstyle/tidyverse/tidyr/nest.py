"""From groups of rows to a column of frames, and back."""

import numpy as np

from rstyle.objects import Frame, as_r
from rstyle.tidyverse.core.combining import common_length, read_cells, recycled
from rstyle.tidyverse.core.groups import Groups
from rstyle.tidyverse.core.list_column import ListCells
from rstyle.tidyverse.core.selection import selected_names
from rstyle.tidyverse.core.tibble import (
    Tibble,
    column_of,
    columns_at,
    frame_of,
    grouping_of,
    read_frame,
    tibble_of,
    with_columns,
    with_rows,
)
from rstyle.tidyverse.core.typing import Cells, SelectionLike
from rstyle.tidyverse.dplyr.bind import bind_rows
from rstyle.typing import DataLike


def nest(
    _data: DataLike, /, *columns: SelectionLike, _by: SelectionLike = None, **named: SelectionLike
) -> Tibble:
    """A row for each combination of the other columns, with a tibble of the chosen ones.

    By default those are all but the grouping columns or the `_by`, and the new column is "data".

    >>> nest(data("iris"), _by="Species")
    # A tibble: 3 × 2
      Species    data
      <fct>      <list>
    1 setosa     <tibble [50 × 4]>
    2 versicolor <tibble [50 × 4]>
    3 virginica  <tibble [50 × 4]>
    """
    frame = read_frame(_data)
    keys = selected_names(frame, _by) or grouping_of(frame).names
    inner = {name: selected_names(frame, chosen) for name, chosen in named.items()}
    if columns or not named:
        inner["data"] = selected_names(frame, *columns) or [x for x in frame if x not in keys]
    outer = [name for name in frame if not any(name in each for each in inner.values())]
    groups = Groups.by(frame, outer, sort=False)
    parts = {name: tibble_of(with_columns(frame, chosen)) for name, chosen in inner.items()}
    nested = {k: ListCells(with_rows(x, rows) for rows in groups.rows) for k, x in parts.items()}
    return tibble_of(frame_of(groups.keys(frame) | nested, groups.count), grouping_of(frame))


def unnest(data: DataLike, /, *columns: SelectionLike, cols: SelectionLike = None) -> Tibble:
    """Give each row of the frames, or each value of the vectors, in some list columns a row.

    By default it takes every list column.

    >>> dim(unnest(nest(data("iris"), _by="Species"), "data"))
    [1] 150   5
    """
    frame = read_frame(data, "data")
    lists = [name for name, cells in frame.vectors() if isinstance(cells, ListCells)]
    chosen = [name for name in selected_names(frame, *columns, cols) or lists if name in lists]
    parts = {name: [_as_rows(name, x) for x in column_of(frame, name)] for name in chosen}
    sizes = [common_length(row) for row in zip(*parts.values())] or [1] * len(frame)
    owners = np.repeat(np.arange(len(frame)), sizes)
    result: list[tuple[str, Cells]] = []
    for name in frame.columns:
        if name in parts:
            whole = (_repeated(part, size, name) for part, size in zip(parts[name], sizes))
            result += bind_rows(*whole).vectors()
        else:
            result += columns_at(frame, [name], owners).items()
    return tibble_of(frame_of(result, len(owners)), grouping_of(frame))


def _as_rows(name: str, cell: object) -> Frame:
    value = as_r(cell)
    if isinstance(value, Frame):
        return tibble_of(read_frame(value))
    return frame_of({} if value is None else {name: read_cells(value, name)})


def _repeated(part: Frame, size: int, name: str) -> Frame:
    return frame_of(((key, recycled(cells, size, name)) for key, cells in part.vectors()), size)
