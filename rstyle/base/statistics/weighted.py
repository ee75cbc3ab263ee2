"""Weighted covariances."""

import numpy as np

from rstyle.base.arguments import doubles, flag
from rstyle.base.matrices.algebra import float_matrix
from rstyle.base.matrices.decompositions import finite_cells
from rstyle.base.statistics.correlation import cov2cor
from rstyle.errors import RError, match_arg
from rstyle.objects import Matrix, RList, Vector
from rstyle.typing import MatrixLike, VectorLike


def cov_wt(
    x: MatrixLike,
    wt: VectorLike | None = None,
    cor: bool = False,
    center: bool | VectorLike = True,
    method: str = "unbiased",
) -> RList:
    """A list of the weighted `cov` and `center` of the columns, and if asked for their `cor`.

    `center` may be False, or the centre itself. `method="ML"` makes no correction for bias.

    >>> cov_wt(cbind(a=c(1, 3, 8)), wt=c(1, 1, 0)).center
    a
    2
    """
    data = float_matrix(x)
    cells, names = finite_cells(data), data.dimnames[1]
    weights = np.ones(len(cells)) if wt is None else doubles(wt, "wt")
    if len(weights) != len(cells) or not ((weights >= 0).all() and weights.any()):
        raise RError(f"'wt' must be {len(cells)} weights, none negative or NA, and not all zero")
    weights = weights / weights.sum()
    if isinstance(center, bool):
        middle = Vector(weights @ cells, names=names) if center else Vector(np.zeros(1))
    elif len(middle := Vector(doubles(center, "center").copy())) != cells.shape[1]:
        raise RError(f"'center' has {len(middle)} values, but 'x' has {cells.shape[1]} columns")
    gaps = np.sqrt(weights)[:, None] * (cells - middle.values)
    is_unbiased = match_arg(method, ["unbiased", "ML"], "method") == "unbiased"
    cov = Matrix(gaps.T @ gaps, "double", [names, names]) / (1 - is_unbiased * weights @ weights)
    result = {"cov": cov, "center": middle, "n.obs": len(cells)}
    if wt is not None:
        result["wt"] = Vector(weights)
    return RList(result | ({"cor": cov2cor(cov)} if flag(cor, "cor") else {}))
