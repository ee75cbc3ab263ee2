"""caret's `train`: tune a model by resampling, and fit the best candidate to all the data."""

from dataclasses import replace
from time import perf_counter
from typing import Any

import numpy as np

from rstyle.base import format_
from rstyle.base.arguments import count, flag, string, text_vector
from rstyle.errors import RError, warn
from rstyle.formulas import na_fail
from rstyle.formulas.frame import formula_data
from rstyle.formulas.notation import is_formula, to_formula
from rstyle.frames import merge
from rstyle.models.caret.grid import Grid, choose
from rstyle.models.caret.method import Sample
from rstyle.models.caret.methods import method_named
from rstyle.models.caret.pipeline import Pipeline, Recipe, with_shown_call
from rstyle.models.caret.random_search import RANDOM_GRIDS
from rstyle.models.caret.result import Trained, predictor_frame, response_of
from rstyle.models.caret.train_control import Control, trainControl
from rstyle.models.caret.trials import Trials, blended_632, out_of_bag
from rstyle.models.core import ModelData, from_formula, from_xy
from rstyle.models.resampling.loop import Resample
from rstyle.numerics.random.sampling import sample_indices
from rstyle.numerics.random.stream import stream
from rstyle.objects import Factor, Frame, Positions, RList, Vector, as_r
from rstyle.objects.labels import as_labels, label_texts
from rstyle.syntax.model_call import model_call
from rstyle.typing import (
    DataLike,
    FormulaLike,
    FunctionLike,
    ListLike,
    MatrixLike,
    NumberLike,
    VectorLike,
)

_MINIMISED = ("RMSE", "MAE", "logLoss")
_TRIAL_ROWS = 10


def train(
    x: DataLike | MatrixLike | FormulaLike | None = None,
    y: VectorLike | DataLike | None = None,
    method: str = "rf",
    preProcess: VectorLike | None = None,
    *,
    form: FormulaLike | None = None,
    data: DataLike | None = None,
    weights: VectorLike | None = None,
    metric: str | None = None,
    maximize: bool | None = None,
    trControl: RList | None = None,
    tuneGrid: DataLike | None = None,
    tuneLength: NumberLike | None = None,
    subset: VectorLike | None = None,
    na_action: FunctionLike | None = None,
    contrasts: ListLike | None = None,
    **options: Any,
) -> Trained:
    """Tune a model by resampling, as `train(formula, data, method)` or `train(x, y, method)`.

    Parameters
    ----------
    x, y : frame or matrix, and vector
        The predictors and the response, which is a factor for classes; or a formula and its data.
    method : str
        "lm", "glm", "knn", "lda", "qda", "rpart", "multinom", "nnet", "rf", "gbm", "glmnet",
        "pls", "pcr", "leapForward", "leapBackward", "leapSeq" or "svmLinear2".
    preProcess : str or vector, optional
        Steps of `preProcess`, which are learnt afresh within each resample.
    form, data, contrasts
        The formula, which turns factors into dummies, and the arguments that go with it.
    subset, na_action
        The rows to use, and what to do with an NA. By default a formula refuses one.
    weights : vector, optional
        The rows' weights, for a model that takes them.
    metric, maximize : str and bool
        The measure to choose by, by default "Accuracy" or "RMSE", and whether more is better.
    trControl : list
        From `trainControl`. The default is 25 bootstrap samples.
    tuneGrid, tuneLength : frame and int
        A row for each candidate; or how many values of each parameter to try, by default 3.
    **options
        Further arguments for the model, such as `ntree` or `trace`.

    Returns
    -------
    Trained
        It has `results`, `bestTune`, `resample` and `finalModel`, and `predict` takes it.

    Examples
    --------
    >>> set_seed(1)
    >>> train("Species ~ .", data("iris"), "knn", trControl=trainControl("cv")).bestTune
      k
    3 9
    """
    call = model_call(train, x=x, y=y, method=method, form=form, data=data, **options)
    started = perf_counter()
    name, given = string(method, "method"), trainControl() if trControl is None else trControl
    recipe = Recipe(method_named(name), Control.read(given), preProcess, options)
    if form is None and not is_formula(x):
        if data is not None or contrasts is not None:
            raise RError("'data' and 'contrasts' go with a formula, such as \"y ~ .\"")
        training: ModelData = from_xy(
            x,
            y,
            subset=subset,
            na_action=na_action,
            weights=weights,
            factors="any",
            matching="select",
        )
    else:
        formula, frame = (x, y) if form is None else (form, formula_data(y, x))
        training = from_formula(
            to_formula(formula),
            formula_data(frame, data),
            subset=subset,
            na_action=na_action or na_fail,
            contrasts=contrasts,
            drop_unused_levels=False,
            weights=weights,
        )
    row_weights = None if training.weights is None else Vector(training.weights)
    sample = Sample(predictor_frame(training), response_of(training), row_weights)
    sample, control = _checked(sample, recipe, name), recipe.control

    resamples = control.resamples(sample.y)
    length = (1 if control.method == "none" else 3) if tuneLength is None else tuneLength
    # As in R, only a grid of several parameters is chosen on the pre-processed data.
    is_prepared = tuneGrid is None and len(recipe.method.parameters) > 1
    basis = recipe.prepared(sample)[0] if is_prepared else sample
    if tuneGrid is None and control.search == "random" and name in RANDOM_GRIDS:
        columns = RANDOM_GRIDS[name](basis, count(length, "tuneLength", least=1))
        tuneGrid = Frame.of({parameter: Vector(cells) for parameter, cells in columns.items()})
    grid = Grid.read(recipe.method, basis, tuneGrid, length)
    metric = string(metric or ("Accuracy" if sample.levels else "RMSE"), "metric")
    trials = final_seed = None
    if control.method == "none":
        measures = _no_measures(grid, sample)
        names = label_texts(measures.columns)
    elif control.method == "oob":
        seeds, final_seed = control.draw_seeds(1, len(grid.fits))
        measures = out_of_bag(recipe, sample, grid, seeds[0])
        names = label_texts(measures.columns)
    else:
        is_blended = control.method == "boot632"
        seeds, final_seed = control.draw_seeds(len(resamples) + is_blended, len(grid.fits))
        if is_blended:
            whole = {"AllData": Resample(*[np.arange(len(sample.y))] * 2)}
            apparent = Trials.run(name, recipe, sample, grid, whole, seeds[:1])
        trials = Trials.run(name, recipe, sample, grid, resamples, seeds[is_blended:])
        measures, names = trials.table()
        if is_blended:
            measures = blended_632(measures, apparent.table()[0][names])
    if metric not in names and len(measures):
        warn(f'The metric "{metric}" was not in the result set. {names[0]} will be used instead.')
        metric = names[0]
    maximize = metric not in _MINIMISED if maximize is None else flag(maximize, "maximize")

    results, listed = _results(grid, measures, control.method)
    best, bestTune = 0, grid.table
    if len(results):
        if results[metric].isna().all():
            raise RError(f"all the {metric} metric values are missing")
        rule = control.selectionFunction
        row = choose(results, recipe.method, rule, metric, maximize, len(resamples))
        best, bestTune = listed[row], results[list(recipe.method.parameters)].take([row])
    if control.verboseIter:
        _log_choice(bestTune, len(grid.table), trials is not None)
    if final_seed is not None:
        stream.seed(final_seed)
    tuned = perf_counter()
    pipeline = Pipeline.fit(recipe, sample._replace(is_final=True), grid.candidates[best])

    drawn = {
        name: RList({label: Positions(rows[side] + 1) for label, rows in resamples.items()})
        for side, name in enumerate(("index", "indexOut"))
    }
    trained = Trained(
        method=name,
        results=results,
        bestTune=bestTune,
        call=call,
        metric=metric,
        control=RList(dict(as_r(given).items()) | drawn),
        perfNames=text_vector(names),
        maximize=maximize,
        seconds=(perf_counter() - started, perf_counter() - tuned),
        options=options,
        training=training,
        pipeline=with_shown_call(pipeline, recipe),
    )
    return trained if trials is None else _with_trials(trained, trials, best)


def _checked(sample: Sample, recipe: Recipe, name: str) -> Sample:
    method, control = recipe.method, recipe.control
    for option in method.parameters.keys() & {key.replace("_", ".") for key in recipe.options}:
        raise RError(f"{option!r} is tuned: give its values in 'tuneGrid'")
    if sample.weights is not None and not method.takes_weights:
        raise RError(f"method={name!r} takes no weights")
    if isinstance(sample.y, Factor):
        if method.probabilities is None:
            raise RError(f"wrong model type for classification: {name!r} needs a numeric response")
        if sample.y.codes.min() < 0:
            raise RError("the response has missing values")
        if empty := set(sample.levels) - set(sample.y.without_unused_levels().levels):
            listed = ", ".join(map(repr, sorted(empty)))
            raise RError(f"One or more factor levels in the outcome has no data: {listed}")
        if control.classProbs and {"pred", "obs", "rowIndex"}.intersection(sample.levels):
            raise RError("with classProbs, no class can be named 'pred', 'obs' or 'rowIndex'")
        return sample._replace(wants_probabilities=control.classProbs)
    if method.values is None:
        raise RError(f"wrong model type for regression: {name!r} needs a factor as its response")
    if control.sampling is not None:
        raise RError("'sampling' balances classes, so it needs a factor as the response")
    if len(np.unique(sample.y.values)) == 2:
        warn(
            "You are trying to do regression and your outcome only has two possible values. "
            "For classification, make it a factor."
        )
    if control.classProbs:
        warn("cannot compute class probabilities for regression")
    return sample


def _no_measures(grid: Grid, sample: Sample) -> Frame:
    if len(grid.table) > 1:
        raise RError("Only one model should be specified in tuneGrid with no resampling")
    # caret tries its summary function on random rows. Only here does no later seed hide that.
    rows = len(sample.y)
    skip_trial_draws(sample, min(_TRIAL_ROWS, rows) if sample.levels else rows)
    sample_indices(rows, min(_TRIAL_ROWS, rows))
    names = ("Accuracy", "Kappa") if sample.levels else ("RMSE", "Rsquared", "MAE")
    return Frame.of(dict.fromkeys(names, Vector(np.empty(0))))


def skip_trial_draws(sample: Sample, among: int) -> None:
    """Draw what caret draws to make up a few predictions from `among` values."""
    size = min(_TRIAL_ROWS, among)
    for _ in ("pred", "obs"):
        sample_indices(among, size)
    stream.skip(size * len(sample.levels) * sample.wants_probabilities)


def _results(grid: Grid, measures: Frame, resampling: str) -> tuple[Frame, list[int]]:
    """The candidates and their measures as caret lays them out, and each row's candidate."""
    parameters = list(grid.method.parameters)
    columns = parameters if resampling == "LOOCV" else grid.result_columns
    listed = grid.order_by(parameters)[: len(measures)]
    numbers = {position: str(i) for i, position in enumerate(grid.order_by(columns), start=1)}
    parts = [grid.table[columns], measures][:: -1 if resampling in ("oob", "none") else 1]
    chosen = np.array(listed, dtype=np.intp)
    cells = ((name, each.at(chosen)) for part in parts for name, each in part.vectors())
    return Frame.of(cells, as_labels([numbers[position] for position in listed])), listed


def _with_trials(trained: Trained, trials: Trials, best: int) -> Trained:
    """The result with what the control asks it to keep of each resample."""
    control, parameters = trials.recipe.control, list(trained.bestTune.columns)
    pred = resample = confusion = cells = None
    if control.savePredictions != "none" or control.method == "LOOCV":
        pred = trials.held_out()
        if control.savePredictions == "final":
            pred = merge(trained.bestTune, pred)
    if control.method != "LOOCV":
        if control.returnResamp != "none":
            resample = trials.by_resample()
        if control.returnResamp == "final":
            resample = merge(trained.bestTune, resample).drop(columns=parameters)
        if trials.sample.levels:
            confusion, cells = trials.confusion(best), trials.confusion_cells()
    return replace(trained, pred=pred, resample=resample, confusion=confusion, resampledCM=cells)


def _log_choice(bestTune: Frame, candidates: int, is_resampled: bool) -> None:
    chosen = ", ".join(f"{name} = {format_(v, digits=3)[0]}" for name, v in bestTune.vectors())
    lines = ["Aggregating results"] * is_resampled
    lines += ["Selecting tuning parameters"] * (candidates > 1)
    what = chosen if candidates > 1 else "final model"
    print(*lines, f"Fitting {what} on full training set", sep="\n")
