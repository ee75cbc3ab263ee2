"""The distribution of a 2 by 2 table's first cell, given its margins and an odds ratio."""

import math
from collections.abc import Callable

import numpy as np

from rstyle.numerics.roots import EPSILON, find_zero

TIE = 1 + 1e-7
"""Probabilities within this factor of each other count as equal."""


class Conditional:
    """Fisher's noncentral hypergeometric distribution, with the cell that was observed."""

    def __init__(self, table: np.ndarray) -> None:
        (a, b), (c, d) = table.tolist()
        # Every table with these margins moves one count onto the diagonal, or off it.
        self._moves = np.arange(-min(a, d), min(b, c) + 1.0)
        steps = self._moves[:-1]
        self._log_ratios = np.log((b - steps) * (c - steps) / ((a + steps + 1) * (d + steps + 1)))
        self._reach = int(25 * math.sqrt(len(self._moves))) + 1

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
        if odds in (0, math.inf):
            return self._moves[[-1 if odds else 0]], np.ones(1)
        mode = len(self._log_ratios) - int(self._log_ratios[::-1].searchsorted(-math.log(odds)))
        first, stop = max(0, mode - self._reach), mode + self._reach
        logs = np.append(0, np.cumsum(self._log_ratios[first:stop] + math.log(odds)))
        weights = np.exp(logs - logs.max())
        return self._moves[first : stop + 1], weights / weights.sum()


def _odds_where_zero(increasing: Callable[[float], float]) -> float:
    """Search from 0 to 1 for an odds ratio or for its reciprocal, whichever lies there."""
    at_one = increasing(1)
    if abs(at_one) < 1e-12:
        return 1
    if at_one > 0:
        return find_zero(increasing, 0, 1)
    return 1 / find_zero(lambda reciprocal: increasing(1 / reciprocal), EPSILON, 1)
