"""The distribution of a 2 by 2 table's first cell, given its margins and an odds ratio."""

import bisect
import math
from collections.abc import Callable
from typing import Any

import numpy as np

from rstyle.numerics.roots import EPSILON, find_zero

TIE = 1 + 1e-7
"""Probabilities within this factor of each other count as equal."""

_REACH = 25  # Times the root of the range, which is at least twice the standard deviation.


class Conditional:
    """Fisher's noncentral hypergeometric distribution, with the cell that was observed."""

    def __init__(self, table: np.ndarray) -> None:
        self._cells = a, b, c, d = table.ravel().tolist()
        # Every table with these margins moves some counts onto the diagonal, or off it.
        self._moves = range(-min(a, d), min(b, c) + 1)

    def tails(self, odds: float) -> tuple[float, float]:
        """The probabilities of at most and of at least the observed cell."""
        moves, chances = self._chances(odds)
        return float(chances[moves <= 0].sum()), float(chances[moves >= 0].sum())

    def no_more_probable(self, odds: float) -> float:
        """The probability of a cell that is no more probable than the observed one."""
        moves, chances = self._chances(odds)
        return min(1.0, float(chances[chances <= chances[moves == 0].sum() * TIE].sum()))

    def estimate(self) -> float:
        """The odds ratio of greatest likelihood, at which the observed cell is the mean."""
        if self._moves[0] == 0 or self._moves[-1] == 0:
            return 0 if self._moves[0] == 0 else math.inf
        return _odds_where_zero(lambda odds: float(np.dot(*self._chances(odds))))

    def lower_bound(self, tail: float) -> float:
        """The odds ratio at which a cell at least as great has probability `tail`."""
        if self._moves[0] == 0:
            return 0
        return _odds_where_zero(lambda odds: self.tails(odds)[1] - tail)

    def upper_bound(self, tail: float) -> float:
        """The odds ratio at which a cell at most as great has probability `tail`."""
        if self._moves[-1] == 0:
            return math.inf
        return _odds_where_zero(lambda odds: tail - self.tails(odds)[0])

    def _chances(self, odds: float) -> tuple[np.ndarray, np.ndarray]:
        """The moves near the mode and their probabilities; any further ones underflow."""
        moves = self._moves
        if odds in (0, math.inf):
            return np.array([moves[-1 if odds else 0]]), np.ones(1)
        mode = bisect.bisect(moves[:-1], False, key=lambda move: self._ratio(move) * odds < 1)
        reach = int(_REACH * math.sqrt(len(moves)))
        near = moves[max(0, mode - reach) : mode + reach + 1]
        points = np.arange(near.start, near.stop, dtype=np.float64)
        logs = np.append(0, np.cumsum(np.log(self._ratio(points[:-1])) + math.log(odds)))
        weights = np.exp(logs - logs.max())
        return points, weights / weights.sum()

    def _ratio(self, move: Any) -> Any:
        """How much more probable one further move is, when the odds ratio is 1."""
        a, b, c, d = self._cells
        return (b - move) * (c - move) / ((a + move + 1) * (d + move + 1))


def _odds_where_zero(increasing: Callable[[float], float]) -> float:
    """Search from 0 to 1 for an odds ratio or for its reciprocal, whichever lies there."""
    at_one = increasing(1)
    if abs(at_one) < 1e-12:
        return 1
    if at_one > 0:
        return find_zero(increasing, 0, 1)
    return 1 / find_zero(lambda reciprocal: increasing(1 / reciprocal), EPSILON, 1)
