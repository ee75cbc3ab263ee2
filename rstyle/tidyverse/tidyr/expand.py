"""Every combination of some values."""

import math
from collections.abc import Mapping
from typing import cast

import numpy as np

from rstyle.base.arguments import allowed_length, counts, flag
from rstyle.objects import Factor, Frame, RList, Vector
from rstyle.tidyverse.core.combining import missing, read_cells
from rstyle.tidyverse.core.expressions import read_arguments
from rstyle.tidyverse.core.groups import Groups
from rstyle.tidyverse.core.mask import Mask
from rstyle.tidyverse.core.tibble import (
    Tibble,
    frame_of,
    grouping_of,
    read_frame,
    tibble_of,
    with_rows,
)
from rstyle.tidyverse.core.typing import Cells, ExpressionLike
from rstyle.tidyverse.dplyr.bind import bind_rows
from rstyle.tidyverse.dplyr.joins import full_join
from rstyle.tidyverse.dplyr.mutate import mutate
from rstyle.tidyverse.tibbles.building import remove_rownames
from rstyle.tidyverse.tidyr.missing import replace_na
from rstyle.typing import DataLike, VectorLike


def tidyr_expand_grid(**columns: VectorLike) -> Tibble:
    """A row for each combination. Unlike in `expand_grid`, the last changes fastest.

    >>> pull(tidyr_expand_grid(a=[1, 2], b=["x", "y"]))
    [1] "x" "y" "x" "y"
    """
    cells = {name: read_cells(values, name) for name, values in columns.items()}
    shape = list(map(len, cells.values()))
    places = np.indices(shape).reshape(len(shape), allowed_length(math.prod(shape)))
    crossed = ((name, values.at(at)) for (name, values), at in zip(cells.items(), places))
    return tibble_of(frame_of(crossed, places.shape[1]))


def crossing(**columns: VectorLike) -> Tibble:
    """Every combination of each column's distinct values in order, or of a factor's levels.

    >>> pull(crossing(a=[2, 1, 2]))
    [1] 1 2
    """
    return tidyr_expand_grid(
        **{name: _distinct(read_cells(x, name)) for name, x in columns.items()}
    )


def _distinct(cells: Cells) -> Cells:
    if isinstance(cells, Factor):
        codes = np.append(np.arange(len(cells.levels)), [-1] * bool(missing(cells).any()))
        return Factor.of(codes.astype(np.intp), cells.levels, cells.ordered)
    return cells.at(Groups.by(frame_of({"x": cells}), ["x"]).first_rows)


def expand(data: DataLike, /, *keys: ExpressionLike, **columns: ExpressionLike) -> Frame:
    """`crossing` of some columns, or of expressions in them, within each group.

    >>> nrow(expand(data("mtcars"), "cyl", "gear"))
    9
    """
    frame = read_frame(data, "data")
    groups, arguments = Groups.of(frame), read_arguments(keys, columns, frame.columns)
    mask, own = Mask(frame, groups), groups.keys(frame)
    pieces = {name: x for code in arguments for name, x in mask.each_group(code) if x is not None}
    grids = [
        tidyr_expand_grid(
            **{name: cells.at(np.array([k])) for name, cells in own.items()},
            **{name: _distinct(each[k]) for name, each in pieces.items()},
        )
        for k in range(groups.count)
    ]
    return tibble_of(bind_rows(*grids), grouping_of(frame))


def complete(
    data: DataLike,
    /,
    *keys: ExpressionLike,
    fill: Mapping[str, object] | RList | None = None,
    **columns: ExpressionLike,
) -> Frame:
    """Add a row for each combination that is absent. `fill` replaces the NA in some columns.

    >>> pull(complete(count(data("mtcars"), "cyl", "vs"), "cyl", "vs", fill={"n": 0}))
    [1]  1 10  3  4 14  0
    """
    grid = expand(data, *keys, **columns)
    joined = full_join(grid, data, list(grid.columns))
    return joined if fill is None else cast(Frame, replace_na(joined, fill))


def uncount(
    data: DataLike, weights: ExpressionLike, *, _remove: bool = True, _id: str | None = None
) -> Frame:
    """Repeat each row `weights` times. `_id` names a column that numbers the copies.

    >>> pull(uncount(tibble(x=["a", "b"], n=[2, 1]), "n"))
    [1] "a" "a" "b"
    """
    frame = read_frame(data, "data")
    times = counts(mutate(frame, times=weights)["times"], "weights")
    allowed_length(times.sum())
    rows = np.repeat(np.arange(len(frame)), times)
    copies = remove_rownames(with_rows(frame, rows))
    if (
        flag(_remove, "_remove")
        and isinstance(weights, str)
        and weights.strip("`") in frame.columns
    ):
        del copies[weights.strip("`")]
    if _id is not None:
        copies[_id] = Vector(np.arange(len(rows)) - np.searchsorted(rows, rows) + 1)
    return copies
