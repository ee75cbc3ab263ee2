"""Products, inverses and determinants."""

import math
from typing import Any

import numpy as np

from rstyle.base.arguments import allowed_length, doubles, flag, has_columns, numeric_matrix
from rstyle.base.functions.match_fun import match_fun
from rstyle.base.matrices.lists import ClassedResult
from rstyle.base.vectors.equality import all_equal
from rstyle.dispatch import generic_function
from rstyle.errors import RError, match_arg
from rstyle.objects import NA, Frame, Matrix, Vector, as_r, as_vector, to_matrix
from rstyle.objects.convert import as_cells
from rstyle.objects.operators import matrix_product
from rstyle.typing import FunctionLike, MatrixLike, VectorLike

EPSILON = float(np.finfo(float).eps)


def crossprod(x: MatrixLike, y: MatrixLike | None = None) -> Matrix:
    """`t(x) @ y`, by default with `x` itself.

    >>> crossprod(c(1, 2))
         [,1]
    [1,]    5
    """
    left = numeric_matrix(x)
    return matrix_product(left.T, left if y is None else as_r(y))


def tcrossprod(x: MatrixLike, y: MatrixLike | None = None) -> Matrix:
    """`x @ t(y)`, by default with `x` itself.

    >>> tcrossprod(c(1, 2))
         [,1] [,2]
    [1,]    1    2
    [2,]    2    4
    """
    left = _bare_column(x, "x")
    right = left if y is None else _bare_column(y, "y")
    is_row = not has_columns(x) and len(left) == right.shape[1]
    return matrix_product(left.T if is_row else left, right.T)


def outer(
    X: MatrixLike, Y: MatrixLike, FUN: FunctionLike = "*", *args: object, **kwargs: object
) -> Matrix:
    """`FUN` of every cell of `X` with every cell of `Y`. It is called once, on two long vectors.

    >>> outer(c(1, 2), c(10, 20), "+")
         [,1] [,2]
    [1,]   11   21
    [2,]   12   22
    """
    (left, left_shape, left_names), (right, right_shape, right_names) = (
        _cells_and_shape(X),
        _cells_and_shape(Y),
    )
    size = allowed_length(len(left) * len(right))
    if isinstance(FUN, str) and FUN == "*" and not (args or kwargs):
        with np.errstate(all="ignore"):
            cells = Vector(np.outer(doubles(right, "Y"), doubles(left, "X")).ravel())
    else:
        columns, rows = np.indices((len(right), len(left))).reshape(2, size)
        cells = as_vector(match_fun(FUN)(left.at(rows), right.at(columns), *args, **kwargs))
    if len(cells) != size:
        raise RError(f"'FUN' gave {len(cells)} values for {size} pairs; wrap it in Vectorize")
    values = cells.values.reshape(left_shape + right_shape, order="F")
    titles = _titles(X, len(left_shape)) + _titles(Y, len(right_shape))
    return Matrix(values, cells.kind, left_names + right_names, titles if any(titles) else None)


def _titles(x: object, dimensions: int) -> tuple[str, ...]:
    return (isinstance(x, Matrix) and x.titles) or ("",) * dimensions


def kronecker(X: MatrixLike, Y: MatrixLike, *, make_dimnames: bool = False) -> Matrix:
    """The Kronecker product, R's `%x%`.

    >>> kronecker(diag(2), 5)
         [,1] [,2]
    [1,]    5    0
    [2,]    0    5
    """
    left, right = float_matrix(X, "X"), float_matrix(Y, "Y")
    allowed_length(left.size * right.size)
    with np.errstate(all="ignore"):
        values = np.kron(left.values, right.values)
    if not make_dimnames:
        return Matrix(values)
    return Matrix(values, dimnames=[_crossed_names(left, right, axis) for axis in (0, 1)])


def _crossed_names(left: Matrix, right: Matrix, axis: int) -> list[str] | None:
    if left.dimnames[axis] is None and right.dimnames[axis] is None:
        return None
    outer_names, inner_names = (
        [""] * x.shape[axis] if (names := x.dimnames[axis]) is None else list(names)
        for x in (left, right)
    )
    return [f"{a}:{b}" for a in outer_names for b in inner_names]


@generic_function
def solve(a: MatrixLike, b: MatrixLike | None = None, tol: float = EPSILON) -> Any:
    """The solution of `a @ x = b`; without `b`, the inverse of `a`.

    >>> solve(matrix(c(2, 0, 0, 4), 2), c(1, 1))
    [1] 0.50 0.25
    """
    from scipy.linalg import lapack

    system = square_matrix(a, "a")
    if b is None:
        targets = Matrix(np.eye(len(system)), "double", [None, system.dimnames[0]])
    else:
        targets = right_side(b, len(system), "b")
    factors, _, solution, zero_pivot = lapack.dgesv(system.values, targets.values)
    if zero_pivot:
        raise RError("the system is exactly singular: some column is a combination of the others")
    size = np.abs(system.values).sum(axis=0).max()
    if math.isfinite(size) and (condition := lapack.dgecon(factors, size)[0]) < tol:
        raise RError(
            f"the system is computationally singular: reciprocal condition number = {condition:g}"
        )
    if b is not None and not has_columns(b):
        return Vector(solution[:, 0], "double", system.dimnames[1])
    return Matrix(solution, "double", [system.dimnames[1], targets.dimnames[1]])


def det(x: MatrixLike) -> float:
    """The determinant.

    >>> det(diag(2))
    1.0
    """
    values = square_matrix(x, "x").values
    if np.isnan(values).any():
        return NA
    with np.errstate(all="ignore"):
        return float(np.linalg.det(values))


class Determinant(ClassedResult):
    """The result of `determinant`."""

    r_class = "det"


def determinant(x: MatrixLike, logarithm: bool = True) -> Determinant:
    """The determinant's `modulus` and `sign`. The modulus's `logarithm` cannot overflow.

    >>> round(determinant(diag(c(1e200, -1e200))).modulus.r[1], 2)
    921.03
    """
    with np.errstate(all="ignore"):
        sign, size = np.linalg.slogdet(square_matrix(x, "x").values)
        modulus = np.array([size if flag(logarithm, "logarithm") else np.exp(size)])
    noted = Vector(modulus, attributes={"logarithm": as_r(logarithm)})
    return Determinant({"modulus": noted, "sign": -1 if sign < 0 else 1})


def norm(x: MatrixLike, type: str = "O") -> float:
    """A matrix norm: "O"ne, "I"nfinity, "F"robenius, "M"aximum cell or spectral, "2".

    >>> norm(matrix(c(3, 4)), "F")
    5.0
    """
    orders: dict[str, Any] = {"O": 1, "1": 1, "I": np.inf, "F": "fro", "E": "fro", "2": 2}
    type = match_arg(str(type)[:1].upper(), [*orders, "M"], "type")
    values = float_matrix(x).values
    if np.isnan(values).any():
        return NA
    return float(np.abs(values).max() if type == "M" else np.linalg.norm(values, orders[type]))


def isSymmetric(
    object: object, tol: float = 100 * EPSILON, *, check_attributes: bool = True
) -> bool:
    """Whether a matrix nearly equals its transpose, dimnames and all.

    >>> isSymmetric(diag(2))
    True
    """
    value = to_matrix(object, "object")
    is_square = value.shape == value.shape[::-1]
    return is_square and all_equal(value, value.T, tol, check_attributes=check_attributes) is True


def mahalanobis(
    x: MatrixLike, center: VectorLike, cov: MatrixLike, inverted: bool = False
) -> Vector:
    """The squared Mahalanobis distance of each row from `center`.

    >>> mahalanobis(c(3, 4), c(0, 0), diag(2))
    [1] 25
    """
    points = float_matrix(x) if has_columns(x) else float_matrix(x).T
    precision = (square_matrix(cov, "cov") if inverted else solve(cov)).values
    middle = np.zeros(len(precision)) if center is False else doubles(center, "center")
    if len(middle) == 1:
        middle = np.repeat(middle, len(precision))
    if not points.shape[1] == len(middle) == len(precision):
        raise RError(
            f"'x' has {points.shape[1]} variables, but 'center' has {len(middle)} "
            f"and 'cov' {len(precision)}"
        )
    gaps = points.values - middle
    return Vector(np.einsum("ij,ij->i", gaps @ precision, gaps), "double", points.dimnames[0])


def float_matrix(x: object, argument: str = "x") -> Matrix:
    """`x` as a matrix of doubles."""
    value = numeric_matrix(x, argument)
    return Matrix(value.values, "double", value.dimnames)


def square_matrix(x: object, argument: str) -> Matrix:
    """`x` as a square matrix of doubles."""
    value = float_matrix(x, argument)
    if value.shape[0] != value.shape[1] or not value.size:
        rows, columns = value.shape
        raise RError(f"'{argument}' must be a square matrix, not {rows} x {columns}")
    return value


def right_side(x: object, rows: int, argument: str) -> Matrix:
    """`x` as the right-hand sides of a system of `rows` equations."""
    value = float_matrix(x, argument)
    if len(value) != rows:
        raise RError(f"'{argument}' has {len(value)} rows, but the system has {rows}")
    return value


def _bare_column(x: object, argument: str) -> Matrix:
    """A matrix as it is, or a vector as a column without its names."""
    value = numeric_matrix(x, argument)
    return value if has_columns(x) else Matrix(value.values, value.kind)


def _cells_and_shape(x: object) -> tuple[Any, tuple[int, ...], tuple[Any, ...]]:
    """The bare cells of `x`, with its extents and the names along each."""
    value = as_r(x)
    if isinstance(value, Frame):
        value = to_matrix(value)
    cells = as_cells(value)
    if isinstance(value, Matrix):
        return cells.with_names(None), value.shape, value.dimnames
    return cells.with_names(None), (len(cells),), (cells.names,)
