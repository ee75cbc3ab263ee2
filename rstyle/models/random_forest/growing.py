"""From checked data and settings to a grown forest."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from rstyle.errors import RError
from rstyle.models.core import ModelData
from rstyle.models.random_forest.settings import Settings
from rstyle.models.trees.predictors import (
    Predictor,
    predictor_values,
    require_room,
    unordered_levels,
)
from rstyle.numerics.random_forest.classification import ONE_CLASS
from rstyle.numerics.random_forest.forest import Forest, Kept, grow_forest, sample_of
from rstyle.numerics.random_forest.records import Bagging, Rules
from rstyle.numerics.summation import refined_means
from rstyle.numerics.trees.ensemble import NODE
from rstyle.objects import Factor

_LARGEST = 1e140


class Extras(NamedTuple):
    """What a fit is asked for beside its trees. The defaults serve for resampling."""

    test: ModelData | None = None  # whose `y` may be None
    permutations: int = 0
    local_importance: bool = False
    proximity: bool = False
    oob_proximity: bool = False
    norm_votes: bool = True
    keep_forest: bool = True
    keep_inbag: bool = False


def grow(
    training: ModelData,
    predictors: Sequence[Predictor],
    settings: Settings,
    strata: Factor | None,
    extras: Extras,
    trace: Callable[[int, np.ndarray], None] | None = None,
) -> tuple[Forest, Rules]:
    """The forest, and the rules by which it grew."""
    levels, test = unordered_levels(predictors), extras.test
    x = _finite_values(training, predictors, "predictors")
    if test is not None:
        x = np.hstack([x, _finite_values(test, predictors, "'xtest'")])
    y = _response(training)
    test_y = np.zeros(0) if test is None else _response(test)
    centre = 0.0 if len(settings.cutoff) else float(refined_means(y))
    bagging = settings.bagging(training, strata)
    rules = settings.rules(len(x), int(bagging.sizes.sum()), extras.permutations)
    _require_room(x.shape[1], levels, settings, bagging, rules, extras)
    sample = sample_of(x, levels, y - centre, settings.class_weights(training))
    kept = Kept(extras.keep_forest, extras.keep_inbag or extras.proximity, extras.local_importance)
    try:
        forest = grow_forest(
            sample, levels, bagging, rules, settings.ntree, settings.cutoff, test_y - centre, kept,
            trace,
        )  # fmt: skip
    except ValueError as error:
        if error.args != (ONE_CLASS,):
            raise
        raise RError(f"{ONE_CLASS}; give 'sampsize' a size for each class") from None
    forest.predictions[:] += centre
    if forest.trees is not None:
        forest.trees.nodes["value"] += centre
    return forest, rules


def _finite_values(cases: ModelData, predictors: Sequence[Predictor], what: str) -> np.ndarray:
    x = predictor_values(cases, predictors)
    for variable in np.flatnonzero(~np.isfinite(x).all(axis=1)).tolist():
        raise RError(
            f"NA or Inf not permitted in {what}, as in {predictors[variable].name!r}; "
            "leave those rows out, or fill them in with na_roughfix()"
        )
    return x


def _response(cases: ModelData) -> np.ndarray:
    """Numbers, or classes from 0. Test rows without a response get NaN."""
    if cases.y is None:
        return np.full(len(cases), np.nan)
    if isinstance(cases.y, Factor):
        if cases.y.codes.min() < 0:
            raise RError("NA not permitted in response; leave those rows out")
        return cases.y.codes.astype(np.float64)
    y = cases.numeric_response()
    if y.ndim > 1 or np.abs(y).max() > _LARGEST:
        raise RError(f"the response must be one column of numbers under {_LARGEST:g}")
    return y


def _require_room(
    rows: int,
    levels: np.ndarray,
    settings: Settings,
    bagging: Bagging,
    rules: Rules,
    extras: Extras,
) -> None:
    if extras.proximity:
        require_room(32 * rows**2, f"the proximities of {rows:,} rows", "use fewer rows")
    # Nodes per row drawn, as measured on noisy data. Joining the trees holds each node twice.
    usual = 0.4 if len(settings.cutoff) else 3.3 / max(rules.node_size, 2.6)
    nodes = min(rules.most_nodes, usual * bagging.sizes.sum()) * extras.keep_forest
    per_tree = 2 * nodes * (NODE.itemsize + levels.max() / 4) + 16 * (len(settings.cutoff) + 1)
    per_tree += 16 * rows * (extras.keep_inbag or extras.proximity)
    remedy = "lower 'ntree', 'sampsize' or 'maxnodes', or raise 'nodesize'"
    require_room(settings.ntree * per_tree, "this forest", remedy)
    classes = len(settings.cutoff)
    remedy = "for a numeric response, do not make it a factor"
    require_room(40 * rows * classes + 16 * classes**2, f"votes for {classes:,} classes", remedy)
