"""Verbs that add columns."""

from collections.abc import Iterable, Mapping

from rstyle.errors import RError, match_arg
from rstyle.objects import Frame
from rstyle.syntax import nodes as n
from rstyle.tidyverse.core.expressions import VALUE, Expression, read_arguments
from rstyle.tidyverse.core.mask import Mask
from rstyle.tidyverse.core.selection import groups_for
from rstyle.tidyverse.core.tibble import in_class_of, position_of, read_frame, with_columns
from rstyle.tidyverse.core.typing import ExpressionLike, SelectionLike
from rstyle.tidyverse.dplyr.select import place_among
from rstyle.typing import DataLike


def mutate(
    _data: DataLike,
    /,
    *expressions: ExpressionLike,
    _by: SelectionLike = None,
    _keep: str = "all",
    _before: SelectionLike = None,
    _after: SelectionLike = None,
    **columns: ExpressionLike,
) -> Frame:
    """Add or replace columns, within each group. Each sees those before it, and None removes one.

    `_keep` is "all", "used", "unused" or "none", and says which other columns stay.

    >>> mutate(head(data("cars"), 2), kmh="speed * 1.609", fast="kmh > 6")
      speed dist   kmh fast
    1     4    2 6.436 TRUE
    2     4   10 6.436 TRUE
    """
    keep = match_arg(_keep, ["all", "used", "unused", "none"], "_keep")
    frame = read_frame(_data)
    old = list(frame.columns)
    mask = Mask(frame, groups_for(frame, _by))
    made = add_columns(mask, read_arguments(expressions, columns, old))
    kept = list(frame.columns)
    if _before is not None or _after is not None:
        new = [name for name in kept if name not in old]
        place = place_among(frame, _before, _after, default=len(kept))
        kept = list(dict.fromkeys([*(x for x in kept[:place] if x in old), *new, *kept]))
    if keep != "all":
        others = {"used": mask.used, "unused": set(old) - mask.used, "none": set()}[keep]
        kept = [name for name in kept if name in {*made, *mask.groups.names, *others}]
    result = frame if kept == list(frame.columns) else with_columns(frame, kept)
    return in_class_of(frame, result).with_attributes_of(frame)


def transmute(_data: DataLike, /, *expressions: ExpressionLike, **columns: ExpressionLike) -> Frame:
    """Like `mutate`, but keep only the new columns and the grouping.

    >>> transmute(head(data("cars"), 1), "dist", kmh="speed * 1.609")
      dist   kmh
    1    2 6.436
    """
    frame = read_frame(_data)
    mask = Mask(frame, groups_for(frame, None))
    made = add_columns(mask, read_arguments(expressions, columns, frame.columns))
    keys = [name for name in mask.groups.names if name not in made]
    return in_class_of(frame, with_columns(frame, keys + made))


def add_columns(mask: Mask, arguments: Iterable[Expression]) -> list[str]:
    """Put the arguments' columns in the mask's frame, in turn, and give their names."""
    made: dict[str, None] = {}
    for code in arguments:
        if isinstance(code.node, n.Name) and code.label == code.node.name in mask.frame.columns:
            made[code.label] = None
            continue
        for name, cells in list(mask.for_rows(code)):
            if name == VALUE.name:
                raise RError("a column that is given as values or as a function needs a name")
            mask.assign(name, cells)
            made[name] = None
    return [name for name in made if name in mask.frame.columns]


def add_keys(
    frame: Frame, unnamed: Iterable[ExpressionLike], named: Mapping[str, ExpressionLike]
) -> list[str]:
    """Like `add_columns`, for keys: groups are ignored, and a bare name must be a column's."""
    arguments = read_arguments(unnamed, named, frame.columns)
    for code in arguments:
        if isinstance(code.node, n.Name) and code.node is not VALUE and code.name is None:
            position_of(frame, code.node.name)
    return add_columns(Mask(frame), arguments)
