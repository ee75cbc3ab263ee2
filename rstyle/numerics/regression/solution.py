"""Solves a triangle for its coefficients, setting aliased columns aside by R's rule."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from rstyle.numerics.extremes import smallest
from rstyle.numerics.parallel import on_one_team, steady_rounding
from rstyle.numerics.regression.triangle import householder


@dataclass(frozen=True, eq=False)
class Solution:
    """A least-squares problem in the orthogonal basis of its estimable columns.

    `rotated` is `Q'[X y]`. Its first `rank` rows are triangular in the `kept` columns.
    """

    rotated: np.ndarray
    kept: np.ndarray
    tol: float
    known_inverse: np.ndarray | None = None

    @property
    def upper(self) -> np.ndarray:
        """The triangular factor of the kept columns."""
        rows = self.rotated[: self.rank]
        return rows[:, :-1] if self.rank == self.columns else rows[:, self.kept]

    @cached_property
    def inverse(self) -> np.ndarray:
        """The inverse of `upper`."""
        return _inverted(self.upper) if self.known_inverse is None else self.known_inverse

    @property
    def rank(self) -> int:
        return len(self.kept)

    @property
    def columns(self) -> int:
        return self.rotated.shape[1] - 1

    @property
    def aliased(self) -> np.ndarray:
        """A mask of the columns that earlier columns determine."""
        mask = np.ones(self.columns, dtype=bool)
        mask[self.kept] = False
        return mask

    @property
    def effects(self) -> np.ndarray:
        """The response along each kept column, after the columns before it."""
        return self.rotated[: self.rank, -1]

    @property
    def residual_squares(self) -> float:
        rest = self.rotated[self.rank :, -1]
        return float(rest @ rest)

    @property
    def unscaled_covariance(self) -> np.ndarray:
        """The inverse of `X'X` over the kept columns."""
        with np.errstate(over="ignore"):
            return self.inverse @ self.inverse.T

    @property
    def to_basis(self) -> np.ndarray:
        """Takes a row of the design, aliased columns and all, to the orthogonal basis."""
        full = np.zeros((self.columns, self.rank))
        full[self.kept] = self.inverse
        return full

    @property
    def correlation(self) -> np.ndarray:
        """The correlations between the coefficients of the kept columns."""
        directions = self.inverse / _lengths(self.inverse.T)[:, None]
        return directions @ directions.T

    @property
    def condition(self) -> float:
        """About how much the kept columns, scaled to one length, magnify rounding errors."""
        scaled = _lengths(self.rotated)[self.kept, None] * self.inverse
        return math.sqrt(np.vdot(scaled, scaled))

    def coefficients(self) -> np.ndarray:
        """One for each column, with zero for the aliased."""
        return self.expanded(np.linalg.solve(self.upper, self.effects))

    def expanded(self, values: np.ndarray, fill: float = 0.0) -> np.ndarray:
        """A value for every column, from values for the kept ones."""
        if self.rank == self.columns:
            return values
        full = np.full(self.columns, fill)
        full[self.kept] = values
        return full

    def restricted(self, columns: np.ndarray) -> "Solution":
        """The same response on some of the columns, with no further pass over the data."""
        return solve(householder(self.rotated[:, np.append(columns, -1)]), self.tol)

    def null_space(self) -> np.ndarray:
        """Orthonormal columns that span the changes of coefficients which leave the fit alone."""
        aliased = np.flatnonzero(self.aliased)
        basis = np.zeros((self.columns, len(aliased)))
        basis[self.kept] = -self.inverse @ self.rotated[: self.rank, aliased]
        basis[aliased, np.arange(len(aliased))] = 1.0
        return np.linalg.qr(basis)[0]


def solve(triangle: np.ndarray, tol: float) -> Solution:
    """Keep each column in turn, unless those kept leave less than `tol` of its length."""
    columns = triangle.shape[1] - 1
    least = tol * _lengths(triangle)[:-1]
    if len(triangle) >= columns and smallest(np.abs(triangle.diagonal()[:columns]) - least) > 0:
        return Solution(triangle, np.arange(columns), tol)
    return Solution(*_without_aliased(triangle, least), tol)


@on_one_team
def _inverted(matrix: np.ndarray) -> np.ndarray:
    steady_rounding(matrix.size)
    return np.linalg.inv(matrix)


def _lengths(columns: np.ndarray) -> np.ndarray:
    """Euclidean lengths, safe from overflow."""
    return np.hypot.reduce(columns, axis=0, initial=0.0)


def _without_aliased(triangle: np.ndarray, least: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    rotated = triangle.copy()
    kept: list[int] = []
    for column, limit in enumerate(least):
        unexplained = rotated[len(kept) : column + 1]
        length = float(_lengths(unexplained[:, column]))
        if length > limit:
            if len(unexplained) > 1:
                _reflect(unexplained, column, length)
            kept.append(column)
    return rotated, np.array(kept, dtype=np.intp)


def _reflect(rows: np.ndarray, column: int, length: float) -> None:
    """Reflect `rows` in place so that all of `column` lies in the first."""
    mirror = rows[:, column] / np.copysign(length, rows[0, column])
    mirror[0] += 1.0
    rows -= np.outer(mirror / mirror[0], mirror @ rows)
    rows[1:, column] = 0.0
