"""Regression quantiles by the simplex method of Barrodale and Roberts (1973).

Where several solutions are equally good, the path decides among them, so a general solver of linear
programmes would often end at another than R's.
"""

import copy
from collections.abc import Iterator
from typing import NamedTuple, Self

import numpy as np

from rstyle.errors import RError

TOLERANCE = float(np.finfo(float).eps ** (2 / 3))


class Stretch(NamedTuple):
    """Where the loss takes on a new slope, and whether the way there has met a tie of any kind."""

    start: float
    slope: float
    is_tied: bool


class Simplex:
    """A plane that passes through the rows in `basis`, and moves downhill by exchanging them.

    After the data come rows that each pin one coefficient, at first to 0. They cost nothing to
    leave. `above` remembers a row's side of the plane, even while it lies on it.
    """

    def __init__(self, x: np.ndarray, y: np.ndarray, tau: float) -> None:
        self.tau, (self.rows, width) = tau, x.shape
        self.x, self.y = np.vstack([x, np.eye(width)]), np.append(y, np.zeros(width))
        self.basis = self.rows + np.arange(width)
        self.above = y >= 0
        self._settle()

    def _settle(self) -> None:
        """Each row in terms of the basis, and the dual solution."""
        inverse = np.linalg.inv(self.x[self.basis])
        self.coefficients = np.linalg.solve(self.x[self.basis], self.y[self.basis])
        self.tableau = self.x[: self.rows] @ inverse
        self.residuals = self.y[: self.rows] - self.x[: self.rows] @ self.coefficients
        self.is_free = np.ones(self.rows, dtype=bool)
        self.is_free[self.basis[self.basis < self.rows]] = False
        self.pulls = (self.is_free * (self.tau - 1 + self.above)) @ self.tableau

    def _gains(self) -> np.ndarray:
        """How fast the loss falls as the plane leaves each row of the basis."""
        costs = np.where(self.pulls > 0, 1 - self.tau, self.tau)
        return np.abs(self.pulls) - costs * (self.basis < self.rows)

    def _crossings(self, place: int, sign: float) -> tuple[np.ndarray, np.ndarray]:
        """The rows that the plane meets as it leaves `basis[place]`, and the steps to them."""
        speeds = sign * self.tableau[:, place]
        rows = np.flatnonzero(self.is_free & (np.where(self.above, speeds, -speeds) > TOLERANCE))
        steps = np.maximum(self.residuals[rows] / speeds[rows], 0)
        order = np.argsort(steps, kind="stable")
        return rows[order], steps[order]

    def _exchange(self, place: int) -> None:
        """Go as far along one edge as lowers the loss, however many rows that passes."""
        sign = 1 if self.pulls[place] >= 0 else -1
        rows, _ = self._crossings(place, sign)
        if not len(rows):
            rows, _ = self._crossings(place, sign := -sign)
        if not len(rows):
            raise RError("a predictor or the weights are too near 0 for rq: rescale them")
        left = self._gains()[place] - np.abs(self.tableau[rows, place]).cumsum()
        passed = min(int((left > TOLERANCE).sum()), len(rows) - 1)
        self.above[rows[:passed]] ^= True
        if self.basis[place] < self.rows:
            self.above[self.basis[place]] = sign < 0
        self.basis[place] = rows[passed]
        self._settle()

    def solve(self) -> Self:
        """Free the coefficients one by one, and then find the least loss."""
        while True:
            is_pinned, gains = self.basis >= self.rows, self._gains()
            if is_pinned.any():
                gains[~is_pinned] = -np.inf
            elif gains.max() <= TOLERANCE:
                return self
            self._exchange(int(np.argmax(gains >= gains.max() - TOLERANCE)))

    @property
    def may_be_nonunique(self) -> bool:
        """Whether the loss is flat along some edge."""
        slack = np.minimum(np.abs(self.pulls + self.tau), np.abs(self.pulls + self.tau - 1))
        return bool((slack <= TOLERANCE).any())

    def path(self, column: int, sign: int) -> Iterator[Stretch]:
        """The least loss, as one coefficient is moved up or down from its estimate."""
        plane, pin = copy.deepcopy(self), self.rows + column
        plane.y[pin] = plane.coefficients[column]
        plane._admit(pin, sign)
        place, is_tied = int(np.argmax(plane.basis == pin)), False
        while True:
            rows, steps = plane._crossings(place, sign)
            is_tied |= plane.may_be_nonunique
            if len(rows) and abs(plane.residuals[rows[0]]) <= TOLERANCE * np.abs(self.y).max():
                is_tied = True
            else:
                yield Stretch(plane.y[pin], abs(plane.pulls[place]), is_tied)
            if not len(rows):
                return
            plane.y[pin] += sign * steps[0]
            plane._admit(rows[0], -1 if plane.above[rows[0]] else 1)

    def _admit(self, row: int, sign: int) -> None:
        """A step of the dual simplex method: move this row's weight until another's is spent."""
        rates = sign * np.linalg.solve(self.x[self.basis].T, self.x[row])
        bounds = np.where(rates > 0, 1 - self.tau, -self.tau)
        limited = (self.basis < self.rows) & (np.abs(rates) > TOLERANCE)
        room = np.divide(bounds - self.pulls, rates, np.full(len(rates), np.inf), where=limited)
        place = room.argmin()
        if row < self.rows and room[place] > 1:  # Its own weight is spent first.
            self.above[row] ^= True
        else:
            self.above[self.basis[place]] = rates[place] < 0
            self.basis[place] = row
        self._settle()
