"""Verbs that keep or order rows by their values: `filter_`, `distinct` and `arrange`."""

from collections.abc import Iterator

import numpy as np

from rstyle.base.arguments import flag
from rstyle.errors import RError
from rstyle.objects import Frame
from rstyle.syntax import nodes as n
from rstyle.tidyverse.core.combining import type_label
from rstyle.tidyverse.core.expressions import Expression, read_arguments
from rstyle.tidyverse.core.groups import Groups, Ranks, column_ranks, joint_codes, ranks
from rstyle.tidyverse.core.mask import Mask
from rstyle.tidyverse.core.selection import groups_for
from rstyle.tidyverse.core.tibble import grouping_of, read_frame, with_columns, with_rows
from rstyle.tidyverse.core.typing import ExpressionLike, SelectionLike
from rstyle.tidyverse.dplyr.mutate import add_keys
from rstyle.typing import DataLike


def filter_(_data: DataLike, /, *conditions: ExpressionLike, _by: SelectionLike = None) -> Frame:
    """Keep the rows where every condition is true, within each group. NA drops the row.

    >>> filter_(data("cars"), "speed > 23", "dist > 100")
      speed dist
    1    24  120
    """
    frame = read_frame(_data)
    mask = Mask(frame, groups_for(frame, _by))
    is_kept = np.ones(len(frame), dtype=bool)
    for code in read_arguments(conditions, {}, frame.columns):
        if code.name:
            raise RError(f"= names an argument; to compare {code.name}, write ==")
        for label, cells in mask.for_rows(code):
            if cells is None or type_label(cells) != "lgl":
                raise RError(f"a condition must be TRUE or FALSE for each row, and {label} is not")
            is_kept &= cells.values == 1
    return with_rows(frame, np.flatnonzero(is_kept))


def distinct(
    _data: DataLike, /, *keys: ExpressionLike, _keep_all: bool = False, **columns: ExpressionLike
) -> Frame:
    """The first row for each combination of the keys, which are all columns by default.

    >>> distinct(data("iris"), "Species")
         Species
    1     setosa
    2 versicolor
    3  virginica
    """
    frame = read_frame(_data)
    names = add_keys(frame, keys, columns)
    names = names if keys or columns else list(frame.columns)
    names = [name for name in grouping_of(frame).names if name not in names] + names
    rows = Groups.by(frame, names, sort=False).first_rows
    kept = frame if flag(_keep_all, "_keep_all") else with_columns(frame, names)
    return with_rows(kept, rows[rows >= 0])


def arrange(_data: DataLike, /, *keys: ExpressionLike, _by_group: bool = False) -> Frame:
    """Sort the rows, with NA last; "desc(x)" sorts downwards. As in dplyr, "Z" comes before "a".

    >>> head(arrange(data("cars"), "desc(dist)"), 2)
      speed dist
    1    24  120
    2    24   93
    """
    frame = read_frame(_data)
    leading = grouping_of(frame).names if flag(_by_group, "_by_group") else ()
    order = [column_ranks(frame, name) for name in leading]
    for code in read_arguments(keys, {}, frame.columns):
        order += _sort_keys(code, Mask(frame))
    codes, _ = joint_codes(order, len(frame))
    return with_rows(frame, np.argsort(codes, kind="stable"))


def _sort_keys(code: Expression, mask: Mask) -> Iterator[Ranks]:
    is_descending = False
    match code.node:
        case n.Call(args=[n.Argument(None, n.Node() as inner)]) if code.node.name == "desc":
            code, is_descending = code.with_node(inner), True
    return (ranks(cells, is_descending) for _, cells in mask.for_rows(code) if cells is not None)
