"""Verbs that keep rows by their place in a group: the `slice` family and the samplers."""

import math
from collections.abc import Callable

import numpy as np

from rstyle.base.arguments import doubles, flag, number
from rstyle.distributions import sample_int
from rstyle.errors import RError
from rstyle.objects import Frame
from rstyle.tidyverse.core.combining import combined, missing, type_label
from rstyle.tidyverse.core.expressions import Expression, read_arguments
from rstyle.tidyverse.core.groups import Groups, ranks
from rstyle.tidyverse.core.mask import Mask
from rstyle.tidyverse.core.selection import groups_for
from rstyle.tidyverse.core.tibble import read_frame, with_rows
from rstyle.tidyverse.core.typing import Cells, ExpressionLike, SelectionLike
from rstyle.typing import DataLike, NumberLike


def slice_(_data: DataLike, /, *rows: ExpressionLike, _by: SelectionLike = None) -> Frame:
    """Keep each group's rows at positions from 1, or drop those at negative ones.

    >>> slice_(data("cars"), 1, "n()")
      speed dist
    1     4    2
    2    25   85
    """
    if any(isinstance(x, list | tuple | range | np.ndarray) and 0 in x for x in rows):
        raise RError("slice_() counts rows from 1; for Python's positions use .iloc")
    frame = read_frame(_data)
    mask = Mask(frame, groups_for(frame, _by))
    parts = [part for x in read_arguments(rows, {}, frame.columns) for part in mask.expanded(x)]
    given = [pieces for part in parts for _, pieces in mask.each_group(part) if pieces]
    chosen = [
        own[_positions(combined(wanted, "slice()"), len(own))]
        for own, *wanted in zip(mask.groups.rows, *given)
        if wanted
    ]
    return _sliced(frame, chosen)


def _positions(wanted: Cells, size: int) -> np.ndarray:
    if type_label(wanted) not in ("int", "dbl"):
        raise RError("slice() takes the numbers of rows; for a condition use filter_()")
    values = doubles(wanted)
    values = values[np.abs(values) > 0]
    if (values % 1).any() or ((values < 0).any() and (values > 0).any()):
        raise RError("slice() takes whole numbers that are all positive or all negative")
    if (values < 0).any():
        return np.setdiff1d(np.arange(size), -values - 1)
    return values[values <= size].astype(np.intp) - 1


def slice_head(
    _data: DataLike,
    /,
    *,
    n: NumberLike | None = None,
    prop: NumberLike | None = None,
    by: SelectionLike = None,
) -> Frame:
    """The first `n` rows of each group, or a proportion of them. A negative number leaves out.

    >>> pull(slice_head(data("cars"), n=2))
    [1]  2 10
    """
    frame, size = read_frame(_data), _size(n, prop)
    return _sliced(frame, [rows[: size(len(rows))] for rows in groups_for(frame, by).rows])


def slice_tail(
    _data: DataLike,
    /,
    *,
    n: NumberLike | None = None,
    prop: NumberLike | None = None,
    by: SelectionLike = None,
) -> Frame:
    """The last `n` rows of each group, or a proportion of them.

    >>> pull(slice_tail(data("cars"), n=2))
    [1] 120  85
    """
    frame, size = read_frame(_data), _size(n, prop)
    groups = groups_for(frame, by)
    return _sliced(frame, [rows[::-1][: size(len(rows))][::-1] for rows in groups.rows])


def slice_min(
    _data: DataLike,
    /,
    order_by: ExpressionLike,
    *,
    n: NumberLike | None = None,
    prop: NumberLike | None = None,
    by: SelectionLike = None,
    with_ties: bool = True,
    na_rm: bool = False,
) -> Frame:
    """Each group's rows with the least values, in order, and any that tie with them.

    >>> pull(slice_min(data("cars"), "speed"))
    [1]  2 10
    """
    return _extremes(read_frame(_data), order_by, _size(n, prop), by, with_ties, na_rm, False)


def slice_max(
    _data: DataLike,
    /,
    order_by: ExpressionLike,
    *,
    n: NumberLike | None = None,
    prop: NumberLike | None = None,
    by: SelectionLike = None,
    with_ties: bool = True,
    na_rm: bool = False,
) -> Frame:
    """Each group's rows with the greatest values, in order, and any that tie with them.

    >>> pull(slice_max(data("cars"), "dist", n=2))
    [1] 120  93
    """
    return _extremes(read_frame(_data), order_by, _size(n, prop), by, with_ties, na_rm, True)


def top_n(x: DataLike, n: NumberLike, wt: ExpressionLike = None) -> Frame:
    """Each group's `n` rows with the greatest `wt`, in their old order; a negative `n`, the least.

    >>> pull(top_n(data("cars"), 2, "dist"))
    [1]  93 120
    """
    frame, wanted = read_frame(x, "x"), number(n, "n")
    key = frame.columns[-1] if wt is None else wt
    size = _size(math.floor(abs(wanted)), None)
    chosen = _extreme_rows(Mask(frame, Groups.of(frame)), key, size, True, True, wanted > 0)
    return with_rows(frame, np.sort(_joined(chosen)))


def _extremes(
    frame: Frame,
    order_by: ExpressionLike,
    size: Callable[[int], int],
    by: SelectionLike,
    with_ties: bool,
    na_rm: bool,
    descending: bool,
) -> Frame:
    mask = Mask(frame, groups_for(frame, by))
    ties, drops_na = flag(with_ties, "with_ties"), flag(na_rm, "na_rm")
    return _sliced(frame, _extreme_rows(mask, order_by, size, ties, drops_na, descending))


def _extreme_rows(
    mask: Mask,
    order_by: ExpressionLike,
    size: Callable[[int], int],
    with_ties: bool,
    na_rm: bool,
    descending: bool,
) -> list[np.ndarray]:
    cells = _per_row(mask, order_by, "order_by")
    places, is_na = ranks(cells, descending)[0], missing(cells)
    chosen = []
    for rows in mask.groups.rows:
        ordered = rows[np.argsort(places[rows], kind="stable")]
        kept = ordered[: size(len(rows))]
        if with_ties and len(kept):
            kept = ordered[places[ordered] <= places[kept[-1]]]
        chosen.append(kept[~is_na[kept]] if na_rm else kept)
    return chosen


def slice_sample(
    _data: DataLike,
    /,
    *,
    n: NumberLike | None = None,
    prop: NumberLike | None = None,
    by: SelectionLike = None,
    weight_by: ExpressionLike = None,
    replace: bool = False,
) -> Frame:
    """Random rows of each group, drawn as dplyr draws them.

    >>> set_seed(1)
    >>> pull(slice_sample(data("cars"), n=3))
    [1] 22 32  2
    """
    frame, size = read_frame(_data), _size(n, prop)
    limited = size if flag(replace, "replace") else lambda rows: min(size(rows), rows)
    return _sampled(Mask(frame, groups_for(frame, by)), limited, replace, weight_by)


def sample_n(
    tbl: DataLike, size: NumberLike, replace: bool = False, weight: ExpressionLike = None
) -> Frame:
    """So many random rows of each group.

    >>> nrow(sample_n(group_by(data("iris"), "Species"), 2))
    6
    """
    frame, wanted = read_frame(tbl, "tbl"), int(number(size, "size"))
    return _sampled(Mask(frame, Groups.of(frame)), lambda _: wanted, replace, weight)


def sample_frac(
    tbl: DataLike, size: NumberLike = 1, replace: bool = False, weight: ExpressionLike = None
) -> Frame:
    """A random share of each group's rows, rounded to the nearest number.

    >>> nrow(sample_frac(data("cars"), 0.7))
    35
    """
    frame, share = read_frame(tbl, "tbl"), number(size, "size")
    return _sampled(Mask(frame, Groups.of(frame)), lambda x: round(x * share), replace, weight)


def _sampled(
    mask: Mask, size: Callable[[int], int], replace: bool, weight: ExpressionLike
) -> Frame:
    weights = None if weight is None else doubles(_per_row(mask, weight, "weight"), "weight")
    chosen = []
    for rows in mask.groups.rows:
        if wanted := size(len(rows)):
            drawn = sample_int(
                len(rows), wanted, replace, None if weights is None else weights[rows]
            )
            chosen.append(rows[drawn.values - 1])
    return _sliced(mask.frame, chosen)


def _size(n: NumberLike | None, prop: NumberLike | None) -> Callable[[int], int]:
    """How many rows to take from a group of a given size."""
    if n is not None and prop is not None:
        raise RError("give 'n' or 'prop', not both")
    if prop is not None:
        share = number(prop, "prop")
        if share < 0:
            return lambda rows: max(math.ceil(rows + share * rows), 0)
        return lambda rows: math.floor(share * rows)
    if n is not None and float(n) == math.inf:
        return lambda rows: rows
    wanted = 1.0 if n is None else number(n, "n")
    if wanted % 1:
        raise RError(f"'n' must be a whole number, not {wanted:g}")
    return lambda rows: int(wanted if wanted >= 0 else max(rows + wanted, 0))


def _per_row(mask: Mask, given: ExpressionLike, argument: str) -> Cells:
    match list(mask.for_rows(Expression.of(given, mask.frame.columns, argument))):
        case [(_, cells)] if cells is not None:
            return cells
    raise RError(f"'{argument}' must give one value for each row")


def _joined(chosen: list[np.ndarray]) -> np.ndarray:
    return np.concatenate([np.arange(0), *chosen])


def _sliced(frame: Frame, chosen: list[np.ndarray]) -> Frame:
    return with_rows(frame, _joined(chosen))
