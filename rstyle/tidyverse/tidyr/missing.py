"""Dropping and filling missing values."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from rstyle.errors import RError, match_arg
from rstyle.objects import Frame, RList, as_r
from rstyle.tidyverse.core.combining import filled, missing, read_cells
from rstyle.tidyverse.core.selection import groups_for, selected_names
from rstyle.tidyverse.core.tibble import column_of, in_class_of, read_frame, with_rows
from rstyle.tidyverse.core.typing import Cells, SelectionLike
from rstyle.typing import DataLike, VectorLike


def drop_na(data: DataLike, /, *columns: SelectionLike) -> Frame:
    """Keep the rows that have no NA in some columns, or in any.

    >>> nrow(drop_na(data("airquality"), "Ozone"))
    116
    """
    frame = read_frame(data, "data")
    is_complete = np.ones(len(frame), dtype=bool)
    for name in selected_names(frame, *columns) or frame.columns:
        is_complete &= ~missing(column_of(frame, name))
    return with_rows(frame, np.flatnonzero(is_complete))


def replace_na(
    data: DataLike | VectorLike, replace: Mapping[str, object] | RList | VectorLike
) -> Frame | Cells:
    """Replace NA in a vector by a value, or in a frame by a value for each of some columns.

    >>> replace_na(c(1, NA), 0)
    [1] 1 0
    """
    value = as_r(data)
    if not isinstance(value, Frame):
        cells = read_cells(value, "data")
        return (
            filled(cells, missing(cells), replace, "replace")
            if missing(cells).any()
            else cells.copy()
        )
    if not isinstance(replace, Mapping | RList):
        raise RError(
            "for a data frame, 'replace' must be a dict or list with a value for each column"
        )
    frame = read_frame(value, "data")
    new: Any
    for name, new in replace.items():
        if name in frame.columns:
            frame[name] = replace_na(column_of(frame, name), new)
    return in_class_of(frame, frame)


def fill(
    data: DataLike, /, *columns: SelectionLike, _by: SelectionLike = None, _direction: str = "down"
) -> Frame:
    """Replace NA by the last value above it in its group; or go "up", "downup" or "updown".

    >>> pull(fill(data_frame(x=c(1, NA, 3)), "x"))
    [1] 1 1 3
    """
    direction = match_arg(_direction, ["down", "up", "downup", "updown"], "_direction")
    frame = read_frame(data, "data")
    codes = groups_for(frame, _by).codes
    for name in selected_names(frame, *columns):
        cells = column_of(frame, name)
        sources = pd.Series(np.arange(len(frame))).mask(missing(cells))
        for step in {"downup": ["down", "up"], "updown": ["up", "down"]}.get(
            direction, [direction]
        ):
            grouped = sources.groupby(codes)
            sources = grouped.ffill() if step == "down" else grouped.bfill()
        frame[name] = cells.at(sources.fillna(-1).to_numpy(np.intp))
    return in_class_of(frame, frame)
