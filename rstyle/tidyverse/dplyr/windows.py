"""Functions of a whole vector: offsets, ranks, running results and single values."""

import numpy as np

from rstyle.base import cummin, cumsum
from rstyle.base.arguments import count, flag, number
from rstyle.errors import RError
from rstyle.objects import Frame, Vector, as_r, as_vector
from rstyle.syntax.names import quote_name
from rstyle.tidyverse.core.combining import filled, missing, read_cells, recycled, type_label
from rstyle.tidyverse.core.groups import joint_codes, ranks
from rstyle.tidyverse.core.typing import Cells
from rstyle.typing import NumberLike, VectorLike


def lag(
    x: VectorLike,
    n: NumberLike = 1,
    default: VectorLike | None = None,
    order_by: VectorLike | None = None,
) -> Cells:
    """The value `n` places earlier.

    >>> lag(c(1, 2, 3))
    [1] NA  1  2
    """
    return _shifted(read_cells(x), -count(n, "n"), default, order_by)


def lead(
    x: VectorLike,
    n: NumberLike = 1,
    default: VectorLike | None = None,
    order_by: VectorLike | None = None,
) -> Cells:
    """The value `n` places later.

    >>> lead(c(1, 2, 3), default=0)
    [1] 2 3 0
    """
    return _shifted(read_cells(x), count(n, "n"), default, order_by)


def _shifted(cells: Cells, by: int, default: object, order_by: VectorLike | None) -> Cells:
    order = _order(len(cells), order_by)
    places = np.argsort(order) + by
    is_outside = (places < 0) | (places >= len(cells))
    moved = cells.at(np.where(is_outside, -1, order[np.where(is_outside, 0, places)]))
    return moved if default is None else filled(moved, is_outside, default, "default")


def _order(length: int, order_by: VectorLike | None) -> np.ndarray:
    if order_by is None:
        return np.arange(length)
    keys = recycled(read_cells(order_by, "order_by"), length, "order_by")
    return np.argsort(ranks(keys)[0], kind="stable")


def nth(
    x: VectorLike,
    n: NumberLike,
    order_by: VectorLike | None = None,
    default: VectorLike | None = None,
    na_rm: bool = False,
) -> Cells:
    """The value at a place from 1, or counted from the end if it is negative.

    >>> nth(c(5, 6, 7), -2)
    [1] 6
    """
    cells, place = read_cells(x), int(number(n, "n"))
    order = _order(len(cells), order_by)
    order = order[~missing(cells)[order]] if flag(na_rm, "na_rm") else order
    if 0 < abs(place) <= len(order):
        return cells.at(order[[place - (place > 0)]])
    blank = cells.at(np.array([-1]))
    return blank if default is None else filled(blank, np.array([True]), default, "default")


def first(
    x: VectorLike,
    order_by: VectorLike | None = None,
    default: VectorLike | None = None,
    na_rm: bool = False,
) -> Cells:
    """The first value.

    >>> first(c(NA, 6, 7), na_rm=True)
    [1] 6
    """
    return nth(x, 1, order_by, default, na_rm)


def last(
    x: VectorLike,
    order_by: VectorLike | None = None,
    default: VectorLike | None = None,
    na_rm: bool = False,
) -> Cells:
    """The last value.

    >>> last(c(5, 6, 7))
    [1] 7
    """
    return nth(x, -1, order_by, default, na_rm)


def n_distinct(*vectors: VectorLike, na_rm: bool = False) -> int:
    """The number of distinct values, or of distinct combinations.

    >>> n_distinct(c(1, 1, NA))
    2
    """
    columns: list[Cells] = []
    for value in map(as_r, vectors):
        columns += (
            dict(value.vectors()).values() if isinstance(value, Frame) else [read_cells(value)]
        )
    if not columns:
        raise RError("n_distinct() needs a vector")
    columns = [recycled(cells, len(columns[0]), "...") for cells in columns]
    codes, total = joint_codes(map(ranks, columns), len(columns[0]))
    if flag(na_rm, "na_rm"):
        return len(np.unique(codes[~np.any([missing(cells) for cells in columns], axis=0)]))
    return total


def desc(x: VectorLike) -> Vector | str:
    """Numbers that sort in the opposite order. Of a column's name, the text for `arrange`.

    >>> desc(c(1, 3)), desc("wt")
    ([1] -1 -3, 'desc(wt)')
    """
    if isinstance(x, str):
        return f"desc({quote_name(x)})"
    cells = read_cells(x)
    return -(as_vector(cells) if type_label(cells) in ("int", "dbl") else dense_rank(cells))


def _ranked(x: VectorLike | None, ties: str) -> Vector:
    if x is None:
        raise RError("row_number() needs a vector, except in the text of a verb")
    cells = read_cells(x)
    codes, count = joint_codes([ranks(cells)], len(cells))
    sizes = np.bincount(codes, minlength=count)
    if ties == "first":
        places = np.argsort(np.argsort(codes, kind="stable")) + 1
    else:
        ends = np.cumsum(sizes)
        places = {"dense": np.arange(count) + 1, "min": ends - sizes + 1, "max": ends}[ties][codes]
    return Vector(np.where(missing(cells), np.nan, places), "integer")


def row_number(x: VectorLike | None = None) -> Vector:
    """Ranks in which ties go by position. In a verb, `row_number()` numbers the group's rows.

    >>> row_number(c(5, 1, 5))
    [1] 2 1 3
    """
    return _ranked(x, "first")


def min_rank(x: VectorLike) -> Vector:
    """Ranks in which ties share the least, as in sport.

    >>> min_rank(c(1, 1, 5))
    [1] 1 1 3
    """
    return _ranked(x, "min")


def dense_rank(x: VectorLike) -> Vector:
    """Ranks without gaps.

    >>> dense_rank(c(1, 1, 5))
    [1] 1 1 2
    """
    return _ranked(x, "dense")


def percent_rank(x: VectorLike) -> Vector:
    """The share of the other values that are less.

    >>> percent_rank(c(1, 3, 5))
    [1] 0.0 0.5 1.0
    """
    places = min_rank(x)
    return (places - 1) / (_known(places) - 1)


def cume_dist(x: VectorLike) -> Vector:
    """The share of the values that are less or equal.

    >>> cume_dist(c(1, 5))
    [1] 0.5 1.0
    """
    places = _ranked(x, "max")
    return places / _known(places)


def ntile(x: VectorLike, n: NumberLike) -> Vector:
    """Which of `n` nearly equal groups each value falls in. The larger groups come first.

    >>> ntile(c(5, 1, 3, 2, 4), 2)
    [1] 2 1 1 1 2
    """
    places, tiles = row_number(x), count(n, "n", least=1)
    size, larger = divmod(_known(places), tiles)
    ends = np.cumsum(size + (np.arange(min(tiles, len(places))) < larger))
    found = np.searchsorted(ends, places.values) + 1
    return Vector(np.where(missing(places), np.nan, found), "integer")


def _known(places: Vector) -> int:
    return int((~missing(places)).sum())


def cummean(x: VectorLike) -> Vector:
    """The running mean.

    >>> cummean(c(1, 3, 8))
    [1] 1 2 4
    """
    totals = as_vector(cumsum(x))
    return totals / Vector(np.arange(len(totals)) + 1)


def cumall(x: VectorLike) -> Vector:
    """Whether every value so far is true.

    >>> cumall([True, False, True])
    [1]  TRUE FALSE FALSE
    """
    truth = as_vector(x) != 0
    return Vector(np.where(np.cumsum(truth.values == 0), 0, cummin(truth).values), "logical")


def cumany(x: VectorLike) -> Vector:
    """Whether some value so far is true.

    >>> cumany([False, True, False])
    [1] FALSE  TRUE  TRUE
    """
    return ~cumall(as_vector(x) == 0)
