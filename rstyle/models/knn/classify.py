"""`knn`, `knn1` and `knn_cv`, as in R's class package."""

import numpy as np

from rstyle.base.arguments import count, flag
from rstyle.errors import RError, warn
from rstyle.formulas.notation import is_formula, to_formula
from rstyle.models.core import ModelData, from_formula, from_xy
from rstyle.numerics.knn.nearest import nearest_classes
from rstyle.numerics.knn.vote import NeighbourVote
from rstyle.objects import Factor, Vector
from rstyle.typing import DataLike, FormulaLike, MatrixLike, VectorLike

# Votes are counted for each class at each test row, so many classes limit the test rows.
_FEW_CLASSES, _MOST_COUNTS = 100, 200_000_000


def knn(
    train: MatrixLike | FormulaLike,
    test: MatrixLike,
    cl: VectorLike | None = None,
    k: int = 1,
    l: int = 0,
    prob: bool = False,
    use_all: bool = True,
    *,
    data: DataLike | None = None,
) -> Factor:
    """The class that most of the `k` nearest rows of `train` have, for each row of `test`.

    Parameters
    ----------
    train : matrix, frame or str
        The training rows' predictors, or a formula over `data`.
    test : matrix or frame
        The rows to classify. A vector is one row.
    cl : factor
        The training rows' classes. A formula has them on its left instead.
    k : int
        How many neighbours vote. Tied votes are broken at random.
    l : int
        The votes that a winner needs; short of them the class is NA.
    prob : bool
        Keep the winner's share of the votes as `attr(result, "prob")`.
    use_all : bool
        Whether every row tied for k-th place votes, or just enough of them to make `k`.
    data : frame, optional
        Where to find a formula's variables.

    Returns
    -------
    Factor
        The class of each test row.

    Examples
    --------
    >>> iris = data("iris")
    >>> knn(iris.r[:, 3:4], c(4.5, 1.4), iris.Species, k=5)
    [1] versicolor
    Levels: setosa versicolor virginica
    """
    training = _training(train, cl, data)
    return _classify(training, _test_rows(training, test), k, l, prob, use_all)


def knn1(
    train: MatrixLike | FormulaLike,
    test: MatrixLike,
    cl: VectorLike | None = None,
    *,
    data: DataLike | None = None,
) -> Factor:
    """The class of the nearest row of `train`, for each row of `test`.

    Rows that are about equally near all vote, and tied votes are broken at random.

    Parameters
    ----------
    train, test, cl, data
        As for `knn`.

    Returns
    -------
    Factor
        The class of each test row.

    Examples
    --------
    >>> knn1(c(1, 2, 9), c(3, 7), c("low", "low", "high"))
    [1] low  high
    Levels: high low
    """
    training = _training(train, cl, data)
    queries = _test_rows(training, test)
    labels, levels = _labels(training, len(queries)), training.classes.levels
    winners = nearest_classes(training.x.finite_array("train"), labels, len(levels), queries)
    return Factor.of(winners, levels)


def knn_cv(
    train: MatrixLike | FormulaLike,
    cl: VectorLike | DataLike | None = None,
    k: int = 1,
    l: int = 0,
    prob: bool = False,
    use_all: bool = True,
    *,
    data: DataLike | None = None,
) -> Factor:
    """`knn` for each row of `train`, with the other rows as its neighbours.

    Parameters
    ----------
    train, cl, k, l, prob, use_all, data
        As for `knn`. A formula's data may also come second.

    Returns
    -------
    Factor
        The class of each training row.

    Examples
    --------
    >>> iris = data("iris")
    >>> int(sum(knn_cv(iris.r[:, 1:4], iris.Species) != iris.Species))
    6
    """
    if is_formula(train) and data is None:
        cl, data = None, cl
    return _classify(_training(train, cl, data), None, k, l, prob, use_all)


def _training(
    train: MatrixLike | FormulaLike, cl: VectorLike | DataLike | None, data: DataLike | None
) -> ModelData:
    if is_formula(train):
        if cl is not None:
            raise RError("the formula gives the classes: leave out 'cl', and name data= and k=")
        return from_formula(to_formula(train), data, na_action="na.pass", drop_unused_levels=False)
    if data is not None:
        raise RError("'data' goes with a formula, as in knn(\"y ~ .\", data=train, test=test)")
    return from_xy(
        train, cl, factors="numerals", matching="quiet", arguments=("train", "cl"), copy=False
    )


def _test_rows(training: ModelData, test: MatrixLike) -> np.ndarray:
    return training.read(test, "test").x.finite_array("test")


def _labels(training: ModelData, test_rows: int) -> np.ndarray:
    """Each training row's class, from 0."""
    labels, classes = training.classes.codes.astype(np.intp), len(training.classes.levels)
    if (labels < 0).any():
        raise RError(f"no missing values are allowed: the class of row {labels.argmin() + 1} is NA")
    if classes > _FEW_CLASSES and classes * test_rows > _MOST_COUNTS:
        raise RError(
            f"there are {classes:,} classes among {len(labels):,} rows: is it an ID or a "
            f"measurement? With so many, classify at most {_MOST_COUNTS // classes:,} rows at once"
        )
    return labels


def _classify(
    training: ModelData, test: np.ndarray | None, k: int, l: int, prob: bool, use_all: bool
) -> Factor:
    k, least, prob = count(k, "k", least=1), count(l, "l"), flag(prob, "prob")
    labels = _labels(training, len(training if test is None else test))
    levels, available = training.classes.levels, len(labels) - (test is None)
    if available < 1:
        raise RError("'train' has no rows to serve as neighbours")
    if k > available:
        warn(f"k = {k} exceeds number {available} of patterns")
    train = training.x.finite_array("train")
    vote = NeighbourVote(train, labels, len(levels), test, min(k, available))
    winners, shares = vote.winners(least, flag(use_all, "use_all"))
    classes = Factor.of(winners, levels)
    if prob:
        classes.attributes["prob"] = Vector(shares)
    return classes
