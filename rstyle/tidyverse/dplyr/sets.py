"""Set operations on the rows of frames. Of vectors they are base R's."""

from rstyle import base
from rstyle.errors import RError
from rstyle.objects import Factor, Frame, Vector, as_r
from rstyle.tidyverse.core.tibble import read_frame
from rstyle.tidyverse.dplyr.bind import bind_rows
from rstyle.tidyverse.dplyr.filter import distinct
from rstyle.tidyverse.dplyr.joins import anti_join, semi_join
from rstyle.typing import DataLike, VectorLike


def _shared_columns(x: object, y: object) -> list[str] | None:
    """The columns of two frames, which must have the same ones; None for vectors."""
    if not isinstance(left := as_r(x), Frame):
        return None
    names, others = list(read_frame(left, "x")), list(read_frame(as_r(y), "y"))
    if odd := set(names) ^ set(others):
        raise RError(f"'x' and 'y' must have the same columns, but only one has {min(odd)!r}")
    return names


def setdiff(x: DataLike | VectorLike, y: DataLike | VectorLike) -> Frame | Vector | Factor:
    """The distinct rows of `x` that are not in `y`.

    >>> nrow(setdiff(head(data("cars"), 5), head(data("cars"), 2)))
    3
    """
    names = _shared_columns(x, y)
    return base.setdiff(x, y) if names is None else distinct(anti_join(as_r(x), as_r(y), names))


def intersect(x: DataLike | VectorLike, y: DataLike | VectorLike) -> Frame | Vector | Factor:
    """The distinct rows of `x` that are in `y`.

    >>> nrow(intersect(head(data("cars"), 5), head(data("cars"), 2)))
    2
    """
    names = _shared_columns(x, y)
    return base.intersect(x, y) if names is None else distinct(semi_join(as_r(x), as_r(y), names))


def union_all(x: DataLike, y: DataLike) -> Frame:
    """All the rows of `x` and `y`.

    >>> nrow(union_all(data("cars"), data("cars")))
    100
    """
    _shared_columns(x, y)
    return bind_rows(x, y)


def union(x: DataLike | VectorLike, y: DataLike | VectorLike) -> Frame | Vector | Factor:
    """The distinct rows of `x` and `y`.

    >>> nrow(union(head(data("cars"), 5), head(data("cars"), 2)))
    5
    """
    return base.union(x, y) if _shared_columns(x, y) is None else distinct(bind_rows(x, y))
