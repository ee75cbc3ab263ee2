"""Counting values and runs."""

import numpy as np

from rstyle.base.arguments import as_indexable, count, doubles, wrong_type
from rstyle.objects import Factor, Matrix, RList, Vector, as_r
from rstyle.objects.storage import is_missing
from rstyle.typing import NumberLike, VectorLike


def tabulate(bin: VectorLike, nbins: NumberLike | None = None) -> Vector:
    """How often each of the numbers 1 to `nbins` occurs. It is not the tabulate library.

    >>> tabulate(c(1, 3, 3))
    [1] 1 0 2
    """
    value = as_r(bin)
    if not isinstance(value, Vector | Factor | Matrix):
        raise wrong_type(value, "bin", "a vector (to draw a table, use kable)")
    values = doubles(value.numbers() if isinstance(value, Factor) else value, "bin")
    size = count(np.nanmax(values, initial=1) if nbins is None else nbins, "nbins")
    inside = values[(values >= 1) & (values < size + 1)].astype(np.intp)
    return Vector(np.bincount(inside - 1, minlength=size))


class Runs(RList):
    """The result of `rle`."""

    r_class = "rle"


def rle(x: VectorLike) -> Runs:
    """The `lengths` and `values` of the runs of equal cells.

    >>> rle(c(7, 7, 2)).lengths
    [1] 2 1
    """
    cells = as_indexable(x)
    if not isinstance(cells, Vector):
        raise wrong_type(cells, "x", "a vector")
    is_last = np.ones(len(cells), dtype=bool)
    is_last[:-1] = (cells.values[1:] != cells.values[:-1]) | is_missing(cells.values[1:])
    ends = np.flatnonzero(is_last)
    return Runs({"lengths": Vector(np.diff(ends, prepend=-1)), "values": cells.at(ends)})
