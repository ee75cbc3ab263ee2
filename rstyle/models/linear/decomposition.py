"""The `qr` and `effects` components, which are as large as the design and so made on demand."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from rstyle.numerics.regression.blocks import Block
from rstyle.objects import Matrix, Vector, report
from rstyle.results import Result

if TYPE_CHECKING:
    from rstyle.models.linear.result import Regression


@dataclass(frozen=True, repr=False, eq=False)
class Decomposition(Result):
    """A QR decomposition in R's compact form."""

    qr: Matrix
    qraux: Vector
    pivot: Vector
    tol: float
    rank: int


@report.register
def _report(x: Decomposition, digits: int | None = None) -> str:
    return report(x.as_list(), digits) + '\nattr(,"class")\n[1] "qr"'


def decompose(fit: "Regression") -> tuple[Decomposition, Vector]:
    """The decomposition of the weighted design, and the response in its orthogonal basis."""
    from scipy.linalg import lapack

    spec, solution, weights = fit.spec, fit.solution, fit.working_weights
    pivot = np.append(solution.kept, np.flatnonzero(solution.aliased))
    used = slice(None) if weights is None else weights > 0
    design, response = fit.x, fit.working_response()
    both = Block(design.values[:, pivot], slice(0, len(design))).complete(response, weights).both
    transposed, scales = np.linalg.qr(both[used, :-1], mode="raw")
    packed = transposed.T
    reflected = min(fit.rank, len(scales))
    effects = both[used, -1]
    if reflected:
        effects = lapack.dormqr(
            "L", "T", packed[:, :reflected], scales[:reflected], effects[:, None], 64
        )[0][:, 0]
    # LAPACK scales each reflection to start with one; R keeps its scale.
    scales = np.pad(scales, (0, len(pivot) - len(scales)))
    compact = np.triu(packed) + np.tril(packed, -1) * scales
    names = spec.names[pivot]
    matrix = Matrix(compact, "double", [spec.frame.rows[used], names], None, design.attributes)
    labels = [*names[: fit.rank], *[""] * (len(effects) - fit.rank)]
    return (
        Decomposition(matrix, Vector(scales), Vector(pivot + 1), solution.tol, fit.rank),
        Vector(effects, "double", labels),
    )
