"""Regression with AR(1) errors: Pinheiro and Bates (2000), Mixed-Effects Models, section 5.4."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import scipy

from rstyle.numerics.regression.least_squares import LeastSquares, least_squares

LARGEST_PHI = 1 - 1e-8


class Estimate(NamedTuple):
    """The fit to the whitened rows at one value of phi. `rows` is what the likelihood counts."""

    phi: float
    whitened: LeastSquares
    loglik: float
    rows: int

    @property
    def squares(self) -> float:
        return float(self.whitened.residuals @ self.whitened.residuals)


@dataclass(frozen=True, eq=False)
class Series:
    """Rows in order of time. `gaps` lead to each from the one before; 0 starts a new group."""

    x: np.ndarray
    y: np.ndarray
    gaps: np.ndarray
    restricted: bool

    def at(self, phi: float) -> Estimate:
        """The other parameters at their likeliest, by REML if `restricted`."""
        carried = np.where(self.gaps > 0, phi**self.gaps, 0)[:, None]
        spreads, columns = np.sqrt(1 - carried**2), np.column_stack([self.x, self.y])
        white = (columns - carried * np.roll(columns, 1, axis=0)) / spreads
        fit = least_squares(white[:, :-1], white[:, -1])
        rows = len(self.y) - self.restricted * self.x.shape[1]
        variance = fit.residuals @ fit.residuals / rows
        loglik = -rows / 2 * (np.log(2 * math.pi * variance) + 1) - np.log(spreads).sum()
        if self.restricted:
            loglik -= np.log(np.abs(fit.solution.upper.diagonal())).sum()
        return Estimate(phi, fit, float(loglik), rows)

    def likeliest(self, start: float) -> Estimate:
        """The first peak that lies uphill from `start`."""

        def at(z: float) -> Estimate:
            return self.at(LARGEST_PHI * math.tanh(z))

        first = math.atanh(start)
        found = scipy.optimize.minimize_scalar(
            lambda z: -at(z).loglik, bracket=(first, first + 0.05), tol=1e-10
        )
        return at(found.x)
