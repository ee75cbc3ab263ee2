"""A spline as a term of an additive model: centred, and with a penalty of a standard size."""

from typing import NamedTuple, Self

import numpy as np

from rstyle.numerics.penalised.cubic_spline import CubicRegressionSpline
from rstyle.numerics.penalised.thin_plate import ThinPlateSpline

Spline = CubicRegressionSpline | ThinPlateSpline


class CentredSpline(NamedTuple):
    """The functions of `spline` that sum to zero over the data, leaving room for an intercept."""

    spline: Spline
    centring: np.ndarray
    penalty: np.ndarray
    rank: int

    @classmethod
    def of(cls, spline: Spline, x: np.ndarray) -> tuple[Self, np.ndarray]:
        """The term, and its columns at the data `x`."""
        basis = spline(x)
        squares = np.einsum("ij,ij->j", basis, basis) / len(x)
        norms = np.sqrt(squares) if spline.is_standardised else np.ones(len(squares))
        basis, penalty = basis / norms, spline.penalty / np.outer(norms, norms)
        centring = np.linalg.qr(basis.mean(axis=0)[:, None], mode="complete")[0][:, 1:]
        size = np.linalg.norm(basis, np.inf) ** 2 / np.linalg.norm(penalty, 1)
        rank = len(penalty) - spline.unpenalised
        term = cls(spline, centring / norms[:, None], size * centring.T @ penalty @ centring, rank)
        return term, basis @ centring

    def __call__(self, x: np.ndarray) -> np.ndarray:
        return self.spline(x) @ self.centring
