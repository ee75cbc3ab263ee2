"""Cross-validation of forests on fewer and fewer of the most important predictors."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from rstyle.base.arguments import count, doubles, number
from rstyle.errors import RError
from rstyle.models.random_forest.fit import randomForest
from rstyle.models.random_forest.importance import importance
from rstyle.numerics.random.sampling import sample_indices
from rstyle.objects import Factor, RList, Vector, as_frame, as_r, as_vector
from rstyle.typing import DataLike, MatrixLike, NumberLike, VectorLike

_STRATA = 5  # Of a numeric response.


def rfcv(
    trainx: DataLike | MatrixLike,
    trainy: VectorLike,
    cv_fold: NumberLike = 5,
    scale: str = "log",
    step: NumberLike = 0.5,
    mtry: Callable[[int], NumberLike] = math.isqrt,
    **settings: Any,
) -> RList:
    """The error of forests that keep only the predictors which a whole forest ranks first.

    Parameters
    ----------
    trainx, trainy
        The predictors and the response.
    cv_fold : int
        The number of folds. Each ranks the predictors afresh.
    scale, step : str and float
        With "log", each forest keeps this share of the last's predictors; otherwise this negative
        number is added.
    mtry : function
        The `mtry` for a number of predictors.
    **settings
        Passed to `randomForest`.

    Returns
    -------
    list
        The sizes `n_var`, and for each its `error_cv` and the `predicted` values.

    Examples
    --------
    >>> iris = data("iris")
    >>> rfcv(iris.r[:, 1:4], iris.Species, ntree=5).n_var
    [1] 4 2 1
    """
    x, y = as_frame(trainx, "trainx"), as_r(trainy)
    y = y if isinstance(y, Factor) else as_vector(y, "trainy")
    if len(x) != len(y):
        raise RError(f"'trainx' has {len(x)} rows, but 'trainy' has {len(y)} values")
    sizes = _sizes(x.shape[1], scale == "log", number(step, "step"))
    folds = _folds(y, count(cv_fold, "cv_fold", least=2))
    predicted = [y.copy() for _ in sizes]
    for fold in np.unique(folds):
        train, test = np.flatnonzero(folds != fold), np.flatnonzero(folds == fold)
        ranking = np.arange(x.shape[1])
        for size, guesses in zip(sizes, predicted):
            kept, is_whole = x.iloc[:, ranking[:size]], size == sizes[0]
            samples = kept.take(train), y.at(train), kept.take(test), y.at(test)
            fit = randomForest(*samples, mtry=mtry(size), importance=is_whole, **settings)
            guesses.r[folds == fold] = fit["test"].predicted
            if is_whole:
                ranking = np.argsort(-doubles(importance(fit, type=1)), kind="stable")
    errors = [
        np.mean(
            each.codes != y.codes if isinstance(y, Factor) else (doubles(each) - doubles(y)) ** 2
        )
        for each in predicted
    ]
    names = list(map(str, sizes))
    return RList(
        {
            "n.var": Vector(np.array(sizes, float)),
            "error.cv": Vector(np.array(errors), names=names),
            "predicted": RList(predicted, names),
        }
    )


def _sizes(predictors: int, is_log: bool, step: float) -> list[int]:
    if not (0 < step < 1 if is_log else step <= -1):
        raise RError("'step' must be between 0 and 1 on the log scale, and otherwise negative")
    if not is_log:
        return list(range(predictors, 0, int(step)))
    steps = math.floor(math.log(predictors) / math.log(1 / step))
    return list(
        dict.fromkeys([predictors, *(round(predictors * step**k) for k in range(steps)), 1])
    )


def _folds(y: Factor | Vector, folds: int) -> np.ndarray:
    """Each row's fold, drawn within the classes, or within strata that take the ranks in turn."""
    strata = (
        y.codes if isinstance(y, Factor) else doubles(y).argsort(kind="stable").argsort() % _STRATA
    )
    drawn = np.zeros(len(y), dtype=int)
    for stratum in np.unique(strata):
        size = int((rows := strata == stratum).sum())
        drawn[rows] = sample_indices(size, size) % folds
    return drawn
