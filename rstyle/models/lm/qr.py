"""The `qr` and `effects` components, which are as large as the design and so made on demand."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from rstyle.numerics.regression.blocks import Block
from rstyle.numerics.regression.compact_qr import compact_qr, times_q
from rstyle.numerics.regression.solution import Solution
from rstyle.objects import Matrix, Vector, report
from rstyle.objects.labels import object_index
from rstyle.results import Result


@dataclass(frozen=True, repr=False, eq=False)
class Decomposition(Result):
    """A QR decomposition in R's compact form."""

    qr: Matrix
    qraux: Vector
    pivot: Vector
    tol: float
    rank: int

    r_class = "qr"


@report.register
def _report(x: Decomposition, digits: int | None = None) -> str:
    return report(x.as_list(), digits) + '\nattr(,"class")\n[1] "qr"'


def decompose(
    design: Matrix, response: np.ndarray, weights: np.ndarray | None, solution: Solution
) -> tuple[Decomposition, Vector]:
    """The decomposition of the weighted design, and the response in its orthogonal basis."""
    (rows, names), rank = design.dimnames, solution.rank
    pivot = np.append(solution.kept, np.flatnonzero(solution.aliased))
    used = slice(None) if weights is None else weights > 0
    both = Block(design.values[:, pivot], slice(0, len(design))).complete(response, weights).both
    compact, qraux = compact_qr(both[used, :-1])
    effects = times_q(compact, qraux, rank, both[used, -1:], transpose=True)[:, 0]
    names = object_index([] if names is None else names[pivot])
    matrix = Matrix(compact, "double", [pd.Index(rows)[used], names], None, design.attributes)
    labels = [*names[:rank], *[""] * (len(effects) - rank)]
    return (
        Decomposition(matrix, Vector(qraux), Vector(pivot + 1), solution.tol, rank),
        Vector(effects, "double", labels),
    )
