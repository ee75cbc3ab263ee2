"""Cox's partial likelihood, with Breslow's or Efron's treatment of tied events.

The formulas are those of Therneau and Grambsch, *Modeling Survival Data*, chapters 3, 4 and 10.
"""

from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple

import numpy as np

from rstyle.numerics.survival.risk_sets import RiskSets, sum_by


class Events:
    """The rows with an event, in the order of their risk sets.

    Under Efron's rule the j-th of d tied events, from 0, finds that a share j / d of each of them
    has `gone` from the set, and it has their mean `weight`.
    """

    def __init__(self, sets: RiskSets, weights: np.ndarray, efron: bool) -> None:
        rows = np.flatnonzero(sets.event)
        self.sets, self.row_weights = sets, weights
        self.rows = np.sort(sets.last[rows] * len(weights) + rows) % len(weights)
        self.set = sets.last[self.rows]
        self.counts = counts = np.bincount(self.set, minlength=sets.size)
        self.count = counts[self.set]
        self.weight = self.by_set(weights[self.rows])[self.set] / self.count
        self.tied = np.flatnonzero((self.count > 1) & efron)
        place = self.tied - (counts.cumsum() - counts)[self.set[self.tied]]
        self.gone = place / self.count[self.tied]
        self._tie = np.cumsum(place == 0) - 1

    def by_set(self, values: np.ndarray) -> np.ndarray:
        """For each risk set, the sum of `values` over its events."""
        return sum_by(self.set, self.sets.size, values)

    def at_risk(self, values: np.ndarray) -> np.ndarray:
        """For each event, the sum of `values` over the rows that are still at risk."""
        sums = self.sets.at_risk(values)[self.set]
        sums[self.tied] -= self.gone * self._over_tie(values[self.rows[self.tied]])
        return sums

    def while_at_risk(self, values: np.ndarray) -> np.ndarray:
        """For each row, the sum of `values` over the events for which it was at risk."""
        sums = self.sets.while_at_risk(self.by_set(values))
        sums[self.rows[self.tied]] -= self._over_tie(self.gone * values[self.tied])
        return sums

    def _over_tie(self, values: np.ndarray) -> np.ndarray:
        return sum_by(self._tie, 0, values)[self._tie]


def by_column(
    function: Callable[[np.ndarray], np.ndarray], matrix: np.ndarray, rows: int
) -> np.ndarray:
    """A function of each column in turn, which keeps the work within the processor's cache."""
    found = np.empty((rows, matrix.shape[1]), order="F")
    for j, column in enumerate(matrix.T):
        found[:, j] = function(column)
    return found


class _MeanParts(NamedTuple):
    """An event's mean of the predictors is `scale * (whole - gone * ending)`.

    `whole` has a row for each risk set, and so has `ending`, the part that its events make up.
    With many ties, that is far less than a row for each event.
    """

    whole: np.ndarray
    ending: np.ndarray | None
    scale: np.ndarray
    gone: np.ndarray


class PartialLikelihood:
    """The likelihood of centred predictors `x` at the linear predictor `eta`."""

    def __init__(self, events: Events, x: np.ndarray, eta: np.ndarray) -> None:
        self.events, self.x, self.eta = events, x, eta
        self.risk = np.exp(eta)
        self._weighted_risk = events.row_weights * self.risk
        self.total_risk = events.at_risk(self._weighted_risk)
        self.hazard = events.weight / self.total_risk

    @cached_property
    def loglik(self) -> float:
        events = self.events
        own = events.row_weights[events.rows] * self.eta[events.rows]
        return float(np.sum(own - events.weight * np.log(self.total_risk)))

    @cached_property
    def expected(self) -> np.ndarray:
        """The expected number of events of each row."""
        return self.risk * self.events.while_at_risk(self.hazard)

    @cached_property
    def _parts_of_means(self) -> _MeanParts:
        events, sets, risk = self.events, self.events.sets, self._weighted_risk
        totals, gone = sets.at_risk(risk), np.zeros(len(events.rows))
        gone[events.tied] = events.gone
        totals[events.counts == 0] = np.inf  # Sets without an event play no part.

        def shares(sum_over: Callable[[np.ndarray], np.ndarray], risk: np.ndarray) -> np.ndarray:
            return by_column(lambda column: sum_over(risk * column) / totals, self.x, sets.size)

        ending = shares(sets.leaving, risk * sets.event) if len(events.tied) else None
        scale = totals[events.set] / self.total_risk
        return _MeanParts(shares(sets.at_risk, risk), ending, scale, gone)

    @cached_property
    def means(self) -> np.ndarray:
        """For each event, the mean of the predictors over those at risk, weighted by risk."""
        at, (whole, ending, scale, gone) = self.events.set, self._parts_of_means
        return scale[:, None] * (whole[at] - (0 if ending is None else gone[:, None] * ending[at]))

    @cached_property
    def score(self) -> np.ndarray:
        return (self.events.row_weights * (self.events.sets.event - self.expected)) @ self.x

    @cached_property
    def information(self) -> np.ndarray:
        return self._information(self.expected, 1.0)

    def information_weighted_by(self, factors: np.ndarray) -> np.ndarray:
        """The information, with each event's share multiplied by its factor."""
        expected = self.risk * self.events.while_at_risk(self.hazard * factors)
        return self._information(expected, factors)

    def _information(self, expected: np.ndarray, factors: np.ndarray | float) -> np.ndarray:
        events, (whole, ending, scale, gone) = self.events, self._parts_of_means
        weights = events.weight * factors * scale**2
        plain, mixed, squared = (events.by_set(weights * gone**k) for k in range(3))
        of_means = (whole.T * plain) @ whole
        if ending is not None:
            cross = (whole.T * mixed) @ ending
            of_means += (ending.T * squared) @ ending - cross - cross.T
        return (self.x.T * (events.row_weights * expected)) @ self.x - of_means

    def schoenfeld_residuals(self) -> np.ndarray:
        """For each event, its predictors less their mean over the risk set."""
        events = self.events
        return self.x[events.rows] - events.by_set(self.means)[events.set] / events.count[:, None]

    def score_residuals(self) -> np.ndarray:
        """Each row's part of the score, before its weight."""
        met = by_column(self.events.while_at_risk, self.means * self.hazard[:, None], len(self.x))
        parts = self.risk[:, None] * met - self.expected[:, None] * self.x
        parts[self.events.rows] += self.schoenfeld_residuals()
        return parts
