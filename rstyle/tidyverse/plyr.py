"""The few of plyr's functions that older scripts use.

Where dplyr has another function of the same name, plyr's has the prefix `plyr_`.
"""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from rstyle.base import as_list, c, match, message, order, rbind, set_names, set_rownames, unlist
from rstyle.base.arguments import as_elements, as_texts, text_vector
from rstyle.errors import RError, match_arg
from rstyle.objects import Factor, Frame, Matrix, Vector, as_r, as_vector
from rstyle.tidyverse.core.combining import counted, read_cells
from rstyle.tidyverse.core.groups import Groups
from rstyle.tidyverse.core.selection import selected_names
from rstyle.tidyverse.core.tibble import frame_of, grouping_of, read_frame, with_rows
from rstyle.tidyverse.core.typing import Cells, ExpressionLike, SelectionLike
from rstyle.tidyverse.dplyr.bind import bind_rows
from rstyle.tidyverse.dplyr.conditions import with_levels
from rstyle.tidyverse.dplyr.joins import full_join, inner_join, left_join
from rstyle.tidyverse.dplyr.mutate import transmute
from rstyle.tidyverse.dplyr.summarise import reframe
from rstyle.topics import declare_topic
from rstyle.typing import DataLike, ListLike, VectorLike

declare_topic(__name__, "Tidyverse: older packages", packages=["plyr"])


def ddply(
    _data: DataLike,
    _variables: SelectionLike,
    _fun: Callable[..., Any],
    /,
    **columns: ExpressionLike,
) -> Frame:
    """Stack a function's results for each group's rows, beside the group's keys.

    The `columns` go to the function, which is usually `plyr_summarise`, `mutate` or `transform`.

    >>> ddply(data("ToothGrowth"), "supp", plyr_summarise, len="mean(len)")
      supp      len
    1   OJ 20.66333
    2   VC 16.96333
    """
    frame = Frame(read_frame(_data))
    groups = Groups.in_base_order(frame, selected_names(frame, _variables))
    results = [_fun(with_rows(frame, rows), **columns) for rows in groups.rows]
    return _stacked(results, groups.keys(frame))


def ldply(_data: ListLike, _fun: Callable[..., Any] | None = None) -> Frame:
    """Stack a function's results for each element of a list, beside the element's name.

    >>> ldply(data("cars"), max_)
        .id  V1
    1 speed  25
    2  dist 120
    """
    items = as_elements(_data, "_data")
    keys = {} if items.element_names is None else {".id": text_vector(items.keys())}
    return _stacked([item if _fun is None else _fun(item) for item in items], keys)


def laply(
    _data: ListLike, _fun: Callable[..., Any], /, *values: object, **named: object
) -> Cells | Matrix:
    """A function's result for each element of a list, as a vector or as the rows of a matrix.

    >>> laply(data("cars"), range_)
         1   2
    [1,] 4  25
    [2,] 2 120
    """
    results = [as_r(counted(_fun(x, *values, **named))) for x in as_elements(_data, "_data")]
    if not all(isinstance(x, Vector | Factor) and len(x) == len(results[0]) for x in results):
        raise RError("the function must give vectors of one length")
    if not results or len(results[0]) == 1:
        return as_r(c(*results) if results else Vector(np.empty(0, bool))).with_names(None)
    rows, names = rbind(*results), results[0].names
    numbers = [str(j + 1) for j in range(rows.shape[1])]
    return Matrix(rows.values, rows.kind, [None, numbers if names is None else names])


def rbind_fill(*frames: DataLike | ListLike | None) -> Frame:
    """Stack frames, or a list of them, with NA in the columns that some lack.

    >>> rbind_fill(data_frame(a=1), data_frame(b=2))
       a  b
    1  1 NA
    2 NA  2
    """
    return set_rownames(Frame(bind_rows(*frames)), None)


def join(
    x: DataLike, y: DataLike, by: VectorLike | None = None, type: str = "left", match: str = "all"
) -> Frame:
    """A "left", "right", "inner" or "full" join, with "all" matches or the "first".

    >>> join(data_frame(k=c(2, 1)), data_frame(k=1, v=5), "k")
      k  v
    1 2 NA
    2 1  5
    """
    left, right = Frame(read_frame(x, "x")), Frame(read_frame(y, "y"))
    shared = [name for name in left.columns if name in right.columns]
    keys = shared if by is None else as_texts(by, "by")
    if clashes := [name for name in shared if name not in keys]:
        raise RError(f"both frames have a column {clashes[0]!r}; rename one, or join by it")
    if by is None:
        message(f"Joining by: {', '.join(shared)}")
    joins = {"left": left_join, "right": left_join, "inner": inner_join, "full": full_join}
    type, match = match_arg(type, list(joins), "type"), match_arg(match, ["all", "first"], "match")
    if match == "first" and type != "left":
        raise RError('match="first" needs type="left"')
    sides = (right, left) if type == "right" else (left, right)
    joined = joins[type](*sides, keys, multiple=match, relationship="many-to-many")
    leading = keys if type == "right" or match == "first" else []
    columns = dict.fromkeys([*leading, *left.columns, *right.columns])
    return joined[list(columns)]


def _stacked(results: list[object], keys: Mapping[str, Cells]) -> Frame:
    parts = list(map(_as_rows, results))
    rows = bind_rows(*parts)
    owners = np.repeat(np.arange(len(parts)), list(map(len, parts)))
    added = {name: cells.at(owners) for name, cells in keys.items() if name not in rows.columns}
    return frame_of([*added.items(), *rows.vectors()], len(rows))


def _as_rows(result: object) -> Frame:
    value = as_r(counted(result))
    if isinstance(value, Frame):
        return value
    cells = as_list(value)
    titles = [name or f"V{k}" for k, name in enumerate(cells.keys(), start=1)]
    return frame_of(zip(titles, (as_vector([each]) for each in cells)), 1)


def plyr_summarise(_data: DataLike, /, **columns: ExpressionLike) -> Frame:
    """A frame of new columns. It refuses groups, of which R's would take no notice.

    >>> plyr_summarise(data("cars"), top="max(speed)")
      top
    1  25
    """
    frame = read_frame(_data)
    if grouping_of(frame):
        raise RError("plyr's summarise() would ignore the groups; use dplyr's")
    return reframe(Frame(frame), _by=None, **columns)


def plyr_arrange(_data: DataLike, /, *keys: ExpressionLike) -> Frame:
    """Sort the rows as `order` does, and number them afresh.

    >>> head(plyr_arrange(data("mtcars").r[:, 1:2], "desc(mpg)"), 2)
       mpg cyl
    1 33.9   4
    2 32.4   4
    """
    frame = read_frame(_data)
    columns = [transmute(frame, key=key).vector(-1) for key in keys]
    return set_rownames(frame.r(drop=False)[order(*columns), :] if keys else frame, None)


def plyr_count(df: DataLike | VectorLike, vars: SelectionLike = None) -> Frame:
    """The `freq` of each combination of some columns, or of each value of a vector.

    >>> plyr_count(data("mtcars"), "am")
      am freq
    1  0   19
    2  1   13
    """
    value = as_r(df)
    frame = read_frame(value) if isinstance(value, Frame) else frame_of({"x": read_cells(value)})
    groups = Groups.in_base_order(frame, selected_names(frame, vars) or list(frame.columns))
    return frame_of([*groups.keys(frame).items(), ("freq", Vector(groups.sizes))])


def plyr_rename(x: object, replace: VectorLike) -> object:
    """Change names, as `old="new"`, which is the reverse of dplyr's order.

    >>> names(plyr_rename(data("cars"), c(speed="mph")))
    [1] "mph"  "dist"
    """
    return set_names(x, revalue(text_vector(as_elements(x).keys()), replace))


def mapvalues(x: VectorLike, from_: VectorLike, to: VectorLike, warn_missing: bool = True) -> Cells:
    """Replace some values, or some of a factor's levels, by others.

    >>> mapvalues(c(1, 2, 1), 1, 0)
    [1] 0 2 0
    """
    cells, old, new = as_r(x), as_vector(from_), as_vector(to)
    if len(old) != len(new):
        raise RError("'from_' and 'to' must have the same length")
    if isinstance(cells, Factor):
        return with_levels(cells, mapvalues(text_vector(cells.levels), old, new, warn_missing))
    places = np.nan_to_num(as_vector(match(cells, old)).values).astype(np.intp)
    if warn_missing and len(absent := np.setdiff1d(np.arange(len(old)), places - 1)):
        message(f"These `from` values were not in `x`: {', '.join(map(str, old.at(absent)))}")
    changed = cells.copy()
    changed.r[places > 0] = new.at(places[places > 0] - 1)
    return changed


def revalue(x: VectorLike, replace: VectorLike, warn_missing: bool = True) -> Cells:
    """`mapvalues` from the names of `replace` to its values.

    >>> revalue(c("a", "b"), c(a="z"))
    [1] "z" "b"
    """
    new = as_vector(unlist(replace))
    return mapvalues(x, text_vector(as_elements(new).keys()), new, warn_missing)
