"""Canonical correlations."""

import numpy as np

from rstyle.base.arguments import numbers, numeric_matrix
from rstyle.base.matrices.decompositions import backsolve, finite_cells, svd
from rstyle.base.matrices.qr import QR, qr, qr_Q, qr_qty
from rstyle.errors import RError
from rstyle.objects import Matrix, RList, Vector
from rstyle.objects.labels import take_labels
from rstyle.typing import MatrixLike, VectorLike


def cancor(
    x: MatrixLike, y: MatrixLike, xcenter: VectorLike = True, ycenter: VectorLike = True
) -> RList:
    """The combinations of the columns of `x` and of `y` that are most correlated.

    Parameters
    ----------
    x, y : matrix or frame
        Two sets of columns, on the same rows.
    xcenter, ycenter : bool or vector
        Whether to subtract the columns' means, or what to subtract.

    Returns
    -------
    RList
        The correlations `cor`; the combinations, as the columns of `xcoef` and `ycoef`; and the
        centres.

    Examples
    --------
    >>> cars = data("mtcars")
    >>> cancor(cars[["mpg", "cyl"]], cars[["disp", "hp", "drat"]]).cor
    [1] 0.94722183 0.06270119
    """
    (left, x_centre), (right, y_centre) = _centred(x, xcenter, "x"), _centred(y, ycenter, "y")
    if len(left.qr) != len(right.qr):
        raise RError(f"'x' has {len(left.qr)} rows, but 'y' has {len(right.qr)}")
    cosines = qr_qty(left, qr_Q(right).values[:, : right.rank]).values[: left.rank]
    angles = svd(cosines, left.rank, right.rank)
    return RList(
        {
            "cor": angles.d,
            "xcoef": _coefficients(left, angles.u),
            "ycoef": _coefficients(right, angles.v),
            "xcenter": x_centre,
            "ycenter": y_centre,
        }
    )


def _centred(x: MatrixLike, center: VectorLike, name: str) -> tuple[QR, Vector]:
    """The decomposition of the centred columns, and their centres."""
    columns, given = numeric_matrix(x, name), numbers(center, f"{name}center")
    cells = finite_cells(columns)
    if len(given) not in (1, cells.shape[1]):
        raise RError(f"'{name}center' must be True, False or a number for each column")
    if given.kind == "logical" and given.values.all():
        centre = Vector(cells.mean(axis=0), names=columns.dimnames[1])
    else:
        centre = Vector(np.resize(given.values.astype(np.float64), cells.shape[1]))
    decomposed = qr(Matrix(cells - centre.values, dimnames=columns.dimnames))
    if not decomposed.rank:
        raise RError(f"'{name}' has rank 0: none of its columns varies")
    return decomposed, centre


def _coefficients(decomposed: QR, directions: Matrix) -> Matrix:
    rank = decomposed.rank
    names = take_labels(decomposed.qr.dimnames[1], np.arange(rank))
    return Matrix(backsolve(decomposed.qr, directions, rank).values, dimnames=[names, None])
