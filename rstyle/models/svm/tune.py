"""e1071's `tune`: a grid search over the arguments of any fitting function."""

import functools
import itertools
from collections.abc import Callable, Mapping
from dataclasses import fields, replace
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from rstyle.base import NROW, as_list, paste
from rstyle.base.arguments import as_elements, number, wrong_type
from rstyle.base.functions.match_fun import match_fun
from rstyle.errors import RError
from rstyle.formulas import all_vars, model_frame, reformulate
from rstyle.formulas.frame import build_frame, formula_data
from rstyle.formulas.notation import is_formula, to_formula
from rstyle.frames import expand_grid
from rstyle.generics import predict
from rstyle.models.core import ModelData, Updatable
from rstyle.models.core.options import spelled_out
from rstyle.models.resampling.loop import Resample, over_resamples
from rstyle.models.resampling.losses import losses
from rstyle.models.svm.result import SvmFit
from rstyle.models.svm.settings import Settings
from rstyle.models.svm.svm import svm
from rstyle.models.svm.tune_control import TuneControl, tune_control
from rstyle.models.svm.tune_result import Tuning
from rstyle.numerics.random.sampling import sample_indices
from rstyle.objects import Factor, Frame, Positions, RList, Vector, as_frame, as_r, as_vector
from rstyle.objects.convert import as_cells
from rstyle.syntax.model_call import ModelCall, model_call
from rstyle.syntax.names import python_name, r_name
from rstyle.typing import DataLike, FormulaLike, FunctionLike, ListLike, MatrixLike, VectorLike

Candidate = dict[str, Any]
Outcome = tuple[Factor | Vector, Any]
"""The true values of some held-out rows, and what was predicted for them."""

_MOST_CANDIDATES = 1_000_000
_CELLS_KEPT = 1_000_000
_SVM_SETTINGS = {each.name for each in fields(Settings)}


def tune(
    METHOD: FunctionLike,
    train_x: MatrixLike | FormulaLike,
    train_y: VectorLike | None = None,
    data: DataLike | None = None,
    validation_x: DataLike | MatrixLike | None = None,
    validation_y: VectorLike | None = None,
    ranges: ListLike | None = None,
    predict_func: Callable[..., object] = predict,
    tunecontrol: TuneControl | None = None,
    **options: Any,
) -> Tuning:
    """Choose a model's arguments by resampling, from every combination of some values.

    Parameters
    ----------
    METHOD : function
        The fitting function, such as `svm`, `rpart` or `randomForest`.
    train_x, train_y, data
        A formula and its `data`, or the predictors and the response.
    validation_x, validation_y
        The rows to test on, in place of those left out, with fixed or bootstrap sampling.
    ranges : dict
        The values to try for each argument. Without it, `tune` estimates one model's error.
    predict_func : function
        Gives the classes or values from a fit and new rows, where `predict` alone does not.
    tunecontrol : TuneControl
        From `tune_control`. The default is 10-fold cross-validation.
    **options
        Further arguments for every fit.

    Returns
    -------
    Tuning
        It has `best_parameters`, `best_performance`, `performances` and `best_model`.

    Examples
    --------
    >>> set_seed(1)
    >>> tune(svm, "Species ~ .", data=data("iris"), ranges={"cost": [0.01, 1]}).best_parameters
      cost
    2    1
    """
    call = model_call(
        tune,
        METHOD=METHOD,
        train_x=train_x,
        train_y=train_y,
        data=data,
        ranges=ranges,
        tunecontrol=tunecontrol,
        **options,
    )
    method, rows = match_fun(METHOD), Rows.of(train_x, train_y, data)
    search = Search(method, rows, spelled_out(options, method), predict_func)
    validation = None
    if validation_x is not None:
        source = (
            (train_x, None, validation_x) if is_formula(train_x) else (validation_x, validation_y)
        )
        validation = Rows.of(*source)
    return search.run(ranges, tunecontrol, replace(call, function="best.tune"), validation)


def _variables_of(formula: object) -> Frame:
    """The caller's variables that a formula names, as a frame whose rows can be resampled."""
    written = to_formula(formula)
    names = all_vars(written)
    if "." in names:
        raise RError("a formula with a dot needs 'data', whose rows are to be resampled")
    return model_frame(reformulate(names).within(written.environment), na_action="na.pass")


class Rows(NamedTuple):
    """The predictors `x` and the response `y`; with a `formula`, `x` is all of its data."""

    x: Any
    y: Factor | Vector
    formula: object = None

    @classmethod
    def of(cls, x: object, y: object, data: object = None) -> "Rows":
        if is_formula(x):
            given = formula_data(y, data)
            frame = _variables_of(x) if given is None else as_frame(given)
            variables = build_frame(
                to_formula(x), frame, na_action="na.pass", drop_unused_levels=False
            )
            x, y, formula = frame, variables.response, x
        else:
            x, formula = as_r(x), None
        if y is None:
            raise RError("tuning needs a response, against which to measure the error")
        rows = cls(x, as_cells(y, "the response"), formula)
        if NROW(x) != len(rows.y):
            raise RError(f"the predictors have {NROW(x)} rows, but the response has {len(rows.y)}")
        if pd.isna(rows.y).any():
            raise RError("the response has missing values; drop those rows with na_omit()")
        return rows

    def take(self, rows: np.ndarray) -> "Rows":
        x = self.x.at(rows) if self.x.ndim == 1 else self.x.r(drop=False)[Positions(rows + 1), :]
        return self._replace(x=x, y=self.y.at(rows))


class Search(NamedTuple):
    """A fitting function, its data, and the arguments that every candidate shares."""

    method: Callable[..., Any]
    rows: Rows
    options: Mapping[str, Any]
    predict_func: Callable[..., object] = predict

    def run(
        self,
        ranges: ListLike | None,
        control: TuneControl | None,
        call: ModelCall,
        validation: Rows | None = None,
    ) -> Tuning:
        """Score every candidate on every resample. The best model shows `call` as its own."""
        control = tune_control() if control is None else control
        if not isinstance(control, TuneControl):
            raise wrong_type(control, "tunecontrol", "the result of tune_control()")
        if validation is not None and control.sampling == "cross":
            raise RError('\'validation_x\' needs tune_control(sampling="fix") or "bootstrap"')
        grid, candidates = _grid(ranges)
        candidates = [spelled_out(candidate, self.method) for candidate in candidates]
        for name in candidates[0].keys() & self.options.keys():
            raise RError(f"{name!r} is given both in 'ranges' and on its own")
        size = len(self.rows.y)
        drawn, names = control.draw(size, validation is not None)
        if control.random:
            chosen = sample_indices(len(grid), min(control.random, len(grid)))
            grid, candidates = grid.take(chosen), [candidates[i] for i in chosen]

        errors = self._errors(
            candidates, [Resample.of(t, size) for t in drawn], control, validation
        )
        error, dispersion = (
            np.array([float(aggregate(Vector(each))) for each in errors])
            for aggregate in (control.sampling_aggregate, control.sampling_dispersion)
        )
        if np.isnan(error).all():
            raise RError("no candidate has an error that is a number")
        best, model = int(np.nanargmin(error)), None
        if control.best_model:
            model = _showing(self._fit(candidates[best]), call)
        return Tuning(
            best_parameters=grid.take([best]),
            best_performance=float(error[best]),
            method=r_name(getattr(self.method, "__name__", "METHOD")),
            nparcomb=len(grid),
            train_ind=RList((Positions(rows + 1) for rows in drawn), names),
            sampling=control.description(size),
            performances=grid.assign(error=error, dispersion=dispersion)
            if control.performances
            else None,
            best_model=model,
        )

    def _errors(
        self,
        candidates: list[Candidate],
        resamples: list[Resample],
        control: TuneControl,
        validation: Rows | None,
    ) -> np.ndarray:
        """A row for each candidate and a column for each resample."""

        def by_calling(candidate: Candidate, place: int) -> Outcome:
            resample = resamples[place]
            tested = validation or self.rows.take(resample.test)
            return tested.y, self.predict_func(self._fit(candidate, resample.train), tested.x)

        by_refitting = None if validation else self._svm_refitter(candidates[0], resamples)
        attempt = by_refitting or by_calling
        outcomes = over_resamples(
            lambda task: [attempt(*task) for _ in range(control.nrepeat)],
            list(itertools.product(candidates, range(len(resamples)))),
            "tune",
            cells=len(self.rows.y) * self.rows.x.shape[-1] if by_refitting else 0,
        )
        errors = [
            float(control.repeat_aggregate(as_vector([_error(*each, control) for each in repeats])))
            for repeats in outcomes
        ]
        return np.reshape(errors, (len(candidates), -1))

    def _fit(self, candidate: Candidate, train: np.ndarray | None = None) -> Any:
        rows, arguments = self.rows, {**self.options, **candidate}
        if rows.formula is None:
            rows = rows if train is None else rows.take(train)
            return self.method(rows.x, rows.y, **arguments)
        subset = {} if train is None else {"subset": Positions(train + 1)}
        return self.method(rows.formula, data=rows.x, **subset, **arguments)

    def _svm_refitter(
        self, first: Candidate, resamples: list[Resample]
    ) -> Callable[[Candidate, int], Outcome] | None:
        """A plain svm reads its data once and draws nothing, so its fits can share threads."""
        is_plain = not any(self.options.get(name) for name in ("cross", "probability"))
        if not (self.method is svm and self.predict_func is predict and is_plain):
            return None
        if not first.keys() <= _SVM_SETTINGS or "type" in first:
            return None
        template: SvmFit = self._fit(first)
        training = template.training
        if len(training) != len(self.rows.y):
            raise RError("the predictors have missing values; drop those rows with na_omit()")

        @functools.lru_cache(maxsize=_CELLS_KEPT // (len(training) * training.x.width))
        def split(place: int) -> tuple[ModelData, ModelData]:
            return training.take(resamples[place].train), training.take(resamples[place].test)

        def attempt(candidate: Candidate, place: int) -> Outcome:
            train, test = split(place)
            fit = SvmFit.of(train, replace(template.settings, **candidate), template.call)
            return self.rows.y.at(resamples[place].test), fit.predict_response(test)

        return attempt


def _grid(ranges: ListLike | None) -> tuple[Frame, list[Candidate]]:
    """Every combination, as R shows it and as keyword arguments. The first varies fastest."""
    if ranges is None:
        return Frame.of({"dummyparameter": Vector(np.zeros(1))}), [{}]
    given = as_list(ranges) if isinstance(ranges, pd.DataFrame) else as_r(ranges)
    if not isinstance(given, RList) or not len(given) or "" in given.keys():  # noqa: SIM118
        raise RError("'ranges' must name each argument, as in {'cost': [1, 10]}")
    values = {name: list(as_elements(each, name)) for name, each in given.items()}
    if not 0 < np.prod([float(len(each)) for each in values.values()]) <= _MOST_CANDIDATES:
        raise RError(f"'ranges' must give from 1 to {_MOST_CANDIDATES:,} combinations")
    grid = expand_grid(RList({r_name(name): _shown(as_r(each)) for name, each in given.items()}))
    combinations = itertools.product(*reversed(values.values()))
    return grid, [dict(zip(map(python_name, values), each[::-1])) for each in combinations]


def _shown(values: object) -> object:
    """Values that are themselves vectors, such as class weights, are shown as text."""
    if isinstance(values, RList):
        return as_vector([paste(each, collapse=", ") for each in values])
    return values


def _error(truth: Factor | Vector, predicted: Any, control: TuneControl) -> float:
    if not len(truth):
        raise RError("a resample leaves no rows to test on")
    if control.error_fun is not None:
        return number(control.error_fun(truth, predicted), "the result of 'error_fun'")
    value = as_r(predicted)
    if isinstance(value, RList) or value.size != len(truth):
        raise RError(
            "the model does not predict one class or value for each row; drop rows with an NA, "
            "or give a 'predict_func' such as lambda fit, d: predict(fit, d, type=\"class\")"
        )
    by_row = losses(truth, as_cells(value))
    # The rounding of one less the accuracy decides, in R, between candidates that tie.
    return float(1 - (~by_row).mean() if by_row.dtype == bool else by_row.mean())


def _showing(model: object, call: ModelCall) -> object:
    if not isinstance(model, Updatable):
        return model
    shown = replace(model.call, function=call.function, arguments=call.arguments, unnamed=())
    return replace(model, call=shown)
