"""The first and last parts of a value."""

from typing import Any

import numpy as np

from rstyle.base.time_series.series import Timed, timed
from rstyle.errors import RError
from rstyle.frames.tables.margins import FlatTable
from rstyle.objects import Factor, Frame, Matrix, RList, Table, Vector, as_r, as_vector
from rstyle.objects.convert import describe
from rstyle.objects.labels import as_labels
from rstyle.objects.list_matrix import ListMatrix
from rstyle.results import Result
from rstyle.typing import VectorLike


def head(x: object, n: VectorLike = 6) -> Any:
    """The first `n` elements or rows; with a negative `n`, all but the last.

    >>> head(seq(1, 10), 3)
    [1] 1 2 3
    """
    if isinstance(x, ListMatrix):
        return x.rearrange(head(x.places, n))
    value = _with_ends(x)
    return _chosen(value, [np.arange(1, count + 1) for _, count in _counts(value, n)])


def tail(x: object, n: VectorLike = 6, keepnums: bool = True) -> Any:
    """The last `n` elements or rows; with a negative `n`, all but the first.

    >>> tail(seq(1, 10), 3)
    [1]  8  9 10
    """
    if isinstance(x, ListMatrix):
        return x.rearrange(tail(x.places, n, keepnums))
    value = _with_ends(x)
    kept = [np.arange(extent - count + 1, extent + 1) for extent, count in _counts(value, n)]
    chosen = _chosen(value, kept)
    if keepnums and isinstance(value, Matrix) and value.ndim > 1 and not isinstance(value, Timed):
        dimnames, patterns = list(chosen.dimnames), ["[{},]", "[,{}]", *["{}"] * value.ndim]
        for axis, (numbers, pattern) in enumerate(zip(kept, patterns)):
            if dimnames[axis] is None and len(numbers):
                width = len(pattern.format(numbers[-1]))
                dimnames[axis] = as_labels([pattern.format(i).rjust(width) for i in numbers])
        chosen.dimnames = tuple(dimnames)
    return chosen


def _with_ends(x: object) -> Any:
    if isinstance(x, FlatTable):  # Whose brackets would lose the labels.
        return Table(x.values, x.kind, x.dimnames, x.titles)
    return x.as_list() if isinstance(x, Result) else as_r(x)


def _counts(value: object, n: object) -> list[tuple[int, int]]:
    """For each leading dimension that `n` speaks of, its extent and how many of it to keep."""
    if value is None:
        return []
    if not isinstance(value, Vector | Factor | Matrix | Frame | RList):
        raise RError(f"cannot take the ends of {describe(value)}")
    shape = (len(value),) if isinstance(value, RList) else value.shape
    wanted = as_vector(n, "n")
    if wanted.kind == "character" or not 0 < len(wanted) <= len(shape):
        raise RError(f"'n' must be a number, or one for each of up to {len(shape)} dimensions")
    return [
        (extent, int(np.clip(extent + count if count < 0 else count, 0, extent)))
        for extent, count in zip(shape, np.nan_to_num(wanted.values, nan=np.inf))
    ]


def _chosen(value: Any, kept: list[np.ndarray]) -> Any:
    if value is None:
        return None
    if isinstance(value, RList) or value.ndim == 1:
        chosen = value.r(drop=False)[kept[0]]
    else:
        chosen = value.r(drop=False)[(*kept, *[slice(None)] * (value.ndim - len(kept)))]
    if isinstance(value, Timed) and len(chosen):
        return timed(chosen, value.timing.later(kept[0][0] - 1))
    return chosen
