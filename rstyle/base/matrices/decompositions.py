"""Eigenvalues, singular values and Cholesky factors, from the LAPACK routines that R uses."""

import numpy as np

from rstyle.base.arguments import count, has_columns
from rstyle.base.matrices.algebra import (
    EPSILON,
    float_matrix,
    isSymmetric,
    right_side,
    square_matrix,
)
from rstyle.errors import RError, warn
from rstyle.objects import Matrix, RList, Vector, report
from rstyle.objects.labels import take_labels
from rstyle.typing import MatrixLike, NumberLike


class Eigen(RList):
    """The result of `eigen`."""

    r_class = "eigen"


def eigen(x: MatrixLike, symmetric: bool | None = None, only_values: bool = False) -> RList:
    """The eigen`values`, largest first, and the `vectors`, one to a column.

    >>> eigen(matrix(c(2, 1, 1, 2), 2)).values
    [1] 3 1
    """
    from scipy import linalg

    cells = finite_cells(square_matrix(x, "x"))
    if isSymmetric(cells) if symmetric is None else symmetric:
        values, vectors = linalg.eigh(cells, lower=True, driver="evr")
        order = np.arange(len(values))[::-1]
    else:
        values, vectors = linalg.eig(cells)
        if (np.abs(values.imag) > 10 * EPSILON * np.abs(values.real)).any():
            raise RError("the eigenvalues are complex, which rstyle does not support")
        order = np.argsort(-np.abs(values), kind="stable")
    found = Vector(values.real[order])
    if only_values:
        return RList({"values": found, "vectors": None})
    return Eigen({"values": found, "vectors": Matrix(vectors.real[:, order])})


@report.register
def _eigen(x: Eigen, digits: int | None = None) -> str:
    return f"eigen() decomposition\n{report(x.with_names(x.element_names), digits)}"


def svd(x: MatrixLike, nu: NumberLike | None = None, nv: NumberLike | None = None) -> RList:
    """The singular values `d`, with `nu` left vectors `u` and `nv` right vectors `v`.

    >>> svd(diag(c(1, 3))).d
    [1] 3 1
    """
    cells = finite_cells(float_matrix(x))
    rank = min(cells.shape)
    nu, nv = rank if nu is None else count(nu, "nu"), rank if nv is None else count(nv, "nv")
    u, d, vt = np.linalg.svd(cells, full_matrices=max(nu, nv) > rank)
    parts = {"d": Vector(d), "u": Matrix(u[:, :nu]), "v": Matrix(vt[:nv].T)}
    return RList({name: part for name, part in parts.items() if part.values.size})


def ginv(X: MatrixLike, tol: float = EPSILON**0.5) -> Matrix:
    """The Moore-Penrose generalised inverse, as in MASS.

    >>> ginv(matrix(c(1, 1), 1))
         [,1]
    [1,]  0.5
    [2,]  0.5
    """
    return Matrix(np.linalg.pinv(finite_cells(float_matrix(X, "X")), rcond=tol))


def chol(x: MatrixLike, pivot: bool = False, *, tol: float = -1) -> Matrix:
    """The upper triangle R with `t(R) @ R` equal to `x`.

    With `pivot`, `x` may be singular; the attributes "pivot" and "rank" give its order and rank.

    >>> chol(matrix(c(4, 2, 2, 2), 2))
         [,1] [,2]
    [1,]    2    1
    [2,]    0    1
    """
    from scipy.linalg import lapack

    value = square_matrix(x, "x")
    if pivot:
        return _pivoted_cholesky(value, tol)
    factor, failed_at = lapack.dpotrf(finite_cells(value), clean=True)
    if failed_at:
        raise RError(f"'x' is not positive definite: its leading minor of order {failed_at} is not")
    return value.with_values(factor)


def chol2inv(x: MatrixLike, size: NumberLike | None = None) -> Matrix:
    """The inverse of a matrix, from its Cholesky factor in the first `size` rows and columns.

    >>> chol2inv(chol(matrix(4)))
         [,1]
    [1,] 0.25
    """
    order = float_matrix(x).shape[1] if size is None else count(size, "size", least=1)
    inverse = backsolve(x, np.eye(order), order).values
    return Matrix(inverse @ inverse.T)


def backsolve(
    r: MatrixLike,
    x: MatrixLike,
    k: NumberLike | None = None,
    upper_tri: bool = True,
    transpose: bool = False,
) -> Vector | Matrix:
    """The solution of a triangular system, on its first `k` rows and columns.

    >>> backsolve(matrix(c(2, 0, 1, 1), 2), c(4, 2))
    [1] 1 2
    """
    from scipy.linalg import solve_triangular

    triangle = float_matrix(r, "r").values
    size = triangle.shape[1] if k is None else count(k, "k", least=1)
    triangle = square_matrix(triangle[:size, :size], "r").values
    if not np.diag(triangle).all():
        raise RError("the triangular matrix is singular: it has a zero on its diagonal")
    targets = right_side(float_matrix(x).values[:size], len(triangle), "x").values
    solution = solve_triangular(
        triangle, targets, int(transpose), not upper_tri, check_finite=False
    )
    return Matrix(solution) if has_columns(x) else Vector(solution[:, 0])


def forwardsolve(
    l: MatrixLike,
    x: MatrixLike,
    k: NumberLike | None = None,
    upper_tri: bool = False,
    transpose: bool = False,
) -> Vector | Matrix:
    """The solution of a lower triangular system.

    >>> forwardsolve(matrix(c(2, 1, 0, 1), 2), c(2, 3))
    [1] 1 2
    """
    return backsolve(l, x, k, upper_tri, transpose)


def _pivoted_cholesky(x: Matrix, tol: float) -> Matrix:
    from scipy.linalg import lapack

    factor, order, rank, is_deficient = lapack.dpstrf(np.triu(finite_cells(x)), tol)
    if is_deficient:
        warn("the matrix is either rank-deficient or not positive definite")
    result = Matrix(factor, "double", [x.dimnames[0], take_labels(x.dimnames[1], order - 1)])
    result.attributes = {"pivot": Vector(order.astype(np.int64)), "rank": Vector(np.array([rank]))}
    return result


def finite_cells(x: Matrix) -> np.ndarray:
    """The cells of a matrix that LAPACK can work on."""
    if not x.size or not np.isfinite(x.values).all():
        raise RError("the matrix must have cells, and none of them infinite or missing")
    return x.values
