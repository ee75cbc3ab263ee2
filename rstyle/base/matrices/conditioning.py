"""How near a matrix is to singular: its condition number and its rank."""

import numpy as np

from rstyle.base.arguments import flag, number
from rstyle.base.matrices.algebra import EPSILON, float_matrix
from rstyle.base.matrices.decompositions import finite_cells
from rstyle.base.matrices.qr import QR, qr, qr_R
from rstyle.numerics.condition import estimated_condition
from rstyle.objects import Vector, as_r
from rstyle.results import Result
from rstyle.typing import MatrixLike, NumberLike


def kappa(z: MatrixLike | QR | Result, exact: bool = False) -> float:
    """The condition number of a matrix, or of a linear model's design.

    As in R it is a quick estimate, unless `exact` asks for the ratio of singular values.

    >>> kappa(diag(c(1, 4)), exact=True)
    4.0
    """
    if not isinstance(z, QR | Result):
        cells = float_matrix(z, "z")
        z = qr(cells if cells.shape[0] >= cells.shape[1] else cells.T)
    triangle = qr_R(z if isinstance(z, QR) else qr(z)).values
    if not flag(exact, "exact"):
        return estimated_condition(triangle[:, : len(triangle)])
    values = np.linalg.svd(triangle, compute_uv=False)
    return float(values[0] / values[-1]) if values[-1] else np.inf


def rankMatrix(x: MatrixLike, tol: NumberLike | None = None) -> Vector:
    """The number of singular values that are at least `tol` times the largest.

    >>> rankMatrix(cbind(c(1, 2), c(2, 4))).r[1]
    1
    """
    cells = finite_cells(float_matrix(x))
    share = max(cells.shape) * EPSILON if tol is None else number(tol, "tol")
    values = np.linalg.svd(cells, compute_uv=False)
    rank = np.count_nonzero((values >= share * values.max(initial=0)) & (values > 0))
    about = {"method": "tolNorm2", "useGrad": False, "tol": share}
    return Vector(np.array([rank]), attributes={name: as_r(x) for name, x in about.items()})
