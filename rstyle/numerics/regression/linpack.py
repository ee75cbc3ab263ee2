"""Householder reflections in the order of LINPACK (Dongarra and others, 1979), which R uses.

A balanced design often has estimates that lie exactly halfway between two printed figures, so the
last bit decides the last digit. The same BLAS operations in the same order leave the same last bit.
"""

from typing import NamedTuple, Self

import numpy as np


class Reflected(NamedTuple):
    """`rotated` is `Q'[X y]`, and Q reflects in each of the `mirrors`, which span the last rows."""

    rotated: np.ndarray
    mirrors: list[np.ndarray]

    @classmethod
    def of(cls, both: np.ndarray) -> Self:
        """Reflect the column-major `[X y]` in place, until `X` is triangular.

        >>> Reflected.of(np.array([[3.0, 5], [4, 0]], order="F")).rotated
        array([[-5., -3.],
               [ 0., -4.]])
        """
        from scipy.linalg import blas

        rows, columns = both.shape
        mirrors = []
        for k in range(min(rows, columns) - 1):
            column, later = both[k:, k], both[k:, k + 1 :]
            length = blas.dnrm2(column) * (-1 if column[0] < 0 else 1)
            if length == 0:
                continue
            mirror = column * (1 / length)
            mirror[0] += 1
            later[:] = blas.dger(-1.0, mirror, np.vecdot(mirror, later.T) / mirror[0], a=later)
            column[0], column[1:] = -length, 0
            mirrors.append(mirror)
        return cls(both, mirrors)

    def triangle(self) -> np.ndarray:
        """The triangle of `[X y]`."""
        columns = self.rotated.shape[1] - 1
        triangle = self.rotated[: columns + 1].copy()
        triangle[columns:, -1] = np.hypot.reduce(self.rotated[columns:, -1], initial=0.0)
        return triangle

    def coefficients(self) -> np.ndarray:
        """The least-squares coefficients, if `X` has full rank."""
        from scipy.linalg import blas

        rows = self.rotated[: self.rotated.shape[1] - 1]
        return blas.dtrsv(rows[:, :-1], rows[:, -1])

    def residuals(self) -> np.ndarray:
        """The part of `y` that a full-rank `X` leaves, reflected back."""
        from scipy.linalg import blas

        left = self.rotated[:, -1].copy()
        left[: self.rotated.shape[1] - 1] = 0
        for mirror in reversed(self.mirrors):
            part = left[-len(mirror) :]
            part[:] = blas.daxpy(mirror, part, a=-mirror.dot(part) / mirror[0])
        return left
