"""Verbs that set, remove and describe a frame's grouping."""

from collections.abc import Callable
from typing import Any

import numpy as np

from rstyle.base.arguments import flag, text_vector
from rstyle.errors import RError
from rstyle.objects import Frame, RList, Vector
from rstyle.tidyverse.core.expansion import expanded
from rstyle.tidyverse.core.expressions import Expression
from rstyle.tidyverse.core.groups import Groups
from rstyle.tidyverse.core.list_column import ListCells
from rstyle.tidyverse.core.selection import selected_names
from rstyle.tidyverse.core.tibble import (
    Grouping,
    Tibble,
    frame_of,
    grouping_of,
    in_class_of,
    read_frame,
    tibble_of,
    with_columns,
    with_rows,
)
from rstyle.tidyverse.core.typing import ExpressionLike, SelectionLike
from rstyle.tidyverse.dplyr.bind import bind_rows
from rstyle.tidyverse.dplyr.mutate import add_keys
from rstyle.typing import DataLike


def group_by(
    _data: DataLike, /, *keys: ExpressionLike, _add: bool = False, **columns: ExpressionLike
) -> Tibble:
    """Group by columns or expressions, so that later verbs work on each group.

    Groups are sorted by their keys, with NA last. With `_add`, the earlier grouping stays.

    >>> group_vars(group_by(data("mtcars"), "cyl", heavy="wt > 3"))
    [1] "cyl"   "heavy"
    """
    frame = read_frame(_data)
    earlier = grouping_of(frame).names if flag(_add, "_add") else ()
    names = add_keys(frame, keys, columns)
    return tibble_of(frame, Grouping(tuple(dict.fromkeys([*earlier, *names]))))


def ungroup(x: DataLike, /, *columns: SelectionLike) -> Frame:
    """Remove the grouping, or only some of its columns.

    >>> group_vars(ungroup(group_by(data("mtcars"), "cyl", "am"), "cyl"))
    [1] "am"
    """
    frame = read_frame(x, "x")
    names = grouping_of(frame).names
    removed = selected_names(frame, *columns) if columns else names
    return in_class_of(frame, frame, Grouping(tuple(name for name in names if name not in removed)))


def rowwise(data: DataLike, /, *columns: SelectionLike) -> Tibble:
    """Make each row a group. `summarise` keeps the columns that are named here.

    >>> pull(mutate(rowwise(head(data("cars"), 2)), most="max(speed, dist)"))
    [1]  4 10
    """
    frame = read_frame(data, "data")
    names = selected_names(frame, *columns) or grouping_of(frame).names
    return tibble_of(frame, Grouping(tuple(names), by_row=True))


def group_vars(x: DataLike) -> Vector:
    """The names of the grouping columns.

    >>> group_vars(group_by(data("iris"), "Species"))
    [1] "Species"
    """
    return text_vector(grouping_of(read_frame(x, "x")).names)


def n_groups(x: DataLike) -> int:
    """The number of groups.

    >>> n_groups(group_by(data("iris"), "Species"))
    3
    """
    return Groups.of(read_frame(x, "x")).count


def group_keys(_tbl: DataLike) -> Tibble:
    """The grouping columns, with a row for each group.

    >>> pull(group_keys(group_by(data("mtcars"), "cyl")))
    [1] 4 6 8
    """
    frame = read_frame(_tbl, "_tbl")
    groups = Groups.of(frame)
    return tibble_of(frame_of(groups.keys(frame), groups.count))


def group_size(x: DataLike) -> Vector:
    """The number of rows in each group.

    >>> group_size(group_by(data("mtcars"), "cyl"))
    [1] 11  7 14
    """
    return Vector(Groups.of(read_frame(x, "x")).sizes)


def group_map(_data: DataLike, /, _f: Callable[..., Any], *, _keep: bool = False) -> RList:
    """A list of a function's value for each group's rows, and for its keys as a one-row tibble.

    The rows lack the grouping columns, unless `_keep`.

    >>> unlist(group_map(group_by(data("mtcars"), "cyl"), lambda rows, key: nrow(rows)))
    [1] 11  7 14
    """
    frame, keys = read_frame(_data), group_keys(_data)
    rest = frame if _keep else with_columns(frame, (x for x in frame if x not in keys.columns))
    return RList(
        _f(tibble_of(with_rows(rest, rows)), with_rows(keys, np.array([k])))
        for k, rows in enumerate(Groups.of(frame).rows)
    )


def group_modify(_data: DataLike, /, _f: Callable[..., Any], *, _keep: bool = False) -> Tibble:
    """Like `group_map`, for a function that gives frames. They are stacked beside their keys.

    >>> dim(group_modify(group_by(data("iris"), "Species"), lambda rows, key: head(rows, 2)))
    [1] 6 5
    """
    frame = read_frame(_data)
    return _beside_keys(frame, list(map(read_frame, group_map(frame, _f, _keep=_keep))))


def do(_data: DataLike, /, code: ExpressionLike = None, **columns: ExpressionLike) -> Frame:
    """Like `group_modify`, for code as text, in which a dot stands for a group's rows.

    Named code instead gives list columns, in a tibble whose rows are its groups.

    >>> dim(do(group_by(data("iris"), "Species"), "head(., 2)"))
    [1] 6 5
    """
    frame = read_frame(_data)

    def values(text: ExpressionLike) -> ListCells:
        (plain,) = expanded(Expression.of(text), frame)
        return ListCells(group_map(frame, lambda rows, _: plain.value({".": rows}), _keep=True))

    if (code is None) != bool(columns):
        raise RError("do() takes either one piece of code, or several that all have names")
    if columns:
        groups = Groups.of(frame)
        lists = groups.keys(frame) | {name: values(text) for name, text in columns.items()}
        return tibble_of(frame_of(lists, groups.count), Grouping(by_row=True))
    results = [read_frame(each, "the result") for each in values(code)]
    return _beside_keys(frame, results) if grouping_of(frame) else results[0]


def _beside_keys(frame: Frame, results: list[Frame]) -> Tibble:
    """A frame for each group, stacked after those of the grouping columns that it lacks."""
    stacked, keys = bind_rows(*results), Groups.of(frame).keys(frame)
    owners = np.repeat(np.arange(len(results)), list(map(len, results)))
    added = [(name, cells.at(owners)) for name, cells in keys.items() if name not in stacked]
    return tibble_of(frame_of([*added, *stacked.vectors()], len(stacked)), grouping_of(frame))


def group_split(_tbl: DataLike, /, *keys: ExpressionLike) -> RList:
    """A list of each group's rows.

    >>> sapply(group_split(data("mtcars"), "cyl"), nrow)
    [1] 11  7 14
    """
    frame = group_by(_tbl, *keys, _add=True)
    return RList(tibble_of(with_rows(frame, rows)) for rows in Groups.of(frame).rows)
