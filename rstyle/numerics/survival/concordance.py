"""Harrell's concordance and its jackknife variance, in n log n steps."""

from typing import NamedTuple

import numpy as np

from rstyle.numerics.compiled import Kernel, jitable
from rstyle.numerics.survival.risk_sets import RiskSets, dense_ranks, sum_by


class Concordance(NamedTuple):
    """Each stratum's `counts` of pairs: concordant, discordant, and tied in risk, time and both."""

    counts: np.ndarray
    value: float
    variance: float


@np.errstate(invalid="ignore")
def concordance_of(
    sets: RiskSets, risk: np.ndarray, weights: np.ndarray, clusters: np.ndarray | None = None
) -> Concordance:
    """Compare each event with the rows that outlast it: it should have the higher `risk`."""
    ranks, events = dense_ranks(risk, sets.strata), np.flatnonzero(sets.event)
    at, event_weights = sets.last[events], weights[events]
    deaths = sum_by(at, sets.size, event_weights)
    end = sets.last + ~sets.event
    # Ranks go by stratum first, so neither sweep finds a lower rank in a stratum that it has left.
    downward, top = ranks.max() - ranks, sets.size

    def outlasting(limit: np.ndarray) -> np.ndarray:
        return _count(top - limit, ranks, weights, top - at, ranks[events])

    def outlasted(limit: np.ndarray) -> np.ndarray:
        return _count(at, downward[events], event_weights, limit, downward)

    as_event, shares = outlasting(end), outlasted(end)
    if sets.follow_up.start is not None:
        as_event -= outlasting(sets.first)
        shares -= outlasted(sets.first)
    pairs = sets.while_at_risk(deaths)
    pairs[events] += (sets.at_risk(weights) - 2 * deaths)[at]
    shares[:, events] += as_event

    strata, size = sets.strata[events], len(sets.bounds) - 1
    total = sum_by(sets.strata, size, weights * pairs / 2)
    same_time = _others_within(at, event_weights)
    same_both = _others_within(dense_ranks(ranks[events], at), event_weights)
    by_event = np.array([*as_event, (same_time - same_both) / 2, same_both / 2]) * event_weights
    concordant, tied, *tied_times = sum_by(strata, size, by_event.T).T
    counts = np.column_stack([concordant, total - concordant - tied, tied, *tied_times])

    value = (concordant + tied / 2).sum() / total.sum()
    influence = weights * (shares[0] + shares[1] / 2 - value * pairs) / total.sum()
    if clusters is not None:
        influence = sum_by(clusters, 0, influence)
    return Concordance(counts, float(value), float(influence @ influence))


def _others_within(groups: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """For each item, the weight of the others in its group."""
    return sum_by(groups, 0, weights)[groups] - weights


def _count(
    places: np.ndarray,
    ranks: np.ndarray,
    weights: np.ndarray,
    query_places: np.ndarray,
    query_ranks: np.ndarray,
) -> np.ndarray:
    """For each query, the weights of the items at earlier places: of lower rank, and of equal."""
    span = max(places.max(initial=0), query_places.max(initial=0)) + 1
    size = max(ranks.max(initial=0), query_ranks.max(initial=0)) + 1
    sweep = _sweep.sized(20 * (len(places) + len(query_places)))
    return sweep(places, ranks, weights, query_places, query_ranks, span, size)


@jitable
def _chains(places: np.ndarray, span: int) -> tuple[np.ndarray, np.ndarray]:
    """The positions at each place as linked lists, which end in -1."""
    heads, links = np.full(span, -1), np.empty(len(places), np.int64)
    for i in range(len(places)):
        links[i], heads[places[i]] = heads[places[i]], i
    return heads, links


@Kernel
def _sweep(
    places: np.ndarray,
    ranks: np.ndarray,
    weights: np.ndarray,
    query_places: np.ndarray,
    query_ranks: np.ndarray,
    span: int,
    size: int,
) -> np.ndarray:
    items, next_item = _chains(places, span)
    queries, next_query = _chains(query_places, span)
    fenwick, by_rank = np.zeros(size + 1), np.zeros(size)
    found = np.zeros((2, len(query_places)))
    for place in range(span):
        i = queries[place]
        while i >= 0:
            node, lower = query_ranks[i], 0.0
            while node > 0:
                lower += fenwick[node]
                node &= node - 1
            found[0, i], found[1, i] = lower, by_rank[query_ranks[i]]
            i = next_query[i]
        i = items[place]
        while i >= 0:
            node, weight = ranks[i] + 1, weights[i]
            by_rank[node - 1] += weight
            while node <= size:
                fenwick[node] += weight
                node += node & -node
            i = next_item[i]
    return found
