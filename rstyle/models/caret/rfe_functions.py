"""The lists of functions that tell `rfe` how to fit, predict and rank the predictors."""

from collections.abc import Callable
from typing import cast

import numpy as np

from rstyle.base.arguments import count, doubles, flag, number, string, text_vector
from rstyle.frames import as_data_frame
from rstyle.generics import coef, predict
from rstyle.models.caret.metrics import defaultSummary
from rstyle.models.caret.pipeline import shown_as
from rstyle.models.caret.result import Trained
from rstyle.models.caret.train import train
from rstyle.models.caret.var_imp import filterVarImp, unscaled_importance, varImp
from rstyle.models.core import Fit
from rstyle.models.discriminant import lda
from rstyle.models.lm import lm
from rstyle.models.random_forest import randomForest
from rstyle.objects import Factor, Frame, RList, Vector, as_frame
from rstyle.objects.labels import label_texts
from rstyle.results import Result
from rstyle.typing import DataLike, NumberLike


def pickSizeBest(x: DataLike, metric: str, maximize: bool) -> int:
    """The least number of `Variables` at which the `metric` of `rfe`'s results is best.

    >>> pickSizeBest(data_frame(Variables=c(1, 2, 4), RMSE=c(9, 7, 8)), "RMSE", False)
    2
    """
    return pickSizeTolerance(x, metric, 0, maximize)


def pickSizeTolerance(
    x: DataLike, metric: str, tol: NumberLike = 1.5, maximize: bool = False
) -> int:
    """The least number of `Variables` at which the `metric` is within `tol` percent of the best.

    >>> pickSizeTolerance(data_frame(Variables=c(1, 2, 4), RMSE=c(9, 7, 8)), "RMSE", 30)
    1
    """
    results = as_frame(x)
    merits = doubles(results[string(metric, "metric")]) * (1 if flag(maximize, "maximize") else -1)
    best = np.nanmax(merits)
    is_close = 100 * (best - merits) <= number(tol, "tol") * abs(best)
    return int(doubles(results["Variables"])[is_close].min())


def pickVars(y: DataLike, size: NumberLike) -> Vector:
    """The `size` predictors, named in `var`, whose `Overall` importance is greatest on average.

    >>> pickVars(data_frame(var=c("a", "b", "a"), Overall=c(1, 2, 5)), 1)
    [1] "a"
    """
    return text_vector(mean_importance(as_frame(y)).index[: count(size, "size")])


def mean_importance(ranks: Frame) -> Frame:
    """Each predictor's mean of `Overall`, from the greatest down."""
    means = ranks.to_pandas().groupby("var")["Overall"].mean()
    means = means.sort_values(ascending=False, kind="stable")
    return Frame.of({"Overall": Vector(means.to_numpy(float))}, means.index.rename(None))


def _ranked(importance: Frame) -> Frame:
    """With the mean over any classes as `Overall`, from the greatest down."""
    columns = dict(importance.vectors())
    columns["Overall"] = Vector(importance.to_numpy(dtype=np.float64).mean(axis=1))
    columns["var"] = text_vector(label_texts(importance.index))
    order = np.argsort(-columns["Overall"].values, kind="stable")
    return Frame.of(columns, importance.index).take(order)


def _with_probabilities(classes: Factor, probabilities: object) -> Frame:
    table = as_data_frame(probabilities)
    return Frame.of([("pred", classes), *table.vectors()], table.index)


def _fit_lm(x: Frame, y: Vector, first: bool, last: bool) -> Fit:
    return shown_as(lm("y ~ .", x.assign(y=y.column())), "lm(formula = y ~ ., data = tmp)")


def _rank_lm(object: Fit, x: Frame, y: Vector) -> Frame:
    slopes = coef(object).r[-1]
    names = [name.strip("`") for name in label_texts(slopes.names)]
    return _ranked(Frame.of({"Overall": Vector(np.abs(slopes.values))}).set_axis(names))


def _fit_forest(x: Frame, y: Factor | Vector, first: bool, last: bool, **options: object) -> Fit:
    forest = randomForest(x, y, importance=True, **options)  # type: ignore[arg-type]
    return shown_as(forest, "randomForest(x = x, y = y, importance = TRUE)", options)


def _predict_forest(object: Fit, x: Frame) -> Frame | Vector:
    found = predict(object, x)
    if isinstance(found, Factor):
        return _with_probabilities(found, predict(object, x, type="prob"))
    return found


def _fit_lda(x: Frame, y: Factor, first: bool, last: bool, **options: object) -> Fit:
    return shown_as(cast(Fit, lda(x, y, **options)), "lda(x, y)", options)  # type: ignore[arg-type]


def _predict_lda(object: Fit, x: Frame) -> Frame:
    found = predict(object, x)
    return _with_probabilities(found["class"], found["posterior"])


def _predict_trained(object: Trained, x: Frame) -> Frame | Factor | Vector:
    found = predict(object, x)
    if isinstance(found, Factor) and object.settings.classProbs:
        return _with_probabilities(found, predict(object, x, type="prob"))
    return found


def _rank_by_model(object: Result, x: Frame, y: Factor | Vector) -> Frame:
    found = unscaled_importance(object)[0] if isinstance(object, Trained) else varImp(object)
    return _ranked(as_frame(found))


def _functions(**own: Callable[..., object]) -> RList:
    usual = {"selectSize": pickSizeBest, "selectVar": pickVars}
    return RList({"summary": defaultSummary, **own, **usual})


lmFuncs = _functions(fit=_fit_lm, pred=predict, rank=_rank_lm)
rfFuncs = _functions(fit=_fit_forest, pred=_predict_forest, rank=_rank_by_model)
ldaFuncs = _functions(
    fit=_fit_lda,
    pred=_predict_lda,
    rank=lambda object, x, y: _ranked(filterVarImp(x, y)),
)
caretFuncs = _functions(
    fit=lambda x, y, first, last, **options: train(x, y, **options),
    pred=_predict_trained,
    rank=_rank_by_model,
)
