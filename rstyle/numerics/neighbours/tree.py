"""A search by k-d tree, for few columns. It cannot settle crowds of near ties."""

import numpy as np

from rstyle.numerics.neighbours.slots import Floats, Indices, Mask, reach, squared_distances

_ROUNDING_ALLOWANCE = 1 + 1e-12


class Tree:
    """Prepared training and test rows. With `leave_one_out`, row i is no neighbour of query i."""

    def __init__(self, train: Floats, test: Floats, k: int, leave_one_out: bool) -> None:
        from scipy.spatial import KDTree

        self.train, self.test, self.k, self.leave_one_out = train, test, k, leave_one_out
        self.tree = KDTree(train, leafsize=32, balanced_tree=False, compact_nodes=False)

    def voters(self, queries: Indices, spare: int) -> tuple[Indices, Mask, Mask]:
        """The k + `spare` nearest rows, which of them vote, and for which queries that is sure."""
        k, test = self.k, self.test[queries]
        width = min(k + spare + self.leave_one_out, len(self.train))
        _, rows = self.tree.query(test, width)
        askers = np.arange(len(queries)).repeat(width)
        distances = squared_distances(test, askers, self.train, rows.ravel()).reshape(rows.shape)
        nearest_unseen = distances[:, -1] / _ROUNDING_ALLOWANCE
        if self.leave_one_out:
            distances[rows == queries[:, None]] = np.inf

        in_order = np.sort(distances, axis=1)
        furthest = reach(in_order, k)
        voting = distances <= furthest
        sure_of_a_slot = np.maximum(2 * k - 1, (distances <= in_order[:, k - 1 : k]).sum(axis=1))
        sure = (voting.sum(axis=1) <= sure_of_a_slot) & (nearest_unseen > furthest[:, 0])
        return rows, voting, sure
