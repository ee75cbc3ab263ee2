"""The weights that `rlm` gives to scaled residuals: psi(u) / u, or with `deriv=1` psi's slope."""

import numpy as np

from rstyle.base.arguments import doubles
from rstyle.numerics.m_estimation import huber_weights
from rstyle.objects import Vector
from rstyle.typing import VectorLike


def psi_huber(u: VectorLike, k: float = 1.345, deriv: int = 0) -> Vector:
    """Huber's weights, which cap a residual's pull at `k`.

    >>> psi_huber(c(1, 2.69))
    [1] 1.0 0.5
    """
    size = np.abs(doubles(u, "u"))
    return Vector(size <= k if deriv else huber_weights(size, k))


def psi_hampel(u: VectorLike, a: float = 2, b: float = 4, c: float = 8, deriv: int = 0) -> Vector:
    """Hampel's weights: the pull rises up to `a`, stays level to `b`, and falls to 0 at `c`.

    >>> psi_hampel(c(1, 4, 9))
    [1] 1.0 0.5 0.0
    """
    size = np.abs(doubles(u, "u"))
    if deriv:
        return Vector(np.select([size <= a, size <= b, size <= c], [1.0, 0.0, -a / (c - b)]))
    return Vector(huber_weights(size, a) * np.clip((c - size) / (c - b), 0, 1))


def psi_bisquare(u: VectorLike, c: float = 4.685, deriv: int = 0) -> Vector:
    """Tukey's weights, which fall smoothly to 0 at `c`.

    >>> psi_bisquare(c(0, 5))
    [1] 1 0
    """
    square = np.minimum(np.square(doubles(u, "u") / c), 1)
    return Vector((1 - square) * (1 - (5 if deriv else 1) * square))
