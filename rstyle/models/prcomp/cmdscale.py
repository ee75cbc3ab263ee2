"""`cmdscale`: classical multidimensional scaling."""

import numpy as np

from rstyle.base import eigen
from rstyle.base.arguments import count, numeric_matrix
from rstyle.errors import RError, warn
from rstyle.models.hclust.distances import Distances
from rstyle.objects import Matrix, RList, Vector, to_matrix
from rstyle.typing import MatrixLike


def cmdscale(
    d: MatrixLike,
    k: int = 2,
    eig: bool = False,
    add: bool = False,
    x_ret: bool = False,
    list_: bool | None = None,
) -> Matrix | RList:
    """Points in `k` dimensions whose distances are close to those given.

    Parameters
    ----------
    d : dist or matrix
        The distances.
    k : int
        The number of dimensions.
    eig, x_ret : bool
        Whether to give the eigenvalues, and the doubly centred matrix of squared distances.
    add : bool
        Whether to add Cailliez's constant, the least that makes the distances Euclidean.
    list_ : bool, optional
        Whether to give a list; by default, if any of those three is asked for.

    Returns
    -------
    Matrix or list
        The points; or a list of `points`, `eig`, `x`, the constant `ac` and the fit's `GOF`.

    Examples
    --------
    >>> round(abs(cmdscale(dist(data("USArrests"))).r["Texas", :]), 1)
    [1] 31.3 13.0
    """
    square = square_distances(d)
    distances, size = square.values.astype(float), len(square)
    if not np.isfinite(distances).all():
        raise RError("distances must be finite, and have no NA")
    if (k := count(k, "k", least=1)) >= size:
        raise RError(f"'k' must be from 1 to {size - 1}")
    constant = _cailliez_constant(distances) if add else 0.0
    centred = _doubly_centred(np.square(distances + constant * (1 - np.eye(size))))
    found = eigen(-centred / 2, symmetric=True)
    values = found["values"].values
    if (kept := int((values[:k] > 0).sum())) < k:
        warn(f"only {kept} of the first {k} eigenvalues are > 0")
    points = Matrix(
        found["vectors"].values[:, :kept] * np.sqrt(values[:kept]), None, [square.dimnames[0], None]
    )
    if not (eig or add or x_ret if list_ is None else list_):
        return points
    totals = np.array([np.abs(values).sum(), np.maximum(values, 0).sum()])
    return RList(
        {
            "points": points,
            "eig": Vector(values) if eig else None,
            "x": Matrix(centred) if x_ret else None,
            "ac": constant,
            "GOF": Vector(values[:kept].sum() / totals),
        }
    )


def square_distances(d: MatrixLike) -> Matrix:
    """The distances as a matrix, whose rows have the objects' labels if they have any."""
    if isinstance(d, Distances):
        return Matrix(to_matrix(d).values, "double", [d.labels, None])
    square = numeric_matrix(d, "d")
    if square.shape[0] != square.shape[1]:
        raise RError("distances must be the result of 'dist' or a square matrix")
    return square


def _doubly_centred(x: np.ndarray) -> np.ndarray:
    """Summed in order, as the signs of R's axes depend on the rounding."""
    x = x - x.cumsum(axis=1)[:, -1:] / len(x)
    return x - x.cumsum(axis=0)[-1] / len(x)


def _cailliez_constant(distances: np.ndarray) -> float:
    identity = np.eye(len(distances))
    blocks = [
        [0 * identity, -_doubly_centred(np.square(distances))],
        [-identity, 2 * _doubly_centred(distances)],
    ]
    return float(np.linalg.eigvals(np.block(blocks)).real.max())
