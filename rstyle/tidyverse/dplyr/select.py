"""Verbs that choose, rename and move columns."""

from collections.abc import Mapping

from rstyle.base import match_fun, message
from rstyle.errors import RError
from rstyle.objects import Frame, as_vector
from rstyle.objects.labels import text_index
from rstyle.syntax import nodes as n
from rstyle.tidyverse.core.expressions import Expression
from rstyle.tidyverse.core.selection import selected, selected_name, selected_names
from rstyle.tidyverse.core.tibble import (
    Grouping,
    column_of,
    grouping_of,
    in_class_of,
    read_frame,
    require_distinct,
    with_columns,
    with_spec_of,
)
from rstyle.tidyverse.core.typing import Cells, SelectionLike
from rstyle.typing import DataLike, FunctionLike


def select(_data: DataLike, /, *columns: SelectionLike, **renamed: SelectionLike) -> Frame:
    """Keep some columns: names, ranges such as "a:c", exclusions such as "-b", or helpers.

    >>> names(select(data("mtcars"), "mpg:hp", "-cyl", weight="wt"))
    [1] "mpg"    "disp"   "hp"     "weight"
    """
    frame = read_frame(_data)
    chosen = selected(frame, columns, renamed)
    lacking = [name for name in grouping_of(frame).names if name not in chosen]
    if lacking:
        message(f"Adding missing grouping variables: `{'`, `'.join(lacking)}`")
    return _rearranged(frame, dict(zip(lacking, lacking)) | chosen)


def rename(_data: DataLike, /, *columns: SelectionLike, **renamed: SelectionLike) -> Frame:
    """Give some columns new names, as `new="old"`.

    >>> names(rename(data("cars"), mph="speed"))
    [1] "mph"  "dist"
    """
    frame = read_frame(_data)
    if any(isinstance(each, str) and each in frame.columns for each in columns):
        raise RError('rename() needs a new name for each column, as in new="old"')
    chosen = selected(frame, columns, renamed)
    return with_spec_of(frame, _rearranged(frame, {x: chosen.get(x, x) for x in frame.columns}))


def rename_with(
    _data: DataLike,
    /,
    _fn: FunctionLike,
    _cols: SelectionLike = "everything()",
    *values: object,
    **options: object,
) -> Frame:
    """Rename columns with a function of their names, which also gets any further arguments.

    >>> names(rename_with(data("cars"), toupper))
    [1] "SPEED" "DIST"
    """
    frame = read_frame(_data)
    old = selected_names(frame, _cols)
    new = as_vector(match_fun(_fn)(as_vector(old), *values, **options)) if old else as_vector([])
    if len(new) != len(old) or (old and new.kind != "character"):
        raise RError(f"'_fn' must give {len(old)} names")
    return _rearranged(frame, dict(zip(frame.columns, frame.columns)) | dict(zip(old, new)))


def relocate(
    _data: DataLike,
    /,
    *columns: SelectionLike,
    _before: SelectionLike = None,
    _after: SelectionLike = None,
    **renamed: SelectionLike,
) -> Frame:
    """Move columns to the front, or before or after others.

    >>> names(relocate(data("cars"), "speed", _after=last_col()))
    [1] "dist"  "speed"
    """
    frame = read_frame(_data)
    moved = selected(frame, columns, renamed)
    names = list(frame.columns)
    place = place_among(frame, _before, _after, default=0)
    head, tail = ({x: x for x in part if x not in moved} for part in (names[:place], names[place:]))
    return _rearranged(frame, head | moved | tail)


def place_among(frame: Frame, before: SelectionLike, after: SelectionLike, default: int) -> int:
    """How many columns come ahead of the place that `before` or `after` marks."""
    if before is not None and after is not None:
        raise RError("give only one of '_before' and '_after'")
    marks = selected_names(frame, before if after is None else after)
    positions = [frame.columns.get_loc(name) for name in marks]
    if not positions:
        return default
    return min(positions) if after is None else max(positions) + 1


def pull(_data: DataLike, /, var: SelectionLike = -1, name: SelectionLike = None) -> Cells:
    """One column as a vector, perhaps named by another. A negative position counts from the end.

    >>> pull(head(data("cars"), 3), "dist")
    [1]  2 10  4
    """
    frame = read_frame(_data)
    cells = _one_column(frame, var, "var").copy()
    return cells if name is None else cells.with_names(as_vector(_one_column(frame, name, "name")))


def _one_column(frame: Frame, given: SelectionLike, argument: str) -> Cells:
    match Expression.of(given, frame.columns).node:
        case n.Unary("-", n.Number(back)):
            given = -int(back)
    if isinstance(given, int | float) and -frame.shape[1] <= given < 0:
        given += frame.shape[1] + 1
    return column_of(frame, selected_name(frame, given, argument))


def _rearranged(frame: Frame, chosen: Mapping[str, str]) -> Frame:
    result = with_columns(frame, chosen)
    result.columns = text_index(require_distinct(chosen.values()))
    grouping = grouping_of(frame)
    renamed = Grouping(tuple(chosen[x] for x in grouping.names), grouping.by_row)
    return in_class_of(frame, result, renamed).with_attributes_of(frame)
