"""`randomForest`: from a formula, or x and y, to a fitted forest."""

import dataclasses

import numpy as np
import pandas as pd

from rstyle.base.arguments import count, flag
from rstyle.base.factors.factor import factor
from rstyle.errors import RError, warn
from rstyle.models.core import (
    Call,
    FormulaData,
    ModelData,
    fitting_function,
    from_formula,
    match_call,
    read_data,
)
from rstyle.models.random_forest.growing import Extras, grow
from rstyle.models.random_forest.na_roughfix import na_roughfix, roughly_fixed
from rstyle.models.random_forest.report import tracer
from rstyle.models.random_forest.result import ForestFit
from rstyle.models.random_forest.settings import read_settings
from rstyle.models.trees.predictors import Predictor, predictors_of, require_few_levels
from rstyle.numerics.random_forest.records import MOST_LEVELS
from rstyle.objects import Factor, Frame, as_factor, as_r, as_vector
from rstyle.typing import DataLike, FormulaLike, FunctionLike, MatrixLike, NumberLike, VectorLike

_FEW_VALUES = 5


@fitting_function
def randomForest(
    x: FormulaLike | DataLike | MatrixLike | None = None,
    y: DataLike | VectorLike | None = None,
    xtest: DataLike | MatrixLike | None = None,
    ytest: VectorLike | None = None,
    ntree: NumberLike = 500,
    mtry: NumberLike | None = None,
    weights: VectorLike | None = None,
    replace: bool = True,
    classwt: VectorLike | None = None,
    cutoff: VectorLike | None = None,
    strata: VectorLike | None = None,
    sampsize: VectorLike | None = None,
    nodesize: NumberLike | None = None,
    maxnodes: NumberLike | None = None,
    importance: bool = False,
    localImp: bool = False,
    nPerm: NumberLike = 1,
    proximity: bool = False,
    oob_prox: bool | None = None,
    norm_votes: bool = True,
    do_trace: bool | NumberLike = False,
    keep_forest: bool | None = None,
    corr_bias: bool = False,
    keep_inbag: bool = False,
    *,
    formula: FormulaLike | None = None,
    data: DataLike | None = None,
    subset: VectorLike | None = None,
    na_action: FunctionLike | None = None,
) -> ForestFit:
    """Grow Breiman's random forest: after `set_seed`, the very forest that R grows.

    Parameters
    ----------
    x, y
        A formula and its data, or else predictors and a response. A factor or text response means
        classification.
    xtest, ytest : optional
        Test rows to predict as the trees grow, and their response. See the fit's `test`.
    ntree : int
        The number of trees.
    mtry : int, optional
        The variables tried at each split: by default a third of them, or in classification their
        square root. Trying all of them is bagging.
    weights : vector, optional
        Each row's chance of being drawn for a tree.
    replace : bool
        Whether a row can be drawn more than once.
    classwt, cutoff : vector, optional
        Each class's prior, and the share of the votes against which its own share is measured.
    strata, sampsize : vector, optional
        How many rows to draw: in all, or from each stratum. By default the strata are the classes.
    nodesize, maxnodes : int, optional
        The size at which a node is a leaf (5, or 1 for classes), and the most leaves in a tree.
    importance, localImp : bool
        Whether to measure each variable by permuting it, and whether to do so row by row.
    nPerm : int
        How often to permute it in each regression tree.
    proximity, oob_prox : bool
        Whether to count how often two rows share a leaf, and (by default) only when out of bag.
    norm_votes : bool
        Whether `votes` are shares rather than counts.
    do_trace : bool or int
        Print the error after every so many trees.
    keep_forest, keep_inbag : bool
        Whether to keep the trees (by default, unless `xtest` is given), and the rows each drew.
    corr_bias : bool
        R's experimental correction, which is not provided.
    formula, data, subset, na_action
        As for `lm`, but by default an NA is an error. `na_roughfix` fills them in.

    Returns
    -------
    ForestFit
        With R's components, such as `predicted`, `mse`, `err_rate`, `confusion` and `votes`.

    Examples
    --------
    >>> set_seed(1)
    >>> randomForest("Species ~ .", data("iris"), ntree=10).confusion
               setosa versicolor virginica class.error
    setosa         49          0         0        0.00
    versicolor      0         48         2        0.04
    virginica       0          4        46        0.08
    """
    if flag(corr_bias, "corr_bias"):
        raise RError("'corr_bias', which R calls experimental, is not provided")
    training, strata = _read_training(x, y, formula, data, subset, na_action, weights, strata)
    classes = _classes(training)
    predictors = _with_text_as_numbers(training, x)
    require_few_levels(predictors, MOST_LEVELS, "randomForest")
    settings = read_settings(
        classes, ntree, mtry, flag(replace, "replace"), classwt, cutoff, sampsize, nodesize,
        maxnodes,
    )  # fmt: skip
    local, permutations = flag(localImp, "localImp"), count(nPerm, "nPerm", least=1)
    if classes and permutations > 1:
        warn("'nPerm' has no effect in classification")
    extras = Extras(
        test=_read_test(training, xtest, ytest),
        permutations=(flag(importance, "importance") or local) * (1 if classes else permutations),
        local_importance=local,
        proximity=flag(proximity, "proximity"),
        oob_proximity=oob_prox is None or flag(oob_prox, "oob_prox"),
        norm_votes=flag(norm_votes, "norm_votes"),
        keep_forest=xtest is None if keep_forest is None else flag(keep_forest, "keep_forest"),
        keep_inbag=flag(keep_inbag, "keep_inbag"),
    )
    call, trace = _as_r_orders_it(match_call()), tracer(do_trace, training, extras.test)
    grown, rules = grow(training, predictors, settings, strata, extras, trace)
    return ForestFit(
        call=call,
        training=training,
        predictors=predictors,
        settings=settings,
        extras=extras,
        grown=grown,
        mtry=rules.mtry,
        numbers_rows=isinstance(x, pd.DataFrame),
    )


def _read_training(
    x: FormulaLike | DataLike | MatrixLike | None,
    y: DataLike | VectorLike | None,
    formula: FormulaLike | None,
    data: DataLike | None,
    subset: VectorLike | None,
    na_action: FunctionLike | None,
    weights: VectorLike | None,
    strata: VectorLike | None,
) -> tuple[ModelData, Factor | None]:
    if formula is None and y is None and data is None and not isinstance(x, str):
        raise RError("'y' is missing, and unsupervised forests are not provided")
    is_rough = na_action in (na_roughfix, "na_roughfix", "na.roughfix")
    action = "pass" if is_rough else na_action or ("fail" if formula is not None else None)
    if formula is None:
        if is_rough:
            x = na_roughfix(x)
        by_columns = read_data(
            x, y, None, data, subset=subset, na_action=action, weights=weights, factors="any",
            matching="select",
        )  # fmt: skip
        return by_columns, None if strata is None else as_factor(strata)
    training = from_formula(
        formula, data, subset=subset, na_action=action, drop_unused_levels=False, weights=weights,
        strata=strata,
    )  # fmt: skip
    if training.y is None:
        raise RError(
            'the formula needs a response, as in "y ~ x": unsupervised forests are not provided'
        )
    if training.offset is not None:
        raise RError("a forest takes no offset; subtract it from the response")
    strata = None if strata is None else as_factor(training.frame.extras["strata"])
    return roughly_fixed(training) if is_rough else training, strata


def _classes(training: ModelData) -> list[str]:
    if not isinstance(training.y, Factor):
        if len(np.unique(training.numeric_response())) <= _FEW_VALUES:
            warn(
                "The response has five or fewer unique values.  Are you sure you want to do "
                "regression? For classes, make it a factor"
            )
        return []
    levels, used = training.y.levels, training.y.without_unused_levels().levels
    if len(used) < 2:
        raise RError("Need at least two classes to do classification.")
    if len(used) < len(levels):
        empty = next(level for level in levels if level not in used)
        raise RError(f"Can't have empty classes in y: no row is {empty!r}; see droplevels()")
    return levels


def _with_text_as_numbers(training: ModelData, x: object) -> list[Predictor]:
    """R splits a column of text as if its sorted values were ordered."""
    if isinstance(training, FormulaData):
        kinds = {name.replace("`", ""): k for name, k in training.frame.blueprint.classes.items()}
    else:
        columns = frame.vectors() if isinstance(frame := as_r(x), Frame) else ()
        kinds = {name: cells.kind for name, cells in columns if not isinstance(cells, Factor)}
    return [
        predictor._replace(ordered=True) if kinds.get(predictor.name) == "character" else predictor
        for predictor in predictors_of(training)
    ]


def _read_test(
    training: ModelData, xtest: DataLike | MatrixLike | None, ytest: VectorLike | None
) -> ModelData | None:
    if xtest is None:
        if ytest is not None:
            raise RError("'ytest' needs 'xtest'")
        return None
    test = training.read(xtest, "xtest")
    if not len(test):
        raise RError("'xtest' has no rows")
    if ytest is None:
        return test
    y = factor(ytest, training.y.levels) if isinstance(training.y, Factor) else as_vector(ytest)
    if len(y) != len(test):
        raise RError(f"'xtest' has {len(test)} rows, but 'ytest' has {len(y)} values")
    if isinstance(y, Factor) and y.codes.min() < 0:
        raise RError(f"'ytest' must hold only the classes of the response: {', '.join(y.levels)}")
    return dataclasses.replace(test, y=y)


def _as_r_orders_it(call: Call) -> Call:
    """R shows a formula and its data, the settings as they were written, and then the rest."""
    if "formula" not in call.arguments:
        return call
    return call.around_dots(("formula", "data"), ("subset", "na_action"))
