"""The shape of each column's distribution."""

from rstyle.base import apply, kurtosis, skewness, unname
from rstyle.base.arguments import has_columns, numeric_matrix
from rstyle.objects import Vector
from rstyle.typing import MatrixLike, NumberLike


def skew(x: MatrixLike, na_rm: bool = True, type: NumberLike = 3) -> float | Vector:
    """`skewness`, of each column if there are any.

    >>> round(skew(data("cars")), 2)
    [1] -0.11  0.76
    """
    if not has_columns(x):
        return skewness(x, na_rm, type)
    return unname(apply(numeric_matrix(x), 2, lambda cells: skewness(cells, na_rm, type)))


def kurtosi(x: MatrixLike, na_rm: bool = True, type: NumberLike = 3) -> float | Vector:
    """`kurtosis`, of each column if there are any.

    >>> round(kurtosi(data("cars").dist), 2)
    0.12
    """
    if not has_columns(x):
        return kurtosis(x, na_rm, type)
    return apply(numeric_matrix(x), 2, lambda cells: kurtosis(cells, na_rm, type))
