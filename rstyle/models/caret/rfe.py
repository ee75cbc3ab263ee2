"""caret's `rfe`: recursive feature elimination, judged by resampling."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from rstyle.base import format_
from rstyle.base.arguments import as_texts, count, counts, flag, numbers, text_vector, wrong_type
from rstyle.base.text.paste import as_strings
from rstyle.errors import RError, match_arg
from rstyle.formulas import na_fail
from rstyle.formulas.frame import formula_data
from rstyle.formulas.notation import is_formula, to_formula
from rstyle.frames import rbind_data_frame
from rstyle.generics import plot, predict
from rstyle.graphics import points
from rstyle.models.caret.balancing import take_rows
from rstyle.models.caret.method import Sample
from rstyle.models.caret.result import predictor_frame, response_of
from rstyle.models.caret.rfe_functions import caretFuncs, mean_importance
from rstyle.models.caret.train import skip_trial_draws
from rstyle.models.caret.train_control import Control, trainControl
from rstyle.models.caret.var_imp import varImp
from rstyle.models.core import ModelData, from_formula, from_xy
from rstyle.models.resampling.loop import Resample
from rstyle.objects import Factor, Frame, RList, Vector, as_frame, as_r, report
from rstyle.objects.labels import label_texts, row_numbers
from rstyle.results import Result
from rstyle.typing import DataLike, FormulaLike, ListLike, MatrixLike, NumberLike, VectorLike

_METHODS = ("boot", "cv", "repeatedcv", "LOOCV", "LGOCV")
_LISTED = 5


def rfeControl(
    functions: ListLike | None = None,
    rerank: bool = False,
    method: str = "boot",
    *,
    number: NumberLike | None = None,
    repeats: NumberLike = 1,
    verbose: bool = False,
    returnResamp: str = "final",
    p: NumberLike = 0.75,
    index: ListLike | None = None,
    indexOut: ListLike | None = None,
    allowParallel: bool = True,
) -> RList:
    """Which model `rfe` uses, and how it resamples the data.

    Parameters
    ----------
    functions : list
        `lmFuncs`, `rfFuncs`, `ldaFuncs`, or by default `caretFuncs`, which calls `train`; or your
        own `summary`, `fit`, `pred`, `rank`, `selectSize` and `selectVar`.
    rerank : bool
        Whether to rank the predictors afresh at each size.
    method, number, repeats, p, index, indexOut, returnResamp
        As for `trainControl`.
    verbose : bool
        Whether to print a line before and after each fit.
    allowParallel : bool
        It has no effect: the fits draw from one stream, and so take turns.

    Examples
    --------
    >>> rfeControl(lmFuncs, method="cv").number
    10
    """
    method = match_arg(method, _METHODS, "method")
    return RList(
        {
            "functions": caretFuncs if functions is None else as_r(functions),
            "rerank": flag(rerank, "rerank"),
            "method": method,
            "number": trainControl(method, number)["number"],
            "repeats": count(repeats, "repeats", least=1),
            "returnResamp": match_arg(returnResamp, ("final", "all", "none"), "returnResamp"),
            "verbose": flag(verbose, "verbose"),
            "p": p,
            "index": index,
            "indexOut": indexOut,
            "allowParallel": allowParallel,
        }
    )


@dataclass(frozen=True, repr=False, eq=False, kw_only=True)
class Elimination(Result):
    """`results` has the measures at each size, and `fit` is the model of the `optVariables`."""

    r_class = "rfe"

    variables: Frame
    results: Frame
    bestSubset: int
    fit: Result
    optVariables: Vector
    optsize: int
    control: RList
    resample: Frame | None
    metric: str
    maximize: bool
    perfNames: Vector
    _training: ModelData
    _resampling: str


def rfe(
    x: DataLike | MatrixLike | FormulaLike,
    y: VectorLike | DataLike | None = None,
    sizes: VectorLike = (4, 8, 16),
    metric: str | None = None,
    maximize: bool | None = None,
    rfeControl: RList | None = None,
    *,
    data: DataLike | None = None,
    **options: object,
) -> Elimination:
    """Choose predictors by dropping the least important, and resampling to see how many to keep.

    Parameters
    ----------
    x, y, data : frame or matrix, and vector
        The predictors and the response; or a formula and its data.
    sizes : vector
        The numbers of predictors to try, besides all of them.
    metric, maximize : str and bool
        As for `train`.
    rfeControl : list
        From `rfeControl`.
    **options
        Further arguments for the model.

    Returns
    -------
    Elimination
        `predictors`, `predict`, `varImp` and `plot` take it.

    Examples
    --------
    >>> set_seed(1)
    >>> rfe("mpg ~ .", data("mtcars"), [2], rfeControl=rfeControl(lmFuncs)).optsize
    2
    """
    control = _default_control() if rfeControl is None else rfeControl
    if not isinstance(control, RList) or "functions" not in control:
        raise wrong_type(control, "rfeControl", "the result of rfeControl()")
    training: ModelData = (
        from_formula(to_formula(x), formula_data(y, data), na_action=na_fail)
        if is_formula(x)
        else from_xy(x, y, factors="any", matching="select")
    )
    sample = Sample(predictor_frame(training), response_of(training), wants_probabilities=True)
    width, resampling = sample.x.shape[1], _resampling(control)
    tried = sorted({width, *(k for k in counts(sizes, "sizes").tolist() if 0 < k < width)})
    resamples = resampling.draw(sample.y)
    skip_trial_draws(sample, len(sample.y))

    search = _Search(control, sample, tried[::-1], options)
    steps = [step for name, rows in resamples.items() for step in search.steps(name, rows)]
    steps.sort(key=lambda step: (step.resample, step.size))
    is_pooled = resampling.method == "LOOCV"
    by_resample = None if is_pooled else _rows(search.measures([step]) for step in steps)
    if by_resample is None:
        results = _rows(search.measures([s for s in steps if s.size == size]) for size in tried)
    else:
        results = _means_and_deviations(by_resample)
    names = [name for name in label_texts(results.columns)[1:] if not name.endswith("SD")]
    metric = metric or ("Accuracy" if sample.levels else "RMSE")
    metric = match_arg(metric, names, "metric")
    maximize = metric not in ("RMSE", "MAE", "logLoss") if maximize is None else maximize

    functions = control["functions"]
    steps.sort(key=lambda step: (step.resample, -step.size))
    variables = _stacked([step.ranks for step in steps])
    best = count(functions["selectSize"](results, metric, maximize=maximize), "the chosen size")
    chosen = as_texts(functions["selectVar"](variables, best))
    if by_resample is not None:
        labels = sorted(step.resample for step in steps)
        by_resample = by_resample.assign(Resample=labels)
        if control["returnResamp"] == "final":
            by_resample = by_resample.take(np.flatnonzero(by_resample["Variables"] == best))
    return Elimination(
        variables=variables,
        results=results,
        bestSubset=best,
        fit=functions["fit"](sample.x[chosen], sample.y, first=False, last=True, **options),
        optVariables=text_vector(chosen),
        optsize=best,
        control=control,
        resample=None if control["returnResamp"] == "none" else by_resample,
        metric=metric,
        maximize=flag(maximize, "maximize"),
        perfNames=text_vector(names),
        _training=training,
        _resampling=resampling.description(len(resamples)),
    )


_default_control = rfeControl


def _resampling(control: RList) -> Control:
    settings = {name: control[name] for name in ("method", "number", "p", "index", "indexOut")}
    repeats = control["repeats"] if control["method"] == "repeatedcv" else None
    return Control.read(trainControl(**settings, repeats=repeats))


class _Step(NamedTuple):
    """The fit of one size to one resample: its predictors' ranks, and its held-out predictions."""

    resample: str
    size: int
    ranks: Frame
    predictions: Frame


class _Search(NamedTuple):
    control: RList
    sample: Sample
    sizes: list[int]
    options: Mapping[str, object]

    def steps(self, name: str, rows: Resample) -> Iterator[_Step]:
        """The fits to one resample, from all the predictors down to the fewest."""
        functions, (x, y) = self.control["functions"], (self.sample.x, self.sample.y)
        train_x, train_y = take_rows(x, rows.train), y.at(rows.train)
        kept, ranks = label_texts(x.columns), Frame()
        for size in self.sizes:
            kept, is_first = kept[:size], size == self.sizes[0]
            self._log(f"+(rfe) fit {name} size: {self._padded(size)} ")
            fit = functions["fit"](
                train_x[kept], train_y, first=is_first, last=False, **self.options
            )
            self._log(f"-(rfe) fit {name} size: {self._padded(size)} ")
            found = functions["pred"](fit, take_rows(x, rows.test)[kept])
            columns = dict(found.vectors()) if isinstance(found, Frame) else {"pred": as_r(found)}
            if is_first or (self.control["rerank"] and size > 1):
                self._log(f"+(rfe) imp {name} ")
                ranks = as_frame(functions["rank"](fit, train_x[kept], train_y))
                self._log(f"-(rfe) imp {name} ")
            kept = [each for each in as_texts(ranks["var"]) if each in kept]
            if len(kept) != size:
                raise RError("rfe() needs one rank for each predictor; turn factors into dummies")
            own = ranks.take(np.flatnonzero(ranks["var"].isin(kept)))
            predictions = Frame.of(columns | {"obs": y.at(rows.test)})
            yield _Step(name, size, own.assign(Variables=size, Resample=name), predictions)

    def measures(self, steps: list[_Step]) -> dict[str, float]:
        """The summary function's figures for some fits of one size, taken together."""
        levels = text_vector(self.sample.levels) if self.sample.levels else None
        summarise = self.control["functions"]["summary"]
        found = numbers(summarise(_stacked([step.predictions for step in steps]), levels))
        return {"Variables": steps[0].size, **dict(zip(label_texts(found.names), found.values))}

    def _padded(self, size: int) -> str:
        return str(size).rjust(len(str(self.sizes[0])))

    def _log(self, line: str) -> None:
        if self.control["verbose"]:
            print(line)


def _stacked(frames: list[Frame]) -> Frame:
    whole = rbind_data_frame(*frames)
    return whole.set_axis(row_numbers(len(whole)))


def _rows(rows: Iterator[dict[str, float]]) -> Frame:
    listed = list(rows)
    return Frame.of({name: Vector(np.array([row[name] for row in listed])) for name in listed[0]})


def _means_and_deviations(measures: Frame) -> Frame:
    by_size = measures.to_pandas().groupby("Variables")
    table = by_size.mean().join(by_size.std().add_suffix("SD")).reset_index()
    return Frame.of({name: Vector(cells.to_numpy()) for name, cells in table.items()})


@report.register
def _report(x: Elimination, digits: int | None = None) -> str:
    marks = np.where(x.results["Variables"] == x.bestSubset, "*", "")
    table = format_(x.results, digits=digits or 4).assign(Selected=marks)
    top = as_strings(x.optVariables)[:_LISTED]
    lines = [
        "\nRecursive feature selection\n",
        f"Outer resampling method: {x._resampling} \n",
        "Resampling performance over subset size:\n",
        report(table, row_names=False),
        f"\nThe top {len(top)} variables (out of {x.bestSubset}):",
        f"   {', '.join(top)}\n",
    ]
    return "\n".join(lines)


@predict.register
def _predict(object: Elimination, newdata: DataLike | MatrixLike) -> Frame | Factor | Vector:
    """The result of `rfe` predicts by its model of the chosen predictors."""
    rows = as_frame(newdata)
    chosen = as_texts(object.optVariables)
    if not set(chosen) <= set(rows.columns):
        rows = predictor_frame(object._training.cases(newdata))
    return object.control["functions"]["pred"](object.fit, rows[chosen])


@varImp.register
def _importance(object: Elimination) -> Frame:
    ranks = object.variables
    return mean_importance(ranks.take(np.flatnonzero(ranks["Variables"] == object.optsize)))


@plot.register
def _plot(
    x: Elimination, metric: str | None = None, type: VectorLike = "b", **pars: object
) -> None:
    """The result of `rfe` gives a measure against the number of predictors, with the best filled.

    metric, type
        The measure, and "p", "l", "b" or "o". Lattice's "g", for a grid, may come with it.
    """
    metric = match_arg(metric or x.metric, as_strings(x.perfNames), "metric")
    sizes, figures = x.results["Variables"], x.results[metric]
    drawn = next((each for each in as_texts(type) if each != "g"), "p")
    plot(sizes, figures, **{"xlab": "Variables", "ylab": metric, "type": drawn} | pars)
    points(x.bestSubset, figures[sizes == x.bestSubset], pch=16)
