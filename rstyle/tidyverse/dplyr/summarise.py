"""Verbs that reduce each group to a row: `summarise`, and the counts."""

import numpy as np

from rstyle.base import message
from rstyle.base.arguments import flag, string
from rstyle.errors import RError, match_arg
from rstyle.objects import Factor, Frame, Vector
from rstyle.syntax import nodes as n
from rstyle.tidyverse.core.combining import combined, common_length, recycled
from rstyle.tidyverse.core.expressions import VALUE, Expression, read_arguments
from rstyle.tidyverse.core.groups import Groups, ranks
from rstyle.tidyverse.core.mask import Mask
from rstyle.tidyverse.core.selection import groups_for
from rstyle.tidyverse.core.tibble import (
    Grouping,
    column_of,
    frame_of,
    grouping_of,
    in_class_of,
    read_frame,
    tibble_of,
    with_rows,
)
from rstyle.tidyverse.core.typing import Cells, ExpressionLike, SelectionLike
from rstyle.tidyverse.dplyr.mutate import add_keys
from rstyle.tidyverse.tidyr.expand import complete
from rstyle.typing import DataLike


def summarise(
    _data: DataLike,
    /,
    *expressions: ExpressionLike,
    _by: SelectionLike = None,
    _groups: str | None = None,
    **columns: ExpressionLike,
) -> Frame:
    """A row for each group, with its keys and some summaries. Each sees those before it.

    `_groups` is the grouping of the result: "drop_last" (the default), "drop", "keep" or "rowwise".

    >>> summarise(data("mtcars"), cars="n()", mpg="mean(mpg)", _by="am")
      am cars      mpg
    1  1   13 24.39231
    2  0   19 17.14737
    """
    frame = read_frame(_data)
    mask = Mask(frame, groups_for(frame, _by))
    for code in read_arguments(expressions, columns, frame.columns):
        mask.summaries.update(list(mask.for_groups(code)))
    if VALUE.name in mask.summaries:
        raise RError("a summary that is given as a value or as a function needs a name")
    result = frame_of(mask.groups.keys(frame) | mask.summaries, mask.groups.count)
    grouping = _regrouped(grouping_of(frame), _groups)
    return tibble_of(result, grouping) if grouping else in_class_of(frame, result, grouping)


summarize = summarise


def _regrouped(grouping: Grouping, wanted: str | None) -> Grouping:
    names = grouping.names
    if wanted is None and len(names) > 1 and not grouping.by_row:
        message(f"summarise() leaves the result grouped by {', '.join(names[:-1])}; see _groups.")
    default = "keep" if grouping.by_row else "drop_last"
    choice = match_arg(wanted or default, ["drop_last", "drop", "keep", "rowwise"], "_groups")
    kept = {"drop_last": names[:-1], "drop": ()}.get(choice, names)
    return Grouping(kept, by_row=choice == "rowwise")


def reframe(
    _data: DataLike,
    /,
    *expressions: ExpressionLike,
    _by: SelectionLike = None,
    **columns: ExpressionLike,
) -> Frame:
    """Like `summarise`, but with any number of rows for each group, and no grouping afterwards.

    >>> reframe(data("cars"), dist="range(dist)")
      dist
    1    2
    2  120
    """
    frame = read_frame(_data)
    mask = Mask(frame, groups_for(frame, _by))
    for code in read_arguments(expressions, columns, frame.columns):
        found = [pair for part in mask.expanded(code) for pair in mask.each_group(part)]
        mask.pieces.update((name, pieces) for name, pieces in found if pieces is not None)
    sizes = [common_length(row) for row in zip(*mask.pieces.values())] or [1] * mask.groups.count
    owners = np.repeat(np.arange(mask.groups.count), sizes[: mask.groups.count])
    result = {name: cells.at(owners) for name, cells in mask.groups.keys(frame).items()}
    for name, pieces in mask.pieces.items():
        whole = combined([recycled(x, size, name) for x, size in zip(pieces, sizes)], repr(name))
        result[name] = whole.at(np.arange(len(owners)))
    return in_class_of(frame, frame_of(result, len(owners)), Grouping())


def count(
    x: DataLike,
    /,
    *keys: ExpressionLike,
    wt: ExpressionLike = None,
    sort: bool = False,
    name: str | None = None,
    _drop: bool = True,
    **columns: ExpressionLike,
) -> Frame:
    """The number of rows, or the sum of `wt`, for each combination of the keys.

    Without `_drop`, which needs keys that are all factors, absent combinations count 0.

    >>> count(data("mtcars"), "cyl", sort=True)
      cyl  n
    1   8 14
    2   4 11
    3   6  7
    """
    frame = read_frame(x, "x")
    groups, counts = _counted(frame, add_keys(frame, keys, columns), wt)
    found = groups.keys(frame)
    if not flag(_drop, "_drop") and any(isinstance(each, Factor) for each in found.values()):
        found, counts = _with_absent(found, counts)
    result = frame_of(found, len(counts))
    return _with_counts(in_class_of(frame, result), counts, name, sort)


def tally(
    x: DataLike, wt: ExpressionLike = None, sort: bool = False, name: str | None = None
) -> Frame:
    """The number of rows, or the sum of `wt`, in each group. The last grouping is dropped.

    >>> tally(data("cars"))
       n
    1 50
    """
    counted = count(x, wt=wt, sort=sort, name=name)
    return in_class_of(counted, counted, Grouping(grouping_of(counted).names[:-1]))


def add_count(
    x: DataLike,
    /,
    *keys: ExpressionLike,
    wt: ExpressionLike = None,
    sort: bool = False,
    name: str | None = None,
    **columns: ExpressionLike,
) -> Frame:
    """Like `count`, but give every row the count of its group.

    >>> add_count(head(data("cars"), 3), "speed")
      speed dist n
    1     4    2 2
    2     4   10 2
    3     7    4 1
    """
    frame = read_frame(x, "x")
    groups, counts = _counted(frame, add_keys(frame, keys, columns), wt)
    return _with_counts(frame, counts.at(groups.codes), name, sort)


def add_tally(
    x: DataLike, wt: ExpressionLike = None, sort: bool = False, name: str | None = None
) -> Frame:
    """Give every row the size of its group.

    >>> pull(add_tally(head(data("cars"), 2)))
    [1] 2 2
    """
    return add_count(x, wt=wt, sort=sort, name=name)


def _counted(frame: Frame, keys: list[str], wt: ExpressionLike) -> tuple[Groups, Cells]:
    groups = Groups.by(frame, list(dict.fromkeys([*grouping_of(frame).names, *keys])))
    if wt is None:
        return groups, Vector(groups.sizes)
    weights = Expression.of(wt, frame.columns)
    arguments = n.Argument(None, weights.node), n.Argument("na.rm", n.Constant("TRUE"))
    total = weights.with_node(n.Call(n.Name("sum"), arguments))
    return groups, next(Mask(frame, groups).for_groups(total))[1]


def _with_absent(keys: dict[str, Cells], counts: Cells) -> tuple[dict[str, Cells], Cells]:
    if not all(isinstance(each, Factor) for each in keys.values()):
        raise RError("_drop=False needs keys that are all factors; use complete() after count()")
    every = complete(frame_of({**keys, VALUE.name: counts}), *keys, fill={VALUE.name: 0})
    *others, (_, counts) = every.vectors()
    return dict(others), counts


def _with_counts(frame: Frame, counts: Cells, name: str | None, sort: bool) -> Frame:
    label = "n" if name is None else string(name, "name")
    while name is None and label in frame.columns:
        label += "n"
    if name is None and label != "n":
        message(f"Storing counts in `{label}`, as `n` already present in input")
    frame[label] = counts
    if not flag(sort, "sort"):
        return in_class_of(frame, frame)
    places, _ = ranks(column_of(frame, label), descending=True)
    return with_rows(frame, np.argsort(places, kind="stable"))
