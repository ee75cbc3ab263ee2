"""What linear and generalised mixed models share: their least-squares step and their estimates."""

from typing import NamedTuple

import numpy as np

from rstyle.numerics.mixed.design import RandomDesign
from rstyle.numerics.mixed.precision import Pattern, Precision


class Estimate(NamedTuple):
    """`deviance` is the minimised criterion, and `rx` the paper's R_X.

    `weights` are the working weights.
    """

    template: np.ndarray
    beta: np.ndarray
    u: np.ndarray
    eta: np.ndarray
    sigma: float
    deviance: float
    rx: np.ndarray
    weights: np.ndarray
    converged: bool

    def conditional_variances(self, pattern: Pattern) -> list[np.ndarray]:
        """Each term's covariance of `b` given the data, with the levels on the last axis."""
        design = pattern.design
        precision = Precision(pattern, design.cross_products(self.weights), self.template)
        blocks = dict(zip(map(id, design.groupings), precision.diagonal_blocks()))
        return [
            self.sigma**2 * np.einsum("ia,abl,jb->ijl", loading, blocks[id(grouping)], loading)
            for grouping, loading in design.loadings(self.template)
        ]


class CrossProducts(NamedTuple):
    """Z'WZ, Z'W[X y] and [X y]'W[X y]: all that penalised least squares needs of the rows."""

    zz: list[np.ndarray]
    zx: np.ndarray
    xx: np.ndarray

    @classmethod
    def of(cls, design: RandomDesign, xy: np.ndarray, weights: np.ndarray) -> "CrossProducts":
        weighted = xy * weights[:, None]
        return cls(design.cross_products(weights), design.zt @ weighted, xy.T @ weighted)


class PenalisedFit:
    """Penalised least squares at one template. `triangle` is R_X, bordered by the response."""

    def __init__(self, pattern: Pattern, products: CrossProducts, template: np.ndarray) -> None:
        from scipy.linalg.lapack import dpotrf

        precision = Precision(pattern, products.zz, template)
        scaled = pattern.design.times(template.T, products.zx)
        self._solved = precision.solve(scaled)
        self.triangle, failed = dpotrf(products.xx - scaled.T @ self._solved)
        self.log_det = np.nan if failed else precision.log_det

    @property
    def squares(self) -> float:
        """The penalised residual sum of squares."""
        return self.triangle[-1, -1] ** 2

    @property
    def rx(self) -> np.ndarray:
        return self.triangle[:-1, :-1]

    def solution(self) -> tuple[np.ndarray, np.ndarray]:
        """`beta` and `u`."""
        beta = np.linalg.solve(self.rx, self.triangle[:-1, -1])
        return beta, self._solved[:, -1] - self._solved[:, :-1] @ beta


def orthogonalised(x: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Columns of mean square 1, whose cross-products lose no digits, and `r` to restore `x`."""
    q, r = np.linalg.qr(x)
    return q * np.sqrt(len(x)), r / np.sqrt(len(x))
