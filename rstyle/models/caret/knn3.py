"""caret's own nearest-neighbour models, which `train(method="knn")` fits."""

from dataclasses import dataclass

import numpy as np

from rstyle.errors import RError
from rstyle.frames import table
from rstyle.numerics.knn.scan import QUERY_BLOCK, Scan
from rstyle.numerics.knn.vote import NeighbourVote
from rstyle.numerics.max_col import max_col
from rstyle.numerics.parallel import row_blocks
from rstyle.numerics.random.sampling import sample_indices
from rstyle.objects import Factor, Matrix, Vector, report
from rstyle.results import Result


@dataclass(frozen=True, repr=False, eq=False)
class Neighbours(Result):
    """The training rows. All those that tie with the k-th nearest count."""

    r_class = "knn3"

    x: Matrix
    y: Factor | Vector
    k: int

    def __post_init__(self) -> None:
        if not 1 <= self.k <= len(self.x):
            raise RError(f"'k' must be from 1 to the number of training rows, {len(self.x)}")

    def vote(self, test: np.ndarray) -> tuple[Factor, np.ndarray]:
        """For each row, the class with most votes, and each class's share of them."""
        assert isinstance(self.y, Factor)
        labels, classes = self.y.codes.astype(np.intp), len(self.y.levels)
        votes = NeighbourVote(self.x.values, labels, classes, test, self.k).votes()
        shares = votes / votes.sum(axis=1, keepdims=True)
        # caret settles ties as `knn` does, discards that answer, and draws again for each row.
        max_col(np.column_stack([np.zeros(len(shares)), shares]), tolerance=0)
        leads, winners = shares == shares.max(axis=1, keepdims=True), shares.argmax(axis=1)
        for row in np.flatnonzero(leads.sum(axis=1) > 1):
            tied = np.flatnonzero(leads[row])
            winners[row] = tied[sample_indices(len(tied), 1)[0]]
        return Factor.of(winners, self.y.levels), shares

    def means(self, test: np.ndarray) -> np.ndarray:
        """The mean response of each row's neighbours."""
        scan = Scan(self.x.values, test, self.k, leave_one_out=False)
        means = [
            np.sum(self.y.values[slots.rows], axis=1, where=slots.distances < np.inf) / slots.filled
            for block in row_blocks(len(test), QUERY_BLOCK)
            for slots in scan.slots(np.arange(block.start, block.stop))
        ]
        return np.concatenate(means)


@report.register
def _report(x: Neighbours, digits: int | None = None) -> str:
    if not isinstance(x.y, Factor):
        return f"{x.k}-nearest neighbor regression model\n"
    counts = report(table(x.y, dnn=""))
    return f"{x.k}-nearest neighbor model\nTraining set outcome distribution:\n{counts}\n"
