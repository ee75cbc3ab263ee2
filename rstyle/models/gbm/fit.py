"""`gbm`: from a formula, or x and y, to a boosted model."""

import dataclasses
import math

import numpy as np
import pandas as pd

from rstyle.base.arguments import count, flag, number
from rstyle.errors import RError, warn
from rstyle.models.core import fitting_function, from_formula, from_xy, match_call
from rstyle.models.core.folds import fold_count
from rstyle.models.gbm.report import tracer
from rstyle.models.gbm.result import GbmFit, as_gbm
from rstyle.models.gbm.settings import Coding, guess_distribution, read_settings
from rstyle.models.gbm.training import cross_validate_trees, train
from rstyle.numerics.gbm.boosting import Boosted, boost
from rstyle.numerics.random.stream import stream
from rstyle.typing import (
    DataLike,
    FormulaLike,
    ListLike,
    MatrixLike,
    NumberLike,
    TextLike,
    VectorLike,
)


@fitting_function
def gbm(
    formula: FormulaLike,
    distribution: TextLike | ListLike | None = None,
    data: DataLike | None = None,
    weights: VectorLike | None = None,
    var_monotone: VectorLike | None = None,
    n_trees: NumberLike = 100,
    interaction_depth: NumberLike = 1,
    n_minobsinnode: NumberLike = 10,
    shrinkage: NumberLike = 0.1,
    bag_fraction: NumberLike = 0.5,
    train_fraction: NumberLike = 1,
    cv_folds: NumberLike = 0,
    keep_data: bool = True,
    verbose: bool = False,
    class_stratify_cv: bool | None = None,
    n_cores: NumberLike | None = None,
) -> GbmFit:
    """Boost small regression trees: after `set_seed`, the very trees that R grows.

    Parameters
    ----------
    formula : str
        It may have an `offset()`. A predictor may be NA, as each split has a branch for that.
    distribution : {"gaussian", "bernoulli", "poisson", "adaboost"}, optional
        The loss. By default it is bernoulli for a response of 0 and 1, and otherwise gaussian.
    data, weights
        As for `lm`.
    var_monotone : vector, optional
        For each predictor, 1 or -1 if the fit must rise or fall with it, and otherwise 0.
    n_trees, interaction_depth, n_minobsinnode : int
        The number of trees, the splits in each, and the fewest rows on either side of a split.
    shrinkage, bag_fraction : float
        The share of each tree that is added to the fit, and of the rows on which it is grown.
    train_fraction : float
        The share of the rows, from the first on, to train on. The rest give `valid_error`.
    cv_folds : int
        With 2 or more, the fit has a `cv_error`.
    keep_data : bool
        Whether the fit has a `data` component.
    verbose : bool
        Whether to print the deviance as the trees grow.
    class_stratify_cv : bool, optional
        Whether the folds of a bernoulli fit are drawn class by class.
    n_cores : int, optional
        With 1 the folds run in turn, which as in R changes the draws of the final model.

    Returns
    -------
    GbmFit
        With R's components, such as `fit`, `train_error` and `oobag_improve`.

    Examples
    --------
    >>> set_seed(1)
    >>> summary(gbm("dist ~ speed", "gaussian", data("cars")), plotit=False)
            var rel.inf
    speed speed     100
    """
    if isinstance(distribution, pd.DataFrame):
        raise RError("gbm's second argument is 'distribution': give the data as data=")
    training = from_formula(
        formula, data, na_action="pass", drop_unused_levels=False, weights=weights
    )
    coding = Coding.of(training)
    settings = read_settings(
        coding.used, guess_distribution(training) if distribution is None else distribution,
        var_monotone, n_trees, interaction_depth, n_minobsinnode, shrinkage, bag_fraction,
    )  # fmt: skip
    rows, validation = _training_rows(len(training), train_fraction), None
    trace = tracer(settings, 0) if flag(verbose, "verbose") else None
    is_serial = n_cores is not None and count(n_cores, "n_cores", least=1) == 1
    stratify = class_stratify_cv is not None and flag(class_stratify_cv, "class_stratify_cv")
    if stratify and settings.distribution != "bernoulli":
        warn("You can only use class_stratify_cv when distribution is bernoulli. Ignored.")
        stratify = False
    if count(cv_folds, "cv_folds") > 1:
        folds, cases = fold_count(cv_folds, rows, "cv_folds"), training.take(np.arange(rows))
        validation = cross_validate_trees(cases, coding, settings, folds, stratify, is_serial)
    start, boosted = train(training, rows, coding, settings, trace=trace)
    return GbmFit(
        call=match_call(),
        training=training,
        coding=coding,
        settings=settings,
        nTrain=rows,
        initF=start,
        boosted=boosted,
        validation=validation,
        keeps_data=flag(keep_data, "keep_data"),
        verbose=trace is not None,
    )


@fitting_function
def gbm_fit(
    x: DataLike | MatrixLike,
    y: VectorLike,
    offset: VectorLike | None = None,
    *,
    distribution: TextLike | ListLike = "bernoulli",
    w: VectorLike | None = None,
    var_monotone: VectorLike | None = None,
    n_trees: NumberLike = 100,
    interaction_depth: NumberLike = 1,
    n_minobsinnode: NumberLike = 10,
    shrinkage: NumberLike = 0.001,
    bag_fraction: NumberLike = 0.5,
    nTrain: NumberLike | None = None,
    train_fraction: NumberLike | None = None,
    keep_data: bool = True,
    verbose: bool = True,
) -> GbmFit:
    """`gbm` for predictors `x` and a response `y`. Note the smaller default `shrinkage`.

    Parameters
    ----------
    x, y, offset, w
        The predictors, the response, and any offset and weights.
    nTrain : int, optional
        How many of the first rows to train on, in place of `train_fraction`.
    distribution, var_monotone, n_trees, interaction_depth, n_minobsinnode, shrinkage
        As for `gbm`.
    bag_fraction, train_fraction, keep_data, verbose
        Likewise.

    Returns
    -------
    GbmFit

    Examples
    --------
    >>> cars = data("cars")
    >>> gbm_fit(cars[["speed"]], cars.dist, distribution="gaussian", verbose=False).n_trees
    100
    """
    training = from_xy(x, y, weights=w, offset=offset, factors="any", matching="select")
    coding = Coding.of(training)
    settings = read_settings(
        coding.used, distribution, var_monotone, n_trees, interaction_depth, n_minobsinnode,
        shrinkage, bag_fraction,
    )  # fmt: skip
    if nTrain is None:
        rows = _training_rows(len(training), 1 if train_fraction is None else train_fraction)
    elif (rows := count(nTrain, "nTrain", least=1)) > len(training) or train_fraction is not None:
        raise RError(f"give either 'train_fraction', or an 'nTrain' of at most {len(training)}")
    trace = tracer(settings, 0) if flag(verbose, "verbose") else None
    start, boosted = train(training, rows, coding, settings, trace=trace)
    return GbmFit(
        call=match_call(),
        training=training,
        coding=coding,
        settings=settings,
        nTrain=rows,
        initF=start,
        boosted=boosted,
        keeps_data=flag(keep_data, "keep_data"),
        verbose=trace is not None,
    )


def gbm_more(
    object: GbmFit, n_new_trees: NumberLike = 100, *, verbose: bool | None = None
) -> GbmFit:
    """A boosted model with more trees, grown on the same data. It has no `cv_error`.

    >>> gbm_more(gbm("dist ~ speed", "gaussian", data("cars")), 20).n_trees
    120
    """
    fit, more = as_gbm(object), count(n_new_trees, "n_new_trees", least=1)
    settings = fit.settings._replace(trees=fit.n_trees + more)
    is_verbose = fit.verbose if verbose is None else flag(verbose, "verbose")
    sample, rules = (
        settings.sample(fit.training, fit.coding, fit.nTrain),
        settings.rules(fit.nTrain),
    )
    trace = tracer(settings, fit.n_trees) if is_verbose else None
    added = boost(sample, fit.coding.levels, rules, more, fit.boosted.fit, stream, trace)
    boosted = Boosted.joined([fit.boosted, added])
    return dataclasses.replace(fit, settings=settings, boosted=boosted, validation=None)


def _training_rows(rows: int, train_fraction: NumberLike) -> int:
    if not 0 < (share := number(train_fraction, "train_fraction")) <= 1:
        raise RError("'train_fraction' must be above 0 and at most 1")
    return math.floor(share * rows)
