"""Roots, logarithms and trigonometry, cell by cell."""

from typing import Any

import numpy as np

from rstyle.base.arguments import number
from rstyle.base.maths.elementwise import cell_by_cell


def log(x: Any, base: Any = None) -> Any:
    """The natural logarithm, or that to `base`.

    >>> log(c(1, 8), base=2)
    [1] 0 3
    """
    if base is None:
        return cell_by_cell(np.log, x)
    if np.size(base) == 1 and number(base, "base") in (2, 10):
        return log2(x) if base == 2 else log10(x)
    return cell_by_cell(np.true_divide, log(x), log(base))


def sqrt(x: Any) -> Any:
    """The square root.

    >>> sqrt(c(4, 9))
    [1] 2 3
    """
    return cell_by_cell(np.sqrt, x)


def exp(x: Any) -> Any:
    """The exponential.

    >>> exp(1)
    2.718281828459045
    """
    return cell_by_cell(np.exp, x)


def expm1(x: Any) -> Any:
    """`exp(x) - 1`, accurate for small x.

    >>> expm1(1e-20)
    1e-20
    """
    return cell_by_cell(np.expm1, x)


def log2(x: Any) -> Any:
    """The logarithm to base 2.

    >>> log2(8)
    3.0
    """
    return cell_by_cell(np.log2, x)


def log10(x: Any) -> Any:
    """The logarithm to base 10.

    >>> log10(c(10, 1000))
    [1] 1 3
    """
    return cell_by_cell(np.log10, x)


def log1p(x: Any) -> Any:
    """`log(1 + x)`, accurate for small x.

    >>> log1p(1e-20)
    1e-20
    """
    return cell_by_cell(np.log1p, x)


def abs_(x: Any) -> Any:
    """The absolute value.

    >>> abs_(c(-2, 2))
    [1] 2 2
    """
    return cell_by_cell(np.absolute, x)


def sign(x: Any) -> Any:
    """-1, 0 or 1.

    >>> sign(c(-2, 0, 3))
    [1] -1  0  1
    """
    return cell_by_cell(np.sign, x)


def cos(x: Any) -> Any:
    """The cosine of an angle in radians.

    >>> cos(0)
    1.0
    """
    return cell_by_cell(np.cos, x)


def sin(x: Any) -> Any:
    """The sine of an angle in radians.

    >>> sin(pi / 2)
    1.0
    """
    return cell_by_cell(np.sin, x)


def tan(x: Any) -> Any:
    """The tangent of an angle in radians.

    >>> tan(0)
    0.0
    """
    return cell_by_cell(np.tan, x)


def acos(x: Any) -> Any:
    """The inverse cosine.

    >>> acos(1)
    0.0
    """
    return cell_by_cell(np.arccos, x)


def asin(x: Any) -> Any:
    """The inverse sine.

    >>> asin(c(0, 1))
    [1] 0.000000 1.570796
    """
    return cell_by_cell(np.arcsin, x)


def atan(x: Any) -> Any:
    """The inverse tangent.

    >>> atan(c(0, Inf))
    [1] 0.000000 1.570796
    """
    return cell_by_cell(np.arctan, x)


def cosh(x: Any) -> Any:
    """The hyperbolic cosine.

    >>> cosh(0)
    1.0
    """
    return cell_by_cell(np.cosh, x)


def sinh(x: Any) -> Any:
    """The hyperbolic sine.

    >>> sinh(0)
    0.0
    """
    return cell_by_cell(np.sinh, x)


def tanh(x: Any) -> Any:
    """The hyperbolic tangent.

    >>> tanh(Inf)
    1.0
    """
    return cell_by_cell(np.tanh, x)


def acosh(x: Any) -> Any:
    """The inverse hyperbolic cosine.

    >>> acosh(1)
    0.0
    """
    return cell_by_cell(np.arccosh, x)


def asinh(x: Any) -> Any:
    """The inverse hyperbolic sine.

    >>> asinh(0)
    0.0
    """
    return cell_by_cell(np.arcsinh, x)


def atanh(x: Any) -> Any:
    """The inverse hyperbolic tangent, Fisher's z of a correlation.

    >>> atanh(c(0, 0.5))
    [1] 0.0000000 0.5493061
    """
    return cell_by_cell(np.arctanh, x)


def atan2(y: Any, x: Any) -> Any:
    """The angle of the point (x, y).

    >>> atan2(1, c(1, -1))
    [1] 0.7853982 2.3561945
    """
    return cell_by_cell(np.arctan2, y, x)
