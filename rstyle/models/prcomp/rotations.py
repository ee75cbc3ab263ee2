"""Rotations of loadings."""

from collections.abc import Callable

import numpy as np

from rstyle.base.arguments import flag, number, numeric_matrix
from rstyle.errors import RError
from rstyle.models.pls.loadings import Loadings
from rstyle.numerics.factor_analysis import promax_rotation, varimax_rotation
from rstyle.objects import Matrix, RList
from rstyle.typing import MatrixLike


def varimax(x: MatrixLike, normalize: bool = True, eps: float = 1e-5) -> RList:
    """Rotate loadings so that each is nearly zero or large. Gives `loadings` and `rotmat`.

    With `normalize`, every variable counts alike.

    >>> dim(varimax(prcomp(data("USArrests"), scale_=True).rotation.r[:, 1:2]).rotmat)
    [1] 2 2
    """
    normalize, eps = flag(normalize, "normalize"), number(eps, "eps")
    return _rotated(x, lambda values: varimax_rotation(values, normalize, eps))


def promax(x: MatrixLike, m: float = 4) -> RList:
    """`varimax`, and then a step that lets the factors correlate; a larger `m` lets them more.

    >>> dim(promax(prcomp(data("USArrests"), scale_=True).rotation.r[:, 1:2]).rotmat)
    [1] 2 2
    """
    return _rotated(x, lambda values: promax_rotation(values, number(m, "m")))


def _rotated(x: MatrixLike, find: Callable[[np.ndarray], np.ndarray]) -> RList:
    given = numeric_matrix(x)
    if not np.isfinite(given.values).all():
        raise RError("the loadings must be finite")
    rotation = find(given.values)
    loadings = Loadings(given.values @ rotation, "double", given.dimnames)
    return RList({"loadings": loadings, "rotmat": Matrix(rotation)})
