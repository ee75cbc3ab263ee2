"""The QR decomposition, and least squares by it."""

from typing import NamedTuple

import numpy as np

from rstyle.base.arguments import as_indexable, count, flag, has_columns, number, wrong_type
from rstyle.base.matrices.algebra import float_matrix, right_side, solve
from rstyle.base.matrices.decompositions import backsolve, finite_cells
from rstyle.base.matrices.lists import ClassedResult
from rstyle.base.vectors.classes import inherits
from rstyle.errors import RError
from rstyle.numerics.regression.compact_qr import compact_qr, pivot_and_rank, times_q
from rstyle.objects import Matrix, RList, Vector, as_r
from rstyle.objects.labels import take_labels
from rstyle.results import Result
from rstyle.typing import MatrixLike, NumberLike

_COMPONENTS = {"qr", "rank", "qraux", "pivot"}


class QR(ClassedResult):
    """The result of `qr`."""

    r_class = "qr"


def qr(x: MatrixLike | Result, tol: NumberLike = 1e-7) -> QR:
    """The QR decomposition of a matrix, or that of a linear model's design.

    Parameters
    ----------
    x : matrix, frame or fit
    tol : float
        A column goes last, and does not count towards the rank, if the columns before it leave
        less than this share of its length.

    Returns
    -------
    QR
        A list of the compact matrix `qr`, the `rank`, `qraux` and the columns' order, `pivot`.

    Examples
    --------
    >>> qr(cbind(1, c(1, 2, 4), c(2, 4, 8))).rank
    2
    """
    if isinstance(x, Result) and inherits(x, "lm"):
        return QR(dict(x["qr"].as_list().items()))
    value = float_matrix(x)
    cells = finite_cells(value)
    pivot, rank = pivot_and_rank(cells, number(tol, "tol"))
    compact, qraux = compact_qr(cells[:, pivot])
    dimnames = value.dimnames[0], take_labels(value.dimnames[1], pivot)
    matrix = Matrix(compact, "double", dimnames)
    return QR({"qr": matrix, "rank": rank, "qraux": Vector(qraux), "pivot": Vector(pivot + 1)})


def qr_Q(qr: QR | Result, complete: bool = False) -> Matrix:
    """The orthonormal columns Q; if `complete`, as many as there are rows.

    >>> qr_Q(qr(c(3, 4)))
         [,1]
    [1,] -0.6
    [2,] -0.8
    """
    parts = _Parts.of(qr)
    rows = len(parts.compact)
    width = rows if flag(complete, "complete") else min(parts.compact.shape)
    return Matrix(parts.times_q(np.eye(rows, width)))


def qr_R(qr: QR | Result, complete: bool = False) -> Matrix:
    """The upper triangle R, in the order of `pivot`; if `complete`, with its rows of zeros.

    >>> qr_R(qr(c(3, 4)))
         [,1]
    [1,]   -5
    """
    compact = _Parts.of(qr).compact
    height = len(compact) if flag(complete, "complete") else min(compact.shape)
    rows, columns = compact.dimnames
    dimnames = take_labels(rows, np.arange(height)), columns
    return Matrix(np.triu(compact.values[:height]), "double", dimnames)


def qr_X(qr: QR | Result) -> Matrix:
    """The matrix that was decomposed.

    >>> qr_X(qr(c(3, 4)))
         [,1]
    [1,]    3
    [2,]    4
    """
    parts = _Parts.of(qr)
    columns = np.argsort(parts.pivot)
    rows, names = parts.compact.dimnames
    values = parts.times_q(np.triu(parts.compact.values))[:, columns]
    return Matrix(values, "double", [rows, take_labels(names, columns)])


def qr_qy(qr: QR | Result, y: MatrixLike) -> Vector | Matrix:
    """The complete Q times `y`.

    >>> qr_qy(qr(c(3, 4)), c(5, 0))
    [1] -3 -4
    """
    parts = _Parts.of(qr)
    targets = right_side(y, len(parts.compact), "y")
    return _like(y, targets.with_values(parts.times_q(finite_cells(targets))))


def qr_qty(qr: QR | Result, y: MatrixLike) -> Vector | Matrix:
    """The transpose of the complete Q times `y`: the effects of a regression.

    >>> qr_qty(qr(c(3, 4)), c(5, 0))
    [1] -3 -4
    """
    targets, effects = _Parts.of(qr).effects(y)
    return _like(y, targets.with_values(effects))


def qr_coef(qr: QR | Result, y: MatrixLike) -> Vector | Matrix:
    """The least-squares coefficients of `y`, with NA for the columns beyond the rank.

    >>> qr_coef(qr(cbind(a=1, b=c(1, 2, 3))), c(3, 5, 7))
    a b
    1 2
    """
    parts = _Parts.of(qr)
    targets, effects = parts.effects(y)
    coefficients = np.full((len(parts.pivot), targets.shape[1]), np.nan)
    if parts.rank:
        solution = backsolve(parts.compact, effects, parts.rank)
        coefficients[parts.pivot[: parts.rank]] = solution.values
    names = take_labels(parts.compact.dimnames[1], np.argsort(parts.pivot))
    return _like(y, Matrix(coefficients, "double", [names, targets.dimnames[1]]))


def qr_fitted(qr: QR | Result, y: MatrixLike, k: NumberLike | None = None) -> Vector | Matrix:
    """The projection of `y` on the first `k` columns, by default as many as the rank.

    >>> qr_fitted(qr(c(1, 1)), c(1, 3))
    [1] 2 2
    """
    parts = _Parts.of(qr)
    kept = parts.rank if k is None else count(k, "k")
    if kept > parts.rank:
        raise RError(f"'k' must be at most the rank, {parts.rank}")
    return parts.without_effects(y, slice(kept, None))


def qr_resid(qr: QR | Result, y: MatrixLike) -> Vector | Matrix:
    """The residuals of `y` from its least-squares fit.

    >>> qr_resid(qr(c(1, 1)), c(1, 3))
    [1] -1  1
    """
    parts = _Parts.of(qr)
    return parts.without_effects(y, slice(parts.rank))


def qr_solve(
    a: MatrixLike | QR, b: MatrixLike | None = None, tol: NumberLike = 1e-7
) -> Vector | Matrix:
    """The least-squares solution of `a @ x = b`; without `b`, the inverse of `a`.

    >>> qr_solve(cbind(1, c(1, 2, 3)), c(3, 5, 7))
    [1] 1 2
    """
    decomposed = a if isinstance(a, QR) else qr(a, tol)
    parts = _Parts.of(decomposed)
    rows, columns = parts.compact.shape
    if parts.rank < min(rows, columns):
        raise RError("'a' is singular: some column is a combination of the others; try qr_coef")
    if b is None and rows != columns:
        raise RError(f"only a square matrix has an inverse, and 'a' is {rows} x {columns}")
    if b is None:
        b = Matrix(np.eye(rows), "double", [None, parts.compact.dimnames[0]])
    solution = qr_coef(decomposed, b)
    cells = solution.values.copy()
    cells[parts.pivot[parts.rank :]] = 0
    return solution.with_values(cells)


solve.register(QR, qr_solve)


class _Parts(NamedTuple):
    """The components of a decomposition, with `pivot` counted from 0."""

    compact: Matrix
    qraux: np.ndarray
    pivot: np.ndarray
    rank: int

    @classmethod
    def of(cls, qr: object) -> "_Parts":
        given = dict(as_indexable(qr).items()) if isinstance(qr, RList | Result) else {}
        if not given.keys() >= _COMPONENTS:
            raise wrong_type(qr, "qr", "a decomposition, from qr(x)")
        pivot = given["pivot"].values.astype(np.intp) - 1
        return cls(as_r(given["qr"]), given["qraux"].values, pivot, int(given["rank"]))

    def times_q(self, y: np.ndarray, transpose: bool = False) -> np.ndarray:
        return times_q(self.compact.values, self.qraux, self.rank, y, transpose)

    def effects(self, y: MatrixLike) -> tuple[Matrix, np.ndarray]:
        """`y` as a matrix, and its coordinates along the columns of Q."""
        targets = right_side(y, len(self.compact), "y")
        return targets, self.times_q(finite_cells(targets), transpose=True)

    def without_effects(self, y: MatrixLike, dropped: slice) -> Vector | Matrix:
        """`y` less its part along some columns of Q."""
        targets, effects = self.effects(y)
        effects[dropped] = 0
        return _like(y, targets.with_values(self.times_q(effects)))


def _like(y: MatrixLike, result: Matrix) -> Vector | Matrix:
    return result if has_columns(y) else Vector(result.values[:, 0], "double", result.dimnames[0])
