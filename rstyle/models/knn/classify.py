"""`knn` and `knn_cv`, as in R's class package."""

from dataclasses import replace
from typing import Any

import numpy as np

from rstyle.base.arguments import count, flag
from rstyle.errors import RError, warn
from rstyle.formulas.frame import build_frame
from rstyle.formulas.notation import is_formula
from rstyle.models.predictors import Columns, Predictors
from rstyle.models.training import Training, from_frame, from_matrix
from rstyle.numerics.knn.vote import Election
from rstyle.objects import Factor, Vector


def knn(
    train: Any,
    test: Any,
    cl: Any = None,
    k: int = 1,
    l: int = 0,
    prob: bool = False,
    use_all: bool = True,
    *,
    data: Any = None,
) -> Factor:
    """The class that most of the `k` nearest rows of `train` have, for each row of `test`.

    `train` may also be a formula over `data`. Rows tied for k-th place all vote if `use_all`, and
    tied votes are drawn for. A winner with fewer than `l` votes is NA. With `prob`, the winner's
    share of the votes is `attr(result, "prob")`.

    >>> iris = data("iris")
    >>> knn(iris.r[:, 3:4], c(4.5, 1.4), iris.Species, k=5)
    [1] versicolor
    Levels: setosa versicolor virginica
    """
    training = _training(train, cl, data)
    reader = training.reader
    if isinstance(reader, Columns):
        reader = replace(reader, warn_of_names=False)
    return _classify(training, _finite(reader.read(test, "test"), "test"), k, l, prob, use_all)


def knn_cv(
    train: Any,
    cl: Any = None,
    k: int = 1,
    l: int = 0,
    prob: bool = False,
    use_all: bool = True,
    *,
    data: Any = None,
) -> Factor:
    """`knn` for each row of `train`, with the other rows as its neighbours.

    >>> iris = data("iris")
    >>> int(sum(knn_cv(iris.r[:, 1:4], iris.Species) != iris.Species))
    6
    """
    if is_formula(train) and data is None:
        cl, data = None, cl
    return _classify(_training(train, cl, data), None, k, l, prob, use_all)


def _training(train: Any, cl: Any, data: Any) -> Training:
    if is_formula(train):
        if cl is not None:
            raise RError("the formula gives the classes: leave out 'cl', and name data= and k=")
        return from_frame(build_frame(train, data, na_action="na.pass", drop_unused_levels=False))
    if data is not None:
        raise RError("'data' goes with a formula, as in knn(\"y ~ .\", data=train, test=test)")
    return from_matrix(train, cl, ("train", "cl"))


def _finite(x: Predictors, argument: str) -> np.ndarray:
    values = x.array()
    if not np.isfinite(values).all():
        where = x.first_not_finite()
        raise RError(f"no missing values are allowed, nor infinite ones: '{argument}' has {where}")
    return values


def _classify(
    training: Training, test: np.ndarray | None, k: Any, l: Any, prob: Any, use_all: Any
) -> Factor:
    k, least, prob = count(k, "k", least=1), count(l, "l"), flag(prob, "prob")
    labels, levels = training.y.codes.astype(np.intp), training.y.levels
    if (labels < 0).any():
        row = labels.argmin() + 1
        raise RError(f"no missing values are allowed: the class of row {row} is NA")
    available = len(labels) - (test is None)
    if available < 1:
        raise RError("'train' has no rows to serve as neighbours")
    if k > available:
        warn(f"k = {k} exceeds number {available} of patterns")
    election = Election(_finite(training.x, "train"), labels, len(levels), test, min(k, available))
    winners, shares = election.outcome(least, flag(use_all, "use_all"))
    classes = Factor.of(winners, levels)
    if prob:
        classes.attributes["prob"] = Vector(shares)
    return classes
