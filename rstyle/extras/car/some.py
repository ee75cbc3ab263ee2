"""A random glance at some data."""

from rstyle.base import sort
from rstyle.base.arguments import as_indexable, count, has_columns
from rstyle.distributions import sample_int
from rstyle.objects import Factor, Frame, Matrix, Vector, as_r
from rstyle.typing import DataLike, MatrixLike, NumberLike


def some(x: DataLike | MatrixLike, n: NumberLike = 10) -> Frame | Matrix | Vector | Factor:
    """`n` random rows or elements, in their order.

    >>> set_seed(1)
    >>> some(seq(1, 20), 3)
    [1] 1 4 7
    """
    value = as_r(x) if has_columns(x) else as_indexable(x)
    chosen = sort(sample_int(len(value), min(count(n, "n"), len(value))))
    return value.r(drop=False)[chosen, :] if has_columns(value) else value.r[chosen]
