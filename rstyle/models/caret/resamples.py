"""caret's `resamples`: several results of `train`, compared on the same resamples."""

from dataclasses import dataclass, replace

import numpy as np

from rstyle.base import as_list, cor, mean, quantile, sort
from rstyle.base.arguments import doubles, text_vector, wrong_type
from rstyle.errors import RError, match_arg, warn
from rstyle.frames import merge
from rstyle.generics import summary
from rstyle.models.caret.result import Trained
from rstyle.objects import Frame, Matrix, RList, Vector, as_vector, report
from rstyle.objects.labels import as_labels
from rstyle.results import Result
from rstyle.syntax.model_call import ModelCall, model_call
from rstyle.typing import ListLike, MatrixLike, VectorLike

_STATISTICS = ["Min.", "1st Qu.", "Median", "Mean", "3rd Qu.", "Max.", "NA's"]


@dataclass(frozen=True, repr=False, eq=False)
class Resamples(Result):
    """`values` has a row for each resample, and a column such as "lda~Kappa" for each measure."""

    r_class = "resamples"

    call: ModelCall
    values: Frame
    models: Vector
    metrics: Vector
    timings: Frame
    methods: Vector

    def chosen(self, metric: VectorLike | None) -> list[str]:
        """The measures that the user asks for; by default, all."""
        known = list(self.metrics)
        return (
            known if metric is None else [match_arg(x, known, "metric") for x in as_vector(metric)]
        )

    def by_model(self, metric: str) -> np.ndarray:
        """One measure, with a row for each model."""
        return np.array([doubles(self.values[f"{model}~{metric}"]) for model in self.models])


def resamples(x: ListLike, modelNames: VectorLike | None = None) -> Resamples:
    """Collect the resampled measures of several models, to compare them.

    Parameters
    ----------
    x : list
        Results of `train`. Give each the same seed, so that their resamples are the same.
    modelNames : vector, optional
        By default, the list's names.

    Returns
    -------
    Resamples
        For `summary`, `diff`, `modelCor`, `dotplot` and `bwplot`.

    Examples
    --------
    >>> def tuned(method):
    ...     set_seed(1)
    ...     return train("Species ~ .", data("iris"), method, trControl=trainControl("cv", 3))
    >>> resamples({"lda": tuned("lda"), "qda": tuned("qda")}).metrics
    [1] "Accuracy" "Kappa"
    """
    call = replace(model_call(resamples, x=x, modelNames=modelNames), function="resamples.default")
    fits = as_list(x)
    if len(fits) < 2 or not all(isinstance(fit, Trained) for fit in fits):
        raise wrong_type(x, "x", "a list of at least two results of train")
    given = fits.keys() if modelNames is None else list(as_vector(modelNames, "modelNames"))
    names = [name or f"Model{i}" for i, name in enumerate(given, start=1)]
    if len(set(names)) != len(fits):
        raise RError(f"the {len(fits)} models need as many different names")
    tables = [_final_measures(fit, name) for fit, name in zip(fits, names)]
    labels = as_vector(tables[0]["Resample"]).with_names(None)
    if any(list(table["Resample"]) != list(labels) for table in tables):
        raise RError("There are different numbers of resamples in each model")
    metrics = [name for name in sort(fits[0].perfNames) if all(name in each for each in tables)]
    if not metrics:
        raise RError("the models have no performance measure in common")
    if any(len(fit.perfNames) > len(metrics) for fit in fits):
        warn("Some performance measures were not computed for each model")
    measures = {
        f"{name}~{metric}": Vector(doubles(table[metric]))
        for name, table in zip(names, tables)
        for metric in metrics
    }
    seconds = np.array([[*fit.seconds, np.nan] for fit in fits])
    timings = zip(["Everything", "FinalModel", "Prediction"], map(Vector, seconds.T))
    return Resamples(
        call,
        Frame.of({"Resample": labels} | measures),
        text_vector(names),
        text_vector(metrics),
        Frame.of(timings, as_labels(names)),
        text_vector(fit.method for fit in fits).with_names(names),
    )


def _final_measures(fit: Trained, name: str) -> Frame:
    """The chosen candidate's, in the order of the resamples' names."""
    table = fit.resample
    if table is None:
        raise RError(f"{name} kept no measures by resample, as with LOOCV or returnResamp='none'")
    if fit.settings.returnResamp == "all":
        table = merge(fit.bestTune, table)
    return table.take(np.argsort(list(table["Resample"]), kind="stable"))


def _heading(x: "Resamples | ResamplesSummary") -> str:
    models = ", ".join(x.models)
    return f"\nCall:\n{x.call}\n\nModels: {models} \nNumber of resamples: {len(x.values)} "


@report.register
def _report(x: Resamples, digits: int | None = None) -> str:
    times = "Time estimates for: everything, final model fit "
    return f"{_heading(x)}\nPerformance metrics: {', '.join(x.metrics)} \n{times}"


@dataclass(frozen=True, repr=False, eq=False)
class ResamplesSummary(Result):
    """`statistics` has a matrix for each measure, with a row for each model."""

    r_class = "summary.resamples"

    values: Frame
    call: ModelCall
    statistics: RList
    models: Vector
    metrics: Vector
    methods: Vector


@summary.register
def _summary(object: Resamples, metric: VectorLike | None = None) -> ResamplesSummary:
    """Each model's quartiles and mean of each measure.

    metric : vector, optional
        The measures; by default, all.
    """
    call = replace(model_call(_summary, object=object, metric=metric), function="summary.resamples")
    metrics = object.chosen(metric)
    statistics = {
        name: Matrix(
            np.array([_describe(row) for row in object.by_model(name)]),
            dimnames=[list(object.models), _STATISTICS],
        )
        for name in metrics
    }
    values = Frame(object.values.iloc[:, 1:])
    return ResamplesSummary(
        values, call, RList(statistics), object.models, text_vector(metrics), object.methods
    )


def _describe(values: np.ndarray) -> list[float]:
    known = values[~np.isnan(values)]
    low, first, middle, third, high = doubles(quantile(known))
    return [low, first, middle, mean(known), third, high, len(values) - len(known)]


@report.register
def _report_summary(x: ResamplesSummary, digits: int | None = None) -> str:
    tables = (f"{name} \n{report(table, digits)}\n" for name, table in x.statistics.items())
    return "\n".join([_heading(x), "", *tables])


def modelCor(x: Resamples, metric: str | None = None) -> MatrixLike:
    """The correlations between the models' measures over the resamples; by default, the first.

    >>> def tuned(method):
    ...     set_seed(1)
    ...     return train("mpg ~ wt", data("mtcars"), method, trControl=trainControl("cv", 5))
    >>> dim(modelCor(resamples([tuned("lm"), tuned("knn")])))
    [1] 2 2
    """
    return cor(Matrix(x.by_model(x.chosen(metric)[0]).T, dimnames=[None, list(x.models)]))


def getTrainPerf(x: Trained) -> Frame:
    """The resampled measures of the candidate that `train` chose.

    >>> set_seed(1)
    >>> names(getTrainPerf(train("Species ~ .", data("iris"), "lda", trControl=trainControl("cv"))))
    [1] "TrainAccuracy" "TrainKappa"    "method"
    """
    if not isinstance(x, Trained):
        raise wrong_type(x, "x", "the result of train")
    chosen = merge(x.bestTune, x.results)
    measures = {f"Train{name}": Vector(doubles(chosen[name])) for name in x.perfNames}
    return Frame.of(measures | {"method": text_vector([x.method])})
