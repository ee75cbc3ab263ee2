"""Who is at risk when: the sums that every survival method is made of."""

from functools import cached_property
from typing import NamedTuple, Self

import numpy as np

TOLERANCE = float(np.sqrt(np.finfo(float).eps))


class FollowUp(NamedTuple):
    """Each row is at risk in (start, stop], and then has an event or is censored."""

    start: np.ndarray | None
    stop: np.ndarray
    event: np.ndarray

    def without_near_ties(self) -> Self:
        """Times that differ only by rounding, as 0.3 and 0.1 + 0.2 do, become the least of them."""
        times = np.unique(self.stop if self.start is None else np.append(self.start, self.stop))
        is_near = np.diff(times) <= TOLERANCE * max(1, np.abs(times).mean())
        if not is_near.any():
            return self
        moved = np.flatnonzero(is_near) + 1
        kept = np.delete(times, moved)

        def fixed(values: np.ndarray) -> np.ndarray:
            rows, values = np.isin(values, times[moved]), values.copy()
            values[rows] = kept[np.searchsorted(kept, values[rows]) - 1]
            return values

        start = None if self.start is None else fixed(self.start)
        return self._replace(start=start, stop=fixed(self.stop))


def dense_ranks(values: np.ndarray, strata: np.ndarray) -> np.ndarray:
    """Ranks from 0 by stratum and then by value, in which equals share a rank."""
    distinct, ranks = np.unique(values, return_inverse=True)
    if not strata.any():
        return ranks
    return np.unique(strata.astype(np.int64) * len(distinct) + ranks, return_inverse=True)[1]


def sum_by(groups: np.ndarray, size: int, values: np.ndarray) -> np.ndarray:
    """The sum of the numbers, or of the rows, in each of `size` groups."""
    if values.ndim == 1:
        return np.bincount(groups, values, size).astype(np.float64, copy=False)
    sums = np.empty((size, values.shape[1]), order="F")
    for j, column in enumerate(values.T):
        sums[:, j] = np.bincount(groups, column, size)
    return sums


class RiskSets:
    """A risk set for each distinct stopping time of each stratum, in order of both.

    Row i is in the sets from `first[i]` to `last[i]`. Stratum s has those from `bounds[s]` up to
    `bounds[s + 1]`.
    """

    def __init__(self, follow_up: FollowUp, strata: np.ndarray | None = None) -> None:
        self.follow_up, self.event = follow_up, follow_up.event
        self.strata = np.zeros(len(self.event), np.intp) if strata is None else strata
        self.last = dense_ranks(follow_up.stop, self.strata)
        self.size = int(self.last.max()) + 1
        self.time, self.stratum = np.empty(self.size), np.empty(self.size, np.intp)
        self.time[self.last], self.stratum[self.last] = follow_up.stop, self.strata
        self.bounds = np.searchsorted(self.stratum, np.arange(self.stratum[-1] + 2))
        self.first = self.bounds[self.strata]
        self._late = np.empty(0, np.intp)
        if follow_up.start is not None:
            earliest, self.first = self.first, self.following(follow_up.start, self.strata)
            self._late = np.flatnonzero(self.first > earliest)

    def following(self, times: np.ndarray, strata: np.ndarray) -> np.ndarray:
        """For each time, the first set of its stratum that comes later, or that stratum's end."""
        ranks = dense_ranks(np.append(self.time, times), np.append(self.stratum, strata))
        return np.searchsorted(ranks[: self.size], ranks[self.size :], side="right")

    def of_stratum(self, stratum: int) -> slice:
        return slice(self.bounds[stratum], self.bounds[stratum + 1])

    def leaving(self, values: np.ndarray) -> np.ndarray:
        """For each set, the sum of `values` over the rows that stop then."""
        return sum_by(self.last, self.size, values)

    def at_risk(self, values: np.ndarray) -> np.ndarray:
        """For each set, the sum of `values` over its rows."""
        changes = self.leaving(values)
        if len(self._late):
            changes -= sum_by(self.first[self._late] - 1, self.size, values[self._late])
        return self.cumulative(changes, backwards=True)

    def while_at_risk(self, values: np.ndarray) -> np.ndarray:
        """For each row, the sum of `values` over the sets that it is in."""
        totals = self.cumulative(values)
        sums = totals[self.last]
        sums[self._late] -= totals[self.first[self._late] - 1]
        return sums

    def cumulative(self, values: np.ndarray, backwards: bool = False) -> np.ndarray:
        """Running sums over the sets, begun afresh in each stratum."""
        totals, step = np.empty_like(values), -1 if backwards else 1
        if len(self.bounds) == 2:
            np.cumsum(values[::step], axis=0, out=totals[::step])
            return totals
        for block in self._blocks:
            totals[block[:, ::step]] = values[block[:, ::step]].cumsum(axis=1)
        return totals

    @cached_property
    def _blocks(self) -> list[np.ndarray]:
        """Strata with equally many sets, as rows of one matrix: matched pairs need no long loop."""
        starts, lengths = self.bounds[:-1], np.diff(self.bounds)
        return [starts[lengths == each, None] + np.arange(each) for each in np.unique(lengths)]
