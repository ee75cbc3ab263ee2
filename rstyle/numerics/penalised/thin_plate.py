"""The thin plate regression spline of one or two variables, with a penalty on second derivatives.

See Wood (2003), Thin plate regression splines, JRSS B 65, 95-114.
"""

from collections.abc import Callable

import numpy as np

from rstyle.format.numbers import number_label
from rstyle.numerics.random.sampling import sample_indices
from rstyle.numerics.random.stream import stream

_MOST_KNOTS, _KNOT_SEED = 2000, 1
_MOST_KNOTS_FOR_FULL_EIGEN = 120
_ROWS_PER_BLOCK = 64


class ThinPlateSpline:
    """The `size` leading directions of the full spline with a knot at each distinct row of `x`."""

    is_standardised = True  # Its functions differ in size by many powers of ten.

    def __init__(self, x: np.ndarray, size: int) -> None:
        self.unpenalised = x.shape[1] + 1
        self._centre = x.mean(axis=0)
        self._knots = _knots(x - self._centre)
        values, vectors = _leading_eigenvectors(self._knots, size)
        free = _null_space(vectors.T @ _plane(self._knots))
        self._weights = vectors @ free
        self.penalty = np.pad(free.T @ (values[:, None] * free), (0, self.unpenalised))

    def __call__(self, x: np.ndarray) -> np.ndarray:
        """The basis functions at some rows: first the wiggly ones, and then those of a plane."""
        centred = x - self._centre
        sums = _cubic_sums if x.shape[1] == 1 else _surface_sums
        return np.hstack([sums(centred, self._knots, self._weights), _plane(centred)])


def distinct_rows(x: np.ndarray) -> np.ndarray:
    """In ascending order."""
    ordered = x[np.lexsort(x.T[::-1])] if x.shape[1] > 1 else np.sort(x, axis=0)
    return ordered[np.append(True, np.diff(ordered, axis=0).any(axis=1))]


def _knots(x: np.ndarray) -> np.ndarray:
    """The distinct rows or, if they are too many, the sample of them that R takes."""
    knots = distinct_rows(x)
    if len(knots) <= _MOST_KNOTS:
        return knots
    if x.shape[1] > 1:  # R puts pairs in the order of their text.
        knots = np.array(sorted(knots.tolist(), key=lambda row: list(map(number_label, row))))
    with stream.private(_KNOT_SEED):
        stream.rounding = False
        return distinct_rows(knots[sample_indices(len(knots), _MOST_KNOTS)])


def _plane(x: np.ndarray) -> np.ndarray:
    return np.column_stack([np.ones(len(x)), x])


def _cubic_sums(x: np.ndarray, knots: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """Weighted sums of `|x - knot|^3 / 12`. Between sorted knots each is one cubic in `x`."""
    powers = np.array([-np.ones_like(knots), 3 * knots, -3 * knots**2, knots**3])
    below = np.zeros((4, len(knots) + 1, weights.shape[1]))
    np.cumsum(powers * weights, axis=1, out=below[:, 1:])
    cubics, pieces = (below[:, -1:] - 2 * below) / 12, np.searchsorted(knots[:, 0], x[:, 0])
    sums = cubics[0].take(pieces, axis=0)
    for coefficients in cubics[1:]:
        sums *= x
        sums += coefficients.take(pieces, axis=0)
    return sums


def _surface_sums(x: np.ndarray, knots: np.ndarray, weights: np.ndarray) -> np.ndarray:
    blocks = np.split(x, range(_ROWS_PER_BLOCK, len(x), _ROWS_PER_BLOCK))
    return np.vstack([_surface_kernel(block, knots) @ weights for block in blocks])


def _surface_kernel(x: np.ndarray, knots: np.ndarray) -> np.ndarray:
    """`r^2 log(r) / (8 pi)`, where `r` is the distance from a row to a knot."""
    from scipy.spatial.distance import cdist

    squares = cdist(x, knots, "sqeuclidean")
    kernel = np.log(squares + np.finfo(float).tiny)
    kernel *= squares
    kernel *= 1 / (16 * np.pi)
    return kernel


def _kernel_product(knots: np.ndarray) -> Callable[[np.ndarray], np.ndarray]:
    """Multiplication by the matrix of the kernel between each pair of knots."""
    if knots.shape[1] == 2:
        return _surface_kernel(knots, knots).dot
    return lambda columns: _cubic_sums(knots, knots, columns.reshape(len(knots), -1))


def _leading_eigenvectors(knots: np.ndarray, size: int) -> tuple[np.ndarray, np.ndarray]:
    """The kernel's eigenvalues of most magnitude, in descending order, and their vectors."""
    from scipy.sparse.linalg import LinearOperator, eigsh

    count, product = len(knots), _kernel_product(knots)
    if count <= max(_MOST_KNOTS_FOR_FULL_EIGEN, 4 * size):
        values, vectors = np.linalg.eigh(product(np.eye(count)))
    else:
        start = np.random.default_rng(0).normal(size=count)
        operator = LinearOperator((count, count), product, dtype=float)
        values, vectors = eigsh(operator, size, v0=start, tol=1e-10)
    leading = np.argsort(-np.abs(values))[:size]
    leading = leading[np.argsort(-values[leading])]
    # A sign is arbitrary, but should not depend on the solver.
    return values[leading], vectors[:, leading] * np.copysign(1, vectors[0, leading])


def _null_space(constraints: np.ndarray) -> np.ndarray:
    """Orthonormal columns that are orthogonal to these, by reflections onto the last axes."""
    # Symmetric knots give zeros, whose rounding error must not choose the reflection.
    is_zero = np.abs(constraints) < 1e-10 * np.abs(constraints).max(axis=0)
    constraints = np.where(is_zero, 0.0, constraints)
    rotation = np.linalg.qr(constraints[::-1], mode="complete")[0]
    return rotation[::-1, ::-1][:, : -constraints.shape[1]]
