"""Roots, logarithms and trigonometry, cell by cell."""

from typing import overload

import numpy as np

from rstyle.base.arguments import number
from rstyle.base.maths.elementwise import cell_by_cell
from rstyle.base.vectors.shape import length
from rstyle.objects import Matrix, Vector
from rstyle.typing import Cellwise, MatrixLike, VectorLike


@overload
def log(x: Vector, base: VectorLike | None = ...) -> Vector: ...
@overload
def log(x: float, base: VectorLike | None = ...) -> float: ...
@overload
def log(x: Matrix, base: VectorLike | None = ...) -> Matrix: ...
@overload
def log(x: MatrixLike, base: VectorLike | None = ...) -> Cellwise: ...
def log(x: MatrixLike, base: VectorLike | None = None) -> Cellwise:
    """The natural logarithm, or that to `base`.

    >>> log(c(1, 8), base=2)
    [1] 0 3
    """
    if base is None:
        return cell_by_cell(np.log, x)
    if length(base) == 1 and number(base, "base") in (2, 10):
        return log2(x) if base == 2 else log10(x)
    return cell_by_cell(np.true_divide, log(x), log(base))


@overload
def sqrt(x: Vector) -> Vector: ...
@overload
def sqrt(x: float) -> float: ...
@overload
def sqrt(x: Matrix) -> Matrix: ...
@overload
def sqrt(x: MatrixLike) -> Cellwise: ...
def sqrt(x: MatrixLike) -> Cellwise:
    """The square root.

    >>> sqrt(c(4, 9))
    [1] 2 3
    """
    return cell_by_cell(np.sqrt, x)


@overload
def exp(x: Vector) -> Vector: ...
@overload
def exp(x: float) -> float: ...
@overload
def exp(x: Matrix) -> Matrix: ...
@overload
def exp(x: MatrixLike) -> Cellwise: ...
def exp(x: MatrixLike) -> Cellwise:
    """The exponential.

    >>> exp(1)
    2.718281828459045
    """
    return cell_by_cell(np.exp, x)


def expm1(x: MatrixLike) -> Cellwise:
    """`exp(x) - 1`, accurate for small x.

    >>> expm1(1e-20)
    1e-20
    """
    return cell_by_cell(np.expm1, x)


def log2(x: MatrixLike) -> Cellwise:
    """The logarithm to base 2.

    >>> log2(8)
    3.0
    """
    return cell_by_cell(np.log2, x)


def log10(x: MatrixLike) -> Cellwise:
    """The logarithm to base 10.

    >>> log10(c(10, 1000))
    [1] 1 3
    """
    return cell_by_cell(np.log10, x)


def log1p(x: MatrixLike) -> Cellwise:
    """`log(1 + x)`, accurate for small x.

    >>> log1p(1e-20)
    1e-20
    """
    return cell_by_cell(np.log1p, x)


@overload
def abs_(x: Vector) -> Vector: ...
@overload
def abs_(x: float) -> float: ...
@overload
def abs_(x: Matrix) -> Matrix: ...
@overload
def abs_(x: MatrixLike) -> Cellwise: ...
def abs_(x: MatrixLike) -> Cellwise:
    """The absolute value.

    >>> abs_(c(-2, 2))
    [1] 2 2
    """
    return cell_by_cell(np.absolute, x)


def sign(x: MatrixLike) -> Cellwise:
    """-1, 0 or 1.

    >>> sign(c(-2, 0, 3))
    [1] -1  0  1
    """
    return cell_by_cell(np.sign, x)


def cos(x: MatrixLike) -> Cellwise:
    """The cosine of an angle in radians.

    >>> cos(0)
    1.0
    """
    return cell_by_cell(np.cos, x)


def sin(x: MatrixLike) -> Cellwise:
    """The sine of an angle in radians.

    >>> sin(pi / 2)
    1.0
    """
    return cell_by_cell(np.sin, x)


def tan(x: MatrixLike) -> Cellwise:
    """The tangent of an angle in radians.

    >>> tan(0)
    0.0
    """
    return cell_by_cell(np.tan, x)


def acos(x: MatrixLike) -> Cellwise:
    """The inverse cosine.

    >>> acos(1)
    0.0
    """
    return cell_by_cell(np.arccos, x)


def asin(x: MatrixLike) -> Cellwise:
    """The inverse sine.

    >>> asin(c(0, 1))
    [1] 0.000000 1.570796
    """
    return cell_by_cell(np.arcsin, x)


def atan(x: MatrixLike) -> Cellwise:
    """The inverse tangent.

    >>> atan(c(0, Inf))
    [1] 0.000000 1.570796
    """
    return cell_by_cell(np.arctan, x)


def cosh(x: MatrixLike) -> Cellwise:
    """The hyperbolic cosine.

    >>> cosh(0)
    1.0
    """
    return cell_by_cell(np.cosh, x)


def sinh(x: MatrixLike) -> Cellwise:
    """The hyperbolic sine.

    >>> sinh(0)
    0.0
    """
    return cell_by_cell(np.sinh, x)


def tanh(x: MatrixLike) -> Cellwise:
    """The hyperbolic tangent.

    >>> tanh(Inf)
    1.0
    """
    return cell_by_cell(np.tanh, x)


def acosh(x: MatrixLike) -> Cellwise:
    """The inverse hyperbolic cosine.

    >>> acosh(1)
    0.0
    """
    return cell_by_cell(np.arccosh, x)


def asinh(x: MatrixLike) -> Cellwise:
    """The inverse hyperbolic sine.

    >>> asinh(0)
    0.0
    """
    return cell_by_cell(np.arcsinh, x)


def atanh(x: MatrixLike) -> Cellwise:
    """The inverse hyperbolic tangent, Fisher's z of a correlation.

    >>> atanh(c(0, 0.5))
    [1] 0.0000000 0.5493061
    """
    return cell_by_cell(np.arctanh, x)


def atan2(y: MatrixLike, x: MatrixLike) -> Cellwise:
    """The angle of the point (x, y).

    >>> atan2(1, c(1, -1))
    [1] 0.7853982 2.3561945
    """
    return cell_by_cell(np.arctan2, y, x)
