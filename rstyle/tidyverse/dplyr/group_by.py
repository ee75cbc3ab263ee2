"""Verbs that set, remove and describe a frame's grouping."""

from rstyle.base.arguments import flag, text_vector
from rstyle.objects import Frame, RList, Vector
from rstyle.tidyverse.core.groups import Groups
from rstyle.tidyverse.core.selection import selected_names
from rstyle.tidyverse.core.tibble import (
    Grouping,
    Tibble,
    frame_of,
    grouping_of,
    in_class_of,
    read_frame,
    tibble_of,
    with_rows,
)
from rstyle.tidyverse.core.typing import ExpressionLike, SelectionLike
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


def group_split(_tbl: DataLike, /, *keys: ExpressionLike) -> RList:
    """A list of each group's rows.

    >>> sapply(group_split(data("mtcars"), "cyl"), nrow)
    [1] 11  7 14
    """
    frame = group_by(_tbl, *keys, _add=True)
    return RList(tibble_of(with_rows(frame, rows)) for rows in Groups.of(frame).rows)
