"""caret's `knn3` and `knnreg`: nearest neighbours as a fit that can predict."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from rstyle.base.arguments import count
from rstyle.errors import RError, match_arg
from rstyle.frames import table
from rstyle.generics import predict
from rstyle.models.core import Fit, ModelData, fitting_function, match_call, read_data
from rstyle.numerics.knn.scan import QUERY_BLOCK, Scan
from rstyle.numerics.knn.vote import NeighbourVote
from rstyle.numerics.max_col import max_col
from rstyle.numerics.parallel import row_blocks
from rstyle.numerics.random.sampling import sample_indices
from rstyle.objects import Factor, Matrix, RList, Vector, report
from rstyle.typing import DataLike, FormulaLike, FunctionLike, MatrixLike, NumberLike, VectorLike


@dataclass(frozen=True, repr=False, eq=False, kw_only=True)
class Neighbours(Fit):
    """The training rows. All those that tie with the k-th nearest count."""

    components = ("learn", "k")

    k: int

    x = property(lambda self: Matrix(self.training.x.finite_array()))
    y = property(lambda self: self.training.y)
    learn = property(lambda self: RList({"y": self.y, "X": self.x}))
    r_class = property(lambda self: "knn3" if self.training.levels else "knnreg")

    def __post_init__(self) -> None:
        if not 1 <= self.k <= len(self.training):
            raise RError(f"'k' must be from 1 to the number of training rows, {len(self.training)}")

    def refit(self, training: ModelData) -> Self:
        return replace(self, training=training)

    def predict_response(self, cases: ModelData) -> Factor | Vector:
        test = cases.x.finite_array("newdata")
        return self.vote(test)[0] if self.training.levels else Vector(self.means(test))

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


@fitting_function
def knn3(
    x: MatrixLike | FormulaLike | None = None,
    y: VectorLike | DataLike | None = None,
    k: NumberLike = 5,
    *,
    formula: FormulaLike | None = None,
    data: DataLike | None = None,
    subset: VectorLike | None = None,
    na_action: FunctionLike | None = None,
) -> Neighbours:
    """A nearest-neighbour classifier whose `predict` gives each class's share of the votes.

    Parameters
    ----------
    x, y : matrix and factor, or formula and data
    k : int
        The number of neighbours.
    formula, data, subset, na_action
        As in `lm`.

    Returns
    -------
    Neighbours

    Examples
    --------
    >>> iris = data("iris")
    >>> predict(knn3("Species ~ .", iris), iris.r[71, :])
         setosa versicolor virginica
    [1,]      0        0.4       0.6
    """
    training = read_data(x, y, formula, data, subset=subset, na_action=na_action, matching="quiet")
    return Neighbours(call=match_call(), training=training.with_classes(), k=count(k, "k"))


@fitting_function
def knnreg(
    x: MatrixLike | FormulaLike | None = None,
    y: VectorLike | DataLike | None = None,
    k: NumberLike = 5,
    *,
    formula: FormulaLike | None = None,
    data: DataLike | None = None,
    subset: VectorLike | None = None,
    na_action: FunctionLike | None = None,
) -> Neighbours:
    """A regression whose `predict` gives the mean response of the nearest training rows.

    Parameters
    ----------
    x, y, k, formula, data, subset, na_action
        As for `knn3`, but with a numeric response.

    Returns
    -------
    Neighbours

    Examples
    --------
    >>> predict(knnreg("mpg ~ wt", data("mtcars")), data_frame(wt=2.62))
    [1] 20.92
    """
    training = read_data(x, y, formula, data, subset=subset, na_action=na_action, matching="quiet")
    training = replace(training, y=Vector(training.numeric_response()))
    return Neighbours(call=match_call(), training=training, k=count(k, "k"))


@predict.register
def _predict(
    object: Neighbours, newdata: DataLike | MatrixLike, type: str = "prob"
) -> Factor | Vector | Matrix:
    """The result of `knnreg` gives means; that of `knn3`, by `type`, "prob" or "class"."""
    cases, levels = object.training.read(newdata), object.training.levels
    if match_arg(type, ["prob", "class"] if levels else ["prob"], "type") == "class" or not levels:
        return object.predict_response(cases)
    return Matrix(object.vote(cases.x.finite_array("newdata"))[1], dimnames=[None, levels])


@report.register
def _report(x: Neighbours, digits: int | None = None) -> str:
    if not isinstance(x.y, Factor):
        return f"{x.k}-nearest neighbor regression model"
    counts = report(table(x.y, dnn=""))
    return f"{x.k}-nearest neighbor model\nTraining set outcome distribution:\n{counts}\n"
