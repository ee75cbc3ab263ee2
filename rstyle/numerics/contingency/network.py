"""Fisher's exact test for a table of any shape, by Mehta and Patel's network (1983).

A table's cost is the sum of its cells' log factorials: the costlier, the less probable. Tables are
built a column at a time. A node is the row totals still to be placed, and a path to it is a cost so
far. Bounds on the cost to come settle most paths long before their tables are complete.
"""

import math
from typing import NamedTuple

import numpy as np
import pandas as pd

from rstyle.errors import RError
from rstyle.numerics.parallel import row_blocks

_TIE = 1e-7
_SAME_COST = 1e-9
_STEPS_PER_HELD = 3
_EDGES_PER_BATCH = 2**19


class _Paths(NamedTuple):
    """Distinct costs so far, sorted within each node, and the probability of arriving by each."""

    nodes: np.ndarray
    node_of: np.ndarray
    costs: np.ndarray
    masses: np.ndarray


def exact_p_value(table: np.ndarray, most_steps: float) -> float:
    """The probability, given the margins, of a table no more probable than this one.

    >>> round(exact_p_value(np.array([[3, 1, 1], [1, 3, 1]]), 1e6), 4)
    0.7143
    """
    table = table[table.any(axis=1)][:, table.any(axis=0)]
    table = table.T if len(table) > table.shape[1] else table
    if len(table) < 2:
        return 1.0
    network = _Network(table, most_steps)
    start = np.sort(table.sum(axis=1))[None]
    paths = _Paths(start, np.zeros(1, dtype=np.intp), np.zeros(1), np.ones(1))
    for stage in range(table.shape[1] - 1):
        paths = network.advanced(paths, stage)
        if not len(paths.costs):
            break
    return min(1.0, network.p_value)


class _Network:
    def __init__(self, table: np.ndarray, most_steps: float) -> None:
        from scipy.special import gammaln

        self._steps_left, self._most_held = most_steps, most_steps / _STEPS_PER_HELD
        self._spend(table.sum())
        self._log_factorials = gammaln(np.arange(1.0, table.sum() + 2))
        self._columns = np.sort(table.sum(axis=0))
        self._threshold = self._log_factorials[table].sum() - _TIE
        self.p_value = 0.0

    def advanced(self, paths: _Paths, stage: int) -> _Paths:
        """Place one more column. Paths that are sure to count are added to the p-value."""
        most_edges = math.comb(
            self._columns[stage] + paths.nodes.shape[1] - 1, self._columns[stage]
        )
        batches = row_blocks(len(paths.nodes), max(1, _EDGES_PER_BATCH // most_edges))
        parts: list[_Paths] = []
        for batch in batches:
            parts.append(_merged(self._followed(paths, batch, stage)))
            self._spend(0, held=sum(len(part.costs) for part in parts))
        if len(parts) == 1:
            return parts[0]
        nodes, node_of, costs, masses = zip(*parts)
        offsets = np.cumsum([0, *map(len, nodes)])
        node_of = [own + offset for own, offset in zip(node_of, offsets)]
        return _merged(_Paths(*map(np.concatenate, (nodes, node_of, costs, masses))))

    def _followed(self, paths: _Paths, batch: slice, stage: int) -> _Paths:
        """The unsettled paths one column beyond some nodes, not yet merged."""
        log_factorials, total = self._log_factorials, self._columns[stage]
        parent, column = self._columns_within(paths.nodes[batch], total)
        children = paths.nodes[batch][parent] - column
        cost, left = log_factorials[column].sum(axis=1), log_factorials[children].sum(axis=1)
        pool = self._columns[stage:].sum()
        log_ways = log_factorials[paths.nodes[batch]].sum(axis=1)[parent] - cost - left
        chance = np.exp(
            log_ways + log_factorials[[total, pool - total]].sum() - log_factorials[pool]
        )
        if stage + 2 == len(self._columns):
            least = most = left
        else:
            children, child_of = _distinct_rows(np.sort(children, axis=1))
            least = self._least_cost(children, self._columns[stage + 1 :])[child_of]
            most = np.minimum(left, log_factorials[self._columns[stage + 1 :]].sum())
        first, stop, certain = _split(
            paths,
            parent + batch.start,
            self._threshold - cost - most,
            self._threshold - cost - least,
        )
        self.p_value += float(certain @ chance)
        edge, path = self._ranges(first, stop)
        node_of = child_of[edge] if len(edge) else edge
        kept = children if len(edge) else children[:0]
        return _Paths(
            kept, node_of, paths.costs[path] + cost[edge], paths.masses[path] * chance[edge]
        )

    def _columns_within(self, nodes: np.ndarray, total: int) -> tuple[np.ndarray, np.ndarray]:
        """Every column with this total that fits under each node, and the node of each."""
        room_below = nodes.sum(axis=1)[:, None] - nodes.cumsum(axis=1)
        parent, left = np.arange(len(nodes)), np.full(len(nodes), total)
        cells: list[np.ndarray] = []
        for row in range(nodes.shape[1] - 1):
            low, high = (
                np.maximum(left - room_below[parent, row], 0),
                np.minimum(left, nodes[parent, row]),
            )
            which, cell = self._ranges(low, high + 1, width=row + 1)
            cells = [*(earlier[which] for earlier in cells), cell]
            parent, left = parent[which], left[which] - cell
        return parent, np.array([*cells, left]).T

    def _least_cost(self, nodes: np.ndarray, columns: np.ndarray) -> np.ndarray:
        """A lower bound by Lagrange's method, with the logs of the expected counts as prices.

        At those prices every table costs the same, and each cell is cheapest at its floor.
        """
        values, which = np.unique(nodes, return_inverse=True)
        expected = np.outer(values, columns) / columns.sum()
        floor = expected.astype(np.intp)
        prices = np.log(np.where(expected > 0, expected, 1))
        by_row_total = (self._log_factorials[floor] + (expected - floor) * prices).sum(axis=1)
        return by_row_total[which.reshape(nodes.shape)].sum(axis=1)

    def _ranges(
        self, starts: np.ndarray, stops: np.ndarray, width: int = 1
    ) -> tuple[np.ndarray, np.ndarray]:
        """Every number of every range, and which range it is from. Each will fill `width` cells."""
        sizes = np.maximum(stops - starts, 0)
        self._spend(sizes.sum(), held=sizes.sum() * width)
        which = np.repeat(np.arange(len(sizes)), sizes)
        return which, np.arange(len(which)) + (starts - sizes.cumsum() + sizes)[which]

    def _spend(self, steps: int, held: int = 0) -> None:
        """Refuse work that would take too long, or would hold too many numbers at once."""
        self._steps_left -= steps
        if self._steps_left < 0 or max(steps, held) > self._most_held:
            raise RError(
                "the table is too large for an exact p-value; use simulate_p_value=True, or a "
                "larger 'workspace'"
            )


def _split(
    paths: _Paths, node: np.ndarray, low: np.ndarray, high: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """For each edge, the range of its node's paths from `low` to `high`, and the mass above."""
    first, stop = np.empty((2, len(node)), dtype=np.intp)
    above = np.empty(len(node))
    numbers = np.arange(node[0], node[-1] + 2)
    edges, owned = np.searchsorted(node, numbers), np.searchsorted(paths.node_of, numbers)
    for k in range(len(numbers) - 1):
        mine, start = slice(edges[k], edges[k + 1]), owned[k]
        costs = paths.costs[start : owned[k + 1]]
        tails = np.zeros(len(costs) + 1)
        np.cumsum(paths.masses[start : owned[k + 1]][::-1], out=tails[-2::-1])
        settled = costs.searchsorted(high[mine])
        first[mine], stop[mine] = start + costs.searchsorted(low[mine]), start + settled
        above[mine] = tails[settled]
    return first, stop, above


def _distinct_rows(rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The distinct rows, and which of them each row is."""
    key = np.zeros(len(rows), dtype=np.int64)
    for column in rows.T:
        key = pd.factorize(key * (int(column.max(initial=0)) + 1) + column)[0]
    distinct = np.empty((key.max(initial=-1) + 1, rows.shape[1]), dtype=rows.dtype)
    distinct[key] = rows
    return distinct, key


def _merged(paths: _Paths) -> _Paths:
    """Join paths that reach one node at one cost, and drop the nodes that none reaches."""
    reached = np.flatnonzero(np.bincount(paths.node_of))
    renumbered = np.zeros(len(paths.nodes), dtype=np.intp)
    nodes, renumbered[reached] = _distinct_rows(paths.nodes[reached])
    node_of = renumbered[paths.node_of]
    above_least = paths.costs - paths.costs.min(initial=np.inf)
    order = np.argsort(node_of * (above_least.max(initial=0) + 1) + above_least)
    node_of, costs = node_of[order], paths.costs[order]
    is_new = (np.diff(node_of, prepend=-1) > 0) | (np.diff(costs, prepend=0) > _SAME_COST)
    masses = np.bincount(is_new.cumsum() - 1, paths.masses[order])
    return _Paths(nodes, node_of[is_new], costs[is_new], masses)
