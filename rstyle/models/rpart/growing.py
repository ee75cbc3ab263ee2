"""From training data and settings to a grown rpart tree."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from rstyle.base.arguments import doubles
from rstyle.errors import RError, match_arg
from rstyle.models.core import ModelData
from rstyle.models.core.folds import random_folds
from rstyle.models.rpart.control import rules_of
from rstyle.models.rpart.methods.anova import Anova
from rstyle.models.rpart.methods.classification import Classification
from rstyle.models.rpart.methods.method import Method, Parms
from rstyle.models.rpart.methods.poisson import Poisson
from rstyle.models.trees.predictors import (
    Predictor,
    predictor_values,
    predictors_of,
    unordered_levels,
)
from rstyle.numerics.rpart.fitting import Fitted, fit_tree
from rstyle.numerics.rpart.records import Sample
from rstyle.objects import Factor, Matrix, RList, Vector
from rstyle.typing import VectorLike

_METHODS: dict[str, Callable[..., Method]] = {
    "anova": Anova,
    "poisson": Poisson,
    "class": Classification,
}
# With three classes or more, all 2^(levels - 1) groupings of a factor are tried at each node.
_MOST_LEVELS = 25


class Settings(NamedTuple):
    """The arguments of `rpart` that shape its tree."""

    method: str | None
    parms: Parms
    cost: VectorLike | None
    control: RList


def grow(
    training: ModelData, response: Method, settings: Settings
) -> tuple[list[Predictor], Fitted]:
    """The predictors, and the tree with its prunings."""
    predictors, control = predictors_of(training), settings.control
    sample = _sample(training, predictors, _read_costs(settings.cost, len(predictors)), response)
    rules, folds = rules_of(control), _folds(control["xval"], training)
    return predictors, fit_tree(
        sample, response.criterion, rules, control["cp"], folds, response.loss
    )


def read_response(training: ModelData, settings: Settings) -> Method:
    """The response, with its method."""
    weights = training.row_weights
    response, method = training.y, settings.method
    if method is None:
        is_factor, is_matrix = isinstance(response, Factor), isinstance(response, Matrix)
        method = "class" if is_factor else "poisson" if is_matrix else "anova"
    try:
        method = match_arg(method, list(_METHODS), "method")
    except RError as error:
        raise RError(f"Invalid method: {error}") from None
    return _METHODS[method](response, weights, training.offset, settings.parms)


def _read_costs(cost: VectorLike | None, variables: int) -> np.ndarray:
    costs = np.ones(variables) if cost is None else doubles(cost, "cost").copy()
    if len(costs) != variables:
        raise RError(f"Cost vector is the wrong length: {len(costs)} for {variables} predictors")
    if not (costs > 0).all():
        raise RError("Cost vector must be positive")
    return costs


def _sample(
    training: ModelData, predictors: list[Predictor], costs: np.ndarray, response: Method
) -> Sample:
    x, levels = predictor_values(training, predictors), unordered_levels(predictors)
    x[np.isinf(x)] = np.nan  # As in R, though in new data an infinity is a number.
    if len(response.criterion.scales) > 2:
        for variable in np.flatnonzero(levels > _MOST_LEVELS):
            _require_few_levels(predictors[variable].name, x[variable])
    weights, has_missing = response.cases["weight"], np.isnan(x).any(axis=1)
    search_x = x if weights.all() else np.where(weights > 0, x, np.nan)
    return Sample(x, search_x, levels, costs, has_missing, response.cases, response.times)


def _require_few_levels(name: str, codes: np.ndarray) -> None:
    used = len(np.unique(codes[~np.isnan(codes)]))
    if used > _MOST_LEVELS:
        raise RError(
            f"{name!r} has {used} levels, and with more than two classes the limit is "
            f"{_MOST_LEVELS}, since every grouping of levels is tried; merge levels, make it "
            "an ordered factor or leave it out"
        )


def _folds(xval: int | Vector, training: ModelData) -> np.ndarray | None:
    """Each row's fold, drawn as R draws it unless it is given."""
    if isinstance(xval, int):
        if not xval:
            return None
        folds = random_folds(len(training), xval)
        return folds if min(xval, len(training)) > 1 else None
    folds = xval.values
    if training.omitted and len(folds) == len(training) + len(training.omitted.positions):
        folds = np.delete(folds, training.omitted.positions)
    if len(folds) != len(training):
        raise RError(f"Wrong length for 'xval': {len(folds)} folds for {len(training)} rows")
    if np.isnan(folds).any():
        raise RError("'xval' must give every row a fold, but has NA")
    return folds if np.ptp(folds) else None
