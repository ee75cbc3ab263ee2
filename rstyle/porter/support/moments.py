"""The moments package's `skewness` and `kurtosis`, which are not e1071's."""

from collections.abc import Callable

from rstyle import base
from rstyle.base.arguments import has_columns
from rstyle.objects import Vector
from rstyle.typing import MatrixLike


def skewness(x: MatrixLike, na_rm: bool = False) -> float | Vector:
    """The third standardised moment, of each column if there are any.

    >>> from rstyle.porter.support.moments import skewness
    >>> round(skewness(c(1, 2, 9)), 4)
    0.6655
    """
    return _by_column(x, lambda cells: base.skewness(cells, na_rm, type=1))


def kurtosis(x: MatrixLike, na_rm: bool = False) -> float | Vector:
    """The fourth standardised moment, which is 3 for a normal distribution.

    >>> from rstyle.porter.support.moments import kurtosis
    >>> kurtosis(c(1, 3))
    1.0
    """
    return _by_column(x, lambda cells: base.kurtosis(cells, na_rm, type=1) + 3)


def _by_column(x: MatrixLike, measure: Callable[[MatrixLike], float]) -> float | Vector:
    return base.apply(x, 2, measure) if has_columns(x) else measure(x)
