"""Roots, logarithms and trigonometry, cell by cell."""

import numpy as np

from rstyle.base.arguments import number
from rstyle.base.maths.elementwise import cell_by_cell
from rstyle.base.vectors.shape import length
from rstyle.objects import Vector
from rstyle.typing import LikeInput, MatrixLike, VectorLike


def log(x: MatrixLike, base: VectorLike | None = None) -> Vector | LikeInput:
    """The natural logarithm, or that to `base`.

    >>> log(c(1, 8), base=2)
    [1] 0 3
    """
    if base is None:
        return cell_by_cell(np.log, x)
    if length(base) == 1 and number(base, "base") in (2, 10):
        return log2(x) if base == 2 else log10(x)
    return cell_by_cell(np.true_divide, log(x), log(base))


def sqrt(x: MatrixLike) -> Vector | LikeInput:
    """The square root.

    >>> sqrt(c(4, 9))
    [1] 2 3
    """
    return cell_by_cell(np.sqrt, x)


def exp(x: MatrixLike) -> Vector | LikeInput:
    """The exponential.

    >>> exp(1)
    2.718281828459045
    """
    return cell_by_cell(np.exp, x)


def expm1(x: MatrixLike) -> Vector | LikeInput:
    """`exp(x) - 1`, accurate for small x.

    >>> expm1(1e-20)
    1e-20
    """
    return cell_by_cell(np.expm1, x)


def log2(x: MatrixLike) -> Vector | LikeInput:
    """The logarithm to base 2.

    >>> log2(8)
    3.0
    """
    return cell_by_cell(np.log2, x)


def log10(x: MatrixLike) -> Vector | LikeInput:
    """The logarithm to base 10.

    >>> log10(c(10, 1000))
    [1] 1 3
    """
    return cell_by_cell(np.log10, x)


def log1p(x: MatrixLike) -> Vector | LikeInput:
    """`log(1 + x)`, accurate for small x.

    >>> log1p(1e-20)
    1e-20
    """
    return cell_by_cell(np.log1p, x)


def abs_(x: MatrixLike) -> Vector | LikeInput:
    """The absolute value.

    >>> abs_(c(-2, 2))
    [1] 2 2
    """
    return cell_by_cell(np.absolute, x)


def sign(x: MatrixLike) -> Vector | LikeInput:
    """-1, 0 or 1.

    >>> sign(c(-2, 0, 3))
    [1] -1  0  1
    """
    return cell_by_cell(np.sign, x)


def cos(x: MatrixLike) -> Vector | LikeInput:
    """The cosine of an angle in radians.

    >>> cos(0)
    1.0
    """
    return cell_by_cell(np.cos, x)


def sin(x: MatrixLike) -> Vector | LikeInput:
    """The sine of an angle in radians.

    >>> sin(pi / 2)
    1.0
    """
    return cell_by_cell(np.sin, x)


def tan(x: MatrixLike) -> Vector | LikeInput:
    """The tangent of an angle in radians.

    >>> tan(0)
    0.0
    """
    return cell_by_cell(np.tan, x)


def acos(x: MatrixLike) -> Vector | LikeInput:
    """The inverse cosine.

    >>> acos(1)
    0.0
    """
    return cell_by_cell(np.arccos, x)


def asin(x: MatrixLike) -> Vector | LikeInput:
    """The inverse sine.

    >>> asin(c(0, 1))
    [1] 0.000000 1.570796
    """
    return cell_by_cell(np.arcsin, x)


def atan(x: MatrixLike) -> Vector | LikeInput:
    """The inverse tangent.

    >>> atan(c(0, Inf))
    [1] 0.000000 1.570796
    """
    return cell_by_cell(np.arctan, x)


def cosh(x: MatrixLike) -> Vector | LikeInput:
    """The hyperbolic cosine.

    >>> cosh(0)
    1.0
    """
    return cell_by_cell(np.cosh, x)


def sinh(x: MatrixLike) -> Vector | LikeInput:
    """The hyperbolic sine.

    >>> sinh(0)
    0.0
    """
    return cell_by_cell(np.sinh, x)


def tanh(x: MatrixLike) -> Vector | LikeInput:
    """The hyperbolic tangent.

    >>> tanh(Inf)
    1.0
    """
    return cell_by_cell(np.tanh, x)


def acosh(x: MatrixLike) -> Vector | LikeInput:
    """The inverse hyperbolic cosine.

    >>> acosh(1)
    0.0
    """
    return cell_by_cell(np.arccosh, x)


def asinh(x: MatrixLike) -> Vector | LikeInput:
    """The inverse hyperbolic sine.

    >>> asinh(0)
    0.0
    """
    return cell_by_cell(np.arcsinh, x)


def atanh(x: MatrixLike) -> Vector | LikeInput:
    """The inverse hyperbolic tangent, Fisher's z of a correlation.

    >>> atanh(c(0, 0.5))
    [1] 0.0000000 0.5493061
    """
    return cell_by_cell(np.arctanh, x)


def atan2(y: MatrixLike, x: MatrixLike) -> Vector | LikeInput:
    """The angle of the point (x, y).

    >>> atan2(1, c(1, -1))
    [1] 0.7853982 2.3561945
    """
    return cell_by_cell(np.arctan2, y, x)
