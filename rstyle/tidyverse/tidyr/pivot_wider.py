"""From long to wide: `pivot_wider`, and the older `spread`."""

from collections.abc import Mapping, Sequence

import numpy as np

from rstyle.base import as_character, match_fun
from rstyle.base.arguments import flag
from rstyle.errors import RError
from rstyle.objects import NA, Frame, RList, as_factor
from rstyle.tidyverse.core.combining import (
    chosen_from,
    combined,
    filled,
    missing,
    read_cells,
    type_label,
)
from rstyle.tidyverse.core.groups import Groups
from rstyle.tidyverse.core.selection import selected_name, selected_names
from rstyle.tidyverse.core.tibble import (
    Tibble,
    column_of,
    frame_of,
    grouping_of,
    in_class_of,
    read_frame,
    tibble_of,
    with_columns,
)
from rstyle.tidyverse.core.typing import Cells, SelectionLike
from rstyle.typing import DataLike, FunctionLike, VectorLike


def pivot_wider(
    data: DataLike,
    *,
    id_cols: SelectionLike = None,
    names_from: SelectionLike = "name",
    names_prefix: str = "",
    names_sep: str = "_",
    names_sort: bool = False,
    values_from: SelectionLike = "value",
    values_fill: VectorLike | Mapping[str, object] | None = None,
    values_fn: FunctionLike | Mapping[str, FunctionLike] | None = None,
) -> Tibble:
    """Make a column for each value of `names_from`, filled from `values_from`.

    `values_fill` stands in for combinations that are absent, and `values_fn` reduces those that
    repeat to one value.

    >>> pivot_wider(count(data("mtcars"), "vs", "am"), names_from="am", values_from="n")
    # A tibble: 2 × 3
         vs   `0`   `1`
      <dbl> <int> <int>
    1     0    12     6
    2     1     7     7
    """
    frame = read_frame(data, "data")
    keys, sources = selected_names(frame, names_from), selected_names(frame, values_from)
    if not keys or not sources:
        raise RError("'names_from' and 'values_from' must each choose a column")
    others = [name for name in frame.columns if name not in (*keys, *sources)]
    ids = others if id_cols is None else selected_names(with_columns(frame, others), id_cols)
    rows = Groups.by(frame, ids, sort=False)
    is_sorted = flag(names_sort, "names_sort")
    slots = _in_base_order(frame, keys) if is_sorted else Groups.by(frame, keys, sort=False)
    labels = [names_prefix + label for label in _labels(frame, slots, names_sep, "NA")]
    columns = list(rows.keys(frame).items())
    for source in sources:
        fill, function = _for_column(values_fill, source), _for_column(values_fn, source)
        spread_out = _widened(frame, source, rows, slots, function)
        stem = f"{source}{names_sep}" * (len(sources) > 1)
        for label, (cells, is_absent) in zip(labels, spread_out):
            cells = cells if fill is None else filled(cells, is_absent, fill, "values_fill")
            columns.append((stem + label, cells))
    return tibble_of(frame_of(columns, rows.count), grouping_of(frame))


def _for_column(option: object, name: str) -> object:
    return dict(option.items()).get(name) if isinstance(option, Mapping | RList) else option


def _labels(frame: Frame, slots: Groups, sep: str, na: str) -> list[str]:
    texts = (as_character(cells).values for cells in slots.keys(frame).values())
    return [sep.join(na if part is None else part for part in parts) for parts in zip(*texts)]


def _widened(
    frame: Frame, source: str, rows: Groups, slots: Groups, function: object = None
) -> Sequence[tuple[Cells, np.ndarray]]:
    """Each new column, and which of its cells had no row in `frame`."""
    cells, places = column_of(frame, source), slots.codes * rows.count + rows.codes
    if function is not None and len(frame):
        places, codes = np.unique(places, return_inverse=True)
        reduce = match_fun(function)
        pieces = [read_cells(reduce(cells.at(own))) for own in Groups((), codes, len(places)).rows]
        if any(len(piece) != 1 for piece in pieces):
            raise RError("'values_fn' must give one value")
        cells = combined(pieces, repr(source))
    at = np.full(slots.count * rows.count, -1)
    at[places] = np.arange(len(places))
    if np.count_nonzero(at >= 0) < len(places):
        raise RError(
            f"several rows give a value of {source!r} to one cell; add a column that tells them "
            "apart, or reduce them with pivot_wider's 'values_fn'"
        )
    return [(cells.at(own), own < 0) for own in at.reshape(slots.count, rows.count)]


def spread(
    data: DataLike,
    key: SelectionLike,
    value: SelectionLike,
    fill: VectorLike = NA,
    *,
    sep: str | None = None,
) -> Frame:
    """Make a column for each value of `key`, filled from `value`. Rows and columns are sorted.

    >>> spread(count(data("mtcars"), "vs", "am"), "am", "n", sep="_")
      vs am_0 am_1
    1  0   12    6
    2  1    7    7
    """
    frame = read_frame(data, "data")
    key, value = selected_name(frame, key, "key"), selected_name(frame, value, "value")
    rows = _in_base_order(frame, [name for name in frame.columns if name not in (key, value)])
    slots = _in_base_order(frame, [key])
    labels = _labels(frame, slots, "", "<NA>" if sep is None else "NA")
    columns = list(rows.keys(frame).items())
    for label, (cells, _) in zip(labels, _widened(frame, value, rows, slots)):
        if fill is not NA:
            cells = chosen_from([cells, read_cells(fill)], missing(cells).astype(int), "fill")
        columns.append((label if sep is None else f"{key}{sep}{label}", cells))
    return in_class_of(frame, frame_of(columns, rows.count))


def _in_base_order(frame: Frame, names: Sequence[str]) -> Groups:
    """Groups in which text sorts as base R sorts it, with "a" before "Z"."""
    columns = [(name, column_of(frame, name)) for name in names]
    keys = [(name, as_factor(x) if type_label(x) == "chr" else x) for name, x in columns]
    return Groups.by(frame_of(keys, len(frame)), names)
