"""From wide to long: `pivot_longer`, and the older `gather`."""

from collections.abc import Mapping, Sequence

import numpy as np

from rstyle.base import c, match_fun, sub
from rstyle.base.arguments import flag, string, text_vector
from rstyle.errors import RError, match_arg, warn
from rstyle.objects import Factor, Frame, RList, Vector, as_vector
from rstyle.objects.assembly import in_order_of_appearance
from rstyle.tidyverse.core.combining import combined, missing, read_cells, type_label
from rstyle.tidyverse.core.groups import joint_codes, ranks
from rstyle.tidyverse.core.selection import selected_names
from rstyle.tidyverse.core.tibble import (
    Tibble,
    column_of,
    columns_at,
    frame_of,
    grouping_of,
    in_class_of,
    read_frame,
    tibble_of,
    with_rows,
)
from rstyle.tidyverse.core.typing import Cells, NameLike, SelectionLike
from rstyle.tidyverse.tidyr.separate import captured, converted, split_into
from rstyle.typing import DataLike, FunctionLike, VectorLike

Transform = FunctionLike | Mapping[str, FunctionLike] | RList | None


def pivot_longer(
    data: DataLike,
    cols: SelectionLike,
    *,
    cols_vary: str = "fastest",
    names_to: VectorLike = "name",
    names_prefix: str | None = None,
    names_sep: VectorLike | None = None,
    names_pattern: str | None = None,
    names_transform: Transform = None,
    values_to: str = "value",
    values_drop_na: bool = False,
    values_transform: Transform = None,
) -> Tibble:
    """Stack some columns into one, with their names in another.

    Several `names_to` split the names, by `names_sep` or by the groups of `names_pattern`. The
    part that is called ".value" names the columns of values.

    >>> pivot_longer(head(data("cars"), 1), "speed:dist")
    # A tibble: 2 × 2
      name  value
      <chr> <dbl>
    1 speed     4
    2 dist      2
    """
    frame = read_frame(data, "data")
    if not (stacked := selected_names(frame, cols)):
        raise RError("'cols' must choose at least one column")
    labels = text_vector(stacked)
    labels = labels if names_prefix is None else sub(f"^{names_prefix}", "", labels)
    parts = _name_parts(labels, as_vector(names_to).values.tolist(), names_sep, names_pattern)
    targets = parts.pop(".value", text_vector([string(values_to, "values_to")] * len(stacked)))
    slots, width = joint_codes(map(ranks, parts.values()), len(stacked), sort=False)
    if not parts and len(set(targets)) == 1:
        slots, width = np.arange(len(stacked)), len(stacked)
    cells = np.arange(len(frame) * width)
    is_fastest = match_arg(cols_vary, ["fastest", "slowest"], "cols_vary") == "fastest"
    rows, slot = np.divmod(cells, width) if is_fastest else np.divmod(cells, len(frame) or 1)[::-1]
    first = np.unique(slots, return_index=True)[1]
    names = {x: _transformed(part, x, names_transform).at(first[slot]) for x, part in parts.items()}
    values = {}
    for target in dict.fromkeys(targets):
        own = np.flatnonzero(targets.values == target)
        if len(set(slots[own])) < len(own):
            raise RError(f"several columns have the same name parts, so {target!r} would lose some")
        sources = [
            _transformed(column_of(frame, stacked[j]), target, values_transform) for j in own
        ]
        starts = np.full(width, -1)
        starts[slots[own]] = np.arange(len(own)) * len(frame)
        at = np.where(starts[slot] < 0, -1, starts[slot] + rows)
        values[target] = combined(sources, "the columns of 'cols'").at(at)
    result = _long_frame(
        frame, stacked, rows, names, values, flag(values_drop_na, "values_drop_na")
    )
    return tibble_of(result, grouping_of(frame))


def _name_parts(
    labels: Vector, into: list[str | None], sep: VectorLike | None, pattern: str | None
) -> dict[str, Cells]:
    if sep is not None and pattern is not None:
        raise RError("give only one of 'names_sep' and 'names_pattern'")
    if pattern is not None:
        return captured(labels, into, pattern)
    if sep is not None:
        return split_into(labels, into, sep)
    if len(into) > 1:
        raise RError("several 'names_to' need 'names_sep' or 'names_pattern'")
    return {name: labels for name in into if name}


def _transformed(cells: Cells, name: str, transform: Transform) -> Cells:
    if isinstance(transform, Mapping | RList):
        transform = dict(transform.items()).get(name)
    return cells if transform is None else read_cells(match_fun(transform)(cells), name)


def _long_frame(
    frame: Frame,
    stacked: Sequence[str],
    rows: np.ndarray,
    names: Mapping[str, Cells],
    values: Mapping[str, Cells],
    drops_na: bool,
) -> Frame:
    others = columns_at(frame, [name for name in frame.columns if name not in stacked], rows)
    result = frame_of([*others.items(), *names.items(), *values.items()], len(rows))
    if not drops_na:
        return result
    return with_rows(result, np.flatnonzero(~np.all([*map(missing, values.values())], axis=0)))


def gather(
    data: DataLike,
    /,
    key: NameLike = "key",
    value: NameLike = "value",
    *columns: SelectionLike,
    na_rm: bool = False,
    convert: bool = False,
    factor_key: bool = False,
) -> Frame:
    """Stack some columns, one after another, into `value`, with their names in `key`.

    >>> gather(head(data("cars"), 1), "what", "amount")
       what amount
    1 speed      4
    2  dist      2
    """
    frame = read_frame(data, "data")
    stacked = selected_names(frame, *columns) if columns else list(frame.columns)
    if not stacked:
        return frame
    keys: Cells = text_vector(stacked)
    keys = in_order_of_appearance(keys) if factor_key else converted(keys) if convert else keys
    slot, rows = np.divmod(np.arange(len(frame) * len(stacked)), len(frame) or 1)
    values = _loosely_combined([column_of(frame, name) for name in stacked])
    long = _long_frame(frame, stacked, rows, {key: keys.at(slot)}, {value: values}, na_rm)
    return in_class_of(frame, long)


def _loosely_combined(parts: Sequence[Cells]) -> Cells:
    """Unlike `pivot_longer`, `gather` turns columns of different kinds into text."""
    kinds = {tuple(x.levels) if isinstance(x, Factor) else type_label(x) for x in parts}
    if len(kinds) == 1:
        return combined(parts, "gather()")
    if not kinds <= {"lgl", "int", "dbl", "chr"}:
        warn("attributes are not identical across measure variables; they will be dropped")
    return c(*map(as_vector, parts))
